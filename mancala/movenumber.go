package mancala

import "strconv"

// MoveNumber is a move's place in a game, as game files count. A round is South's turn and then
// North's, so extra moves share the number of their turn. The zero value is the start of a game.
type MoveNumber struct {
	Round int // from 1
	Side  Side
}

// Next returns the number of the move that follows.
func (n MoveNumber) Next(move Move) MoveNumber {
	if n.Round == 0 || n.Side == North && move.Side() == South {
		n.Round++
	}
	return MoveNumber{n.Round, move.Side()}
}

// String returns "12." for a move of South's and "12…" for one of North's.
func (n MoveNumber) String() string {
	if n.Side == North {
		return strconv.Itoa(n.Round) + "…"
	}
	return strconv.Itoa(n.Round) + "."
}

// MoveNumbers returns the number of each of a game's moves.
func MoveNumbers(moves []Move) []MoveNumber {
	numbers := make([]MoveNumber, len(moves))
	var number MoveNumber
	for i, move := range moves {
		number = number.Next(move)
		numbers[i] = number
	}
	return numbers
}
