package arena_test

import (
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/internal/match/arena"
	"github.com/sower/sower/internal/match/clock"
	"github.com/sower/sower/internal/match/outside/mock"
	"github.com/sower/sower/internal/match/player"
	"github.com/sower/sower/mancala"
)

// BenchmarkReferee times games on a clock between players that answer at once. All that is
// not the referee's work is the players' reading of the position.
func BenchmarkReferee(b *testing.B) {
	quoted := func(command []string) string { return `:"` + strings.Join(command, `" "`) + `"` }
	for _, c := range [][3]string{
		{"level", "kalah", "0"},
		{"uci", "oware", "uci" + quoted(mock.Command())},
		{"kgp", "kalah", "kgp" + quoted(mock.AgentCommand())},
		{"websocket", "kalah", "kgp,transport=websocket" + quoted(mock.AgentCommand())},
	} {
		b.Run(c[0], func(b *testing.B) {
			spec, err := player.Parse(c[2])
			if err != nil {
				b.Fatal(err)
			}
			moves := 0
			result, err := arena.Play(b.Context(), arena.Match{
				Players: [2]player.Spec{spec, spec}, Games: b.N, Threads: 1, Clock: clock.Control{Base: time.Hour},
				Openings: arena.RandomOpenings(mancala.NewGame(testkit.Rules(b, c[1])), 4, rand.New(rand.NewPCG(1, 2))),
				Finished: func(game arena.Game) error {
					moves += len(game.Record.Game().Moves()) - 4
					return nil
				},
			})
			if err != nil || result.Forfeits != [2]int{} {
				b.Fatalf("got %+v, %v", result, err)
			}
			b.ReportMetric(b.Elapsed().Seconds()*1e6/float64(moves), "µs/move")
		})
	}
}
