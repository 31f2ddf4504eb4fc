package memory

import (
	"context"
	"iter"

	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/mancala"
)

// Queries has the methods of a store that an [Index] can answer alone. It is the function that
// lends the index, up to date and to one caller at a time.
type Queries func(ask func(*Index)) error

// RequestedID implements library.Store.
func (q Queries) RequestedID(_ context.Context, person, key string) (id string, err error) {
	err = q(func(x *Index) { id = x.RequestedID(person, key) })
	return id, err
}

// List implements library.Store.
func (q Queries) List(_ context.Context, filter model.Filter, after model.Cursor, limit int) (page []model.Item, total int, err error) {
	err = q(func(x *Index) { page, total = x.List(filter, after, limit) })
	return page, total, err
}

// Candidates implements library.Store.
func (q Queries) Candidates(_ context.Context, person string, matchKeys []string) (found map[string][]model.Candidate, err error) {
	err = q(func(x *Index) { found = x.Candidates(person, matchKeys) })
	return found, err
}

// CountResults implements library.Store.
func (q Queries) CountResults(_ context.Context, filter model.Filter) (counts []model.ResultCount, err error) {
	err = q(func(x *Index) { counts = x.CountResults(filter) })
	return counts, err
}

// LargestLosses implements library.Store.
func (q Queries) LargestLosses(_ context.Context, filter model.Filter, side mancala.Side, limit int) (ids []string, err error) {
	err = q(func(x *Index) { ids = x.LargestLosses(filter, side, limit) })
	return ids, err
}

// Players implements library.Store.
func (q Queries) Players(_ context.Context, person string, limit int) (players []model.Player, err error) {
	err = q(func(x *Index) { players = x.Players(person, limit) })
	return players, err
}

// Tallies implements library.Store.
func (q Queries) Tallies(_ context.Context, person, game string) (tallies []model.Tally, err error) {
	err = q(func(x *Index) { tallies = x.Tallies(person, game) })
	return tallies, err
}

// RatedGames implements library.Store.
func (q Queries) RatedGames(_ context.Context, person, game string) (games []model.RatedGame, err error) {
	err = q(func(x *Index) { games = x.RatedGames(person, game) })
	return games, err
}

// ChangeLog implements study.Store.
func (q Queries) ChangeLog(_ context.Context, _ string, since int64) (log model.ChangeLog, err error) {
	err = q(func(x *Index) { log = x.ChangeLog(since) })
	return log, err
}

// ScanMoves implements study.Store.
func (q Queries) ScanMoves(_ context.Context, person string) iter.Seq2[*model.Item, error] {
	return func(yield func(*model.Item, error) bool) {
		if err := q(func(x *Index) {
			for _, item := range x.Where(model.Filter{Person: person}.Matches) {
				if !yield(item, nil) {
					return
				}
			}
		}); err != nil {
			yield(nil, err)
		}
	}
}
