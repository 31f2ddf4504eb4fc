package sqlstore

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/sower/sower/internal/app/model"
)

var (
	insertGameQuery = "INSERT INTO games (" + fixedColumns + ", " + playColumns + ") VALUES (" + placeholders(fixedColumns+","+playColumns) + ") ON CONFLICT DO NOTHING RETURNING number"
	updateGameQuery = "UPDATE games SET (" + playColumns + ") = (" + placeholders(playColumns) + ") WHERE number = ? AND revision = ?"
	saveSeatsQuery  = "INSERT INTO seats (game, side, open, " + seatColumns + ") VALUES (?, 0, ?, " + placeholders(seatColumns) + "), (?, 1, ?, " + placeholders(seatColumns) + ")" +
		replacing("game, side", "open, "+seatColumns)
	saveDeadlineQuery = "INSERT INTO deadlines VALUES (?, ?, ?)" + replacing("game", "kind, due")

	changingEntryColumns = repeatedColumns + ", " + entryColumns
	insertEntryQuery     = "INSERT INTO entries (game, person, id, " + changingEntryColumns + ") VALUES (?, ?, ?, " + placeholders(changingEntryColumns) + ") ON CONFLICT DO NOTHING"
	updateEntryQuery     = "UPDATE entries SET (" + changingEntryColumns + ") = (" + placeholders(changingEntryColumns) + ") WHERE number = ?"
)

// Save makes a change in one transaction.
func (s *Store) Save(ctx context.Context, change model.Change) error {
	return s.write(ctx, func(tx *transaction) error {
		people := peopleOf(&change)
		if err := tx.addPeople(change.By, people); err != nil {
			return err
		}
		for i := range change.Items {
			if err := tx.saveItem(&change, &change.Items[i]); err != nil {
				return err
			}
		}
		for i := range change.Shared {
			if err := tx.saveShared(&change.Shared[i]); err != nil {
				return err
			}
		}
		for _, document := range change.Documents {
			if err := tx.saveDocument(document); err != nil {
				return err
			}
		}
		if err := tx.indexEvent(change.Event); err != nil {
			return err
		}
		for _, rating := range change.Ratings {
			if err := tx.saveRating(rating); err != nil {
				return err
			}
		}
		if err := tx.takeSeeks(&change); err != nil {
			return err
		}
		return tx.checkLimits(&change, people)
	})
}

// peopleOf returns those whose entries, documents or ratings a change saves, and whether it gives each a new entry.
func peopleOf(change *model.Change) map[string]bool {
	people := map[string]bool{}
	for _, document := range change.Documents {
		people[document.Person] = false
	}
	for _, rating := range change.Ratings {
		people[rating.Person] = false
	}
	note := func(entry *model.Entry) { people[entry.Person] = people[entry.Person] || entry.Revision == 1 }
	for i := range change.Items {
		note(&change.Items[i].Entry)
	}
	for _, shared := range change.Shared {
		for i := range shared.Entries {
			note(&shared.Entries[i])
		}
	}
	return people
}

// addPeople stores a caller who is a newcomer, with their session, and any of some others who are
// not stored. It locks those others.
func (tx *transaction) addPeople(by model.Caller, others map[string]bool) error {
	const addPerson = "INSERT INTO people VALUES (?1, ?2, ?2) ON CONFLICT DO NOTHING"
	now := time.Now()
	for _, person := range slices.Sorted(maps.Keys(others)) { // in one order, so that two changes cannot wait for each other
		if err := tx.exec(addPerson, person, now.UnixMicro()); err != nil {
			return err
		}
		if err := tx.lockPerson(person); err != nil {
			return err
		}
	}
	if !by.Newcomer {
		return nil
	}
	if err := tx.exec(addPerson, by.Visitor, now.UnixMicro()); err != nil {
		return err
	}
	return tx.addSession(model.Session{ID: by.Session, Person: by.Visitor, Created: now, Device: by.Device})
}

func (tx *transaction) saveItem(change *model.Change, item *model.Item) error {
	game, entry := &item.Game, &item.Entry
	if game.IsShared() {
		number, err := tx.sharedNumber(game.ID, game.Revision)
		if err != nil {
			return err
		}
		return tx.saveEntry(number, game, entry)
	}
	if entry.Revision == 1 {
		number, err := tx.insertGame(game)
		if err != nil {
			return err
		}
		return tx.saveEntry(number, game, entry)
	}
	number, err := tx.updateEntry(game, entry, entry.Revision-1)
	if err != nil {
		return err
	}
	return tx.updateGame(number, game, change.GameRevisionBefore(game))
}

