// Fitweights makes the files in the weights folder again: those named, or all of them.
// Run it from the folder of package eval.
package main

import (
	"context"
	"flag"
	"log"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/sower/sower/internal/endgame"
	"github.com/sower/sower/internal/eval"
	"github.com/sower/sower/mancala"
)

var effort = flag.Bool("effort", false, "")
var tableSeeds = flag.Int("table", 16, "")

func main() {
	batches := flag.Int("batches", 400, "batches of self-play for each file")
	flag.Parse()
	names := flag.Args()
	if len(names) == 0 {
		names = slices.Sorted(maps.Keys(eval.Fitted))
	}
	for _, name := range names {
		if err := fit(context.Background(), name, *batches); err != nil {
			log.Fatalf("%s: %v", name, err)
		}
	}
}

func fit(ctx context.Context, name string, batches int) error {
	rules, err := mancala.ParseRules(eval.Fitted[name])
	if err != nil {
		return err
	}
	table := endgame.New(rules)
	defer table.Close()
	if err := table.Grow(ctx, *tableSeeds, endgame.Work{Threads: runtime.NumCPU()}); err != nil {
		return err
	}
	fit, suffix := eval.Fit, eval.ValueSuffix
	if *effort {
		fit, suffix = eval.FitEffort, eval.EffortSuffix
	}
	net, err := fit(ctx, rules, table, batches, rand.New(rand.NewPCG(1, 1)), func(batch int, meanError float64) {
		if (batch+1)%max(1, batches/10) == 0 {
			log.Printf("%s: batch %d, mean error %.3f seeds", name, batch+1, meanError)
		}
	})
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join("weights", name+suffix), net.Encode(), 0o600)
}
