package sqlstore

import (
	"context"
	"time"

	"github.com/sower/sower/internal/app/model"
)

const sessionQuery = `SELECT s.id, s.person, s.created, s.seen, s.revoked, s.device, coalesce(a.name, ''),
	coalesce(m.club, ''), coalesce(m.name, ''), coalesce(m.outside, 0)
	FROM sessions s LEFT JOIN accounts a ON a.person = s.person LEFT JOIN members m ON m.person = s.person AND m.role = 'pupil' WHERE `

func sessionFields(s *model.Session) []any {
	return []any{&s.ID, &s.Person, (*microseconds)(&s.Created), (*microseconds)(&s.Seen), &s.Revoked, &s.Device, &s.Account, &s.Pupil.Club, &s.Pupil.Name, &s.Pupil.Outside}
}

// Session implements account.SessionStore.
func (s *Store) Session(ctx context.Context, id string) (model.Session, error) {
	session, err := scanExisting(s.query(ctx, sessionQuery+"s.id = ?", id), sessionFields)
	return session, s.explain(err)
}

// Sessions implements account.SessionStore.
func (s *Store) Sessions(ctx context.Context, person string) ([]model.Session, error) {
	sessions, err := scanAll(s.query(ctx, sessionQuery+"s.person = ? AND s.revoked = 0 ORDER BY s.created, s.id", person), sessionFields)
	return sessions, s.explain(err)
}

func (tx *transaction) addSession(session model.Session) error {
	return tx.exec("INSERT INTO sessions (id, person, created, seen, device) VALUES (?1, ?2, ?3, ?3, ?4) ON CONFLICT DO NOTHING",
		session.ID, session.Person, session.Created.UnixMicro(), session.Device)
}

// signIn adds a session. Of its person's sessions, only the few that were seen last stay open.
func (tx *transaction) signIn(session model.Session) error {
	if err := tx.exec("UPDATE people SET seen = ? WHERE id = ?", session.Created.UnixMicro(), session.Person); err != nil {
		return err
	}
	if err := tx.addSession(session); err != nil {
		return err
	}
	if err := tx.exec(`UPDATE sessions SET revoked = 1 WHERE person = ?1 AND id NOT IN
		(SELECT id FROM sessions WHERE person = ?1 AND revoked = 0 ORDER BY seen DESC LIMIT ?2)`, session.Person, model.MaxSessions); err != nil {
		return err
	}
	return tx.dropRevoked(session.Person)
}

// RevokeSession implements account.SessionStore.
func (s *Store) RevokeSession(ctx context.Context, person, id string) error {
	return s.write(ctx, func(tx *transaction) error {
		if err := tx.mustChange(model.ErrNotFound, "UPDATE sessions SET revoked = 1 WHERE person = ? AND id = ? AND revoked = 0", person, id); err != nil {
			return err
		}
		if err := tx.exec("DELETE FROM device_codes WHERE person = ?", person); err != nil {
			return err
		}
		if err := tx.exec("DELETE FROM seeks WHERE person = ? AND clock_seconds > 0 AND "+isOpenSeek, person); err != nil {
			return err
		}
		return tx.dropRevoked(person)
	})
}

// dropRevoked keeps only the revoked session that has its person's ID. The cookie of any other
// stands for a newcomer once its row is gone.
func (tx *transaction) dropRevoked(person string) error {
	return tx.exec("DELETE FROM sessions WHERE person = ? AND revoked = 1 AND id != person", person)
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
		return tx.exec("INSERT INTO device_codes VALUES (?, ?, ?)"+replacing("person", "hash, expires"), by.Person(), hash, expires.UnixMicro())
	})
}

// UseDeviceCode implements account.SessionStore.
func (s *Store) UseDeviceCode(ctx context.Context, hash string, session model.Session) error {
	return s.write(ctx, func(tx *transaction) (err error) {
		session.Person, err = scanExisting(tx.query("DELETE FROM device_codes WHERE hash = ? AND expires > ? RETURNING person", hash, session.Created.UnixMicro()), itself[string])
		if err != nil {
			return err
		}
		return tx.signIn(session)
	})
}

// Prune implements account.SessionStore. Each visitor goes in a transaction of their own, so
// that moves need not wait for all of it.
func (s *Store) Prune(ctx context.Context, seenBefore, trashedBefore time.Time) error {
	const noAccount = " AND NOT EXISTS (SELECT 1 FROM accounts WHERE person = id)"
	for _, step := range []struct {
		find, remove string
		before       time.Time
	}{
		{"SELECT id FROM people WHERE id != ? AND seen < ?" + noAccount, "DELETE FROM people WHERE id = ? AND seen < ?" + noAccount, seenBefore},
		{
			"SELECT DISTINCT person FROM entries INDEXED BY entries_in_trash WHERE person != ? AND trashed != 0 AND trashed < ?",
			"DELETE FROM entries WHERE person = ? AND trashed != 0 AND trashed < ?", trashedBefore,
		},
	} {
		people, err := scanAll(s.query(ctx, step.find, model.OwnerID, step.before.UnixMicro()), itself[string])
		for i := 0; err == nil && i < len(people); i++ {
			err = s.writeFor(ctx, people[i], func(tx *transaction) error { return tx.exec(step.remove, people[i], step.before.UnixMicro()) })
		}
		if err != nil {
			return s.explain(err)
		}
	}
	return nil
}
