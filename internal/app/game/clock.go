package game

import (
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// The limits of a time control, in seconds.
const (
	maxClockSeconds = 24 * 60 * 60
	maxIncrement    = 600
)

func newClock(control *model.TimeControl) (model.Clock, error) {
	switch {
	case control == nil:
		return model.Clock{}, nil
	case control.Seconds < 1 || control.Seconds > maxClockSeconds || control.Increment < 0 || control.Increment > maxIncrement:
		return model.Clock{}, i18n.NewError("bad-clock", i18n.Values{"seconds": maxClockSeconds, "increment": maxIncrement})
	}
	return fullClock(*control), nil
}

func fullClock(control model.TimeControl) model.Clock {
	each := 1000 * int64(control.Seconds)
	return model.Clock{TimeControl: control, Left: [2]int64{each, each}}
}

// HasClock reports whether the game has a time control.
func (s *State) HasClock() bool { return s.Live.Clock.Seconds > 0 }

// timeLeft returns each side's milliseconds.
func (s *State) timeLeft(now Time) [2]int64 {
	clock := &s.Live.Clock
	left := clock.Left
	if clock.Since != 0 {
		left[s.turn()] = max(left[s.turn()]-max(now.Clock-clock.Since, 0), 0)
	}
	return left
}

// chargeMover takes the time that has passed off the clock of the side to move.
func (s *State) chargeMover(now Time) {
	clock := &s.Live.Clock
	if clock.Left = s.timeLeft(now); clock.Since != 0 {
		clock.Since = max(clock.Since, now.Clock)
	}
}

// pressClock follows a move. The increment comes once the turn has passed.
func (s *State) pressClock(mover mancala.Side, now Time) {
	clock := &s.Live.Clock
	if !s.HasClock() {
		return
	}
	if s.turn() != mover {
		clock.Left[mover] += 1000 * int64(clock.Increment)
	}
	clock.Times = append(clock.Times, clock.Left[mover])
	s.startClock(now)
}

// ClockCanStart reports whether the clock is stopped although both friends have their seats.
func (s *State) ClockCanStart() bool {
	return s.HasClock() && s.Live.Clock.Since == 0 && !s.IsWaiting() && !s.Board.Over()
}

func (s *State) startClock(now Time) {
	if s.ClockCanStart() {
		s.Live.Clock.Since = now.Clock
	}
}

// StartClock returns the game with its clock running, or the same State if that cannot start.
func (s *State) StartClock(now Time) (*State, error) {
	if !s.ClockCanStart() {
		return s, nil
	}
	return s.advance(now, func(next *State) error {
		next.startClock(now)
		return nil
	})
}

// TimeIsUp reports whether the side to move has run out of time.
func (s *State) TimeIsUp(now Time) bool {
	return s.Live.Clock.Since != 0 && s.timeLeft(now)[s.turn()] == 0
}

// EndOnTimeout returns the game as lost on time, or the same State if the side to move has time left.
func (s *State) EndOnTimeout(now Time) (*State, error) {
	if !s.TimeIsUp(now) {
		return s, nil
	}
	return s.advance(now, func(next *State) error { return next.Board.LoseOnTime(next.turn()) })
}
