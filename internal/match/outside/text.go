package outside

import (
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/sower/sower/internal/text/lines"
)

// MaxNameLength is the most characters kept of what a program calls itself.
const MaxNameLength = 60

// Line is one line of input. One that is too long has no text.
type Line struct {
	Text    string
	TooLong bool
}

// ReadLines sends the lines of a reader until it ends or done is closed. A line
// that is too long is reported at once, and its rest is dropped.
func ReadLines(r io.Reader, maxLength int, to chan<- Line, done <-chan struct{}) {
	defer close(to)
	for scanner := lines.NewScanner(lines.DecodeOutput(r), maxLength); scanner.Scan(); {
		select {
		case to <- Line{scanner.Text(), scanner.TooLong()}:
		case <-done:
			return
		}
	}
}

// Printable removes unprintable characters from a program's text, and truncates it.
func Printable(text string, maxLength int) string {
	letters := slices.DeleteFunc([]rune(text), func(c rune) bool { return !strconv.IsPrint(c) })
	if len(letters) > maxLength {
		letters = append(letters[:maxLength-1], '…')
	}
	return strings.TrimSpace(string(letters))
}

// escaped shows control characters as escapes, since a terminal would interpret or hide them and they
// may be the cause of the error.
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
