package mancala

import (
	"strconv"
	"strings"

	"github.com/sower/sower/internal/text/i18n"
)

// Move is the choice of a pit. The zero value is no move.
type Move struct {
	letter byte
}

var firstLetters = [2]byte{South: 'A', North: 'a'}

// NewMove returns the move that lifts a pit, counted from 0 in sowing order. It
// returns the zero Move if no board has such a pit.
func NewMove(side Side, pit int) Move {
	if side > North || pit < 0 || pit >= MaxPits {
		return Move{}
	}
	return Move{firstLetters[side] + byte(pit)}
}

// Side returns the owner of the pit.
func (m Move) Side() Side {
	if m.letter >= firstLetters[North] {
		return North
	}
	return South
}

// Pit returns the pit, counted from 0 in sowing order, or -1 for the zero Move.
func (m Move) Pit() int {
	if m.letter == 0 {
		return -1
	}
	return int(m.letter - firstLetters[m.Side()])
}

// String returns the pit's letter, or "" for the zero Move.
func (m Move) String() string {
	if m.letter == 0 {
		return ""
	}
	return string(rune(m.letter))
}

// FormatMoves returns a move list without spaces, such as "CFb".
func FormatMoves(moves []Move) string {
	letters := make([]byte, 0, len(moves))
	for _, move := range moves {
		letters = append(letters, move.String()...)
	}
	return string(letters)
}

// SplitMoves returns the text of each move in a list that [FormatMoves] wrote. Use it in
// place of indexing the list: a later game may have moves of several characters.
func SplitMoves(list string) []string { return strings.Split(list, "") }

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
// a number around the board. It does not check that the move is legal.
func (g *Game) ParseMove(text string) (Move, error) { return g.ParseNumbered(text, Around) }

// ParseNumbered is [Game.ParseMove] with any numbering of the pits.
func (g *Game) ParseNumbered(text string, numbering Numbering) (Move, error) {
	text = strings.TrimSpace(text)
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
		if move := (Move{text[0]}); move.Pit() >= 0 && move.Pit() < pits {
			return move, nil
		}
	}
	return Move{}, g.syntaxError(text, numbering)
}

func (g *Game) syntaxError(text string, numbering Numbering) *Error {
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
