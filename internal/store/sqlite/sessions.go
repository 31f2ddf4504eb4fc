package sqlite

import (
	"context"
	"time"

	"github.com/sower/sower/internal/app/model"
)

const sessionColumns = "id, person, created, seen, revoked"

func sessionFields(s *model.Session) []any {
	return []any{&s.ID, &s.Person, (*microseconds)(&s.Created), (*microseconds)(&s.Seen), &s.Revoked}
}

// Session implements account.SessionStore.
func (s *Store) Session(ctx context.Context, id string) (model.Session, error) {
	session, err := scanOne(s.query(ctx, "SELECT "+sessionColumns+" FROM sessions WHERE id = ?", id), sessionFields)
	if err == nil && session.ID == "" {
		err = model.ErrNotFound
	}
	return session, s.explain(err)
}

// Sessions implements account.SessionStore.
func (s *Store) Sessions(ctx context.Context, person string) ([]model.Session, error) {
	sessions, err := scanAll(s.query(ctx, "SELECT "+sessionColumns+" FROM sessions WHERE person = ? AND NOT revoked ORDER BY rowid", person), sessionFields)
	return sessions, s.explain(err)
}

// RevokeSession implements account.SessionStore.
func (s *Store) RevokeSession(ctx context.Context, person, id string) error {
	return s.write(ctx, func(tx *transaction) error {
		if count, err := rowsChanged(tx.run("UPDATE sessions SET revoked = 1 WHERE person = ? AND id = ? AND NOT revoked", person, id)); err != nil {
			return err
		} else if count == 0 {
			return model.ErrNotFound
		}
		if err := tx.exec("DELETE FROM device_codes WHERE person = ?", person); err != nil {
			return err
		}
		return tx.dropRevoked(person)
	})
}

// dropRevoked keeps only the revoked session that has its person's ID. The cookie of any other
// stands for a newcomer once its row is gone.
func (tx *transaction) dropRevoked(person string) error {
	return tx.exec("DELETE FROM sessions WHERE person = ? AND revoked AND id != person", person)
}

// MarkSeen implements account.SessionStore.
func (s *Store) MarkSeen(ctx context.Context, ids []string, at time.Time) error {
	const these = " WHERE id IN (SELECT value FROM json_each(?2))"
	return s.write(ctx, func(tx *transaction) error {
		if err := tx.exec("UPDATE sessions SET seen = ?1"+these, at.UnixMicro(), jsonList(ids)); err != nil {
			return err
		}
		return tx.exec("UPDATE people SET seen = ?1 WHERE id IN (SELECT person FROM sessions"+these+")", at.UnixMicro(), jsonList(ids))
	})
}

// SaveDeviceCode implements account.SessionStore.
func (s *Store) SaveDeviceCode(ctx context.Context, by model.Caller, hash string, expires time.Time) error {
	return s.write(ctx, func(tx *transaction) error {
		if err := tx.addPeople(by, map[string]bool{by.Person(): false}); err != nil {
			return err
		}
		return tx.exec("REPLACE INTO device_codes VALUES (?, ?, ?)", by.Person(), hash, expires.UnixMicro())
	})
}

// UseDeviceCode implements account.SessionStore.
func (s *Store) UseDeviceCode(ctx context.Context, hash, session string, now time.Time, mostOpen int) error {
	return s.write(ctx, func(tx *transaction) error {
		person, err := scanOne(tx.query("DELETE FROM device_codes WHERE hash = ? AND expires > ? RETURNING person", hash, now.UnixMicro()), itself[string])
		if err != nil {
			return err
		} else if person == "" {
			return model.ErrNotFound
		}
		if err := tx.exec("INSERT INTO sessions (id, person, created, seen) VALUES (?1, ?2, ?3, ?3)", session, person, now.UnixMicro()); err != nil {
			return err
		}
		if err := tx.exec("UPDATE people SET seen = ? WHERE id = ?", now.UnixMicro(), person); err != nil {
			return err
		}
		if err := tx.exec(`UPDATE sessions SET revoked = 1 WHERE id IN
			(SELECT id FROM sessions WHERE person = ? AND NOT revoked ORDER BY seen DESC LIMIT -1 OFFSET ?)`, person, mostOpen); err != nil {
			return err
		}
		return tx.dropRevoked(person)
	})
}

// Prune implements account.SessionStore. Each visitor goes in a transaction of their own, so
// that moves need not wait for all of it.
func (s *Store) Prune(ctx context.Context, seenBefore, trashedBefore time.Time) error {
	for _, step := range []struct {
		find, remove string
		before       time.Time
	}{
		{"SELECT id FROM people WHERE id != ? AND seen < ?", "DELETE FROM people WHERE id = ? AND seen < ?", seenBefore},
		{
			"SELECT DISTINCT person FROM entries INDEXED BY entries_in_trash WHERE person != ? AND trashed != 0 AND trashed < ?",
			"DELETE FROM entries WHERE person = ? AND trashed != 0 AND trashed < ?", trashedBefore,
		},
	} {
		people, err := scanAll(s.query(ctx, step.find, model.OwnerID, step.before.UnixMicro()), itself[string])
		for i := 0; err == nil && i < len(people); i++ {
			err = s.write(ctx, func(tx *transaction) error { return tx.exec(step.remove, people[i], step.before.UnixMicro()) })
		}
		if err != nil {
			return s.explain(err)
		}
	}
	return nil
}
