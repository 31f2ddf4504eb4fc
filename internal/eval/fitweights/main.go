// Fitweights makes the files in the weights folder again: those named, or all of them.
// Run it from the folder of package eval.
package main

import (
	"context"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/sower/sower/internal/endgame"
	"github.com/sower/sower/internal/eval"
	"github.com/sower/sower/mancala"
)

type course struct {
	file, rules         string
	tableSeeds, batches int
}

var courses = []course{
	{"kalah" + eval.EffortSuffix, "kalah", 20, 800},
	{"kalah-always" + eval.EffortSuffix, "kalah:capture=always", 20, 800},
	{"awari" + eval.EffortSuffix, "awari", 20, 600},
	{"awele" + eval.EffortSuffix, "awele", 20, 600},
	{"kalah" + eval.ValueSuffix, "kalah", 16, 150},
	{"kalah-always" + eval.ValueSuffix, "kalah:capture=always", 16, 150},
	{"awari" + eval.ValueSuffix, "awari", 16, 150},
	{"awele" + eval.ValueSuffix, "awele", 16, 150},
	{"oware" + eval.ValueSuffix, "oware", 16, 150},
}

func main() {
	files := os.Args[1:]
	for _, file := range files {
		if !slices.ContainsFunc(courses, func(c course) bool { return c.file == file }) {
			log.Fatalf("there is no course for %q", file)
		}
	}
	for _, c := range courses {
		if len(files) > 0 && !slices.Contains(files, c.file) {
			continue
		}
		if err := c.run(context.Background()); err != nil {
			log.Fatalf("%s: %v", c.file, err)
		}
	}
}

func (c course) run(ctx context.Context) error {
	rules, err := mancala.ParseRules(c.rules)
	if err != nil {
		return err
	}
	table := endgame.New(rules)
	defer table.Close()
	if err := table.Grow(ctx, c.tableSeeds, endgame.Work{Threads: runtime.NumCPU()}); err != nil {
		return err
	}
	fitting := eval.Fitting{Rules: rules, Table: table, Batches: c.batches, Random: rand.New(rand.NewPCG(1, 1))}
	fitting.Report = func(batch int, meanError float64) {
		if (batch+1)%50 == 0 {
			log.Printf("%s: batch %d of %d, mean error %.3f", c.file, batch+1, c.batches, meanError)
		}
	}
	fit := fitting.Value
	if filepath.Ext(c.file) == eval.EffortSuffix {
		fit = fitting.Effort
	}
	net, err := fit(ctx)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join("weights", c.file), net.Encode(), 0o600)
}
