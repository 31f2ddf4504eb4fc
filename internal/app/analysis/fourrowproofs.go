package analysis

import (
	"cmp"
	"context"
	"slices"

	"github.com/sower/sower/internal/order"
	"github.com/sower/sower/internal/search/bao"
	"github.com/sower/sower/mancala"
)

const (
	// shortWin is the longest win that is looked for exhaustively. The expert passes lightly over
	// moves that look bad, and so can miss a win in two.
	shortWin = 4
	// Each of the small proofs here has this memory and at most these nodes.
	smallProofMemory, smallProofNodes = 1 << 20, 200_000
)

// proveSmall returns what a small search proves, which may be nothing.
func proveSmall(ctx context.Context, game *mancala.Game, goal bao.Goal) bao.Proof {
	prover := bao.NewProver(smallProofMemory)
	defer prover.Close()
	proof, err := prover.Prove(ctx, game, goal)
	if err != nil { // the estimates will stand
		return bao.Proof{}
	}
	return proof
}

// shortWinsIn finds the moves that win or lose soon.
func shortWinsIn(ctx context.Context, game *mancala.Game, nodes uint64) bao.Proof {
	return proveSmall(ctx, game, bao.Goal{Each: true, Line: true, Within: shortWin, MaxNodes: min(nodes, smallProofNodes)})
}

// withProof returns a search of every move with some proven wins and losses added.
func withProof(result bao.Result, proof bao.Proof) bao.Result {
	result.Moves = slices.Clone(result.Moves)
	for _, proven := range proof.Moves {
		found := &result.Moves[indexOfProspect(result, proven.Move)]
		if proven.WinIn == 0 || proven.WinIn == found.WinIn {
			continue
		}
		*found = bao.Move{Chance: float64(max(cmp.Compare(proven.WinIn, 0), 0)), WinIn: proven.WinIn, Line: []mancala.Move{proven.Move}}
		if len(proof.Line) > 0 && proof.Line[0] == proven.Move {
			found.Line = proof.Line
		}
	}
	sortProspects(result.Moves)
	return result
}

// sortProspects puts the best first. Among wins that is the quickest, and among losses the slowest.
func sortProspects(moves []bao.Move) {
	order.Stable(moves, func(a, b bao.Move) int {
		return cmp.Or(cmp.Compare(b.WinIn, 0)-cmp.Compare(a.WinIn, 0), cmp.Compare(b.Chance, a.Chance), a.WinIn-b.WinIn)
	})
}

// truthfulLine returns a move's line, changed so that it ends in a win only if that is proven, and
// in as many moves. Reasons believe what they see, and a search's line may be cut short or stray.
func truthfulLine(ctx context.Context, game *mancala.Game, line []mancala.Move, winIn int) []mancala.Move {
	line = legalPrefix(game, line)
	isWon := endsInWin(game, line)
	if isWon && len(line) == max(2*winIn-1, -2*winIn) {
		return line
	}
	if winIn != 0 {
		if proven := provenLine(ctx, game, line[0], max(winIn, -winIn)); proven != nil {
			return proven
		}
	}
	if isWon && len(line) > 1 {
		return line[:len(line)-1]
	}
	return line
}

// endsInWin reports whether a legal line ends the game with a win for either side.
func endsInWin(game *mancala.Game, line []mancala.Move) bool {
	end := game.Clone()
	for _, move := range line {
		_ = end.Play(move)
	}
	return end.Over() && end.Winner() != mancala.Draw
}

// provenLine returns a move and the quickest win that follows it, or nil if that is too hard to find.
func provenLine(ctx context.Context, game *mancala.Game, move mancala.Move, within int) []mancala.Move {
	after := game.Clone()
	if after.Play(move) != nil || after.Over() {
		return nil
	}
	proof := proveSmall(ctx, after, bao.Goal{Line: true, Within: within, MaxNodes: smallProofNodes})
	if proof.WinIn == 0 || len(proof.Line) == 0 {
		return nil
	}
	return append([]mancala.Move{move}, proof.Line...)
}
