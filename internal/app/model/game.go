package model

import (
	"encoding/json"
	"strings"
	"time"

	"github.com/sower/sower/mancala"
)

// Game is one stored game.
type Game struct {
	Header
	Rules, Start  string
	Moves, Undone Moves // Undone is in the order that redo plays them

	// The rest follows from the moves, and spares a list the replay.
	Position  string
	MoveCount int
	Ending    mancala.Ending
	Winner    mancala.Winner
	Deadline  Deadline
}

// Header is all of a game but its moves.
type Header struct {
	// ID is permanent, and travels in the game's export.
	ID string
	// Owner is the person whose private game this is, or "" for a game between friends, which
	// they share. Two people who import one file each get a private game with the same ID, so
	// neither can read or change the other's.
	Owner            string
	Kind             Kind
	Source           string // the ID of the game that an analysis was made from, or ""
	Revision         int64  // from 1, and one more for each change
	Created, Updated time.Time
	Unrated          bool // it was set up, so its result does not count against a level
	// RatedAs is Assisted, or the result that the game had before it was taken back, or else "".
	RatedAs RatedResult
	Seats   [2]Seat // by mancala.Side
	Match   Match
	Swap    Swap
	Live    Live // only of a game between friends
}

// IsShared reports whether it is a game between friends.
func (h *Header) IsShared() bool { return h.Owner == "" }

// SideOf returns the caller's seat. The browser's own comes first, since a second browser on
// the owner's device may have joined the owner's game.
func (h *Header) SideOf(caller Caller) (mancala.Side, bool) {
	for _, person := range []string{caller.Visitor, caller.Person()} {
		for side, seat := range h.Seats {
			if person != "" && seat.Person == person {
				return mancala.Side(side), true
			}
		}
	}
	return mancala.South, false
}

// IsWaiting reports whether a seat is still free for an invited friend.
func (h *Header) IsWaiting() bool { return h.Seats[0].Player == Friend || h.Seats[1].Player == Friend }

// IsOpen reports whether two friends have sat down to the game and not finished it.
func (g *Game) IsOpen() bool { return g.IsShared() && !g.IsWaiting() && g.Ending == "" }

// Kind says whether a game really took place.
type Kind string

// The kinds. An analysis counts for nobody's results, and is not in the explorer.
const (
	Played   Kind = "played"
	Analysis Kind = "analysis"
)

// Moves is a list of moves, each a token, with spaces between them.
type Moves string

// MovesOf returns some moves as they are stored.
func MovesOf(moves []mancala.Move) Moves {
	var list strings.Builder
	for i, move := range moves {
		if i > 0 {
			list.WriteByte(' ')
		}
		list.WriteString(move.String())
	}
	return Moves(list.String())
}

// Parse returns the moves, without checking that they are legal.
func (m Moves) Parse() ([]mancala.Move, error) {
	moves := make([]mancala.Move, 0, len(m)/2+1)
	for text, start := []byte(m), 0; start < len(text); {
		end := start + 1
		for end < len(text) && text[end] != ' ' {
			end++
		}
		var move mancala.Move
		if err := move.UnmarshalText(text[start:end]); err != nil {
			return nil, err
		}
		moves, start = append(moves, move), end+1
	}
	return moves, nil
}

// Continues reports whether the list begins with all of another, and goes on.
func (m Moves) Continues(start Moves) bool {
	return len(m) > len(start) && (start == "" || strings.HasPrefix(string(m), string(start)+" "))
}

// The players that are not one of the computer's levels.
const (
	// Human is the player of a side that a person plays.
	Human = "human"
	// Outside is the player of a side that another program plays. Only the command that started
	// that program can move for it.
	Outside = "uci"
	// Friend is the player of a side that waits for someone to join by invitation.
	Friend = "friend"
)

// Seat says who plays one side: a person, a level, or only a name, as in an imported file.
type Seat struct {
	Player string `json:"player"` // Human, Outside, Friend, or a level as engine.ParseLevel reads it
	Name   string `json:"name"`   // optional

	Person string `json:"-"` // the ID of the person, if Sower knows who it is
	Guest  bool   `json:"-"` // the person has no library here, and so gets no entry for the game
	// MovedBy is who has made the side's moves: the weakest level that has, Human, Outside,
	// "mixed", or "" before the first.
	MovedBy string `json:"-"`

	Account bool `json:"-"` // the name is that of the person's account
	// Rating is the person's before a rated game, and RatingChange what its result has added.
	Rating       int `json:"-"`
	RatingChange int `json:"-"`
}

// Public returns what anyone may know of the seat.
func (s Seat) Public() Seat { return Seat{Player: s.Player, Name: s.Name} }

// IsHuman reports whether a person plays the side.
func (s Seat) IsHuman() bool { return s.Player == Human }

// MarshalJSON leaves another program's side to a person, since a page cannot run the program.
func (s Seat) MarshalJSON() ([]byte, error) {
	type plain Seat
	if s.Player == Outside {
		s.Player = Human
	}
	return json.Marshal(plain(s))
}
