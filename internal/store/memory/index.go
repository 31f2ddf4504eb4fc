package memory

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/order"
	"github.com/sower/sower/mancala"
)

// Index answers a store's queries from private games that are in memory. It does not look at
// their Notes or Review. Its zero value is empty, and it is not safe for concurrent use.
type Index struct {
	byKey   map[Key]*indexed
	items   []*indexed            // with an empty one where one was removed
	byMatch map[string][]*indexed // by each MatchKey that they have had

	changed []string // the IDs of the latest changes
	changes int64    // how many there have been
}

// Key names a library entry.
type Key struct{ Person, ID string }

// KeyOf returns the key of an item.
func KeyOf(item *model.Item) Key { return Key{item.Entry.Person, item.Game.ID} }

type indexed struct {
	model.Item
	order int
}

// Put adds an item, or replaces the one with its key. Its order is its place among those that were added.
func (x *Index) Put(item model.Item, order int) {
	if x.byKey == nil {
		x.byKey, x.byMatch = map[Key]*indexed{}, map[string][]*indexed{}
	}
	held := x.byKey[KeyOf(&item)]
	if held == nil {
		held = &indexed{order: order}
		x.byKey[KeyOf(&item)], x.items = held, append(x.items, held)
	}
	if key := item.Entry.MatchKey; key != held.Entry.MatchKey {
		x.byMatch[key] = append(x.byMatch[key], held)
	}
	held.Item = item
	x.log(item.Game.ID)
}

// Remove takes an item out for good.
func (x *Index) Remove(key Key) {
	if held := x.byKey[key]; held != nil {
		held.Item = model.Item{}
		delete(x.byKey, key)
		x.log(key.ID)
	}
}

func (x *Index) log(id string) {
	const remembered = 1000
	x.changed, x.changes = append(x.changed[max(0, len(x.changed)-remembered):], id), x.changes+1
}

// ChangeLog implements study.Store.
func (x *Index) ChangeLog(since int64) model.ChangeLog {
	first := int64(len(x.changed)) - (x.changes - since)
	if first < 0 || since > x.changes {
		return model.ChangeLog{Mark: x.changes}
	}
	return model.ChangeLog{IDs: slices.Clone(x.changed[first:]), Complete: true, Mark: x.changes}
}

// Find returns an item, even in the trash, or nil.
func (x *Index) Find(key Key) *model.Item {
	if held := x.byKey[key]; held != nil {
		return &held.Item
	}
	return nil
}

// RequestedID implements library.Store.
func (x *Index) RequestedID(person, key string) string {
	for _, held := range x.items {
		if key != "" && held.Entry.RequestKey == key && held.Entry.Person == person {
			return held.Game.ID
		}
	}
	return ""
}

// Where returns some items in the order in which they were added.
func (x *Index) Where(matches func(*model.Item) bool) []*model.Item { return inOrder(x.items, matches) }

func inOrder(all []*indexed, matches func(*model.Item) bool) (items []*model.Item) {
	order.Sort(all, func(a, b *indexed) int { return a.order - b.order }) // which they nearly always are
	for i, held := range all {
		if held.Game.ID != "" && (i == 0 || held != all[i-1]) && matches(&held.Item) {
			items = append(items, &held.Item)
		}
	}
	return items
}

// Trash returns the changes that library.Store's Trash makes, or its Restore for a stamp of 0.
func (x *Index) Trash(person string, matches func(*model.Item) bool, stamp, keepFrom int64) (changed []model.Item, expired []Key) {
	for _, item := range x.Where(matches) {
		changed = append(changed, *item)
		entry := &changed[len(changed)-1].Entry
		entry.Trashed, entry.Revision = stamp, entry.Revision+1
	}
	for _, item := range x.Where(func(item *model.Item) bool {
		return item.Entry.Person == person && item.Entry.Trashed != 0 && item.Entry.Trashed < keepFrom
	}) {
		expired = append(expired, KeyOf(item))
	}
	return changed, expired
}

// InTrash matches what a person deleted under a stamp.
func InTrash(person string, stamp int64) func(*model.Item) bool {
	return func(item *model.Item) bool { return item.Entry.Trashed == stamp && item.Entry.Person == person }
}

