package record

import (
	"strings"
	"unicode"
)

const byteOrderMark = '\ufeff'

// isUnsafeRune reports whether a character could control a terminal, or change the direction or
// layout of the text around it.
func isUnsafeRune(c rune) bool {
	return unicode.IsControl(c) ||
		c > unicode.MaxLatin1 && (c == byteOrderMark || unicode.In(c, unicode.Bidi_Control, unicode.Zl, unicode.Zp))
}

// isSpace also accepts invisible characters that editors leave behind, such as the end-of-file
// mark of DOS.
func isSpace(c rune) bool {
	return unicode.IsSpace(c) || c == '\x1a' || c > unicode.MaxASCII && unicode.Is(unicode.Cf, c)
}

func trimSpace(text string) string { return strings.TrimLeftFunc(text, isSpace) }

func isDigit(c rune) bool { return '0' <= c && c <= '9' }

// prefixLength returns the length in bytes of the longest prefix whose characters all fit.
func prefixLength(text string, fits func(rune) bool) int {
	return len(text) - len(strings.TrimLeftFunc(text, fits))
}

func oneOf(set string) func(rune) bool {
	return func(c rune) bool { return strings.ContainsRune(set, c) }
}

// printable replaces unsafe characters with spaces.
func printable(text string) string {
	return strings.Map(func(c rune) rune {
		if isUnsafeRune(c) {
			return ' '
		}
		return c
	}, text)
}

// oneLine returns the words of a text with single spaces between them.
func oneLine(text string) string {
	var line strings.Builder
	line.Grow(len(text))
	for word := range strings.FieldsSeq(printable(text)) {
		if line.Len() > 0 {
			line.WriteByte(' ')
		}
		line.WriteString(word)
	}
	return line.String()
}
