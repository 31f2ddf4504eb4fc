package app

import (
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/sower/sower/mancala"
	"github.com/sower/sower/record"
)

// Control is a game's clock.
type Control struct {
	Seconds   int `json:"seconds"`
	Increment int `json:"increment"` // seconds added after each turn, extra moves included
}

// The limits of a Control.
const (
	maxClockSeconds = 24 * 60 * 60
	maxIncrement    = 600
)

const (
	liveVersion = 1
	// ownerHolder holds a seat for the owner of this computer, in any of their browsers.
	ownerHolder = "owner"
)

// live is what a game between friends has besides its moves. It is stored as JSON.
type live struct {
	Version    int       `json:"version"`
	Holders    [2]string `json:"holders"` // who has each seat, or "" while it is free
	Inviter    string    `json:"inviter"` // the browser that made the game, which cannot also join it
	Invitation string    `json:"invitation"`
	// BoardRevision is that of the last change to the board. A move made from then or later
	// stands, so that offers cannot be used to make an opponent's moves stale.
	BoardRevision int64 `json:"boardRevision"`

	Control *Control `json:"control"`
	Left    [2]int64 `json:"left"`  // milliseconds, at Since
	Since   int64    `json:"since"` // milliseconds since 1970, or 0 while the clock stands
	Times   []int64  `json:"times"` // what the mover had left after each move

	Offer    Offer  `json:"offer"`
	Declined Offer  `json:"declined"` // which cannot be made again before the next move
	Rematch  string `json:"rematch"`
}

// Live is how a game between friends stands.
type Live struct {
	You     string     `json:"you"`     // the caller's side, or "" for a watcher
	Waiting bool       `json:"waiting"` // nobody has joined yet
	Present []string   `json:"present"` // the sides whose player is following the game
	Clock   *LiveClock `json:"clock"`
	Offer   Offer      `json:"offer"`
	Rematch string     `json:"rematch"` // the ID of the next game
	Link    string     `json:"link"`    // for watchers
}

// LiveClock is the clocks at the moment of an answer.
type LiveClock struct {
	Control
	South   int64  `json:"south"` // milliseconds
	North   int64  `json:"north"`
	Running string `json:"running"` // a side, or ""
}

func holderOf(caller Caller) string {
	if caller.Role == Owner {
		return ownerHolder
	}
	return caller.Visitor
}

// sideOf returns the caller's seat. A browser's own comes first, since a second browser on
// the owner's computer may have joined.
func (l *live) sideOf(caller Caller) (mancala.Side, bool) {
	for _, holder := range []string{caller.Visitor, holderOf(caller)} {
		if side := slices.Index(l.Holders[:], holder); holder != "" && side >= 0 {
			return sides[side], true
		}
	}
	return mancala.South, false
}

func (l *live) waiting() bool { return slices.Contains(l.Holders[:], "") }

// leftAt returns each side's time at a moment.
func (g *savedGame) leftAt(at time.Time) [2]int64 {
	left, turn := g.live.Left, g.play.Position().Turn()
	if g.live.Since != 0 {
		left[turn] = max(left[turn]-max(at.UnixMilli()-g.live.Since, 0), 0)
	}
	return left
}

// charge takes the time that has passed off the mover's clock.
func (g *savedGame) charge(at time.Time) {
	if g.live.Left = g.leftAt(at); g.live.Since != 0 {
		g.live.Since = at.UnixMilli()
	}
}

func (g *savedGame) clockCanStart() bool {
	return g.live.Control != nil && g.live.Since == 0 && !g.live.waiting() && !g.play.Over()
}

func (g *savedGame) startClock(at time.Time) {
	if g.clockCanStart() {
		g.live.Since = at.UnixMilli()
	}
}

func (g *savedGame) flagHasFallen(at time.Time) bool {
	return g.live.Since != 0 && g.leftAt(at)[g.play.Position().Turn()] == 0
}

// noteClocks writes the times into a game's record. The game may have no clock, or not be live.
func (l *live) noteClocks(found *record.Record) error {
	if l == nil || l.Control == nil {
		return nil
	}
	for i, left := range l.Times {
		found.MainLine().SetClock(i+1, (time.Duration(left) * time.Millisecond).Round(100*time.Millisecond))
	}
	return found.SetTag("TimeControl", fmt.Sprintf("%d+%d", l.Control.Seconds, l.Control.Increment))
}

func (g *savedGame) storedLive() (StoredGame, error) {
	stored := g.storedMoves()
	text, err := json.Marshal(g.live)
	stored.Live, stored.Keys = string(text), Keys{Version: keysVersion, Idle: g.live.waiting(), Clocked: g.live.Since != 0}
	return stored, err
}

// cloneLive returns a copy that can be changed while others read the original.
func (g *savedGame) cloneLive() *savedGame {
	copied, state := *g, *g.live
	state.Times = slices.Clone(state.Times)
	copied.play, copied.live = g.play.Clone(), &state
	return &copied
}

// addLive adds to an answer what the caller may know of a game between friends.
func (g *savedGame) addLive(answer *Game, caller Caller, present [2]int) *Game {
	l := g.live
	answer.Live = &Live{Waiting: l.waiting(), Present: []string{}, Offer: l.Offer, Rematch: l.Rematch, Link: caller.Origin + "/game/" + g.ID}
	answer.CanUndo = false
	if side, plays := l.sideOf(caller); plays {
		answer.Live.You, answer.Resigner, answer.CanUndo = side.String(), side.String(), !g.play.Over() && g.hasMoved(side)
		if l.waiting() {
			answer.Invitation = answer.Live.Link + invitationMark + l.Invitation
		}
	}
	for _, side := range sides {
		if present[side] > 0 {
			answer.Live.Present = append(answer.Live.Present, side.String())
		}
	}
	if l.Control != nil {
		left := g.leftAt(time.Now())
		if answer.Live.Clock = (&LiveClock{Control: *l.Control, South: left[mancala.South], North: left[mancala.North]}); l.Since != 0 {
			answer.Live.Clock.Running = g.play.Position().Turn().String()
		}
	}
	return answer
}

func (g *savedGame) hasMoved(side mancala.Side) bool {
	return slices.ContainsFunc(g.play.Moves(), func(move mancala.Move) bool { return move.Side() == side })
}
