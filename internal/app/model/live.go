package model

import "github.com/sower/sower/mancala"

// Aborted is the ending of a game between friends that was called off before both had moved. It has no winner.
const Aborted mancala.Ending = "aborted"

// Live is what a game between friends has besides its seats and moves.
type Live struct {
	Invitation string // the secret that takes the free seat
	Inviter    string // the Visitor of the browser that made the game, which cannot also join it
	// BoardRevision is the revision of the last change to the board. A move made from then or
	// later is accepted, so that offers cannot be used to make an opponent's moves stale.
	BoardRevision int64

	// Paired says that the lobby, an event or a club brought the players together, so they may be strangers.
	Paired bool
	Rated  bool // its result changes both players' ratings

	Event string // the ID of the event that it counts for, or ""
	Club  string // the ID of the club that it is played in, whose members alone may watch it, or ""
	// Came says, by side, who has come to an event's game. If the game is aborted, such a player wins by forfeit.
	Came [2]bool

	Clock    Clock
	Offer    Offer
	Declined Offer  // which cannot be made again before the next move
	Rematch  string // the ID of the next game
	// Score is each side's half points from the games that this one is a rematch of.
	Score [2]int
	// Chat is the phrases that the players have sent, such as "south:hello north:good-luck".
	Chat string
}

// TimeControl is each side's time for a game.
type TimeControl struct {
	Seconds   int `json:"seconds"`
	Increment int `json:"increment"` // seconds added after each turn, extra moves included
	// Days is the time for each turn of a correspondence game, which has neither of the others.
	Days int `json:"days,omitzero"`
}

// IsRealTime reports whether both players are expected to stay at the board.
func (c TimeControl) IsRealTime() bool { return c.Seconds > 0 }

// Clock is a game's clock, in milliseconds. A game without one has the zero value.
type Clock struct {
	TimeControl
	Left  [2]int64 // by mancala.Side, at Since
	Since int64    // in clock time (see [Heartbeat]), or 0 while the clock is stopped
	Times []int64  // what the mover had left after each move
	// AbortAt is the clock time by which a side's first move is due in a paired game, or 0.
	AbortAt int64
}

// Proposal is something that needs both friends' consent.
type Proposal string

// The proposals.
const (
	DrawProposal     Proposal = "draw"
	StopProposal     Proposal = "agree" // each side takes its own row
	TakebackProposal Proposal = "takeback"
	RematchProposal  Proposal = "rematch"
	NextProposal     Proposal = "next" // the next game of a match
)

// Offer is a proposal that waits for an answer. The zero value is none.
type Offer struct {
	Kind Proposal `json:"kind" enum:""`
	By   string   `json:"by" enum:"south,north,"` // a side
}

// Deadline is the next thing that happens to a game if nobody acts. It is stored with each
// change to the game, and any process may act on it. The zero value is none.
type Deadline struct {
	Kind DeadlineKind
	Due  int64 // in milliseconds
}

// DeadlineKind says what happens at a deadline.
type DeadlineKind string

// The kinds of deadline.
const (
	// Abandoned is when a visitor's unused board or invitation, or an aborted game, is removed. It is due in Unix time.
	Abandoned DeadlineKind = "abandoned"
)

// Venue is the kind of server through which a game's players reach it. Each venue has its own
// clock time, because a running "sower serve" is no use to the visitors of a host that is down.
type Venue string

// The venues.
const (
	AtHome Venue = "home" // the owner's games with guests
	OnHost Venue = "host" // games between visitors
)

// Timeout is when the side to move runs out of time, or has missed its first move. It is due in the venue's clock time.
func (v Venue) Timeout() DeadlineKind { return DeadlineKind(v + "-timeout") }

// Venue returns that of a game between friends.
func (h *Header) Venue() Venue {
	if h.Seats[0].Person == OwnerID || h.Seats[1].Person == OwnerID {
		return AtHome
	}
	return OnHost
}

// Heartbeat keeps a venue's clock time, which is Unix time less every outage: the times at which
// none of its servers could save a move. They store a heartbeat each second while any clock runs.
// A gap between two is an outage, so one write gives the time back to all games at once.
type Heartbeat struct {
	At     int64 // Unix time in milliseconds, or 0 before the first
	Paused int64 // all outages so far, in milliseconds
}

// Next returns the heartbeat that follows at a Unix time. A gap longer than the tolerance is an
// outage, and so is a jump of the system's clock in either direction.
func (h Heartbeat) Next(now, tolerance int64) Heartbeat {
	if gap := now - h.At; h.At != 0 && max(gap, -gap) > tolerance {
		h.Paused += gap
	}
	return Heartbeat{now, h.Paused}
}

// ClockTime returns the clock time of the heartbeat.
func (h Heartbeat) ClockTime() int64 { return h.At - h.Paused }
