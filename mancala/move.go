package mancala

import (
	"strconv"
	"strings"

	"github.com/sower/sower/internal/text/i18n"
)

// Move is the choice of a pit and, in a four-row game, of a direction and of whether to go on
// from the house. The zero value is no move.
type Move struct {
	letter byte // of the pit or, in a four-row game, of its row
	// The rest is for four rows.
	number    uint8 // along the row, from 1
	direction Direction
	safari    bool
}

var firstLetters = [2]byte{South: 'A', North: 'a'}

// NewMove returns the move that lifts a pit of a two-row game, counted from 0 in sowing order.
// It returns the zero Move if no board has such a pit.
func NewMove(side Side, pit int) Move {
	if side > North || pit < 0 || pit >= MaxPits {
		return Move{}
	}
	return Move{letter: firstLetters[side] + byte(pit)}
}

// Side returns the owner of the pit.
func (m Move) Side() Side {
	if m.letter >= firstLetters[North] {
		return North
	}
	return South
}

// Pit returns the pit, counted as in [Position.Seeds], or -1 for the zero Move.
func (m Move) Pit() int {
	if m.letter == 0 {
		return -1
	}
	index := int(m.letter - firstLetters[m.Side()])
	if m.isFourRow() {
		return index*RowPits + int(m.number) - 1
	}
	return index
}

// String returns the pit's letter, a four-row move such as "A6L" or "a8R>", or "" for the zero Move.
func (m Move) String() string {
	switch {
	case m.letter == 0:
		return ""
	case !m.isFourRow():
		return string(rune(m.letter))
	case m.safari:
		return string([]byte{m.letter, '0' + m.number, byte(m.direction), '>'})
	}
	return string([]byte{m.letter, '0' + m.number, byte(m.direction)})
}

// FormatMoves returns a move list such as "CFb". Only four-row moves have spaces between them,
// as in "A6L a6R".
func FormatMoves(moves []Move) string {
	list := make([]byte, 0, len(moves))
	for i, move := range moves {
		if i > 0 && move.isFourRow() {
			list = append(list, ' ')
		}
		list = append(list, move.String()...)
	}
	return string(list)
}

// SplitMoves returns the text of each move in a list that [FormatMoves] wrote. Use it in
// place of indexing the list or comparing its beginning: a move may have several characters, and
// "A5R" is not the beginning of "A5R>".
func SplitMoves(list string) []string {
	if isFourRowList(list) {
		return strings.Fields(list)
	}
	return strings.Split(list, "")
}

// JoinMoves makes one list out of moves and lists as [FormatMoves] writes them. Any may be empty.
func JoinMoves(lists ...string) string {
	var joined strings.Builder
	for _, list := range lists {
		if joined.Len() > 0 && isFourRowList(list) {
			joined.WriteByte(' ')
		}
		joined.WriteString(list)
	}
	return joined.String()
}

func isFourRowList(list string) bool { return len(list) > 2 && isDigit(rune(list[1])) }

// ParseMoves reads a list that [FormatMoves] wrote. It does not check that the moves are legal.
func ParseMoves(list string) ([]Move, error) {
	texts := SplitMoves(list)
	moves := make([]Move, len(texts))
	for i, text := range texts {
		if err := moves[i].UnmarshalText([]byte(text)); err != nil {
			return nil, err
		}
	}
	return moves, nil
}

// ParseMove reads one move for this game: a letter, whose case gives the side, or
// a number around the board. In a four-row game it is a move such as "A6L", whose direction may
// be left out where only one is legal. It does not check that the move is legal.
func (g *Game) ParseMove(text string) (Move, error) { return g.ParseNumbered(text, Around) }

// ParseNumbered is [Game.ParseMove] with any numbering of the pits.
func (g *Game) ParseNumbered(text string, numbering Numbering) (Move, error) {
	text = strings.TrimSpace(text)
	if g.rules.FourRows() {
		return g.parseFourRowMove(text, false)
	}
	pits, turn := g.rules.Pits(), g.Position().Turn()
	if number, err := strconv.Atoi(text); err == nil && isNumber(text) {
		for _, side := range []Side{turn, turn.Other()} {
			for pit := range pits {
				if move := NewMove(side, pit); numbering.Of(move, pits) == number {
					return move, nil
				}
			}
		}
	}
	if len(text) == 1 {
		if move := (Move{letter: text[0]}); move.Pit() >= 0 && move.Pit() < pits {
			return move, nil
		}
	}
	return Move{}, g.syntaxError(text, numbering)
}

func (g *Game) syntaxError(text string, numbering Numbering) *Error {
	if g.rules.FourRows() {
		return newError("bao-move-syntax", i18n.Values{"move": i18n.Quote(text)})
	}
	pits := g.rules.Pits()
	span := func(side Side) string {
		if pits == 1 {
			return NewMove(side, 0).String()
		}
		return NewMove(side, 0).String() + "–" + NewMove(side, pits-1).String()
	}
	values := i18n.Values{
		"number": len(g.moves) + 1, "text": i18n.Quote(text), "south": span(South), "north": span(North),
		"max": max(numbering.Of(NewMove(North, 0), pits), numbering.Of(NewMove(North, pits-1), pits)),
	}
	return newError("move-syntax", values)
}
