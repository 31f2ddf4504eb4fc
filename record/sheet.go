package record

import (
	"errors"
	"maps"
	"regexp"
	"slices"
	"strconv"

	"github.com/sower/sower/internal/text/i18n"
)

// A score sheet is a table with a row for each round. Its round numbers have no dots, so where
// the moves are numbers too, only their places tell them apart:
//
//	1	43	76
//	2	45	54

// columnHeadings is the line above a score sheet, with the first player's column first.
var columnHeadings = regexp.MustCompile(`(?i)^(?:(?:№|#|n[or°º]?\.?|move|jugada|coup|ход|жүріс|hamle)[\s;,|]+)?` +
	`(?:south|white|sur|blancas|sud|blancs|юг|белые|оңтүстік|ақ|бастаушы|güney|beyaz)[\s;,|]+` +
	`(?:north|black|norte|negras|nord|noirs|север|ч[её]рные|солтүстік|қара|қостаушы|kuzey|siyah)[\s;,|]*$`)

// asScoreSheet returns a copy of the text in which the numbers that may count the rounds do so.
// They are the first on each line, or every third where the others have two digits. It returns nil
// if neither set counts up from 1.
func (t *movetext) asScoreSheet() *movetext {
	if t.usesLetters() || t.round > 0 {
		return nil
	}
	var lineStarts, thirds []int
	count, twoDigits := 0, true
	for i, next := range t.tokens {
		if next.kind != digitsToken {
			continue
		}
		if len(lineStarts) == 0 || t.tokens[lineStarts[len(lineStarts)-1]].line != next.line {
			lineStarts = append(lineStarts, i)
		}
		if count%3 == 0 {
			thirds = append(thirds, i)
		} else {
			twoDigits = twoDigits && prefixLength(next.text, isDigit) == 2
		}
		count++
	}
	rounds := lineStarts
	if len(rounds) < 2 || len(rounds) == count || !t.countsUp(rounds) {
		if rounds = thirds; count < 2 || !twoDigits || !t.countsUp(rounds) {
			return nil
		}
	}
	sheet := *t
	sheet.tokens = slices.Clone(t.tokens)
	for _, i := range rounds {
		sheet.tokens[i].kind = roundToken
	}
	return &sheet
}

func (t *movetext) countsUp(tokens []int) bool {
	for n, i := range tokens {
		if t.tokens[i].text != strconv.Itoa(n+1) {
			return false
		}
	}
	return true
}

// parseSheetOrList reads a game whose numbers may be a score sheet or a plain list of moves, and
// refuses it if it can be played as both.
func (r *Reader) parseSheetOrList(game gameText, sheet *movetext) (*Record, error) {
	list := game
	game.text, game.header.values = sheet, maps.Clone(game.header.values)
	fromSheet, sheetErr := r.parse(game)
	fromList, listErr := r.parse(list)
	switch {
	case !isPlayable(listErr):
		return fromSheet, sheetErr
	case !isPlayable(sheetErr):
		return fromList, listErr
	}
	return nil, &Error{game.firstLine, i18n.NewError("record-sheet-doubt", nil)}
}

// isPlayable reports whether a game was read, or lacks only the choice of a numbering.
func isPlayable(err error) bool {
	cause, coded := errors.AsType[i18n.Coded](errors.Unwrap(err))
	return err == nil || coded && cause.Code() == "numbering-doubt"
}
