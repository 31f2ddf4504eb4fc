package main

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/internal/match/arena"
	"github.com/sower/sower/internal/match/player"
	"github.com/sower/sower/mancala"
)

const measuredGames = 400

// measure prints a row of a table for each game: the Elo of bot1 over level 0, and of each
// further bot over the one below it.
func measure(ctx context.Context, out io.Writer, seed uint64, games []mancala.Rules) error {
	for _, rules := range games {
		fmt.Fprintf(out, "| `%s` |", rules)
		var below engine.Level
		for rung, level := range engine.Bots() {
			result, err := arena.Play(ctx, arena.Match{
				Players: [2]player.Spec{player.Of(level), player.Of(below)}, Games: measuredGames, Threads: 1, Seed: seed<<8 + uint64(rung),
				Openings: arena.RandomOpenings(mancala.NewGame(rules), openingMoves(rules), rand.New(rand.NewPCG(seed, 1<<32+uint64(rung)))),
				Finished: func(arena.Game) error { return nil },
			})
			if err != nil {
				return err
			}
			elo, low, high := result.Elo()
			fmt.Fprintf(out, " %s ± %.0f |", arena.FormatElo(elo), (high-low)/2)
			below = level
		}
		fmt.Fprintln(out)
	}
	return nil
}
