package record

import (
	"errors"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sower/sower/internal/text/i18n"
)

// A score sheet is a table with a row for each round. Its round numbers have no dots, so where
// the moves are numbers too, only their places tell them apart:
//
//	1	43	76
//	2	45	54

// columnHeadings is the line above a score sheet, with the first player's column first.
var columnHeadings = regexp.MustCompile(`(?i)^(?:(?:№|#|n[or°º]?\.?|round|move|jugada|coup|ход|жүріс|hamle|hatua|langkah)[\s;,|]+)?` +
	`(?:south|white|sur|blancas|sud|blancs|юг|белые|оңтүстік|ақ|бастаушы|güney|beyaz|kusini|selatan)[\s;,|]+` +
	`(?:north|black|norte|negras|nord|noirs|север|ч[её]рные|солтүстік|қара|қостаушы|kuzey|siyah|kaskazini|utara)[\s;,|]*$`)

// isColumnHeadings allows the quotation marks that a spreadsheet puts around each cell.
func isColumnHeadings(line string) bool {
	return len(line) <= maxPhraseLength && columnHeadings.MatchString(strings.TrimLeft(strings.ReplaceAll(line, `"`, ""), cellMarks))
}

// asScoreSheet returns a copy of the text in which the numbers that may count the rounds do so.
// They are the first on each line, or every third where the others have two digits. It returns nil
// if neither set counts up from 1, unless the moves are plainly in the landing notation.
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
	_, high, _ := t.countNumbers()
	rounds := lineStarts
	switch {
	case len(rounds) >= 2 && len(rounds) < count && t.countsUp(rounds):
	case count >= 2 && twoDigits && t.countsUp(thirds):
		return t.withRounds(thirds)
	case high > 0 && t.tokens[rounds[0]].text == "1": // a number is missing or wrong, and the error must name it
		rounds = t.likelyRounds(lineStarts)
	default:
		return nil
	}
	sheet := t.withRounds(rounds)
	if row := t.numbersOnLine(rounds[0]); high > 0 && len(rounds) > 1 && len(row) > 4 && !t.variations {
		sheet.tokens[row[3]].kind = secondBlockToken
	}
	return sheet
}

func (t *movetext) withRounds(rounds []int) *movetext {
	sheet := *t
	sheet.tokens = slices.Clone(t.tokens)
	for _, i := range rounds {
		sheet.tokens[i].kind = roundToken
	}
	return &sheet
}

// numbersOnLine returns the places of the numbers from one token to the end of its line.
func (t *movetext) numbersOnLine(first int) (places []int) {
	for i := first; i < len(t.tokens) && t.tokens[i].line == t.tokens[first].line; i++ {
		if t.tokens[i].kind == digitsToken {
			places = append(places, i)
		}
	}
	return places
}

// likelyRounds keeps the first numbers of lines that cannot be moves in the landing notation, or
// that have a whole round after them, or that continue the count on the last line.
func (t *movetext) likelyRounds(lineStarts []int) (rounds []int) {
	for n, i := range lineStarts {
		text, numbers := t.tokens[i].text, len(t.numbersOnLine(i))
		if numbers > 2 || numbers > 1 && !isLandingMove(text) || text == strconv.Itoa(n+1) && (n == len(lineStarts)-1 || n == 0) {
			rounds = append(rounds, i)
		}
	}
	return rounds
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
