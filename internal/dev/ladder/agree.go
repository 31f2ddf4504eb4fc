package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/record"
)

// bandEdges divide the players by their rating.
var bandEdges = []int{1200, 1400, 1700, 2000}

// sampleSize is the most positions to take from each band.
const sampleSize = 3000

// decision is a move that a person chose among several.
type decision struct {
	game  *mancala.Game
	index int // of the move
}

// agree prints a table of how often each bot, level 0 and level 1 play the move that a person did.
func agree(ctx context.Context, out io.Writer, path string) error {
	bands, err := readDecisions(path)
	if err != nil {
		return err
	}
	greedy, _ := engine.ParseLevel("1") // a level
	levels := append([]engine.Level{{}, greedy}, engine.Bots()...)
	fmt.Fprint(out, "| Rating | Moves |")
	for _, level := range levels {
		fmt.Fprintf(out, " `%s` |", level)
	}
	random := rand.New(rand.NewPCG(1, 0))
	for band, decisions := range bands {
		if len(decisions) == 0 {
			continue
		}
		random.Shuffle(len(decisions), func(i, j int) { decisions[i], decisions[j] = decisions[j], decisions[i] })
		decisions = decisions[:min(len(decisions), sampleSize)]
		matches, err := countMatches(ctx, decisions, levels, random)
		if err != nil {
			return err
		}
		fmt.Fprintf(out, "\n| %s | %d |", bandName(band), len(decisions))
		for _, count := range matches {
			fmt.Fprintf(out, " %.1f |", 100*float64(count)/float64(len(decisions)))
		}
	}
	_, err = fmt.Fprintln(out)
	return err
}

func bandName(band int) string {
	switch band {
	case 0:
		return fmt.Sprint("Under ", bandEdges[0])
	case len(bandEdges):
		return fmt.Sprint(bandEdges[band-1], " up")
	}
	return fmt.Sprint(bandEdges[band-1], " to ", bandEdges[band]-1)
}

func countMatches(ctx context.Context, decisions []decision, levels []engine.Level, random *rand.Rand) ([]int, error) {
	matches := make([]int, len(levels))
	for _, d := range decisions {
		before, played := d.game.Clone(), d.game.Moves()[d.index]
		for range len(d.game.Moves()) - d.index {
			before.Undo()
		}
		before.Resume()
		for i, level := range levels {
			choice, err := engine.Choose(ctx, before, level, engine.Options{Random: random})
			if err != nil {
				return nil, err
			}
			if choice.Move == played {
				matches[i]++
			}
		}
	}
	return matches, nil
}

// readDecisions returns, for each band, the moves of the players who have a SouthElo or NorthElo tag.
func readDecisions(path string) ([][]decision, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	bands := make([][]decision, len(bandEdges)+1)
	for reader := record.NewReader(file); ; {
		found, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return bands, nil
		} else if err != nil {
			return nil, err
		}
		game, err := mancala.NewGameFrom(found.Game().Rules(), found.Game().Start())
		if err != nil {
			return nil, err
		}
		for index, move := range found.Game().Moves() {
			rating, err := strconv.Atoi(found.Tag([...]string{"SouthElo", "NorthElo"}[move.Side()]))
			if err == nil && len(game.Legal()) > 1 {
				band, _ := slices.BinarySearch(bandEdges, rating+1)
				bands[band] = append(bands[band], decision{game, index})
			}
			if err := game.PlayOn(move); err != nil {
				return nil, err
			}
		}
	}
}
