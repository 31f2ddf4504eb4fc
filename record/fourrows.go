package record

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sower/sower/mancala"
)

// fourRowMove is a move such as "A6L" or "a8R>", written in full.
const fourRowMove = `[ABab][1-8][LR][*>]{0,2}`

var (
	startsFourRowMove = regexp.MustCompile(`^` + fourRowMove + `(?:$|[^\pL\d])`)
	// typedFourRowMove may lack its direction, so in a two-row game it would be a pit and a round's number.
	typedFourRowMove = regexp.MustCompile(`^[ABab][1-8][LRlr]?[*>]{0,2}`)
)

// expectsFourRows reports whether a game's tags, or else the reader's default, name a four-row game.
func (r *Reader) expectsFourRows(h header) bool {
	if variant := h.values[tagVariant]; variant != "" {
		rules, err := parseVariant(variant)
		return err == nil && rules.FourRows()
	}
	return r.rules.FourRows()
}

// atFourRowMove reports whether a word that starts with a letter is to be read as a four-row move.
// Where no tag says so, the first move shows it.
func (s *source) atFourRowMove(text *movetext) bool {
	if !text.fourRows && !text.usesLetters() && len(s.rest) > 2 && isDigit(rune(s.rest[1])) {
		text.fourRows = startsFourRowMove.MatchString(s.rest)
	}
	return text.fourRows
}

func (s *source) readFourRowMove(text *movetext) {
	size := len(typedFourRowMove.FindString(s.rest))
	if next, _ := utf8.DecodeRuneInString(s.rest[size:]); size == 0 || unicode.IsLetter(next) || isDigit(next) {
		s.readUnknown(text)
		return
	}
	text.addLetters(s.number, s.take(size))
}

// inCaseOf returns a move's text with its first letter in the case of a side's pits.
func inCaseOf(side mancala.Side, text string) string {
	if side == mancala.South {
		return strings.ToUpper(text[:1]) + text[1:]
	}
	return strings.ToLower(text[:1]) + text[1:]
}
