package library

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/record"
)

// This file keeps the games of a match together.

// IsRecordOnly reports whether the game is a copy of one that friends played elsewhere, which cannot be played on.
func (s Saved) IsRecordOnly() bool { return s.Entry.Origin == model.WithFriend && !s.IsShared() }

// SaveWithNext saves a private game whose match goes on and the game that follows it, both or neither.
func (l *Service) SaveWithNext(ctx context.Context, caller model.Caller, ended Saved, next *game.State) error {
	ended.Entry.Revision++
	saves := []Saved{ended, {next, model.Entry{Person: caller.Person(), Revision: 1}}}
	stored, err := l.store.Items(ctx, caller.Person(), next.ID)
	switch old, exists := stored[next.ID]; {
	case err != nil:
	case exists && old.Entry.Trashed != 0: // the match was deleted, and only its start was imported again
		err = l.store.Delete(ctx, old)
	case exists:
		saves = saves[:1]
	}
	change := model.Change{By: caller, CheckQuota: true}
	for i := 0; err == nil && i < len(saves); i++ {
		var item model.Item
		item, err = saves[i].Item()
		change.Items = append(change.Items, item)
	}
	if err != nil {
		return err
	}
	return l.store.Save(ctx, change)
}

// matchItems returns the person's games of the match that a game is part of, in order, or else that game alone.
func (l *Service) matchItems(ctx context.Context, person string, item model.Item) (items []model.Item, err error) {
	match := item.Game.Match
	if match.ID == "" {
		return []model.Item{item}, nil
	}
	for number, goesOn := 1, true; number <= match.Number() || goesOn && number <= model.MaxMatchGames; number++ {
		id := match.GameID(number)
		stored, err := l.store.Items(ctx, person, id)
		if err != nil {
			return nil, err
		}
		other := stored[id]
		if goesOn = other.Game.Match.Continued; other.Game.Match.ID == match.ID && other.Entry.Trashed == 0 {
			items = append(items, other)
		}
	}
	return items, nil
}

// withWholeMatches widens a filter to every game of each match that it finds one of. If
// keepOpen is set, it leaves out the matches that friends are still playing, and counts them.
func (l *Service) withWholeMatches(ctx context.Context, filter model.Filter, keepOpen bool) (_ model.Filter, kept int, err error) {
	inMatch := filter
	inMatch.InMatch = true
	found, _, err := l.store.List(ctx, inMatch, model.Cursor{}, math.MaxInt32)
	seen := map[string]bool{}
	for i := 0; err == nil && i < len(found); i++ {
		if seen[found[i].Game.Match.ID] {
			continue
		}
		seen[found[i].Game.Match.ID] = true
		var items []model.Item
		items, err = l.matchItems(ctx, filter.Person, found[i])
		ids := &filter.Also
		if keepOpen && anyIsOpen(items) {
			ids, kept = &filter.Except, kept+1
		}
		for _, item := range items {
			*ids = append(*ids, item.Game.ID)
		}
	}
	return filter, kept, err
}

func anyIsOpen(items []model.Item) bool {
	return slices.ContainsFunc(items, func(item model.Item) bool { return item.Game.IsOpen() })
}

// RecordsToExport returns every game of the match that a game is part of, or else that game
// alone. Aualé reads only one game to a file.
func (l *Service) RecordsToExport(ctx context.Context, caller model.Caller, id string, format Format) (records []*record.Record, err error) {
	saved, found, err := l.loadRecord(ctx, caller, id)
	if err != nil || saved.Match.ID == "" || format == Auale {
		return []*record.Record{found}, err
	}
	match := saved.Match
	for number, goesOn := 1, true; number <= match.Number() || goesOn && number <= model.MaxMatchGames; number++ {
		other, found, err := l.loadRecord(ctx, caller, match.GameID(number))
		if goesOn = err == nil && other.Match.Continued; err == nil && other.Match.ID == match.ID {
			records = append(records, found)
		} else if err != nil && !errors.Is(err, model.ErrNotFound) {
			return nil, err
		}
	}
	return records, nil
}

// branchesFromFriends reports whether a game that is new to the library goes on with a match that friends are playing here.
func (p *plan) branchesFromFriends(ctx context.Context, in *incoming) (bool, error) {
	id := in.state.Match.ID
	if id == "" {
		return false, nil
	}
	err := p.fetch(ctx, id)
	first, known := p.known[id]
	return known && first.Game.IsShared(), err
}

// link notes, of an imported game and of the one before it, whether the library has the next.
func (p *plan) link(ctx context.Context, id string) error {
	match := p.known[id].Game.Match
	for number := max(match.Number()-1, 1); match.ID != "" && number <= match.Number(); number++ {
		id, nextID := match.GameID(number), match.GameID(number+1)
		if err := errors.Join(p.fetch(ctx, id), p.fetch(ctx, nextID)); err != nil {
			return err
		}
		has := func(id string) bool { return p.known[id].Game.Match.ID == match.ID && p.known[id].Entry.Trashed == 0 }
		old := p.known[id]
		if !has(id) || old.Game.IsShared() || old.Game.Match.Continued == has(nextID) {
			continue
		}
		saved, ok := replay(old)
		if !ok {
			continue
		}
		if _, planned := p.places[id]; !planned {
			saved.Entry.Revision++
			saved.State = saved.Next(saved.Updated)
		}
		saved.Match.Continued = has(nextID)
		item, err := saved.Item()
		if err == nil {
			err = p.put(item, 0, 0)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
