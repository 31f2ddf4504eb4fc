package record

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// PlayStrategy names the pits of Oware like the squares of a chess board:
//
//	a2 b2 c2 d2 e2 f2      f e d c b a
//	a1 b1 c1 d1 e1 f1      A B C D E F
const pgnPits = 6

// pgnPosition has North's row as South sees it, South's row, the stores and the side to move.
var pgnPosition = regexp.MustCompile(`^([\dS,]+)/([\dS,]+) (\d+) (\d+) ([SN])(?: \d+)?$`)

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

// fromPGNPosition rewrites a position of PlayStrategy's in the usual notation, and
// leaves any other text alone. In a row, "3S" is a pit of three seeds and "3" is
// three empty pits.
func fromPGNPosition(text string) string {
	match := pgnPosition.FindStringSubmatch(oneLine(text))
	if match == nil {
		return text
	}
	var rows [2][]string
	for i := range rows {
		for item := range strings.SplitSeq(match[1+i], ",") {
			empty, err := strconv.Atoi(item)
			switch seeds := strings.TrimSuffix(item, "S"); {
			case err == nil && empty <= pgnPits:
				rows[i] = append(rows[i], slices.Repeat([]string{"0"}, empty)...)
			case item == "S":
				rows[i] = append(rows[i], "1")
			case seeds != item:
				rows[i] = append(rows[i], seeds)
			default:
				return text
			}
		}
		if len(rows[i]) != pgnPits {
			return text
		}
	}
	slices.Reverse(rows[0])
	return strings.Join(slices.Concat(rows[1], rows[0], match[3:]), "-")
}

// endAsPGN ends a game that has a winner though its moves do not finish it. PGN
// calls a resignation a normal ending, and gives any other its cause.
func (p *parser) endAsPGN(winner mancala.Winner) {
	game, cause := p.record.game, p.record.tags[tagTermination]
	loser := mancala.South
	if winner == mancala.SouthWins {
		loser = mancala.North
	}
	// None of these can fail, since the game is not over.
	switch {
	case winner == mancala.Draw:
		if _ = game.Agree(); game.Winner() != mancala.Draw {
			game.Undo()
		}
	case cause == "" || strings.EqualFold(cause, "normal"):
		_ = game.Resign(loser)
	default:
		_ = game.Forfeit(loser)
		p.record.tags[tagReason] = cause
	}
}
