package model

import "time"

// Account is a visitor's name on a host, with which they can sign in anywhere.
type Account struct {
	Person   string
	Name     string
	Recovery string // a hash of the recovery code
	Created  time.Time
	Closed   bool // by the operator
	Private  bool // it is a pupil's
}

// AccountName is a name with the texts by which it is compared.
type AccountName struct {
	Name string
	// Lookup is the same however the name's letters are cased.
	Lookup string
	// Skeletons are the shapes that it can take. No two accounts share one.
	Skeletons []string
}

// Passkey is a WebAuthn credential of an account.
type Passkey struct {
	ID, Person string
	Created    time.Time
	Device     string // on which it was made
	Credential string // JSON
}

// Rating is a person's Glicko-2 rating in one game on a host.
type Rating struct {
	Person, Game                 string
	Value, Deviation, Volatility float64
	Wins, Draws, Losses          int
	Updated                      time.Time
}

// Games returns how many rated games it rests on.
func (r Rating) Games() int { return r.Wins + r.Draws + r.Losses }

// RatingPoint is a rating as it was after one game.
type RatingPoint struct {
	At    time.Time
	Value int
}

// Ranked is a place on a leaderboard.
type Ranked struct {
	Name string
	Rating
}

// Block keeps another person from meeting or talking to the one who made it.
type Block struct {
	Other   string
	Name    string // of the other's account, or ""
	Created time.Time
}
