package describe

import (
	"errors"
	"strings"
	"unicode"

	"github.com/sower/sower/internal/text/i18n"
)

// Error translates an error and all its causes into one line that is safe for a terminal.
func Error(lang i18n.Language, err error) string {
	text := err.Error()
	for ; err != nil; err = errors.Unwrap(err) {
		text = strings.Replace(text, err.Error(), lang.Explain(err), 1)
	}
	return strings.Map(func(c rune) rune {
		if unicode.IsControl(c) {
			return ' '
		}
		return c
	}, text)
}
