package game

import (
	"cmp"
	"slices"

	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/mancala"
)

// This file decides what a game counts for in a person's playing rating.

// Rated returns what the game counts as for its owner's rating, or "". The owner must have played
// it against a bot, under the rules of a named game. With help, only a loss counts.
func (s *State) Rated() model.RatedResult {
	rules := s.Board.Rules().Simplified()
	isOwn := slices.ContainsFunc(s.Seats[:], func(seat model.Seat) bool { return seat.Person == s.Owner })
	if s.Kind != model.Played || s.Unrated || s.IsShared() || !isOwn || rules != rules.Base() {
		return ""
	}
	if s.RatedAs.IsResult() {
		return s.RatedAs
	}
	if level, outcome := s.Result(); IsBot(level) && (s.RatedAs != model.Assisted || outcome == model.Loss) {
		return model.NewRatedResult(outcome, level)
	}
	return ""
}

// WithHelp returns the game after its player has had a hint or an analysis, and whether that changes
// it. The revision stays, since the board does.
func (s *State) WithHelp() (*State, bool) {
	next := *s
	if !s.Board.Over() {
		next.noteHelp()
	}
	return &next, next.RatedAs != s.RatedAs
}

// noteHelp keeps the game from raising a rating. A finished game keeps the result that it has.
func (s *State) noteHelp() {
	hasBot := slices.ContainsFunc(s.Seats[:], func(seat model.Seat) bool { return IsBot(seat.Player) || IsBot(seat.MovedBy) })
	if hasBot && s.Kind == model.Played {
		s.RatedAs = cmp.Or(s.Rated(), JoinRatedAs(s.RatedAs, model.Assisted))
	}
}

// JoinRatedAs returns the RatedAs of a game from those of two copies of it.
func JoinRatedAs(ours, theirs model.RatedResult) model.RatedResult {
	if theirs.IsResult() && !ours.IsResult() {
		return theirs
	}
	return cmp.Or(ours, theirs)
}

// ParseRatedAs reads a RatedAs from a file. Text that it does not know stands for [model.Assisted].
func ParseRatedAs(text string) model.RatedResult {
	outcome, level := model.RatedResult(text).Split()
	if text == "" || IsBot(level) && slices.Contains([]model.Outcome{model.Win, model.Draw, model.Loss}, outcome) {
		return model.RatedResult(text)
	}
	return model.Assisted
}

// opponent returns who has made the computer's moves against a person: a level, Mixed, or "" if
// the game is not between a person and the computer.
func (s *State) opponent() string {
	for _, side := range []mancala.Side{mancala.North, mancala.South} {
		if seat := s.Seats[side]; IsLevel(seat.Player) && s.Seats[side.Other()].IsHuman() {
			if mover := cmp.Or(seat.MovedBy, seat.Player); IsLevel(mover) {
				return mover
			}
			return Mixed
		}
	}
	return ""
}
