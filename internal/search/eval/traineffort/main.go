// Traineffort regenerates the weights that order the solver's moves. Run it from the
// folder of package eval.
package main

import (
	"context"
	"log"
	"os"
	"path/filepath"
	"runtime"

	"github.com/sower/sower/internal/search/endgame"
	"github.com/sower/sower/internal/search/eval"
	"github.com/sower/sower/mancala"
)

const tableSeeds = 20

type model struct {
	file, rules string
	batches     int
}

func main() {
	for _, c := range []model{
		{"kalah", "kalah", 1600}, {"kalah-always", "kalah:capture=always", 1600}, {"awari", "awari", 800}, {"awele", "awele", 600},
		{"bestemshe", "bestemshe", 400}, {"mangala", "mangala", 400},
	} {
		if err := c.run(context.Background()); err != nil {
			log.Fatalf("%s: %v", c.file, err)
		}
	}
}

func (c model) run(ctx context.Context) error {
	rules, err := mancala.ParseRules(c.rules)
	if err != nil {
		return err
	}
	table := endgame.New(rules)
	defer table.Close()
	if err := table.Grow(ctx, tableSeeds, endgame.Work{Threads: runtime.NumCPU()}); err != nil {
		return err
	}
	var positions int
	var meanError float64
	training := eval.Training{Rules: rules, Table: table, Batches: c.batches, Threads: runtime.NumCPU(), Seed: 1}
	training.Report = func(_ float64, soFar int, last float64) { positions, meanError = soFar, last }
	net, err := training.Effort(ctx)
	if err != nil {
		return err
	}
	log.Printf("%s: %d positions, mean error %.3f", c.file, positions, meanError)
	return os.WriteFile(filepath.Join("weights", c.file+eval.EffortSuffix), net.Encode(), 0o600)
}
