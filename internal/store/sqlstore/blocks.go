package sqlstore

import (
	"context"

	"github.com/sower/sower/internal/app/model"
)

// blockBetween is the condition that either of two people, given as SQL, has blocked the other.
func blockBetween(one, other string) string {
	return "EXISTS (SELECT 1 FROM blocks b WHERE b.person = " + one + " AND b.other = " + other + " OR b.person = " + other + " AND b.other = " + one + ")"
}

// keptApart is the condition that one of two people is a pupil who plays only within a club that the other is not in.
const keptApart = `EXISTS (SELECT 1 FROM members p WHERE p.person IN (?1, ?2) AND p.role = 'pupil' AND p.outside = 0
	AND (SELECT count(*) FROM members m WHERE m.club = p.club AND m.person IN (?1, ?2)) < 2)`

var blockedQuery = "SELECT " + blockBetween("?1", "?2") + " OR EXISTS (SELECT 1 FROM accounts WHERE person IN (?1, ?2) AND closed = 1) OR " + keptApart

// Blocked implements play.Store.
func (s *Store) Blocked(ctx context.Context, one, other string) (bool, error) {
	blocked, err := scanOne(s.query(ctx, blockedQuery, one, other), itself[bool])
	return blocked, s.explain(err)
}

// Blocks implements users.Store.
func (s *Store) Blocks(ctx context.Context, person string) ([]model.Block, error) {
	blocks, err := scanAll(s.query(ctx, `SELECT b.other, coalesce((SELECT p.name FROM members p JOIN members m ON m.club = p.club
		WHERE p.person = b.other AND p.role = 'pupil' AND m.person = b.person), a.name, ''), b.created FROM blocks b LEFT JOIN accounts a ON a.person = b.other
		WHERE b.person = ? ORDER BY b.created DESC, b.other`, person), func(b *model.Block) []any { return []any{&b.Other, &b.Name, (*microseconds)(&b.Created)} })
	return blocks, s.explain(err)
}

// Block implements users.Store.
func (s *Store) Block(ctx context.Context, by model.Caller, other string) error {
	return s.write(ctx, func(tx *transaction) error {
		if err := tx.addPeople(by, map[string]bool{by.Person(): false}); err != nil {
			return err
		}
		if err := tx.exec("DELETE FROM seeks WHERE person = ?1 AND opponent = ?2 OR person = ?2 AND opponent = ?1", by.Person(), other); err != nil {
			return err
		}
		return tx.exec("INSERT INTO blocks SELECT ?, id, ? FROM people WHERE id = ? ON CONFLICT DO NOTHING", by.Person(), model.Now().UnixMicro(), other)
	})
}

// Unblock implements users.Store.
func (s *Store) Unblock(ctx context.Context, person, other string) error {
	return s.write(ctx, func(tx *transaction) error {
		return tx.exec("DELETE FROM blocks WHERE person = ? AND other = ?", person, other)
	})
}
