package record

import (
	"strings"
	"unicode"
)

const byteOrderMark = '\ufeff'

// disturbs reports whether a character would act on a terminal or on the text around it.
func disturbs(c rune) bool {
	return unicode.IsControl(c) ||
		c > unicode.MaxLatin1 && (c == byteOrderMark || unicode.In(c, unicode.Bidi_Control, unicode.Zl, unicode.Zp))
}

// isSpace includes what editors leave unseen, such as the end-of-file mark of DOS.
func isSpace(c rune) bool {
	return unicode.IsSpace(c) || c == '\x1a' || c > unicode.MaxASCII && unicode.Is(unicode.Cf, c)
}

func trimSpace(text string) string { return strings.TrimLeftFunc(text, isSpace) }

func isDigit(c rune) bool { return '0' <= c && c <= '9' }

// span returns the length in bytes of the longest start of a text that fits.
func span(text string, fits func(rune) bool) int {
	return len(text) - len(strings.TrimLeftFunc(text, fits))
}

func oneOf(set string) func(rune) bool {
	return func(c rune) bool { return strings.ContainsRune(set, c) }
}

// printable turns the characters that disturb into spaces.
func printable(text string) string {
	return strings.Map(func(c rune) rune {
		if disturbs(c) {
			return ' '
		}
		return c
	}, text)
}

func oneLine(text string) string { return strings.Join(strings.Fields(printable(text)), " ") }
