package model

import (
	"time"

	"github.com/sower/sower/internal/text/i18n"
)

// OwnerID is the person who owns the device. Every other person is a visitor of a host.
const OwnerID = "owner"

// Session is one browser's sign-in for a person.
type Session struct {
	ID      string // a hash of the secret in the browser's cookie
	Person  string
	Created time.Time
	Seen    time.Time // the last visit, to within a day
	// Revoked sessions stay stored, so that their cookie is not taken for a newcomer's.
	Revoked bool
	Device  string // its browser and system, such as "Firefox, Android"
	Account string // the name of the person's account, or ""
	Pupil   Enrolment
}

// Document is a piece of JSON that a person keeps under a name, such as their settings.
type Document struct {
	Person, Name string
	Revision     int64 // from 1, or 0 if nothing is stored
	JSON         string
	Deleted      bool // saving it removes it, after which its revision is 0 again
}

// Role says what a caller may do. Package api has the role that each route needs.
type Role int

// The roles. The zero value has the fewest rights.
const (
	// Guest has no library. They may watch a game between friends, and join it if invited.
	Guest Role = iota
	// Owner is the person whose device this is.
	Owner
	// Visitor has a library of their own on a host.
	Visitor
)

func (r Role) String() string { return [...]string{"guest", "owner", "visitor"}[r] }

// Caller is who makes a call, and the language of the answer.
type Caller struct {
	Role Role
	Lang i18n.Language
	// Visitor is the person whom the browser's cookie stands for, or "" if there is no cookie.
	// The owner's browsers have one too, so that a second browser can play against the first.
	Visitor string
	// Session is the ID of a visitor's session.
	Session string
	// Newcomer is set while the visitor and their session are not stored. They are stored with
	// the first change that they make, so that reading never writes.
	Newcomer bool
	// Account is the name of a visitor's account, or "".
	Account string
	Pupil   Enrolment
	// Socket tells apart the sockets of one process. It is 0 for any other call.
	Socket int64
	// Device describes the browser, for a session that the call may store.
	Device string
	// Origin is how the links that the caller passes on begin, such as "https://example.org".
	Origin string
}

// Person returns the ID of the person who calls.
func (c Caller) Person() string {
	if c.Role == Owner {
		return OwnerID
	}
	return c.Visitor
}

// HasLibrary reports whether games, settings and progress are kept for the caller.
func (c Caller) HasLibrary() bool { return c.Role != Guest && c.Person() != "" }

// The most that a visitor of a host may store. The owner of a device has no quota.
const (
	MaxVisitorGames = 5000
	MaxVisitorBytes = 20 << 20
	// MaxOpenGames is how many unfinished games between friends any person may have.
	MaxOpenGames = 50
	// MaxSessions is how many browsers a person may be signed in on.
	MaxSessions = 100
)

// Usage is what a person has stored: their library entries, and the bytes of those and of their documents.
type Usage struct {
	Games int
	Bytes int64
}

// Exceeds reports whether the usage is over a visitor's quota after a change. The number of
// games matters only to a change that adds one.
func (u Usage) Exceeds(addsGame bool) bool {
	return addsGame && u.Games > MaxVisitorGames || u.Bytes > MaxVisitorBytes
}
