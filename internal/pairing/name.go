package pairing

import (
	"strings"
	"unicode"

	"github.com/sower/sower/internal/text/i18n"
)

// MaxNameLength is the most characters in a player's name, club or group.
const MaxNameLength = 60

// CleanText returns a name as one line in NFC, with single spaces and nothing invisible. It keeps
// the joiners that some scripts spell with.
func CleanText(text string) string {
	text = strings.Map(func(c rune) rune {
		switch {
		case unicode.IsControl(c):
			return ' '
		case c > unicode.MaxASCII && c != '\u200c' && c != '\u200d' && unicode.Is(unicode.Cf, c):
			return -1
		}
		return c
	}, text)
	return i18n.Compose(strings.Join(strings.Fields(text), " "))
}
