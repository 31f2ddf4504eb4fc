// Ownpuzzles counts how many of a file's games give a puzzle under Find mistakes, among those in
// which the review finds a blunder. docs/guide/puzzles.md has the figures.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"slices"

	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/app/puzzles"
	"github.com/sower/sower/internal/search/book"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/record"
	"github.com/sower/sower/solve"
)

// leastMoves leaves out the games that were abandoned at the start.
const leastMoves = 20

type tally struct {
	games, gamesWithBlunder, gamesWithBlunderAndPuzzle int
	// These count the sides of games.
	withBlunder, withBlunderAndPuzzle, withPuzzle int
	puzzles, flagged                              int // flagged by the review as a mistake or a blunder
	byProof                                       map[puzzles.Proof]int
}

func main() {
	games := flag.Int("games", 50, "the `number` of games")
	if flag.Parse(); flag.NArg() != 1 {
		log.Fatal("usage: ownpuzzles [FLAGS] FILE")
	}
	if err := run(flag.Arg(0), *games); err != nil {
		log.Fatal(err)
	}
}

func run(path string, games int) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	analyst := analysis.NewAnalyst(solve.Options{Threads: 1}, &book.Cache{})
	defer analyst.Close()
	t := tally{byProof: map[puzzles.Proof]int{}}
	for reader := record.NewReader(file); t.games < games; {
		found, err := reader.Read()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
		if game := found.Game(); len(game.Moves()) >= leastMoves {
			if err := t.add(context.Background(), analyst, game); err != nil {
				return err
			}
		}
	}
	fmt.Printf("%d games, each searched for both players; %d have a blunder, and %d of those gave a puzzle\n", t.games, t.gamesWithBlunder, t.gamesWithBlunderAndPuzzle)
	fmt.Printf("%d players made a blunder, and %d of them got a puzzle; %d players got one in all\n", t.withBlunder, t.withBlunderAndPuzzle, t.withPuzzle)
	fmt.Printf("%d puzzles, by proof %v; the review calls %d of their moves a mistake or a blunder\n", t.puzzles, t.byProof, t.flagged)
	return nil
}

func (t *tally) add(ctx context.Context, analyst *analysis.Analyst, game *mancala.Game) error {
	review, err := analyst.Review(ctx, i18n.English, game, analysis.Effort{}, func(float64) {})
	if err != nil {
		return err
	}
	solver, err := analyst.Solver(game.Rules())
	if err != nil {
		return err
	}
	prover := puzzles.NewTimedProver(game.Rules(), solver)
	puzzlesBefore, blundersBefore := t.puzzles, t.withBlunder
	for _, side := range []mancala.Side{mancala.South, mancala.North} {
		mistakes := prover.Mistakes(ctx, game, []mancala.Side{side})
		if len(mistakes) > 0 {
			t.withPuzzle++
		}
		if slices.ContainsFunc(review.Moves, func(j analysis.Judgement) bool { return j.Side == side.String() && j.Verdict == analysis.Blunder }) {
			if t.withBlunder++; len(mistakes) > 0 {
				t.withBlunderAndPuzzle++
			}
		}
		for _, m := range mistakes {
			t.puzzles++
			t.byProof[m.Proof()]++
			if review.Moves[slices.Index(game.History(), m.Position)].IsMistake() {
				t.flagged++
			}
		}
	}
	if t.games++; t.withBlunder > blundersBefore {
		if t.gamesWithBlunder++; t.puzzles > puzzlesBefore {
			t.gamesWithBlunderAndPuzzle++
		}
	}
	return prover.Err()
}
