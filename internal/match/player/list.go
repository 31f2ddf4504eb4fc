package player

import (
	"io"
	"strings"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/internal/text/lines"
)

// ReadList reads a player from each line that is neither blank nor begins with "#". It stops
// at one more than the most.
func ReadList(file io.Reader, most int) (players []Spec, err error) {
	const longest = 64 << 10
	scanner := lines.NewScanner(lines.Decode(file), longest)
	for number := 1; len(players) <= most && scanner.Scan(); number++ {
		text := strings.TrimSpace(scanner.Text())
		if scanner.TooLong() {
			return nil, LineError{number, i18n.NewError("player-long", i18n.Values{"max": longest >> 10})}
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

// LineError places a fault of a list as package record would, and keeps it translatable.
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
