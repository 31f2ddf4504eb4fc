package record

import (
	"slices"
	"strings"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// PlayStrategy names the pits like the squares of a chess board, in Oware, Toguz kumalak and
// Bestemshe alike:
//
//	a2 b2 c2 d2 e2 f2      f e d c b a
//	a1 b1 c1 d1 e1 f1      A B C D E F

// isSquares reports whether a text starts with the pit lifted and the pit reached.
func isSquares(text string) bool {
	isSquare := func(at int) bool {
		file, rank := text[at]|('a'-'A'), text[at+1]
		return (rank == '1' || rank == '2') && 'a' <= file && file < 'a'+mancala.MaxPits
	}
	return len(text) >= 4 && isSquare(0) && isSquare(2)
}

func squareOf(side mancala.Side, pit, pits int) string {
	if side == mancala.South {
		return string(rune('a'+pit)) + "1"
	}
	return string(rune('a'+pits-1-pit)) + "2"
}

// parseSquares returns the move, or an error if its last seed would fall elsewhere.
func (p *parser) parseSquares(word token) (mancala.Move, error) {
	text, pits, number := strings.ToLower(word.text), p.game.Rules().Pits(), len(p.game.Moves())+1
	column := int(text[0] - 'a')
	if column >= pits {
		return mancala.Move{}, i18n.NewError("record-square", i18n.Values{"number": number, "text": text, "rules": p.game.Rules()})
	}
	move := mancala.NewMove(mancala.South, column)
	if text[1] == '2' {
		move = mancala.NewMove(mancala.North, pits-1-column)
	}
	events, _ := p.game.Events(move) // an illegal move is refused when it is played
	for _, event := range slices.Backward(events) {
		if event.Kind != mancala.Drop {
			continue
		}
		reached := "–"
		if event.Pit != mancala.StorePit {
			reached = squareOf(event.Side, event.Pit, pits)
		}
		if reached != text[2:] {
			return move, i18n.NewError("record-landing", i18n.Values{"number": number, "text": text, "pit": reached, "rules": p.game.Rules()})
		}
		break
	}
	return move, nil
}
