package cluster

import (
	"context"
	"time"

	"github.com/sower/sower/internal/search/proof"
	"github.com/sower/sower/mancala"
)

// maxUnitTime ends a unit whatever its node budget, so that killing a process loses less than a minute
// of work.
const maxUnitTime = 30 * time.Second

// UnitKey identifies a unit by its place in the job's tree.
type UnitKey struct {
	Path      string `json:"path"`          // the moves from the job's position
	Threshold int    `json:"threshold"`     // a net gain for the mover there
	Line      bool   `json:"line,omitzero"` // the threshold is the value, and perfect play is wanted
}

// Unit is a piece of work.
type Unit struct {
	UnitKey
	Positions []string `json:"positions"` // since the last capture; the last is the unit's own
	Nodes     uint64   `json:"nodes"`     // the budget; 0 asks for a split into moves, with no search
}

// Result is the outcome of a unit. Its JSON is one line of a job's journal.
type Result struct {
	UnitKey
	Lower      int     `json:"lower"`
	Upper      int     `json:"upper"`
	Pits       []int   `json:"pits,omitzero"` // perfect play
	Steps      []Step  `json:"steps,omitzero"`
	Nodes      uint64  `json:"nodes"`
	Seconds    float64 `json:"seconds"`
	TableSeeds int     `json:"tableSeeds"`
}

// Step is a [proof.Step].
type Step struct {
	Moves []MoveEstimate `json:"moves"`
	Next  int            `json:"next"`
}

// MoveEstimate is a [proof.Prospect].
type MoveEstimate struct {
	Pit    int     `json:"pit"`
	Lower  int     `json:"lower"`
	Upper  int     `json:"upper"`
	Chance float32 `json:"chance,omitzero"`
	Nodes  float32 `json:"nodes,omitzero"`
}

// Worker does the units of one job, and keeps its tables from each to the next.
type Worker struct {
	rules  mancala.Rules
	root   mancala.Position
	prover *proof.Prover
}

// NewWorker returns a worker, which must be closed.
func NewWorker(question Question, config proof.Config) (*Worker, error) {
	game, err := question.game()
	if err != nil {
		return nil, err
	}
	return &Worker{game.Rules(), game.Start(), proof.New(game.Rules(), config)}, nil
}

// Close releases the worker's memory.
func (w *Worker) Close() { w.prover.Close() }

// Do works on a unit. If the context ends first, the result has what was found until then.
func (w *Worker) Do(ctx context.Context, unit Unit) (Result, error) {
	task := proof.Unit{Threshold: unit.Threshold, Line: unit.Line, Nodes: unit.Nodes, Time: maxUnitTime}
	for i, text := range unit.Positions {
		if i > 0 {
			task.History = append(task.History, task.Position)
		}
		var err error
		if task.Position, err = w.rules.ParsePosition(text); err != nil {
			return Result{}, err
		}
	}
	started := time.Now()
	found, err := w.prover.Work(ctx, w.root, task)
	result := Result{
		UnitKey: unit.UnitKey, Lower: found.Lower, Upper: found.Upper, Pits: found.Line,
		Nodes: found.Nodes, Seconds: time.Since(started).Round(time.Microsecond).Seconds(), TableSeeds: max(0, found.TableSeeds),
	}
	for _, s := range found.Steps {
		step := Step{Next: s.Next}
		for _, m := range s.Moves {
			step.Moves = append(step.Moves, MoveEstimate{m.Pit, m.Lower, m.Upper, float32(m.Chance), float32(m.Nodes)})
		}
		result.Steps = append(result.Steps, step)
	}
	return result, err
}
