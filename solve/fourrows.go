package solve

import (
	"context"

	"github.com/sower/sower/internal/search/bao"
	"github.com/sower/sower/internal/search/control"
	"github.com/sower/sower/mancala"
)

func (s *Solver) solveFourRows(ctx context.Context, game *mancala.Game, request Request) (Result, error) {
	if game.Over() { // with no history, only by the loss of the side to move
		return Result{Bounds: Bounds{-1, -1}, Estimate: -1}, nil
	}
	inFull := !request.OutcomeOnly && request.AtLeast == nil
	goal := bao.Goal{Each: request.Each, Only: request.Only, Quickest: inFull, Line: inFull && !request.SkipLine, MaxNodes: request.MaxNodes}
	if request.Progress != nil {
		goal.Progress = func(proof bao.Proof) { request.Progress(fourRowResult(proof)) }
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	proof, err := s.fourRows.Prove(ctx, game, goal)
	if err != nil {
		return Result{}, err
	}
	control.AwaitDone(ctx)
	return fourRowResult(proof), nil
}

func fourRowResult(proof bao.Proof) Result {
	result := Result{Bounds: boundsOf(proof.Verdict), WinIn: proof.WinIn, Quickest: proof.Quickest, Move: proof.Move, Line: proof.Line, Nodes: proof.Nodes}
	result.Estimate = (result.Lower + result.Upper) / 2
	for _, move := range proof.Moves {
		result.Moves = append(result.Moves, MoveValue{Move: move.Move, Bounds: boundsOf(move.Verdict), WinIn: move.WinIn, Quickest: move.Quickest})
	}
	return result
}

func boundsOf(verdict bao.Verdict) Bounds {
	if !verdict.Known() {
		return Bounds{-1, 1}
	}
	sign := max(-1, min(verdict.WinIn, 1))
	return Bounds{sign, sign}
}
