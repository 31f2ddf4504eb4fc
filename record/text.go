package record

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// printable turns control characters, which a terminal would obey, into spaces.
func printable(text string) string {
	return strings.Map(func(c rune) rune {
		if unicode.IsControl(c) {
			return ' '
		}
		return c
	}, text)
}

func oneLine(text string) string { return strings.Join(strings.Fields(printable(text)), " ") }

// excerpt quotes the start of a text for a message.
func excerpt(text string) string {
	const longest = 40
	if utf8.RuneCountInString(text) > longest {
		text = string([]rune(text[:min(len(text), longest*utf8.UTFMax)])[:longest]) + "…"
	}
	return strconv.Quote(text)
}
