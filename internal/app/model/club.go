package model

import "time"

// Club is a group of accounts on a host, with coaches.
type Club struct {
	ID, Name   string
	Invitation string // the secret with which an account joins
}

// ClubRole is what a member is to their club.
type ClubRole string

// The roles in a club.
const (
	Coach    ClubRole = "coach"
	Ordinary ClubRole = "member" // who joined with an account of their own
	Pupil    ClubRole = "pupil"  // whose account a coach made, and which belongs to this club alone
)

// Member is a person's place in a club.
type Member struct {
	ID, Club, Person string
	// Name is the one that the coach gave a pupil, or else the account's.
	Name    string
	Role    ClubRole
	Shares  bool // the coaches may see all their games and ratings, and not only those in the club
	Outside bool // a pupil may play people outside the club
	Joined  time.Time
	// SignedIn says that they are on some device. It is read and never saved.
	SignedIn bool
}

// Seat returns the member's seat in a game of their club.
func (m Member) Seat() Seat {
	return Seat{Player: Human, Name: m.Name, Person: m.Person, Account: m.Role != Pupil}
}

// NewPupil is a pupil with the account that is made for them.
type NewPupil struct {
	Member
	Account  AccountName
	Recovery string // a hash of the code on their card
}

// Enrolment is what a caller's being a pupil means outside the club's own pages. Anyone else has the zero value.
type Enrolment struct {
	Club    string `json:"club"`
	Name    string `json:"name"`
	Outside bool   `json:"outside"`
}

// IsConfined reports whether it is that of a pupil who plays only within their club.
func (e Enrolment) IsConfined() bool { return e.Club != "" && !e.Outside }

// Homework is one assignment of a club.
type Homework struct {
	ID, Club string
	Due      string // a date
	Created  time.Time
	JSON     string
}

// Work is what one member has done of one assignment. Each member who is given it has one.
type Work struct {
	Homework, Member string
	Revision         int64
	Updated          time.Time
	JSON             string
}

// The limits of clubs.
const (
	MaxClubs    = 20 // that a person is in
	MaxMembers  = 500
	MaxHomework = 1000
)
