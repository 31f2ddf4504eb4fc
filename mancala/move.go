package mancala

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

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

// ParseMove reads one move for this game: a letter, whose case gives the side, or
// a number around the board. It does not check that the move is legal.
func (g *Game) ParseMove(text string) (Move, error) {
	text = strings.TrimSpace(text)
	pits := g.rules.Pits()
	if number, err := strconv.Atoi(text); err == nil && 1 <= number && number <= 2*pits {
		return NewMove(Side((number-1)/pits), (number-1)%pits), nil
	}
	if len(text) == 1 {
		if move := (Move{text[0]}); move.Pit() >= 0 && move.Pit() < pits {
			return move, nil
		}
	}
	return Move{}, g.syntaxError(text)
}

// PlayMoves plays a list such as "CFb", "C F b" or "3 6 8". If its letters are
// all in one case, each is a pit of the side to move. On an error the game is
// left as it was.
func (g *Game) PlayMoves(list string) error {
	oneCase := !strings.ContainsFunc(list, unicode.IsUpper) || !strings.ContainsFunc(list, unicode.IsLower)
	before := len(g.moves)
	for token, rest := cutMove(list); token != ""; token, rest = cutMove(rest) {
		move, err := g.ParseMove(token)
		if err == nil {
			if oneCase && !isDigit(rune(token[0])) {
				move = NewMove(g.Position().Turn(), move.Pit())
			}
			err = g.Play(move)
		}
		if err != nil {
			for len(g.moves) > before {
				g.Undo()
			}
			return err
		}
	}
	return nil
}

// cutMove splits off the first number or character of a list.
func cutMove(list string) (token, rest string) {
	list = strings.TrimLeftFunc(list, isSeparator)
	size := len(list) - len(strings.TrimLeftFunc(list, isDigit))
	if size == 0 {
		_, size = utf8.DecodeRuneInString(list)
	}
	return list[:size], list[size:]
}

func (g *Game) syntaxError(text string) *Error {
	pits := g.rules.Pits()
	span := func(side Side) string {
		if pits == 1 {
			return NewMove(side, 0).String()
		}
		return NewMove(side, 0).String() + "–" + NewMove(side, pits-1).String()
	}
	return newError("move-syntax", i18n.Values{
		"number": len(g.moves) + 1, "text": i18n.Quote(text), "south": span(South), "north": span(North), "max": 2 * pits,
	})
}
