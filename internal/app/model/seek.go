package model

import "time"

// Seek is a request for an opponent. With an Opponent it is a challenge, which nobody else sees.
type Seek struct {
	ID               string
	Person, Opponent string
	Rules            string // simplified, so that equal rules have equal texts
	Clock            TimeControl
	Rated            bool
	// Rating and Deviation are the person's when they asked.
	Rating, Deviation int
	Created, Expires  time.Time
	// Game is set once it has been taken, and Declined once a challenge has been refused. The seek
	// stays for a while after that, so that its person hears of it.
	Game     string
	Declined bool

	// Name and OpponentName are those of the accounts, or "". They are read and never saved.
	Name, OpponentName string
}

// IsOpen reports whether it is still waiting for an answer.
func (s Seek) IsOpen() bool { return s.Game == "" && !s.Declined }

// MaxSeeks is how many open seeks and challenges a person may have.
const MaxSeeks = 10
