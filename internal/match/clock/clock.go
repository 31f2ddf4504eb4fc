// Package clock is the time control of games between programs: a Fischer clock for the
// referee, and time management for a player.
package clock

import (
	"regexp"
	"strconv"
	"time"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// Control is each side's time for a game, and what a move adds to it. The zero value is no clock.
type Control struct{ Base, Increment time.Duration }

var controlText = regexp.MustCompile(`^\s*(\d{0,6}\.?\d{1,3})\s*(?:\+\s*(\d{0,6}\.?\d{1,3})\s*)?$`)

// Parse reads seconds and any increment, as in "10+0.1".
func Parse(text string) (Control, error) {
	const maxTime = 24 * time.Hour
	if match := controlText.FindStringSubmatch(text); match != nil {
		// The pattern allows only times.
		base, _ := time.ParseDuration(match[1] + "s")
		increment, _ := time.ParseDuration("0" + match[2] + "s")
		if base > 0 && max(base, increment) <= maxTime {
			return Control{base, increment}, nil
		}
	}
	return Control{}, i18n.NewError("flag-clock", i18n.Values{"text": i18n.Quote(text)})
}

// String returns the text of a TimeControl tag, which is empty for no clock.
func (c Control) String() string {
	if c.Base == 0 {
		return ""
	}
	seconds := func(d time.Duration) string { return strconv.FormatFloat(float64(d.Milliseconds())/1000, 'f', -1, 64) }
	return seconds(c.Base) + "+" + seconds(c.Increment)
}

// Start returns the clocks of a new game, or nil if it has none.
func (c Control) Start() *Clocks {
	if c.Base == 0 {
		return nil
	}
	return &Clocks{Left: [2]time.Duration{c.Base, c.Base}, Increment: c.Increment}
}

// Clocks are the time that each side has left.
type Clocks struct {
	Left      [2]time.Duration
	Increment time.Duration
}

// TimeoutError returns the error for a side whose time runs out on this move.
func (c *Clocks) TimeoutError(side mancala.Side) error {
	return i18n.NewError("engine-flagged", i18n.Values{"time": c.Left[side].Round(time.Millisecond)})
}

// IsTimeout reports whether an error came from [Clocks.TimeoutError].
func IsTimeout(fault i18n.Coded) bool { return fault.Code() == "engine-flagged" }

// Charge subtracts a move's time from a side's clock and adds the increment. It fails if the time has
// run out.
func (c *Clocks) Charge(side mancala.Side, took time.Duration) error {
	if took > c.Left[side] {
		return c.TimeoutError(side)
	}
	c.Left[side] += c.Increment - took
	return nil
}
