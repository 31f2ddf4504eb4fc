package indexeddb

import (
	"encoding/json"
	"strings"
	"time"

	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/store/memory"
)

// The keys are a prefix, a person, a slash, and a game's ID or a document's name.
const (
	itemPrefix     = "item/"
	documentPrefix = "document/"
)

func itemKey(key memory.Key) string { return itemPrefix + key.Person + "/" + key.ID }

func documentKey(person, name string) string { return documentPrefix + person + "/" + name }

// parseItemKey reports false for the key of anything but a game.
func parseItemKey(text string) (key memory.Key, ok bool) {
	if text, ok = strings.CutPrefix(text, itemPrefix); ok {
		key.Person, key.ID, ok = strings.Cut(text, "/")
	}
	return key, ok
}

// The head and the body of a game are each a JSON array of these fields, which may be added to
// but never reordered. The head of a document is its revision, and the body is its JSON.
func headFields(item *model.Item, created, updated *int64) []any {
	g, e := &item.Game, &item.Entry
	fields := []any{
		&g.Kind, &g.Source, &g.Revision, created, updated, &g.Unrated, &g.Rules, &g.Start, &g.Moves, &g.Undone, &g.Position, &g.MoveCount, &g.Ending, &g.Winner,
		&e.Revision, &e.Origin, &e.Trashed, &e.RequestKey, &e.AssignedID, &e.Version, &e.Listed, &e.Size, &e.Date, &e.Caption, &e.Game, &e.Rules,
		&e.Level, &e.Outcome, &e.Players, &e.Losses, &e.MatchKey, &e.Event, &e.TextHash, &e.Words,
	}
	for side := range g.Seats {
		seat := &g.Seats[side]
		fields = append(fields, &seat.Player, &seat.Name, &seat.Person, &seat.MovedBy)
	}
	return append(fields, &g.RatedAs, &e.Rated, &g.Match, &g.Swap, &e.Stage)
}

// addedInVersion3 is how many fields the end of a head may lack, since they have no use in an older game.
const addedInVersion3 = 3

func bodyFields(item *model.Item) []any { return []any{&item.Entry.Notes, &item.Entry.Review} }

func encode(fields []any) string {
	text, _ := json.Marshal(fields) // these types cannot fail
	return string(text)
}

// decode fills in the fields, and reports whether the text had them all, or all but so many.
func decode(text string, fields []any, optional int) bool {
	count := len(fields)
	return json.Unmarshal([]byte(text), &fields) == nil && (len(fields) == count || len(fields) == count-optional)
}

// holding returns the record with a game in it.
func (r record) holding(item *model.Item) record {
	created, updated := item.Game.Created.UnixMicro(), item.Game.Updated.UnixMicro()
	if r.head = encode(headFields(item, &created, &updated)); !r.keepBody {
		r.body = encode(bodyFields(item))
	}
	return r
}

// item returns the record's game, with as much as was read. A damaged one has no rules, and is
// listed so that an export names it.
func (r record) item() (item model.Item) {
	var created, updated int64
	if !decode(r.head, headFields(&item, &created, &updated), addedInVersion3) || r.body != "" && !decode(r.body, bodyFields(&item), 0) {
		item.Game.Rules, item.Entry.Listed = "", true
	}
	key, _ := parseItemKey(r.key)
	item.Game.ID, item.Game.Owner, item.Entry.Person = key.ID, key.Person, key.Person
	item.Game.Created, item.Game.Updated = time.UnixMicro(created), time.UnixMicro(updated)
	return item
}
