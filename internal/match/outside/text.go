package outside

import (
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/sower/sower/internal/text/lines"
)

// LongestName is the most characters kept of what a program calls itself.
const LongestName = 60

// Line is one line of input. One that is too long has no text.
type Line struct {
	Text    string
	TooLong bool
}

// ReadLines sends the lines of a reader until it ends or done is closed. A line
// that is too long is reported at once, and its rest is dropped.
func ReadLines(r io.Reader, longest int, to chan<- Line, done <-chan struct{}) {
	defer close(to)
	for scanner := lines.NewScanner(lines.Decode(r), longest); scanner.Scan(); {
		select {
		case to <- Line{scanner.Text(), scanner.TooLong()}:
		case <-done:
			return
		}
	}
}

// Plain makes a program's text short and fit for a terminal.
func Plain(text string, longest int) string {
	letters := slices.DeleteFunc([]rune(text), func(c rune) bool { return !strconv.IsPrint(c) })
	if len(letters) > longest {
		letters = append(letters[:longest-1], '…')
	}
	return strings.TrimSpace(string(letters))
}

// escaped spells out what a terminal would obey or hide, since it may be the very fault.
func escaped(text string) string {
	var shown strings.Builder
	for _, c := range text {
		if strconv.IsPrint(c) || c == '\t' {
			shown.WriteRune(c)
		} else {
			shown.WriteString(strings.Trim(strconv.QuoteRune(c), "'"))
		}
	}
	return shown.String()
}
