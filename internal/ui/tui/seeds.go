package tui

import (
	"strconv"

	"github.com/sower/sower/mancala"
)

// spot is a pit, or a store if pit is mancala.StorePit.
type spot struct {
	side mancala.Side
	pit  int
}

func spotOf(move mancala.Move) spot { return spot{move.Side(), move.Pit()} }

// seeds counts the seeds in every spot. Unlike a position, it can show a move half made.
type seeds struct {
	counts  map[spot]int
	claimed map[spot]bool
}

func seedsOf(position mancala.Position) seeds {
	s := seeds{map[spot]int{}, map[spot]bool{}}
	for _, side := range []mancala.Side{mancala.South, mancala.North} {
		s.counts[spot{side, mancala.StorePit}] = position.Store(side)
		for pit := range position.Pits() {
			s.counts[spot{side, pit}] = position.Seeds(side, pit)
			s.claimed[spot{side, pit}] = position.Claimed(side, pit)
		}
	}
	return s
}

func (s seeds) apply(event mancala.Event) {
	at := spot{event.Side, event.Pit}
	switch event.Kind {
	case mancala.Lift, mancala.Relay:
		s.counts[at] -= event.Seeds
	case mancala.Drop:
		s.counts[at]++
	case mancala.Capture, mancala.Claim, mancala.Collect, mancala.Sweep:
		s.claimed[at] = s.claimed[at] || event.Kind == mancala.Claim
		s.counts[at] -= event.Seeds
		s.counts[spot{event.To, mancala.StorePit}] += event.Seeds
	case mancala.VoidSlam, mancala.BarredClaim, mancala.ExtraMove:
	}
}

// text is what a spot shows. A claimed pit has an X, but for the moment that seeds lie in it.
func (s seeds) text(at spot) string {
	if s.claimed[at] && s.counts[at] == 0 {
		return "X"
	}
	return strconv.Itoa(s.counts[at])
}

// moveAnimation shows a move seed by seed.
type moveAnimation struct {
	seeds  seeds
	at     spot // where the last event happened
	events []mancala.Event
	stride int // events a frame
}

func newMoveAnimation(before mancala.Position, events []mancala.Event) *moveAnimation {
	const maxFrames = 30 // a relay can drop thousands of seeds
	s := &moveAnimation{seeds: seedsOf(before), events: events, stride: (len(events) + maxFrames - 1) / maxFrames}
	s.advance()
	return s
}

// advance goes to the next frame, and reports whether there was one.
func (s *moveAnimation) advance() bool {
	count := min(s.stride, len(s.events))
	for _, event := range s.events[:count] {
		s.seeds.apply(event)
		s.at = spot{event.Side, event.Pit}
	}
	s.events = s.events[count:]
	return count > 0
}
