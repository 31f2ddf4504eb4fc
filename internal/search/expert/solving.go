package expert

import (
	"context"
	"math"
	"time"

	"github.com/sower/sower/internal/search/eval"
	"github.com/sower/sower/internal/search/packed"
	"github.com/sower/sower/internal/search/proof"
	"github.com/sower/sower/mancala"
)

const (
	briefestProof = 2 * time.Millisecond // less would go on setting the solver up
	// proofSpeed is about the nodes foreseen for one question that a thread can answer in
	// a second, allowing for the other questions and the line.
	proofSpeed = 1e6
	// The search and the solver take turns, each longer than the last, so that a search
	// that is stopped at any moment has a good move. The first lets a new table grow.
	firstTurn  = 150 * time.Millisecond
	turnGrowth = 4
)

// solverMayHelp leaves out the rules under which a proof seldom gives more than bounds.
func (s *search[P]) solverMayHelp() bool {
	return !s.request.repeatable() && !s.traits.OwnerRepeats && s.timeForMove()/8 >= briefestProof
}

// shareAfter returns the share of its time that a search will have spent after a while.
func (s *search[P]) shareAfter(while time.Duration) float64 {
	return float64(time.Since(s.started)+while) / float64(s.request.Time)
}

// timeForProof returns what the solver may have after a turn of the search, and whether
// there is time for another turn. The search keeps the last of the time for itself.
func (s *search[P]) timeForProof(turn time.Duration) (limit time.Duration, more bool) {
	most := (s.timeForMove() - time.Since(s.started)) * 4 / 7
	return min(turnGrowth*turn, most), most > 2*turnGrowth*turn && s.ctx.Err() == nil
}

// worthTrying keeps the solver's time if a proof is foreseen to fit in it, a little where
// nothing can be foreseen, and otherwise none.
func (s *search[P]) worthTrying(found pass, limit time.Duration) time.Duration {
	position := s.game.Position()
	effort, foresees := eval.EffortFor(s.rules)
	if !foresees || !packed.Fits(position) {
		return limit / 4
	}
	rows, value := packed.NewNarrow(s.rules).Load(position), inSeeds(int(found.moves[0].worth))
	_, reach := effort.Foresee(rows, value, s.lead.tabled)
	_, exceed := effort.Foresee(rows, value+1, s.lead.tabled)
	if math.Exp(float64(max(reach, exceed))/eval.Nat) < limit.Seconds()*proofSpeed*float64(s.Threads) {
		return limit
	}
	return 0
}

// solve tries to prove the value and a move that keeps it.
func (s *search[P]) solve(found pass, limit time.Duration) (result Result, proven bool, err error) {
	s.lead.refresh()
	limit = s.worthTrying(found, limit)
	if found.final || s.lead.hurry || limit <= 0 || !s.solver.TryLock() { // the memory allows for one proof at a time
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
