// Package play runs games in progress: it starts them, applies the actions of package game and
// saves the result, and referees the games between friends.
package play

import (
	"context"
	"slices"

	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/library"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

var errNoReferee = i18n.NewError("no-friends-here", nil)

// Service serves any number of callers at once. A change is saved before its call returns,
// and a call that fails changes nothing.
type Service struct {
	library     *library.Service
	random      *model.Random
	acceptsStop AcceptsStopFunc
	wantsSwap   WantsSwapFunc
	referee     referee // nil unless this is a server

	// UnsolvedHomework is set on a host, before the first call.
	UnsolvedHomework func(context.Context, model.Caller) (map[mancala.Position]mancala.Rules, error)
}

// AcceptsStopFunc gives the computer's answer to an offer to stop, for the side that it plays.
type AcceptsStopFunc func(ctx context.Context, board *mancala.Game, computer mancala.Side) (bool, error)

// referee is a [Referee]. The interface keeps its code out of a browser's engine, which has none.
type referee interface {
	isSeated(id string, caller model.Caller) bool
	snapshot(ctx context.Context, caller model.Caller, state *game.State) (*game.Snapshot, error)
	apply(ctx context.Context, caller model.Caller, ref game.Ref, action game.Action) (*game.Snapshot, error)
	invite(ctx context.Context, caller model.Caller, state *game.State, free mancala.Side, control *model.TimeControl) (*game.State, error)
	Notify(people ...string)
	checkNotPlaying(ctx context.Context, caller model.Caller, studied *mancala.Game) error
}

// New returns a Service for private games. [Service.AddReferee] adds games between friends.
func New(games *library.Service, random *model.Random, acceptsStop AcceptsStopFunc, wantsSwap WantsSwapFunc) *Service {
	return &Service{library: games, random: random, acceptsStop: acceptsStop, wantsSwap: wantsSwap}
}

// HasReferee reports whether games between friends can be played.
func (s *Service) HasReferee() bool { return s.referee != nil }

// Game returns a saved game.
func (s *Service) Game(ctx context.Context, caller model.Caller, id string) (*game.Snapshot, error) {
	saved, err := s.library.Load(ctx, caller, id)
	if err != nil {
		return nil, err
	}
	return s.snapshot(ctx, caller, saved)
}

func (s *Service) snapshot(ctx context.Context, caller model.Caller, saved library.Saved) (*game.Snapshot, error) {
	switch {
	case !saved.IsShared():
		return saved.Snapshot(caller), nil
	case s.referee == nil:
		return nil, errNoReferee
	}
	return s.referee.snapshot(ctx, caller, saved.State)
}

// Apply carries out an action, and saves the game as its next revision. For
// [game.NextGame] it answers with the next game, once there is one.
func (s *Service) Apply(ctx context.Context, caller model.Caller, ref game.Ref, action game.Action) (*game.Snapshot, error) {
	answer, err := s.apply(ctx, caller, ref, action)
	if err == nil && action.Continues() && answer.Match != nil && answer.ID == ref.ID && answer.Match.Next != "" {
		return s.Game(ctx, caller, answer.Match.Next)
	}
	return answer, err
}

func (s *Service) apply(ctx context.Context, caller model.Caller, ref game.Ref, action game.Action) (*game.Snapshot, error) {
	if s.referee != nil && s.referee.isSeated(ref.ID, caller) { // which spares a move the read
		return s.referee.apply(ctx, caller, ref, action)
	}
	saved, err := s.library.Load(ctx, caller, ref.ID)
	switch {
	case err != nil:
		return nil, err
	case saved.IsShared() && s.referee == nil:
		return nil, errNoReferee
	case saved.IsShared():
		return s.referee.apply(ctx, caller, ref, action)
	case action.Continues():
		return s.continueMatch(ctx, caller, ref, saved)
	}
	if saved.AsksComputerToSwap(action) && ref.Revision == saved.Revision {
		takes, err := s.wantsSwap(ctx, caller, ref, saved.ToMove().Player)
		if err != nil {
			return nil, err
		}
		action = game.AnswerSwap(takes)
	}
	if computer, needed := saved.NeedsConsent(action); needed && ref.Revision == saved.Revision {
		consents, err := s.acceptsStop(ctx, saved.Board, computer)
		if err != nil {
			return nil, err
		}
		action = game.AgreeWithComputer(consents)
	}
	next, err := saved.Apply(action, caller, ref, game.Time{Wall: model.Now()})
	switch {
	case err != nil:
	case ref.Copy != "":
		saved, err = s.library.AddAnalysis(ctx, caller, saved.With(next), ref.Copy)
	default:
		saved = saved.With(next)
		err = s.library.SavePlay(ctx, caller, saved)
	}
	if err != nil {
		return nil, s.library.WithCurrent(ctx, caller, ref.ID, err)
	}
	return saved.Snapshot(caller), nil
}

// CheckNotPlaying refuses a player advice on a game that they are playing against a friend:
// on its last few positions, or on any line through the present one. It also refuses advice on their homework.
func (s *Service) CheckNotPlaying(ctx context.Context, caller model.Caller, studied *mancala.Game) error {
	if s.referee == nil {
		return nil
	}
	if isHomework, err := s.Homework(ctx, caller); err != nil {
		return err
	} else if isHomework(studied.Rules(), studied.Start()) || isHomework(studied.Rules(), studied.Position()) {
		return i18n.NewError("position-is-homework", nil)
	}
	return s.referee.checkNotPlaying(ctx, caller, studied)
}

// CheckNoHomeworkIn refuses the review of a game that goes through a position of the caller's homework.
func (s *Service) CheckNoHomeworkIn(ctx context.Context, caller model.Caller, reviewed *mancala.Game) error {
	isHomework, err := s.Homework(ctx, caller)
	if err == nil && slices.ContainsFunc(reviewed.History(), func(p mancala.Position) bool { return isHomework(reviewed.Rules(), p) }) {
		return i18n.NewError("game-has-homework", nil)
	}
	return err
}

// CheckReviewMayBeRead is CheckNoHomeworkIn for a saved game that has a review, which its notes repeat.
func (s *Service) CheckReviewMayBeRead(ctx context.Context, caller model.Caller, id string) error {
	if caller.Account == "" {
		return nil
	}
	saved, err := s.library.Load(ctx, caller, id)
	if err != nil || saved.Entry.Review == "" {
		return err
	}
	return s.CheckNoHomeworkIn(ctx, caller, saved.Board)
}

// Homework returns a test for the positions that the caller has yet to solve for a club.
func (s *Service) Homework(ctx context.Context, caller model.Caller) (isHomework func(mancala.Rules, mancala.Position) bool, err error) {
	var unsolved map[mancala.Position]mancala.Rules
	if s.UnsolvedHomework != nil && caller.Account != "" {
		unsolved, err = s.UnsolvedHomework(ctx, caller)
	}
	return func(rules mancala.Rules, position mancala.Position) bool {
		set, found := unsolved[position]
		return found && areAlike(set, rules)
	}, err
}

// Delete removes a game, or the match that it is part of, from the caller's library, or withdraws their invitation.
func (s *Service) Delete(ctx context.Context, caller model.Caller, ref game.Ref) error {
	err := s.library.Delete(ctx, caller, ref)
	if err == nil && s.referee != nil {
		s.referee.Notify(caller.Person())
	}
	return err
}
