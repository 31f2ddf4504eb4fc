package record_test

import (
	"errors"
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/record"
)

const gamesInBatch = 100

// batch returns whole random games of Oware, with or without their tags.
func batch(t testing.TB, tagged bool) string {
	random := testkit.NewRandom(t, 1)
	var file strings.Builder
	for range gamesInBatch {
		game := mancala.NewGame(testkit.Rules(t, "oware"))
		random.PlayOn(game, mancala.MaxMoves)
		text := written(t, record.New(game))
		if !tagged {
			_, text, _ = strings.Cut(text, "\n\n")
		}
		file.WriteString(text)
	}
	return file.String()
}

// readAll reads a file of so many games, and returns the most memory that was live
// at ten moments along the way.
func readAll(t testing.TB, batch string, games int) (peak uint64) {
	parts := make([]io.Reader, games/gamesInBatch)
	for i := range parts {
		parts[i] = strings.NewReader(batch)
	}
	reader := record.NewReader(io.MultiReader(parts...))
	for i := range games {
		if _, err := reader.Read(); err != nil {
			t.Fatal(err)
		}
		if i%(games/10) == 0 {
			var stats runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&stats)
			peak = max(peak, stats.HeapAlloc)
		}
	}
	if _, err := reader.Read(); !errors.Is(err, io.EOF) {
		t.Fatalf("after the last game: %v", err)
	}
	return peak
}

func TestReadingDoesNotHoldTheFile(t *testing.T) {
	for _, tagged := range []bool{true, false} {
		// The comments make the file large at little cost in time.
		games := strings.Repeat("F { "+strings.Repeat("long ", 1000)+"} *\n", gamesInBatch)
		if tagged {
			games = strings.ReplaceAll(games, "F {", "[Event \"x\"] F {")
		}
		if small, large := readAll(t, games, 100), readAll(t, games, 1000); large > small+1<<20 {
			t.Errorf("tagged %t: %d bytes live for 100 games, and %d for 1000", tagged, small, large)
		}
	}
}

func BenchmarkRead(b *testing.B) {
	for _, tagged := range []bool{true, false} {
		text := batch(b, tagged)
		for _, games := range []int{10_000, 100_000} {
			b.Run(fmt.Sprintf("tags=%t/games=%d", tagged, games), func(b *testing.B) {
				var peak uint64
				b.SetBytes(int64(len(text) * games / gamesInBatch))
				for b.Loop() {
					peak = readAll(b, text, games)
				}
				b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*games), "µs/game")
				b.ReportMetric(float64(peak)/1024, "live-KiB")
			})
		}
	}
}

// BenchmarkAddVariations does what a review does: it adds one to every move of a long game.
func BenchmarkAddVariations(b *testing.B) {
	game := testkit.Game(b, "oware:pits=12,seeds=40,majority=no", "start")
	testkit.NewRandom(b, 1).PlayOn(game, 2000)
	moves := game.Moves()
	for b.Loop() {
		line := record.New(game).MainLine()
		for i, move := range moves {
			if _, err := line.AddVariation(i+1, move); err != nil {
				b.Fatal(err)
			}
		}
	}
	b.ReportMetric(float64(len(moves)), "moves")
}