// List implements library.Store.
func (x *Index) List(filter model.Filter, after model.Cursor, limit int) (page []model.Item, total int) {
	items := x.Where(filter.Matches)
	compare := func(item *model.Item, to model.Cursor) int {
		return cmp.Or(item.Game.Updated.Compare(to.Updated), strings.Compare(item.Game.ID, to.ID))
	}
	order.Sort(items, func(a, b *model.Item) int { return compare(a, model.Cursor{Updated: b.Game.Updated, ID: b.Game.ID}) })
	for _, item := range slices.Backward(items) {
		if len(page) < limit && (after == model.Cursor{} || compare(item, after) < 0) {
			page = append(page, *item)
		}
	}
	return page, len(items)
}

// Candidates implements library.Store.
func (x *Index) Candidates(person string, matchKeys []string) map[string][]model.Candidate {
	found := map[string][]model.Candidate{}
	for _, key := range matchKeys {
		for _, item := range inOrder(x.byMatch[key], model.Filter{Person: person}.Matches) {
			if game, entry := &item.Game, &item.Entry; entry.MatchKey == key {
				found[key] = append(found[key], model.Candidate{
					ID: game.ID, Kind: game.Kind, Moves: game.Moves, Winner: game.Winner, Origin: entry.Origin, AssignedID: entry.AssignedID, Event: entry.Event, TextHash: entry.TextHash,
				})
			}
		}
	}
	return found
}

// CountResults implements library.Store.
func (x *Index) CountResults(filter model.Filter) (counts []model.ResultCount) {
	for _, item := range x.Where(filter.Matches) {
		at := slices.IndexFunc(counts, func(c model.ResultCount) bool { return c.Game == item.Entry.Game && c.Winner == item.Game.Winner })
		if at < 0 {
			at, counts = len(counts), append(counts, model.ResultCount{Game: item.Entry.Game, Winner: item.Game.Winner})
		}
		counts[at].Games++
	}
	return counts
}

// LargestLosses implements library.Store.
func (x *Index) LargestLosses(filter model.Filter, side mancala.Side, limit int) (ids []string) {
	items := x.Where(func(item *model.Item) bool { return item.Entry.Losses[side] > 0 && filter.Matches(item) })
	order.Sort(items, func(a, b *model.Item) int {
		return cmp.Or(b.Entry.Losses[side]-a.Entry.Losses[side], strings.Compare(a.Game.ID, b.Game.ID))
	})
	for _, item := range items[:min(len(items), limit)] {
		ids = append(ids, item.Game.ID)
	}
	return ids
}

// Players implements library.Store.
func (x *Index) Players(person string, limit int) []model.Player {
	known := map[string]*model.Player{}
	for _, item := range x.Where(model.Filter{Person: person}.Matches) {
		for side, key := range item.Entry.Players {
			if known[key] == nil {
				known[key] = &model.Player{Key: key}
			}
			if known[key].Name = max(known[key].Name, item.Game.Seats[side].Name); side == 0 || key != item.Entry.Players[0] {
				known[key].Games++
			}
		}
	}
	delete(known, "")
	var players []model.Player
	for _, player := range slices.SortedFunc(maps.Values(known), func(a, b *model.Player) int { return cmp.Or(b.Games-a.Games, strings.Compare(a.Key, b.Key)) }) {
		players = append(players, *player)
	}
	return players[:min(len(players), limit)]
}

// RatedGames implements library.Store.
func (x *Index) RatedGames(person, game string) (games []model.RatedGame) {
	filter := model.Filter{Person: person, Game: game}
	items := x.Where(func(item *model.Item) bool { return item.Entry.Rated != "" && filter.Matches(item) })
	order.Sort(items, func(a, b *model.Item) int {
		return cmp.Or(a.Game.Created.Compare(b.Game.Created), strings.Compare(a.Game.ID, b.Game.ID))
	})
	for _, item := range items {
		games = append(games, model.RatedGame{ID: item.Game.ID, Result: item.Entry.Rated})
	}
	return games
}

// Tallies implements library.Store.
func (x *Index) Tallies(person, game string) (tallies []model.Tally) {
	for _, item := range x.Where(model.Filter{Person: person, Game: game}.Matches) {
		if item.Entry.Level == "" {
			continue
		}
		at := slices.IndexFunc(tallies, func(t model.Tally) bool { return t.Level == item.Entry.Level })
		if at < 0 {
			at, tallies = len(tallies), append(tallies, model.Tally{Level: item.Entry.Level})
		}
		switch item.Entry.Outcome {
		case model.Win:
			tallies[at].Wins++
		case model.Draw:
			tallies[at].Draws++
		case model.Loss:
			tallies[at].Losses++
		}
	}
	return tallies
}
