package tui

import (
	"strconv"

	"github.com/sower/sower/mancala"
)

// spot is a pit or, if pit is mancala.StorePit, a store or a reserve.
type spot struct {
	side mancala.Side
	pit  int
}

func spotOf(move mancala.Move) spot { return spot{move.Side(), move.Pit()} }

// fourRowName returns a label such as "A6".
func (s spot) fourRowName() string {
	return mancala.NewFourRowMove(s.side, s.pit, mancala.Left, false).String()[:2]
}

// seeds counts the seeds in every spot. Unlike a position, it can show a move half made.
type seeds struct {
	counts                          map[spot]int
	claimed, closed, house, blocked map[spot]bool
	turn                            mancala.Side
}

func seedsOf(position mancala.Position) seeds {
	s := seeds{map[spot]int{}, map[spot]bool{}, map[spot]bool{}, map[spot]bool{}, map[spot]bool{}, position.Turn()}
	for _, side := range []mancala.Side{mancala.South, mancala.North} {
		s.counts[spot{side, mancala.StorePit}] = position.Store(side) + position.Reserve(side)
		for pit := range position.Pits() {
			at := spot{side, pit}
			s.counts[at], s.claimed[at], s.closed[at] = position.Seeds(side, pit), position.Claimed(side, pit), position.Closed(side, pit)
			s.house[at], s.blocked[at] = position.House(side, pit), position.Blocked(side, pit)
		}
	}
	return s
}

func (s seeds) apply(event mancala.Event) {
	at := spot{event.Side, event.Pit}
	switch event.Kind {
	case mancala.Lift, mancala.Relay, mancala.Tax, mancala.CaptureToHand:
		s.counts[at] -= event.Seeds
		s.house[at] = s.house[at] && s.counts[at] > 0
	case mancala.Drop:
		s.counts[at]++
	case mancala.FromReserve:
		s.counts[spot{event.Side, mancala.StorePit}]--
		s.counts[at]++
	case mancala.Capture, mancala.Claim, mancala.Collect, mancala.Sweep, mancala.Four:
		s.claimed[at] = s.claimed[at] || event.Kind == mancala.Claim
		s.counts[at] -= event.Seeds
		s.counts[spot{event.To, mancala.StorePit}] += event.Seeds
	case mancala.Block:
		s.blocked[at] = true
	default: // the others move nothing
	}
}

// text is what a spot shows, as in the notation. A claimed pit has an X, but for the moment that
// seeds lie in it.
func (s seeds) text(at spot) string {
	switch {
	case s.closed[at]:
		return "C"
	case s.claimed[at] && s.counts[at] == 0:
		return "X"
	}
	return strconv.Itoa(s.counts[at]) + onlyIf(s.house[at], "h") + onlyIf(s.blocked[at], "x")
}
