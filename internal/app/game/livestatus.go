package game

import (
	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/mancala"
)

// InvitationMark puts the secret in a link's fragment, which a browser sends to no server or log.
const InvitationMark = "#invitation="

// LiveStatus is how a game between friends stands.
type LiveStatus struct {
	You      string       `json:"you" enum:"south,north,"`    // the caller's side, or "" for a watcher
	Waiting  bool         `json:"waiting"`                    // nobody has joined yet
	Present  []string     `json:"present" enum:"south,north"` // the sides whose player is following the game
	Clock    *ClockStatus `json:"clock"`
	Offer    model.Offer  `json:"offer"`
	Declined model.Offer  `json:"declined"` // since the last move
	Rematch  string       `json:"rematch"`  // the ID of the next game
	Link     string       `json:"link"`     // for watchers

	Paired   bool `json:"paired"` // by the lobby, an event or a club
	Rated    bool `json:"rated"`
	CanAbort bool `json:"canAbort"`
	// Event and Club are the IDs of those that arranged the game.
	Event string `json:"event,omitzero"`
	Club  string `json:"club,omitzero"`
	// Awaited says that an event's game has yet to hear that the caller has come.
	Awaited bool `json:"awaited,omitzero"`
	// ClaimIn is the milliseconds until the caller may claim the game, while the opponent is away.
	ClaimIn *int64       `json:"claimIn,omitzero"`
	South   PlayerStatus `json:"south"`
	North   PlayerStatus `json:"north"`
	Chat    []Remark     `json:"chat"` // only for the players
}

// PlayerStatus is what a game between friends says of a player, besides their seat.
type PlayerStatus struct {
	Account bool `json:"account"`          // the seat's name is that of an account
	Deleted bool `json:"deleted,omitzero"` // the player has deleted theirs
	Absent  bool `json:"absent,omitzero"`  // an event's game has ended unplayed, and they had not come
	// Score is the points from this game and those that it is a rematch of.
	Score float64 `json:"score"`
	// Rating is the one before a rated game, and Change what its result has added.
	Rating int `json:"rating,omitzero"`
	Change int `json:"change,omitzero"`
}

// ClockStatus is the clocks at the moment of an answer.
type ClockStatus struct {
	model.TimeControl
	South   int64   `json:"south"` // milliseconds
	North   int64   `json:"north"`
	Running string  `json:"running" enum:"south,north,"` // a side, or ""
	Times   []int64 `json:"times"`                       // the milliseconds that the mover had left after each move
	// AbortIn is the milliseconds until a paired game is aborted for want of a first move.
	AbortIn int64 `json:"abortIn,omitzero"`
}

// SharedSnapshot is [State.Snapshot] for a game between friends, with what the caller may know of it.
func (s *State) SharedSnapshot(view analysis.View, caller model.Caller, presence Presence, now Time) *Snapshot {
	snapshot, live := s.Snapshot(view, model.WithFriend), &s.Live
	status := &LiveStatus{
		Waiting: s.IsWaiting(), Present: []string{}, Clock: s.clockStatus(now), Offer: live.Offer, Declined: live.Declined, Rematch: live.Rematch,
		Link: caller.Origin + "/game/" + s.ID, Paired: live.Paired, Rated: live.Rated, Event: live.Event, Club: live.Club,
		South: s.playerStatus(mancala.South), North: s.playerStatus(mancala.North), Chat: []Remark{},
	}
	snapshot.Live, snapshot.CanUndo = status, false
	if side, plays := s.SideOf(caller); plays {
		status.You, status.CanAbort, status.Chat, status.Awaited = side.String(), s.canAbort() && live.Event == "", s.remarks(), s.awaits(side)
		snapshot.Resigner, snapshot.CanUndo = side.String(), !s.Over() && !live.Rated && live.Event == "" && s.canTakeBack(side)
		if wait, applies := s.claimWait(side, presence, now); applies {
			status.ClaimIn = &wait
		}
		if s.IsWaiting() {
			snapshot.Invitation = status.Link + InvitationMark + live.Invitation
		}
	}
	for _, side := range Sides {
		if presence.Here[side] {
			status.Present = append(status.Present, side.String())
		}
	}
	return snapshot
}

func (s *State) playerStatus(side mancala.Side) PlayerStatus {
	seat, absent := &s.Seats[side], s.Live.Event != "" && s.aborted && !s.Live.Came[side] && !s.hasMoved(side)
	return PlayerStatus{seat.Account, seat.Guest && seat.Person == "", absent, float64(s.score()[side]) / 2, seat.Rating, seat.RatingChange}
}

func (s *State) clockStatus(now Time) *ClockStatus {
	if !s.HasClock() {
		return nil
	}
	clock, left := &s.Live.Clock, s.timeLeft(now)
	status := &ClockStatus{TimeControl: clock.TimeControl, South: left[mancala.South], North: left[mancala.North], Times: append([]int64{}, clock.Times...)}
	if clock.Since != 0 {
		status.Running = s.turn().String()
	}
	if clock.AbortAt != 0 {
		status.AbortIn = max(clock.AbortAt-now.Clock, 1)
	}
	return status
}
