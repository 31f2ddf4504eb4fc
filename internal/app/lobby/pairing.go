package lobby

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/text/i18n"
)

const (
	// Two seeks fit if their ratings differ by no more than baseGap, both deviations, and
	// gapPerSecond for each second that the older has waited.
	baseGap      = 150
	gapPerSecond = 10
	// candidates is how many of the nearest seeks are tried.
	candidates = 20
)

func fits(a, b model.Seek) bool {
	waited := int(max(time.Since(a.Created), time.Since(b.Created)).Seconds())
	return max(a.Rating-b.Rating, b.Rating-a.Rating) <= baseGap+a.Deviation+b.Deviation+gapPerSecond*waited
}

// match tries to pair one of the caller's seeks, and says what has become of it.
func (s *Service) match(ctx context.Context, caller model.Caller, id string, renew bool) (outcome Outcome, err error) {
	err = model.RetryIfStale(func() error {
		own, err := s.find(ctx, caller, id)
		if err != nil {
			return err
		} else if own.Person != caller.Person() {
			return model.ErrForbidden
		}
		if own.IsOpen() && own.Opponent == "" {
			if own.Game, err = s.pairWithNearest(ctx, caller, own); err != nil {
				return err
			}
		}
		if own.Game != "" {
			outcome.Game, err = s.Play.Game(ctx, caller, own.Game)
			return err
		}
		if own.Expires = expiryOf(own.Clock); renew && own.IsOpen() {
			err = s.Store.UpdateSeek(ctx, own)
		}
		if err == nil {
			outcome.Seek = new(seekFor(caller, own))
		}
		return err
	})
	return outcome, err
}

// pairWithNearest returns the new game's ID, or "" if nobody fits.
func (s *Service) pairWithNearest(ctx context.Context, caller model.Caller, own model.Seek) (string, error) {
	others, err := s.Store.SeeksLike(ctx, own, candidates)
	for _, other := range others {
		if !fits(own, other) {
			continue
		}
		// Someone who has no room for another game must not keep everyone else from a pairing.
		if id, err := s.pair(ctx, caller, other, own); !errors.Is(err, model.ErrTooManyOpenGames) && !errors.Is(err, model.ErrOverQuota) {
			return id, err
		}
	}
	return "", err
}

// pair seats the caller against the person of the first of some seeks. Who begins is drawn by lot.
func (s *Service) pair(ctx context.Context, caller model.Caller, seeks ...model.Seek) (string, error) {
	var seats [2]model.Seat
	own := rand.IntN(len(seats))
	seats[own] = game.WithAccount(model.Seat{Player: model.Human, Person: caller.Person()}, caller.Account)
	seats[1-own] = game.WithAccount(model.Seat{Player: model.Human, Person: seeks[0].Person}, seeks[0].Name)
	for i := range seeks {
		seeks[i].Expires = model.Now().Add(realTimeLife)
	}
	return s.Referee.Pair(ctx, caller, seats, seeks...)
}

// Accept takes an open seek, whatever its rating, or a challenge to the caller. Whoever has taken it may ask again.
func (s *Service) Accept(ctx context.Context, caller model.Caller, id string) (started *game.Snapshot, err error) {
	err = model.RetryIfStale(func() error {
		seek, err := s.find(ctx, caller, id)
		switch {
		case err != nil:
			return err
		case seek.Person == caller.Person():
			return i18n.NewError("own-seek", nil)
		case seek.Declined:
			return errNoSuchSeek
		case seek.Rated && caller.Account == "":
			return model.ErrAccountNeeded
		case seek.IsOpen():
			if err := s.checkNotBlocked(ctx, caller, seek.Person); err != nil {
				return err
			}
			if seek.Game, err = s.pair(ctx, caller, seek); err != nil {
				return err
			}
		}
		if started, err = s.Play.Game(ctx, caller, seek.Game); err == nil && started.Live.You == "" {
			err = errNoSuchSeek
		}
		return err
	})
	return started, err
}
