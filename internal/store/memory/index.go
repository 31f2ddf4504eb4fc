package memory

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/sower/sower/internal/app"
	"github.com/sower/sower/mancala"
)

// Index answers the queries of an [app.Store] from games that are in memory. It looks only at
// their summaries and keys. Its zero value is empty, and it is not safe for concurrent use.
type Index struct {
	byID  map[string]*entry
	games []*entry // in the order of adding, with gaps where one was removed
	twins map[string][]*entry

	changed []string // the IDs of the latest changes
	changes int64    // how many there have been
}

type entry struct {
	app.StoredGame
	place int
}

// Put adds a game, or replaces the one with its ID.
func (x *Index) Put(game app.StoredGame) {
	if x.byID == nil {
		x.byID, x.twins = map[string]*entry{}, map[string][]*entry{}
	}
	e := x.byID[game.ID]
	if e == nil {
		e = &entry{place: len(x.games)}
		x.byID[game.ID], x.games = e, append(x.games, e)
	}
	for _, digest := range slices.Compact([]string{game.Digest, game.Fingerprint}) {
		if digest != "" && digest != e.Digest && digest != e.Fingerprint {
			x.twins[digest] = append(x.twins[digest], e) // Twins passes over it once it has changed
		}
	}
	e.StoredGame = game
	x.log(game.ID)
}

// Remove takes a game out for good.
func (x *Index) Remove(id string) {
	if e := x.byID[id]; e != nil {
		e.StoredGame = app.StoredGame{}
		delete(x.byID, id)
		x.log(id)
	}
}

func (x *Index) log(id string) {
	const remembered = 1000
	x.changed, x.changes = append(x.changed[max(0, len(x.changed)-remembered):], id), x.changes+1
}

// Changes is that of an [app.Store].
func (x *Index) Changes(since int64) app.Changes {
	first := int64(len(x.changed)) - (x.changes - since)
	if first < 0 || since > x.changes {
		return app.Changes{Mark: x.changes}
	}
	return app.Changes{IDs: slices.Clone(x.changed[first:]), Complete: true, Mark: x.changes}
}

// Find returns a game, even in the trash, or nil.
func (x *Index) Find(id string) *app.StoredGame {
	if e := x.byID[id]; e != nil {
		return &e.StoredGame
	}
	return nil
}

// Check returns why a game cannot be changed from a revision, if it cannot.
func (x *Index) Check(id string, revision int64) error {
	switch game := x.Find(id); {
	case game == nil || game.Trashed != 0:
		return app.ErrNotFound
	case revision != app.AnyRevision && game.Revision != revision:
		return app.ErrStale
	}
	return nil
}

// Where returns some games in the order in which they were added.
func (x *Index) Where(takes func(*app.StoredGame) bool) (games []*app.StoredGame) {
	for _, e := range x.games {
		if e.ID != "" && takes(&e.StoredGame) {
			games = append(games, &e.StoredGame)
		}
	}
	return games
}

// List is [app.Store.List].
func (x *Index) List(filter app.Filter, after app.Cursor, limit int) (page []app.StoredSummary, total int) {
	games := x.Where(filter.Takes)
	compare := func(g *app.StoredGame, to app.Cursor) int {
		return cmp.Or(g.Updated.Compare(to.Updated), strings.Compare(g.ID, to.ID))
	}
	slices.SortFunc(games, func(a, b *app.StoredGame) int { return compare(a, app.Cursor{Updated: b.Updated, ID: b.ID}) })
	for _, g := range slices.Backward(games) {
		if len(page) < limit && (after == app.Cursor{} || compare(g, after) < 0) {
			page = append(page, g.StoredSummary)
		}
	}
	return page, len(games)
}

// Twins is [app.Store.Twins].
func (x *Index) Twins(owner string, digests []string) map[string][]string {
	twins := map[string][]string{}
	for _, digest := range digests {
		slices.SortFunc(x.twins[digest], func(a, b *entry) int { return a.place - b.place })
		for _, e := range slices.Compact(slices.Clone(x.twins[digest])) {
			if (e.Digest == digest || e.Fingerprint == digest) && (app.Filter{Owner: owner}).Takes(&e.StoredGame) {
				twins[digest] = append(twins[digest], e.ID)
			}
		}
	}
	return twins
}

// Count is [app.Store.Count].
func (x *Index) Count(filter app.Filter) (counts []app.Count) {
	games := map[app.Count]int{}
	for _, g := range x.Where(filter.Takes) {
		games[app.Count{Game: g.Game, Winner: g.Winner}]++
	}
	for count, number := range games {
		count.Games = number
		counts = append(counts, count)
	}
	return counts
}

// Costliest is [app.Store.Costliest].
func (x *Index) Costliest(filter app.Filter, side mancala.Side, limit int) (ids []string) {
	games := x.Where(func(g *app.StoredGame) bool { return g.Losses[side] > 0 && filter.Takes(g) })
	slices.SortFunc(games, func(a, b *app.StoredGame) int {
		return cmp.Or(b.Losses[side]-a.Losses[side], strings.Compare(a.ID, b.ID))
	})
	for _, g := range games[:min(len(games), limit)] {
		ids = append(ids, g.ID)
	}
	return ids
}

// Players is [app.Store.Players].
func (x *Index) Players(owner string, limit int) []app.Player {
	known := map[string]app.Player{}
	for _, g := range x.Where(app.Filter{Owner: owner}.Takes) {
		for side, key := range g.Players {
			player := known[key]
			if player.Key, player.Name = key, max(player.Name, g.Seats[side].Name); side == 0 || key != g.Players[0] {
				player.Games++
			}
			known[key] = player
		}
	}
	players := slices.SortedFunc(maps.Values(known), func(a, b app.Player) int { return cmp.Or(b.Games-a.Games, strings.Compare(a.Key, b.Key)) })
	return players[:min(len(players), limit)]
}

// Tallies is [app.Store.Tallies].
func (x *Index) Tallies(owner, game string) (tallies []app.Tally) {
	counts := map[string]map[app.Outcome]int{}
	for _, g := range x.Where(app.Filter{Owner: owner, Game: game}.Takes) {
		if counts[g.Level] == nil {
			counts[g.Level] = map[app.Outcome]int{}
		}
		counts[g.Level][g.Outcome]++
	}
	delete(counts, "")
	for level, count := range counts {
		tallies = append(tallies, app.Tally{Level: level, Wins: count[app.Win], Draws: count[app.Draw], Losses: count[app.Loss]})
	}
	return tallies
}

// Outdated is [app.Store.Outdated].
func (x *Index) Outdated(version, limit int) []*app.StoredGame {
	games := x.Where(func(g *app.StoredGame) bool { return g.Version < version && app.Filter{Owner: g.Owner}.Takes(g) })
	return games[:min(len(games), limit)]
}
