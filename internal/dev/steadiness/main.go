// Steadiness reviews a file's games at one effort and at ten times that, and counts how well the
// two agree, and how many mistakes have no concrete reason. It keeps each review in a folder, and
// goes on from there when it is run again. Reasons are always worked out afresh from the kept lines.
// docs/reference/performance.md has the figures.
package main

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"

	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/disk"
	"github.com/sower/sower/internal/search/book"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/record"
	"github.com/sower/sower/solve"
)

// leastMoves leaves out the games that were abandoned at the start.
const leastMoves = 20

type settings struct {
	cache, mistakes string
	skip, games     int
	nodes, factor   uint64
}

func main() {
	var s settings
	flag.StringVar(&s.cache, "cache", "dist/steadiness", "the `folder` that keeps the reviews; empty it after changing the review")
	flag.StringVar(&s.mistakes, "mistakes", "", "write each mistake to this `file`, as a line of JSON")
	flag.IntVar(&s.skip, "skip", 0, "the `number` of games to pass over first")
	flag.IntVar(&s.games, "games", 100, "the `number` of games")
	flag.Uint64Var(&s.nodes, "nodes", analysis.ReviewNodes, "the `effort` to test")
	flag.Uint64Var(&s.factor, "factor", 10, "how many `times` more effort to compare it with; 1 for no second review")
	if flag.Parse(); flag.NArg() != 1 {
		log.Fatal("usage: steadiness [FLAGS] FILE")
	}
	if err := s.run(flag.Arg(0)); err != nil {
		log.Fatal(err)
	}
}

func (s settings) run(path string) error {
	games, err := readGames(path, s.skip+s.games)
	if err != nil {
		return err
	}
	if len(games) < s.skip+s.games {
		return fmt.Errorf("%s has only %d games of at least %d moves", path, len(games), leastMoves)
	}
	if err := os.MkdirAll(s.cache, 0o750); err != nil {
		return err
	}
	analyst := analysis.NewAnalyst(solve.Options{Threads: 1}, &book.Cache{})
	defer analyst.Close()
	var total tally
	for i, game := range games[s.skip:] {
		usual, err := s.review(analyst, game, s.nodes)
		if err != nil {
			return err
		}
		deep, err := s.review(analyst, game, s.nodes*s.factor)
		if err != nil {
			return err
		}
		total.add(game, usual, deep)
		fmt.Fprintf(os.Stderr, "\r%d of %d games", i+1, s.games)
	}
	fmt.Fprintln(os.Stderr)
	total.print(os.Stdout, s.factor)
	if s.mistakes == "" {
		return nil
	}
	return disk.Save(s.mistakes, total.lines.Bytes())
}

// readGames returns the first games of a file that are long enough.
func readGames(path string, most int) (games []*mancala.Game, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	for reader := record.NewReader(file); len(games) < most; {
		found, err := reader.Read()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		if game := found.Game(); len(game.Moves()) >= leastMoves {
			games = append(games, game)
		}
	}
	return games, nil
}

// review reviews a game, unless the cache has that review.
func (s settings) review(analyst *analysis.Analyst, game *mancala.Game, nodes uint64) (review *analysis.Review, err error) {
	key := sha256.Sum256(fmt.Append(nil, game.Rules(), game.Start(), mancala.FormatMoves(game.Moves())))
	path := filepath.Join(s.cache, fmt.Sprintf("%x-%d.json", key[:8], nodes))
	if text, err := os.ReadFile(path); err == nil {
		if json.Unmarshal(text, &review) != nil || review == nil || !review.Restore(i18n.English, game) {
			return nil, fmt.Errorf("%s is damaged", path)
		}
		return review, nil
	}
	if review, err = analyst.Review(context.Background(), i18n.English, game, analysis.Effort{Nodes: nodes}, func(float64) {}); err != nil {
		return nil, err
	}
	text, err := json.Marshal(review)
	if err != nil {
		return nil, err
	}
	return review, disk.Save(path, text)
}
