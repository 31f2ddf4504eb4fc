package record

import (
	"slices"
	"strings"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// PlayStrategy names the pits of Oware like the squares of a chess board:
//
//	a2 b2 c2 d2 e2 f2      f e d c b a
//	a1 b1 c1 d1 e1 f1      A B C D E F
const pgnPits = 6

// isSquares reports whether a text starts with the pit lifted and the pit reached.
func isSquares(text string) bool {
	isSquare := func(at int) bool {
		file, rank := text[at]|('a'-'A'), text[at+1]
		return (rank == '1' || rank == '2') && 'a' <= file && file < 'a'+pgnPits
	}
	return len(text) >= 4 && isSquare(0) && isSquare(2)
}

func squareOf(side mancala.Side, pit int) string {
	if side == mancala.South {
		return string(rune('a'+pit)) + "1"
	}
	return string(rune('a'+pgnPits-1-pit)) + "2"
}

// parseSquares returns the move, and warns if its last seed would fall elsewhere.
func (p *parser) parseSquares(word token) mancala.Move {
	text := strings.ToLower(word.text)
	move := mancala.NewMove(mancala.South, int(text[0]-'a'))
	if text[1] == '2' {
		move = mancala.NewMove(mancala.North, pgnPits-1-move.Pit())
	}
	events, _ := p.game.Events(move) // an illegal move is refused when it is played
	for _, event := range slices.Backward(events) {
		if event.Kind != mancala.Drop {
			continue
		}
		if squareOf(event.Side, event.Pit) != text[2:] && !p.warned["record-landing"] {
			pit := mancala.NewMove(event.Side, event.Pit).String()
			if event.Pit == mancala.StorePit {
				pit = "–"
			} else if event.Pit < pgnPits {
				pit = squareOf(event.Side, event.Pit)
			}
			p.warn(word.line, i18n.NewError("record-landing", i18n.Values{
				"number": len(p.game.Moves()) + 1, "text": text, "pit": pit, "rules": p.game.Rules(),
			}))
		}
		break
	}
	return move
}
