package play

import (
	"context"
	"slices"
	"strconv"

	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/library"
	"github.com/sower/sower/internal/app/model"
)

// save stores a game's next state with all that follows from it, in one transaction: its entries,
// its players' ratings, its event's score, and a rematch or the next game of its match. Only then does it tell anyone.
func (r *Referee) save(ctx context.Context, caller model.Caller, room *room, next *game.State, now game.Time) (err error) {
	old := room.state
	if next == old {
		return nil
	}
	if err := r.checkNotBlocked(ctx, old, next); err != nil {
		return err
	}
	joined, ended, rematched := old.IsWaiting() && !next.IsWaiting(), next.Over() && !old.Over(), next.Live.Rematch != old.Live.Rematch
	continued := next.Match.Continued && !old.Match.Continued
	change := model.Change{By: caller, CheckQuota: joined, CheckOpenGames: joined}
	if ended && !next.IsAborted() {
		if change.Ratings, err = r.rate(ctx, next); err != nil {
			return err
		}
	}
	shared := model.SharedGame{Game: next.Stored(), MovesOnly: true}
	if ended || next.Seats != old.Seats || next.MatchStatus().Stage() != old.MatchStatus().Stage() {
		entries, err := r.store.SharedEntries(ctx, next.ID)
		if err == nil {
			shared, err = withEntries(next, entries, joined, "")
		}
		if err != nil {
			return err
		}
	}
	if change.Shared = []model.SharedGame{shared}; rematched || continued {
		begin := next.Rematch
		if continued {
			begin = next.Following
		}
		following, err := begin(now)
		if err == nil {
			err = r.addNewGame(ctx, &change, following, "")
		}
		if err != nil {
			return err
		}
	}
	if ended && next.Live.Event != "" && r.SaveEventGame != nil {
		err = r.SaveEventGame(ctx, next, change)
	} else {
		err = r.store.Save(ctx, change)
	}
	if err != nil {
		return err
	}
	room.catchUp(next)
	room.changedBy = caller.Socket
	r.publish(changedLine, next.ID, strconv.FormatInt(next.Revision, 10))
	here := room.audience.presence().Here
	for side, seat := range next.Seats {
		if !shared.MovesOnly || rematched || !here[side] {
			r.Notify(seat.Person)
		}
	}
	return nil
}

// checkNotBlocked refuses a join, a phrase, an offer or another game between two people of whom one has blocked the other.
func (r *Referee) checkNotBlocked(ctx context.Context, old, next *game.State) error {
	offers := next.Live.Offer != old.Live.Offer && next.Live.Offer.Kind != ""
	if !offers && old.IsWaiting() == next.IsWaiting() && next.Live.Chat == old.Live.Chat && next.Live.Rematch == old.Live.Rematch && next.Match == old.Match {
		return nil
	}
	blocked, err := r.store.Blocked(ctx, next.Seats[0].Person, next.Seats[1].Person)
	if blocked {
		return model.ErrUnavailable
	}
	return err
}

// addNewGame adds to a change a game whose players are both seated.
func (r *Referee) addNewGame(ctx context.Context, change *model.Change, state *game.State, notes string) error {
	if _, err := r.rate(ctx, state); err != nil {
		return err
	}
	shared, err := withEntries(state, nil, true, notes)
	change.Shared, change.CheckQuota, change.CheckOpenGames = append(change.Shared, shared), true, true
	return err
}

// withEntries returns a game with its entries brought up to date. When the game begins, each
// player who has a library gets one, with some notes.
func withEntries(state *game.State, entries []model.Entry, begins bool, notes string) (shared model.SharedGame, err error) {
	for _, seat := range state.Seats {
		if begins && !seat.Guest && !slices.ContainsFunc(entries, func(e model.Entry) bool { return e.Person == seat.Person }) {
			entries = append(entries, model.Entry{Person: seat.Person, Origin: model.WithFriend, Notes: notes})
		}
	}
	shared.Game = state.Stored()
	for _, entry := range entries {
		entry.Revision++
		item, err := library.Saved{State: state, Entry: entry}.Item()
		if err != nil {
			return shared, err
		}
		shared.Entries = append(shared.Entries, item.Entry)
	}
	return shared, nil
}
