package solve

import (
	"github.com/sower/sower/internal/search/proof"
	"github.com/sower/sower/mancala"
)

// Bounds are proven limits of a value: Lower <= value <= Upper.
type Bounds struct{ Lower, Upper int }

// Exact reports whether the bounds meet, so that either is the value.
func (b Bounds) Exact() bool { return b.Lower == b.Upper }

// Reaches reports whether the value is at least threshold. If the bounds do not decide that,
// known is false.
func (b Bounds) Reaches(threshold int) (holds, known bool) {
	return b.Lower >= threshold, b.Lower >= threshold || b.Upper < threshold
}

// Outcome is how a game ends for one player.
type Outcome string

// The outcomes. Unknown is that of bounds that allow more than one.
const (
	Unknown Outcome = ""
	Win     Outcome = "win"
	Draw    Outcome = "draw"
	Loss    Outcome = "loss"
)

// Outcome returns what the bounds prove about who wins.
func (b Bounds) Outcome() Outcome {
	switch {
	case b.Lower > 0:
		return Win
	case b.Upper < 0:
		return Loss
	case b.Exact():
		return Draw
	}
	return Unknown
}

// MoveValue is what a move is worth to the player who makes it.
type MoveValue struct {
	Move mancala.Move
	Bounds
	WinIn    int // as in [Result]; 1 if this move wins
	Quickest bool
}

// Result is what has been proven about a position, for the side to move.
type Result struct {
	Bounds
	// WinIn is, in a four-row game, the most moves of their own that the winner needs. It is
	// negative if the side to move loses, and 0 with no proven winner or no moves left.
	WinIn int
	// Quickest says that the winner has no quicker way than WinIn.
	Quickest bool
	// Estimate is a guess at the value, within the bounds. It proves nothing.
	Estimate int
	// Move is worth Lower at least, and so is a best move if the bounds meet. It is
	// the zero Move if the game is over. Where positions can recur, only the moves of
	// Line are sure to make progress as well as keep the value.
	Move mancala.Move
	// Line is perfect play to the end of the game, starting with Move. It is empty
	// unless the bounds meet and there was time to find it.
	Line []mancala.Move
	// Moves has every legal move in sowing order, if the request had Each.
	Moves []MoveValue
	// Nodes counts the positions that were expanded.
	Nodes uint64
	// TableSeeds is the most seeds of the endgame table in use, or 0 for none.
	TableSeeds int
}

func withLead(b proof.Bounds, lead int) Bounds { return Bounds{b.Lower + lead, b.Upper + lead} }

func resultOf(report proof.Report, mover mancala.Side, lead int) Result {
	result := Result{
		Bounds: withLead(report.Bounds, lead), Estimate: report.Estimate + lead, Move: mancala.NewMove(mover, report.Pit),
		Nodes: report.Nodes, TableSeeds: max(0, report.TableSeeds),
	}
	for _, move := range report.Moves {
		result.Moves = append(result.Moves, MoveValue{Move: mancala.NewMove(mover, move.Pit), Bounds: withLead(move.Bounds, lead)})
	}
	return result
}
