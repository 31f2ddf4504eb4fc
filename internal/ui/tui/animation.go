package tui

import "github.com/sower/sower/mancala"

// moveAnimation shows a move seed by seed.
type moveAnimation struct {
	seeds     seeds
	marks     map[spot]mark // where the last event happened
	events    []mancala.Event
	stride    int // events a frame
	lap, laps int
}

func newMoveAnimation(before mancala.Position, events []mancala.Event) *moveAnimation {
	const maxFrames = 30 // a relay can drop thousands of seeds
	s := &moveAnimation{seeds: seedsOf(before), events: events, stride: (len(events) + maxFrames - 1) / maxFrames}
	for _, event := range events {
		if beginsLap(event) {
			s.laps++
		}
	}
	s.advance()
	return s
}

func beginsLap(event mancala.Event) bool {
	return event.Kind == mancala.Lift || event.Kind == mancala.Relay || event.Kind == mancala.Tax || event.Kind == mancala.CaptureToHand
}

// advance goes to the next frame, and reports whether there was one.
func (s *moveAnimation) advance() bool {
	count := min(s.stride, len(s.events))
	for _, event := range s.events[:count] {
		s.seeds.apply(event)
		s.marks = map[spot]mark{{event.Side, event.Pit}: chosen}
		if event.Kind == mancala.Four { // it may go to either store
			s.marks[spot{event.To, mancala.StorePit}] = chosen
		}
		if beginsLap(event) {
			s.lap++
		}
	}
	s.events = s.events[count:]
	return count > 0
}
