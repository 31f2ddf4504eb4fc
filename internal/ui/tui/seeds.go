package tui

import "github.com/sower/sower/mancala"

// spot is a pit, or a store if pit is mancala.StorePit.
type spot struct {
	side mancala.Side
	pit  int
}

func spotOf(move mancala.Move) spot { return spot{move.Side(), move.Pit()} }

// seeds counts the seeds in every spot. Unlike a position, it can show a move half made.
type seeds map[spot]int

func seedsOf(position mancala.Position) seeds {
	counts := seeds{}
	for _, side := range []mancala.Side{mancala.South, mancala.North} {
		counts[spot{side, mancala.StorePit}] = position.Store(side)
		for pit := range position.Pits() {
			counts[spot{side, pit}] = position.Seeds(side, pit)
		}
	}
	return counts
}

func (s seeds) apply(event mancala.Event) {
	at := spot{event.Side, event.Pit}
	switch event.Kind {
	case mancala.Lift, mancala.Relay:
		s[at] -= event.Seeds
	case mancala.Drop:
		s[at]++
	case mancala.Capture, mancala.Sweep:
		s[at] -= event.Seeds
		s[spot{event.To, mancala.StorePit}] += event.Seeds
	case mancala.VoidSlam, mancala.ExtraMove:
	}
}

// sowing shows a move seed by seed.
type sowing struct {
	seeds  seeds
	at     spot // where the last event happened
	events []mancala.Event
	stride int // events a frame
}

func newSowing(before mancala.Position, events []mancala.Event) *sowing {
	const mostFrames = 30 // a relay can drop thousands of seeds
	s := &sowing{seeds: seedsOf(before), events: events, stride: (len(events) + mostFrames - 1) / mostFrames}
	s.advance()
	return s
}

// advance goes to the next frame, and reports whether there was one.
func (s *sowing) advance() bool {
	count := min(s.stride, len(s.events))
	for _, event := range s.events[:count] {
		s.seeds.apply(event)
		s.at = spot{event.Side, event.Pit}
	}
	s.events = s.events[count:]
	return count > 0
}
