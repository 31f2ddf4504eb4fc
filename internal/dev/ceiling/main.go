// Ceiling finds the most points that any player can expect against a numbered level, from the
// openings of a match. That player knows how the level plays and sets every trap, so the search
// ends only in short games. docs/reference/strength.md has the figures.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"math"
	"os"
	"time"

	"github.com/sower/sower/internal/search/lookahead"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/record"
	"github.com/sower/sower/solve"
)

func main() {
	level := flag.Int("level", 8, "the `level` to beat")
	opening := flag.Int("opening-moves", 4, "the `number` of moves in each opening")
	if flag.Parse(); flag.NArg() != 1 {
		log.Fatal("usage: ceiling [FLAGS] FILE, where sower match wrote the file")
	}
	if err := run(flag.Arg(0), *level, *opening); err != nil {
		log.Fatal(err)
	}
}

func run(path string, level, opening int) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	s := search{level: level}
	var total points
	games := 0
	for reader := record.NewReader(file); ; games++ {
		found, err := reader.Read()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
		game := found.Game()
		for len(game.Moves()) > opening {
			game.Undo()
		}
		got, err := s.from(game, mancala.Side(games%2))
		if err != nil {
			return err
		}
		total.least, total.most = total.least+got.least, total.most+got.most
	}
	least, most := total.least/float64(games), total.most/float64(games)
	fmt.Printf("%d games: %.1f%% to %.1f%% of the points, at most %+.0f Elo\n", games, 100*least, 100*most, -400*math.Log10(1/most-1))
	return nil
}

// points are bounds on a player's expected points from one game.
type points struct{ least, most float64 }

// repliesPerGame is how often the level is asked for its moves. Lines beyond that stay undecided.
const repliesPerGame = 10_000

// search is expectimax, in which the level chooses at random among its best moves.
type search struct {
	level       int
	solver      *solve.Solver
	game        *mancala.Game
	player      mancala.Side
	repliesLeft int
}

func (s *search) from(game *mancala.Game, player mancala.Side) (_ points, err error) {
	if s.solver == nil {
		if s.solver, err = solve.New(game.Rules(), solve.Options{Threads: 1, Memory: 32 << 20}); err != nil {
			return points{}, err
		}
	}
	s.game, s.player, s.repliesLeft = game, player, repliesPerGame
	return s.expected()
}

func (s *search) expected() (points, error) {
	p := s.game.Position()
	lead, seeds := p.Lead(s.player), p.Row(mancala.South)+p.Row(mancala.North)
	switch {
	case s.game.Over() || max(lead, -lead) > seeds:
		result := float64(1+max(-1, min(lead, 1))) / 2
		return points{result, result}, nil
	case s.repliesLeft == 0:
		return points{0, 1}, nil
	case p.Turn() == s.player:
		return s.bestMove()
	}
	s.repliesLeft--
	reply, err := lookahead.Search(context.Background(), s.game, lookahead.Request{Turns: s.level, Time: time.Hour})
	var mean points
	for i := 0; i < len(reply.Lines) && err == nil; i++ {
		var got points
		got, err = s.after(reply.Lines[i][0])
		mean.least, mean.most = mean.least+got.least/float64(len(reply.Lines)), mean.most+got.most/float64(len(reply.Lines))
	}
	return mean, err
}

func (s *search) bestMove() (best points, err error) {
	proven, err := s.solver.Solve(context.Background(), s.game.Position(), solve.Request{OutcomeOnly: true})
	if proven.Lower > 0 {
		return points{1, 1}, err
	}
	for _, move := range s.game.Legal() {
		if err == nil && best.least < 1 {
			var got points
			got, err = s.after(move)
			best = points{max(best.least, got.least), max(best.most, got.most)}
		}
	}
	return best, err
}

func (s *search) after(move mancala.Move) (points, error) {
	if err := s.game.Play(move); err != nil {
		return points{}, err
	}
	defer s.game.Undo()
	return s.expected()
}
