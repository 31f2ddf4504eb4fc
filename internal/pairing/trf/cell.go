package trf

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/sower/sower/internal/pairing"
	"github.com/sower/sower/mancala"
)

// cell is one round of a player's line, such as "  12 w 1". An empty one has no outcome.
type cell struct {
	pairing.Result
	hasSide bool
	code    byte // the result's character, in upper case
}

// gameOutcome reads the result of a game. W, D and L are those of a game that is not rated, and
// Lichess writes Z for one that is still being played.
func gameOutcome(code byte) pairing.Outcome {
	switch code {
	case '1', 'W':
		return pairing.Win
	case '=', 'D':
		return pairing.Draw
	case '0', 'L':
		return pairing.Loss
	case '+':
		return pairing.ForfeitWin
	case '-':
		return pairing.ForfeitLoss
	case ' ', '*', '?', 'Z':
		return pairing.Pending
	}
	return ""
}

// byeOutcome reads a result with no opponent. Files from before TRF16 use those of games.
func byeOutcome(code byte) pairing.Outcome {
	switch code {
	case 'U', '+', '1':
		return pairing.Bye
	case 'F':
		return pairing.FullBye
	case 'H', '=':
		return pairing.HalfBye
	case 'Z', '-', '0', ' ':
		return pairing.Absent
	}
	return ""
}

// codes are the results as written. bbpPairings refuses a game with none, so a pending game is
// written as lost by both players' forfeit, and a note says that it is pending.
var codes = map[pairing.Outcome]byte{
	pairing.Win: '1', pairing.Draw: '=', pairing.Loss: '0', pairing.ForfeitWin: '+', pairing.ForfeitLoss: '-', pairing.Pending: '-',
	pairing.Bye: 'U', pairing.FullBye: 'F', pairing.HalfBye: 'H', pairing.Absent: 'Z',
}

func parseCell(text string) (parsed cell, ok bool) {
	if text = strings.Replace(text, "½", "=", 1); strings.TrimSpace(text) == "" {
		return cell{}, true
	}
	if len(text) != len("0000 - Z") || text[4] != ' ' || text[6] != ' ' {
		return cell{}, false
	}
	if opponent := strings.TrimSpace(text[:4]); opponent != "" {
		if parsed.Opponent, ok = parseNumber(opponent, 0, pairing.MaxPlayers); !ok {
			return cell{}, false
		}
	}
	side := unicode.ToLower(rune(text[5]))
	parsed.code = byte(unicode.ToUpper(rune(text[7])))
	if parsed.Opponent == 0 {
		parsed.Outcome = byeOutcome(parsed.code)
	} else {
		parsed.Outcome, parsed.hasSide = gameOutcome(parsed.code), side == 'w' || side == 'b'
		if side == 'b' {
			parsed.Side = mancala.North
		}
	}
	return parsed, parsed.Outcome != "" && strings.ContainsRune("wb- ", side)
}

// format writes a result in the place of this cell. A game that was not rated stays so.
func (c cell) format(result pairing.Result) string {
	code := codes[result.Outcome]
	if result.Opponent == 0 {
		return "0000 - " + string(code)
	}
	if result == c.Result && result.Outcome.IsPlayed() {
		code = c.code
	}
	return fmt.Sprintf("%4d %c %c", result.Opponent, "wb"[result.Side], code)
}

func (p playerLine) cell(round int) cell {
	if round > len(p.cells) {
		return cell{}
	}
	return p.cells[round-1]
}