func (tx *transaction) saveShared(shared *model.SharedGame) (err error) {
	game := &shared.Game
	var number int64
	if game.Revision == 1 {
		number, err = tx.insertGame(game)
	} else if number, err = tx.sharedNumber(game.ID, game.Revision-1); err != nil {
		return err
	} else if shared.MovesOnly {
		if err = tx.updateMoves(number, game, game.Revision-1); err == nil && movesUpTheLists(game) {
			err = tx.exec("UPDATE entries SET updated = ? WHERE game = ?", game.Updated.UnixMicro(), number)
		}
	} else {
		err = tx.updateGame(number, game, game.Revision-1)
	}
	for i := 0; err == nil && i < len(shared.Entries); i++ {
		err = tx.saveEntry(number, game, &shared.Entries[i])
	}
	return err
}

// movesUpTheLists reports whether a move is worth rewriting the players' entries and their index
// for. In a real-time game only some are, so it may be listed as a few moves older than it is.
func movesUpTheLists(game *model.Game) bool {
	return !game.Live.Clock.IsRealTime() || game.MoveCount%16 == 1
}

// sharedNumber locks the row of a game between friends, which must be at a revision, and returns it.
func (tx *transaction) sharedNumber(id string, revision int64) (int64, error) {
	return tx.number("SELECT number FROM games WHERE id = ? AND owner = '' AND revision = ?"+forUpdate, id, revision)
}

func (tx *transaction) insertGame(game *model.Game) (number int64, err error) {
	if number, err = tx.number(insertGameQuery, append(fixedFields(game), playFields(game)...)...); err == nil {
		err = tx.saveSeats(number, game)
	}
	if err == nil && game.Deadline.Kind != "" {
		err = tx.saveDeadline(number, game.Deadline)
	}
	return number, err
}

func (tx *transaction) updateGame(number int64, game *model.Game, from int64) error {
	if err := tx.updateMoves(number, game, from); err != nil {
		return err
	}
	return tx.saveSeats(number, game)
}

func (tx *transaction) updateMoves(number int64, game *model.Game, from int64) error {
	if err := tx.changeOne(updateGameQuery, append(playFields(game), number, from)...); err != nil {
		return err
	}
	return tx.saveDeadline(number, game.Deadline)
}

func (tx *transaction) saveSeats(number int64, game *model.Game) error {
	key := []any{number, game.IsOpen()}
	return tx.exec(saveSeatsQuery, slices.Concat(key, seatFields(&game.Seats[0]), key, seatFields(&game.Seats[1]))...)
}

func (tx *transaction) saveDeadline(number int64, deadline model.Deadline) error {
	if deadline.Kind == "" {
		return tx.exec("DELETE FROM deadlines WHERE game = ?", number)
	}
	return tx.exec(saveDeadlineQuery, number, string(deadline.Kind), deadline.Due)
}

func (tx *transaction) saveEntry(gameNumber int64, game *model.Game, entry *model.Entry) (err error) {
	if entry.Revision == 1 {
		err = tx.changeOne(insertEntryQuery, slices.Concat([]any{gameNumber, entry.Person, game.ID}, repeatedFields(game), entryFields(entry))...)
	} else {
		_, err = tx.updateEntry(game, entry, entry.Revision-1)
	}
	return err
}

// updateEntry returns the row of the entry's game.
func (tx *transaction) updateEntry(game *model.Game, entry *model.Entry, from int64) (gameNumber int64, err error) {
	numbers, err := scanOne(tx.query("SELECT number, game FROM entries WHERE person = ? AND id = ? AND revision = ?"+forUpdate, entry.Person, game.ID, from),
		func(n *[2]int64) []any { return []any{&n[0], &n[1]} })
	if err == nil {
		err = tx.changeOne(updateEntryQuery, slices.Concat(repeatedFields(game), entryFields(entry), []any{numbers[0]})...)
	}
	return numbers[1], err
}

func (tx *transaction) saveDocument(d model.Document) error {
	switch {
	case d.Deleted:
		return tx.changeOne("DELETE FROM documents WHERE person = ? AND name = ? AND revision = ?", d.Person, d.Name, d.Revision-1)
	case d.Revision == 1:
		return tx.changeOne("INSERT INTO documents VALUES (?, ?, 1, ?) ON CONFLICT DO NOTHING", d.Person, d.Name, d.JSON)
	}
	return tx.changeOne("UPDATE documents SET revision = revision + 1, json = ? WHERE person = ? AND name = ? AND revision = ?", d.JSON, d.Person, d.Name, d.Revision-1)
}
