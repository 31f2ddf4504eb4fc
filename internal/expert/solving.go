package expert

import (
	"context"
	"math"
	"time"

	"github.com/sower/sower/internal/eval"
	"github.com/sower/sower/internal/packed"
	"github.com/sower/sower/internal/proof"
	"github.com/sower/sower/mancala"
)

const (
	briefestProof = 2 * time.Millisecond // less would go on setting the solver up
	// proofSpeed is about the nodes foreseen for one question that a thread can answer in
	// a second, allowing for the other questions and the line.
	proofSpeed = 1e6
)

// solverMayHelp leaves out the rules under which a proof seldom gives more than bounds.
func (s *search[P]) solverMayHelp() bool {
	return !s.request.repeatable() && !s.traits.OwnerRepeats && s.timeForMove()/8 >= briefestProof
}

// shareBeforeSolving gives time for a move to fall back on, and for a new table to grow.
func (s *search[P]) shareBeforeSolving() float64 {
	return float64(min(s.timeForMove()/8, 150*time.Millisecond)) / float64(s.request.Time)
}

// timeForProof is half of the move's if a proof is foreseen to fit in that, a little
// where nothing can be foreseen, and otherwise none.
func (s *search[P]) timeForProof(found pass) time.Duration {
	position := s.game.Position()
	effort, foresees := eval.EffortFor(s.rules)
	if !foresees || !packed.Fits(position) {
		return s.timeForMove() / 8
	}
	rows, value := packed.NewNarrow(s.rules).Load(position), inSeeds(int(found.moves[0].worth))
	_, reach := effort.Foresee(rows, value, s.lead.tabled)
	_, exceed := effort.Foresee(rows, value+1, s.lead.tabled)
	if half := s.timeForMove() / 2; math.Exp(float64(max(reach, exceed))/eval.Nat) < half.Seconds()*proofSpeed*float64(s.Threads) {
		return half
	}
	return 0
}

// solve tries to prove the value and a move that keeps it.
func (s *search[P]) solve(found pass) (result Result, proven bool, err error) {
	s.lead.refresh()
	limit := s.timeForProof(found)
	if found.final || s.lead.hurry || limit == 0 || !s.solver.TryLock() { // the memory allows for one proof at a time
		return Result{}, false, nil
	}
	defer s.solver.Unlock()
	ctx, cancel := context.WithTimeout(s.ctx, limit)
	defer cancel()
	prover := proof.New(s.rules, proof.Config{Threads: s.Threads, Memory: s.Memory / proofShare, TableSeeds: -1, Lent: s.lead.table})
	defer prover.Close()
	report, err := prover.Prove(ctx, s.game.Position(), proof.Goal{
		Line: true, Enough: proof.Bounds.Exact, Care: proof.Bounds{Lower: -mancala.MaxTotalSeeds, Upper: mancala.MaxTotalSeeds},
		Progress: func(proof.Report) { s.showProgress() },
	})
	s.nodes.Add(report.Nodes)
	if err != nil || !report.Exact() || s.cyclic && report.Line == nil { // only the line is sure to make progress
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
