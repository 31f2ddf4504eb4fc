package expert

import (
	"context"
	"math"
	"time"

	"github.com/sower/sower/internal/search/control"
	"github.com/sower/sower/internal/search/endgame"
	"github.com/sower/sower/internal/search/eval"
	"github.com/sower/sower/internal/search/packed"
	"github.com/sower/sower/internal/search/proof"
	"github.com/sower/sower/mancala"
)

const (
	minProofTime = 2 * time.Millisecond // about the time that the solver takes to start
	// proofSpeed is about how many predicted nodes of one null-window test a thread gets
	// through in a second, allowing for the other tests and the line.
	proofSpeed = 1e6
	// The search and the solver alternate in slices of growing length, so that a search
	// that is stopped at any moment has a good move. The first lets a new endgame table
	// grow.
	firstSlice  = 150 * time.Millisecond
	sliceGrowth = 4
)

// solverMayHelp leaves out the rules under which a proof seldom gives more than bounds.
func (s *search[P]) solverMayHelp() bool {
	return !s.request.isDeterministic() && !s.traits.PathDependent && s.timeForMove()/8 >= minProofTime
}

// shareAfter returns the share of its time that a search will have spent after a while.
func (s *search[P]) shareAfter(while time.Duration) float64 {
	return float64(s.budget.Elapsed()+while) / float64(s.request.Time)
}

// timeForProof returns the solver's time after a slice of the search, and whether there is
// time for another slice. The last of the time is kept for the search.
func (s *search[P]) timeForProof(slice time.Duration) (limit time.Duration, more bool) {
	most := (s.timeForMove() - s.budget.Elapsed()) * 4 / 7
	return min(sliceGrowth*slice, most), most > 2*sliceGrowth*slice && control.Err(s.ctx) == nil
}

// proofTime returns all of limit if a proof is predicted to fit in it, a quarter if there
// is no prediction but a proof is not out of the question, and otherwise none.
func (s *search[P]) proofTime(found iteration, limit time.Duration) time.Duration {
	position := s.game.Position()
	effort, hasEffort := eval.EffortFor(s.rules)
	nodes := limit.Seconds() * proofSpeed * float64(s.Threads)
	if !hasEffort || s.kind != packed.NarrowKind {
		// A proof takes about the square root of the positions that could follow, or far
		// less where relays empty the board.
		const margin = 4
		positions := endgame.Size(s.traits.Pits, s.main.path[s.main.root()].seeds)
		if s.traits.Relays() || math.Sqrt(float64(positions)) < margin*nodes {
			return limit / 4
		}
		return 0
	}
	rows, value := packed.NewNarrow(s.rules).Load(position), inSeeds(int(found.moves[0].score))
	_, reach := effort.Predict(rows, value, s.main.tableSeeds)
	_, exceed := effort.Predict(rows, value+1, s.main.tableSeeds)
	if math.Exp(float64(max(reach, exceed))/eval.Nat) < nodes {
		return limit
	}
	return 0
}

// solve tries to prove the value and a move that keeps it.
func (s *search[P]) solve(found iteration, limit time.Duration) (result Result, proven bool, err error) {
	s.main.startIteration()
	limit = s.proofTime(found, limit)
	if found.final || s.main.discountQuiet || limit <= 0 || !s.solver.TryLock() { // the memory allows for one proof at a time
		return Result{}, false, nil
	}
	defer s.solver.Unlock()
	ctx, cancel := context.WithTimeout(s.ctx, limit)
	defer cancel()
	prover := proof.New(s.rules, proof.Config{Threads: s.Threads, Memory: s.Memory / proofShare, TableSeeds: -1, SharedTable: s.main.table})
	defer prover.Close()
	report, err := prover.Prove(ctx, s.game.Position(), proof.Goal{
		Line: true, Enough: proof.Bounds.Exact, Window: proof.Bounds{Lower: -mancala.MaxTotalSeeds, Upper: mancala.MaxTotalSeeds},
		Progress: func(proof.Report) { s.showProgress() },
	})
	s.nodes.Add(report.Nodes)
	if err != nil || !report.Exact() || s.traits.CanRepeat && report.Line == nil { // only the line is sure to make progress
		return Result{}, false, err
	}
	if report.Line == nil {
		report.Line = []int{report.Pit}
	}
	line, playable := s.replay(report.Line)
	move := Move{float64(s.storeLead() + report.Lower), line}
	return Result{Moves: []Move{move}, Proven: true, Depth: max(found.depth, len(line))}, playable, nil
}

// replay names the moves of a line, which is not playable if it meets a position from
// earlier in the game: the solver knows no history.
func (s *search[P]) replay(pits []int) (line []mancala.Move, playable bool) {
	game := s.game.Clone()
	for _, pit := range pits {
		move := mancala.NewMove(game.Position().Turn(), pit)
		if game.Play(move) != nil {
			return line, game.Ending() != mancala.Repetition
		}
		line = append(line, move)
	}
	return line, true
}
