package indexeddb

import (
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/sower/sower/internal/app/library"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/mancala"
)

// Version 1 kept each game under gamePrefix1 and its ID, and had these keys for the documents.
const gamePrefix1 = "game/"

var documentNames1 = map[string]string{"settings": "settings", "settingsprogress/": "progress"}

// game1 has what is needed of the head and the body of version 1, which are JSON objects.
type game1 struct {
	Revision, Created, Updated, Trashed int64
	Seats                               [4]string // South's player and name, then North's
	Movers                              [2]string
	Rules, Start, Position              string
	Moves, Undone, OGN, Review          string
	MoveCount, Keys                     int
	Ending                              mancala.Ending
	Winner                              mancala.Winner
	Origin                              model.Origin
	Listed, Unrated                     bool
}

// upgradeRecords rewrites the records of version 1, a few in each transaction. If the tab is
// closed meanwhile, the next one to open the database carries on.
func (db database) upgradeRecords() error {
	games, err := db.keysFrom(heads, gamePrefix1)
	if err != nil {
		return err
	}
	documents, err := db.keysFrom(heads, "settings")
	for keys := range slices.Chunk(append(documents, games...), recordsAtATime) {
		if err != nil {
			break
		}
		err = model.RetryIfStale(func() error {
			old, err := db.read(keys...)
			if err != nil {
				return err
			}
			var records []record
			for _, r := range old {
				if r.head != "" { // or it was deleted, or another tab has upgraded it
					records = append(records, upgraded(r))
				}
				records = append(records, record{key: r.key, stamp: r.stamp, drop: true})
			}
			return db.commit(records)
		})
	}
	return err
}

func upgraded(old record) record {
	id, isGame := strings.CutPrefix(old.key, gamePrefix1)
	if !isGame {
		return record{key: documentKey(model.OwnerID, documentNames1[old.key]), head: "1", body: old.head}
	}
	var g game1
	if json.Unmarshal([]byte(old.head), &g) != nil || json.Unmarshal([]byte(old.body), &g) != nil {
		g = game1{Listed: true, OGN: old.head + "\n" + old.body} // it is damaged, and what there is of it is kept
	}
	spaced := func(list string) model.Moves { return model.Moves(strings.Join(mancala.SplitMoves(list), " ")) }
	item := model.Item{
		Game: model.Game{
			Header: model.Header{
				ID: id, Owner: model.OwnerID, Kind: model.Played, Revision: g.Revision,
				Created: time.UnixMicro(g.Created), Updated: time.UnixMicro(g.Updated), Unrated: g.Unrated,
			},
			Rules: g.Rules, Start: g.Start, Moves: spaced(g.Moves), Undone: spaced(g.Undone),
			Position: g.Position, MoveCount: g.MoveCount, Ending: g.Ending, Winner: g.Winner,
		},
		Entry: model.Entry{
			Person: model.OwnerID, Revision: 1, Origin: g.Origin, Notes: g.OGN, Review: g.Review, Trashed: g.Trashed, AssignedID: true,
			Index: model.Index{Version: g.Keys, Listed: g.Listed},
		},
	}
	if g.Origin == model.FromAnalysis {
		item.Game.Kind = model.Analysis
	}
	for side := range item.Game.Seats {
		seat := model.Seat{Player: g.Seats[2*side], Name: g.Seats[2*side+1], MovedBy: g.Movers[side]}
		if g.Origin == model.PlayedHere && seat.IsHuman() {
			seat.Person = model.OwnerID
		}
		item.Game.Seats[side] = seat
	}
	item = library.Reindex(item)
	return record{key: itemPrefix + model.OwnerID + "/" + id, order: old.order}.holding(&item)
}
