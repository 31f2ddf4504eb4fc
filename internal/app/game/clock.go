package game

import (
	"slices"

	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// The limits of a time control.
const (
	maxClockSeconds = 24 * 60 * 60
	maxIncrement    = 600
	maxDays         = 14
)

// These are in milliseconds.
const (
	oneDay = 24 * 60 * 60 * 1000
	// firstMoveTime is how long a paired real-time game waits for each side's first move.
	firstMoveTime = 60_000
	maxLag        = 1000
)

// CheckTimeControl refuses one that is beyond the limits.
func CheckTimeControl(control model.TimeControl) error {
	switch {
	case control.Days != 0 && (control.Days < 1 || control.Days > maxDays || control.Seconds != 0 || control.Increment != 0):
		return i18n.NewError("bad-days", i18n.Values{"max": maxDays})
	case control.Days == 0 && (control.Seconds < 1 || control.Seconds > maxClockSeconds || control.Increment < 0 || control.Increment > maxIncrement):
		return i18n.NewError("bad-clock", i18n.Values{"seconds": maxClockSeconds, "increment": maxIncrement})
	}
	return nil
}

func fullTime(control model.TimeControl) int64 {
	return 1000*int64(control.Seconds) + oneDay*int64(control.Days)
}

func fullClock(control model.TimeControl) model.Clock {
	return model.Clock{TimeControl: control, Left: [2]int64{fullTime(control), fullTime(control)}}
}

// HasClock reports whether the game has a time control.
func (s *State) HasClock() bool { return fullTime(s.Live.Clock.TimeControl) > 0 }

// lagAllowance is the most that one move is refunded for the network and the opponent's animation.
// A client can claim it without cause, so it is at most a hundredth of the game's time.
func (s *State) lagAllowance() int64 { return min(10*int64(s.Live.Clock.Seconds), maxLag) }

// elapsed returns how long the clock of the side to move has been running.
func (s *State) elapsed(now Time) int64 {
	if s.Live.Clock.Since == 0 {
		return 0
	}
	return max(now.Clock-now.Refund-s.Live.Clock.Since, 0)
}

// withLag adds to a time's refund what passed beyond the time that the mover says they took.
func (s *State) withLag(now Time, thought int64) Time {
	now.Refund += min(max(s.elapsed(now)-max(thought, 0), 0), s.lagAllowance())
	return now
}

// timeLeft returns each side's milliseconds.
func (s *State) timeLeft(now Time) [2]int64 {
	left := s.Live.Clock.Left
	left[s.turn()] = max(left[s.turn()]-s.elapsed(now), 0)
	return left
}

// pressClock follows a move, after which the sides had some time left. The increment comes once the turn has passed.
func (s *State) pressClock(mover mancala.Side, left [2]int64, now Time) {
	clock := &s.Live.Clock
	if !s.HasClock() {
		return
	}
	switch clock.Left = left; {
	case s.turn() == mover:
	case clock.Days > 0:
		clock.Left[mover] = fullTime(clock.TimeControl)
	case clock.Since != 0:
		clock.Left[mover] += 1000 * int64(clock.Increment)
	}
	clock.Times = append(clock.Times, clock.Left[mover])
	s.runClock(now)
}

// runClock starts the time of the side to move, unless this is its first move. The wait for that is never shortened.
func (s *State) runClock(now Time) {
	clock := &s.Live.Clock
	waitUntil := clock.AbortAt
	switch clock.Since, clock.AbortAt = 0, 0; {
	case !s.HasClock():
	case s.hasMoved(s.turn()):
		clock.Since = now.Clock
	case s.Live.Paired:
		clock.AbortAt = max(waitUntil, now.Clock+max(firstMoveTime, oneDay*int64(clock.Days)))
	}
}

// restoreClock gives each side the time that it had at the position that a takeback has led to.
func (s *State) restoreClock(now Time) {
	moves, clock := s.Board.Moves(), &s.Live.Clock
	times := slices.Clone(clock.Times[:min(len(clock.Times), len(moves))])
	*clock = fullClock(clock.TimeControl)
	for i, left := range times {
		clock.Left[s.PlayerOf(i, moves[i])] = left
	}
	if len(times) > 0 {
		clock.Times = times
	}
	s.runClock(now)
}

// timeIsUp reports whether the side to move has used all its time.
func (s *State) timeIsUp(now Time) bool {
	return s.Live.Clock.Since != 0 && s.timeLeft(now)[s.turn()] == 0
}

// timeout returns the clock time at which the game ends if nobody moves, or 0. It leaves a move
// that was made in time the chance to arrive.
func (s *State) timeout() int64 {
	clock := &s.Live.Clock
	if clock.Since == 0 {
		return clock.AbortAt
	}
	return clock.Since + clock.Left[s.turn()] + s.lagAllowance()
}

// NeedsTime reports whether showing the game needs the clock time.
func (s *State) NeedsTime() bool { return s.timeout() != 0 }

// EndOnTimeout returns the game as lost on time, or as aborted for want of a first move, or else the same State.
func (s *State) EndOnTimeout(now Time) (*State, error) {
	if due := s.timeout(); due == 0 || now.Clock-now.Refund < due {
		return s, nil
	}
	return s.advance(now, func(next *State) error {
		if s.Live.Clock.Since == 0 {
			next.abortWithout(s.turn())
			return nil
		}
		return next.Board.LoseOnTime(next.turn())
	})
}
