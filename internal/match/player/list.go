package player

import (
	"io"
	"strings"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/internal/text/lines"
)

// ReadList reads a player from each line that is neither blank nor begins with "#". It stops after
// limit+1 players, so that the caller can tell that there are too many.
func ReadList(file io.Reader, limit int) (players []Spec, err error) {
	const maxLineBytes = 64 << 10
	scanner := lines.NewScanner(lines.Decode(file), maxLineBytes)
	for number := 1; len(players) <= limit && scanner.Scan(); number++ {
		text := strings.TrimSpace(scanner.Text())
		if scanner.TooLong() {
			return nil, LineError{number, i18n.NewError("player-long", i18n.Values{"max": maxLineBytes >> 10})}
		} else if text == "" || text[0] == '#' {
			continue
		}
		spec, err := Parse(text)
		if err != nil {
			return nil, LineError{number, err}
		}
		players = append(players, spec)
	}
	return players, scanner.Err()
}

// LineError adds a line number to an error, in the same form as package record, and can be translated.
type LineError struct {
	Line  int
	Cause error
}

func (e LineError) Error() string { return e.place().Error() }
func (e LineError) Unwrap() error { return e.Cause }

// Code makes it [i18n.Coded].
func (e LineError) Code() string { return e.place().Code() }

// Values makes it [i18n.Coded].
func (e LineError) Values() map[string]string { return e.place().Values() }

func (e LineError) place() i18n.Coded {
	return i18n.NewError("record-line", i18n.Values{"line": e.Line, "cause": e.Cause})
}
