package player

import (
	"strings"

	"github.com/sower/sower/internal/text/i18n"
)

// quoting is the quotation mark that is open, or 0. A backslash means nothing, so
// that Windows paths can be typed as they are.
type quoting rune

// isMark reports whether a character opens or closes a quotation, and notes it.
func (q *quoting) isMark(c rune) bool {
	switch {
	case *q != 0 && rune(*q) == c:
		*q = 0
	case *q == 0 && (c == '"' || c == '\''):
		*q = quoting(c)
	default:
		return false
	}
	return true
}

func cutUnquoted(text string, separator rune) (before, after string) {
	var open quoting
	for i, c := range text {
		if !open.isMark(c) && open == 0 && c == separator {
			return text[:i], text[i+1:]
		}
	}
	return text, ""
}

// split cuts a text at the separators outside quotations, and drops the marks.
func split(text string, separates func(rune) bool) (parts []string, err error) {
	var open quoting
	var part strings.Builder
	begun := false
	end := func() {
		if begun {
			parts = append(parts, part.String())
		}
		part.Reset()
		begun = false
	}
	for _, c := range text {
		switch {
		case open.isMark(c):
			begun = true
		case open == 0 && separates(c):
			end()
		default:
			part.WriteRune(c)
			begun = true
		}
	}
	if open != 0 {
		return nil, i18n.NewError("player-quote", i18n.Values{"text": i18n.Quote(text)})
	}
	end()
	return parts, nil
}
