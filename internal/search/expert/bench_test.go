package expert

import (
	"fmt"
	"testing"
	"time"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/mancala"
)

// BenchmarkGame has the expert play itself. The brief search shows what a move costs besides.
func BenchmarkGame(b *testing.B) {
	for _, name := range []string{"kalah", "oware"} {
		for _, nodes := range []uint64{1000, 100_000} {
			b.Run(fmt.Sprint(name, "/", nodes), func(b *testing.B) {
				w, total := NewWorkspace(Config{Threads: 1, Memory: 16 << 20}), uint64(0)
				defer w.Close()
				for b.Loop() {
					w.Forget()
					for game := mancala.NewGame(testkit.Rules(b, name)); !game.Over(); {
						result, err := w.Search(b.Context(), game, Request{Time: time.Minute, Nodes: nodes})
						if err != nil || game.Play(result.Moves[0].Line[0]) != nil {
							b.Fatal(result, err)
						}
						total += result.Nodes
					}
				}
				b.ReportMetric(float64(total)/b.Elapsed().Seconds(), "nodes/s")
			})
		}
	}
}
