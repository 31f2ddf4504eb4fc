package sqlstore

import (
	"context"

	"github.com/sower/sower/internal/app/model"
)

// EventOwner implements events.HostStore.
func (s *Store) EventOwner(ctx context.Context, id string) (string, error) {
	owner, err := scanOne(s.query(ctx, "SELECT owner FROM events WHERE id = ?", id), itself[string])
	return owner, s.explain(err)
}

// FollowedEvents implements events.HostStore.
func (s *Store) FollowedEvents(ctx context.Context, person string) ([]string, error) {
	ids, err := scanAll(s.query(ctx, `SELECT event FROM event_followers WHERE follower = ?1
		UNION SELECT event FROM members JOIN event_followers ON follower = club WHERE person = ?1`, person), itself[string])
	return ids, s.explain(err)
}

// DueEvents implements events.HostStore.
func (s *Store) DueEvents(ctx context.Context, by int64) ([]string, error) {
	ids, err := scanAll(s.query(ctx, "SELECT id FROM events WHERE due != 0 AND due <= ?", by), itself[string])
	return ids, s.explain(err)
}

func (tx *transaction) indexEvent(index *model.EventIndex) error {
	if index == nil {
		return nil
	} else if index.Removed {
		return tx.exec("DELETE FROM events WHERE id = ? AND owner = ?", index.ID, index.Owner)
	}
	err := tx.changeOne("INSERT INTO events VALUES (?, ?, ?) ON CONFLICT (id) DO UPDATE SET due = excluded.due WHERE events.owner = excluded.owner", index.ID, index.Owner, index.Due)
	for i := 0; err == nil && i < len(index.Followers); i++ {
		err = tx.exec("INSERT INTO event_followers VALUES (?, ?) ON CONFLICT DO NOTHING", index.Followers[i], index.ID)
	}
	return err
}

// moveEvents gives one person's events to another, so that their links keep working, and returns how
// many there were. With a club, it gives only that club's.
func (tx *transaction) moveEvents(from, to, club string) (int, error) {
	const moved = "SELECT id FROM events WHERE owner = ?1 AND (?3 = '' OR id IN (SELECT event FROM event_followers WHERE follower = ?3))"
	err := tx.exec("UPDATE documents SET person = ?2, revision = revision + 1 WHERE person = ?1 AND name IN (SELECT CAST(?4 AS TEXT) || id FROM ("+moved+") AS moved)",
		from, to, club, model.EventPrefix)
	if err != nil {
		return 0, err
	}
	return rowsChanged(tx.run("UPDATE events SET owner = ?2 WHERE id IN ("+moved+")", from, to, club))
}
