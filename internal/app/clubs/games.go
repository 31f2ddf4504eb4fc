package clubs

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/text/i18n"
)

// seatedWait is how long a game with a clock waits for two members to come to it.
const seatedWait = 10 * time.Minute

// GameRequest seats two members at a game. A coach may name any two, and anyone else themselves and one other.
type GameRequest struct {
	ID    string             `json:"-"`
	South string             `json:"south" required:"true"`
	North string             `json:"north" required:"true"`
	Rules string             `json:"rules"`
	Clock *model.TimeControl `json:"clock"`
	Rated bool               `json:"rated"` // which only a coach may ask for
	Key   string             `json:"key"`   // an idempotency key
}

// Seat begins a game in a club. A member who has one going with the other is given that.
func (s *Service) Seat(ctx context.Context, caller model.Caller, request GameRequest) (*game.Snapshot, error) {
	own, err := s.memberOf(ctx, caller, request.ID, model.ErrNoSuchClub)
	if err != nil {
		return nil, err
	} else if own.Role != model.Coach && (request.Rated || own.ID != request.South && own.ID != request.North) {
		return nil, model.ErrForbidden
	}
	fixture, err := s.fixture(ctx, request)
	if err != nil {
		return nil, err
	}
	fixture.ID = model.RequestID(caller, request.Key, request.ID)
	if own.Role != model.Coach {
		open, err := s.Store.OpenGames(ctx, own.Person)
		if err != nil {
			return nil, err
		}
		for _, stored := range open {
			_, hasSouth := stored.SideOf(model.Caller{Visitor: fixture.Seats[0].Person})
			if _, hasNorth := stored.SideOf(model.Caller{Visitor: fixture.Seats[1].Person}); hasSouth && hasNorth && stored.Live.Club == own.Club {
				return s.App.Play.Game(ctx, caller, stored.ID)
			}
		}
	}
	return s.begin(ctx, caller, fixture)
}

// fixture checks a request, and returns its terms without an ID.
func (s *Service) fixture(ctx context.Context, request GameRequest) (game.Fixture, error) {
	rules, err := game.ParseRules(request.Rules)
	if err == nil && request.Rated {
		err = game.CheckRated(rules)
	}
	fixture := game.Fixture{Rules: rules.Simplified().String(), Rated: request.Rated, Club: request.ID, Wait: seatedWait}
	if request.Clock != nil {
		fixture.Clock, err = *request.Clock, cmp.Or(err, game.CheckTimeControl(*request.Clock))
	}
	if err != nil {
		return fixture, err
	} else if request.South == request.North {
		return fixture, model.BadField("north")
	}
	for side, id := range []string{request.South, request.North} {
		member, err := s.Store.Member(ctx, id)
		if errors.Is(err, model.ErrNotFound) || err == nil && member.Club != request.ID {
			err = errNoSuchMember
		}
		if err != nil {
			return fixture, err
		}
		fixture.Seats[side] = member.Seat()
	}
	blocked, err := s.Store.Blocked(ctx, fixture.Seats[0].Person, fixture.Seats[1].Person)
	if blocked {
		err = i18n.NewError("members-kept-apart", nil)
	}
	return fixture, err
}

// begin does nothing more if the game has begun already.
func (s *Service) begin(ctx context.Context, caller model.Caller, fixture game.Fixture) (*game.Snapshot, error) {
	var change model.Change
	err := s.Referee.Arrange(ctx, &change, fixture)
	if err == nil {
		err = s.Store.Save(ctx, change)
	}
	if err != nil && !errors.Is(err, model.ErrStale) {
		return nil, err
	}
	s.Referee.Notify(fixture.Seats[0].Person, fixture.Seats[1].Person)
	return s.App.Play.Game(ctx, caller, fixture.ID)
}
