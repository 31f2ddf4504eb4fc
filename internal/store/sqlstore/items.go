package sqlstore

import (
	"context"

	"github.com/sower/sower/internal/app/model"
)

var itemQuery = "SELECT " + itemColumns + " FROM " + itemTables + " WHERE e.person = ? AND e.id = ?"

// Items implements library.Store.
func (s *Store) Items(ctx context.Context, person string, ids ...string) (map[string]model.Item, error) {
	items := make(map[string]model.Item, len(ids))
	for _, id := range ids {
		item, err := scanOne(s.query(ctx, itemQuery, person, id), itemFields)
		if err != nil {
			return nil, s.explain(err)
		} else if item.Game.ID != "" {
			items[id] = item
		}
	}
	return items, nil
}

// RequestedID implements library.Store.
func (s *Store) RequestedID(ctx context.Context, person, key string) (string, error) {
	id, err := scanOne(s.query(ctx, "SELECT id FROM entries WHERE person = ? AND request_key = ? AND request_key != ''", person, key), itself[string])
	return id, s.explain(err)
}

// Document implements library.Store.
func (s *Store) Document(ctx context.Context, person, name string) (model.Document, error) {
	document, err := scanOne(s.query(ctx, "SELECT revision, json FROM documents WHERE person = ? AND name = ?", person, name),
		func(d *model.Document) []any { return []any{&d.Revision, &d.JSON} })
	document.Person, document.Name = person, name
	return document, s.explain(err)
}

// DocumentNames implements events.Store.
func (s *Store) DocumentNames(ctx context.Context, person, prefix string) ([]string, error) {
	names, err := scanAll(s.query(ctx, "SELECT name FROM documents WHERE person = ? AND name LIKE ?", person, prefix+"%"), itself[string])
	return names, s.explain(err)
}

// writeFor is write for a change to what one person has.
func (s *Store) writeFor(ctx context.Context, person string, c change) error {
	return s.write(ctx, func(tx *transaction) error {
		if err := tx.lockPerson(person); err != nil {
			return err
		}
		return c(tx)
	})
}

// Delete implements library.Store.
func (s *Store) Delete(ctx context.Context, item model.Item) error {
	return s.writeFor(ctx, item.Entry.Person, func(tx *transaction) error {
		return tx.changeOne("DELETE FROM entries WHERE person = ? AND id = ? AND revision = ?", item.Entry.Person, item.Game.ID, item.Entry.Revision)
	})
}

// Trash implements library.Store.
func (s *Store) Trash(ctx context.Context, filter model.Filter, stamp, keepFrom int64) (trashed, kept int, err error) {
	where, args := conditionOf(filter)
	err = s.writeFor(ctx, filter.Person, func(tx *transaction) (err error) {
		if err := tx.exec("DELETE FROM entries INDEXED BY entries_in_trash WHERE trashed != 0 AND trashed < ? AND person = ?", keepFrom, filter.Person); err != nil {
			return err
		}
		trashed, err = rowsChanged(tx.runOnce("UPDATE entries AS e SET trashed = ?, revision = revision + 1 WHERE open = 0 AND "+where, append([]any{stamp}, args...)...))
		if err != nil {
			return err
		}
		kept, err = scanOne(tx.queryOnce("SELECT count(*) FROM entries e WHERE "+where, args...), itself[int])
		return err
	})
	return trashed, kept, err
}

// Restore implements library.Store.
func (s *Store) Restore(ctx context.Context, person string, stamp int64) (count int, err error) {
	err = s.writeFor(ctx, person, func(tx *transaction) (err error) {
		count, err = rowsChanged(tx.run("UPDATE entries INDEXED BY entries_in_trash SET trashed = 0, revision = revision + 1 WHERE trashed != 0 AND trashed = ? AND person = ?", stamp, person))
		return err
	})
	return count, err
}
