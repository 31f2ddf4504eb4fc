package sqlstore

import (
	"context"

	"github.com/sower/sower/internal/app/model"
)

// usageQuery counts the trash too if its second argument is true.
const usageQuery = `SELECT count(*), coalesce(sum(size), 0) + (SELECT coalesce(sum(octet_length(json)), 0) FROM documents WHERE person = ?1)
	FROM entries INDEXED BY entries_by_size WHERE person = ?1 AND (?2 = 1 OR trashed = 0)`

func usageFields(u *model.Usage) []any { return []any{&u.Games, &u.Bytes} }

// Usage returns what a person has stored outside their trash.
func (s *Store) Usage(ctx context.Context, person string) (model.Usage, error) {
	usage, err := scanOne(s.query(ctx, usageQuery, person, false), usageFields)
	return usage, s.explain(err)
}

// checkLimits comes after a change has been made, and refuses it if it has passed a limit.
func (tx *transaction) checkLimits(change *model.Change, people map[string]bool) error {
	for _, shared := range change.Shared {
		for _, seat := range shared.Game.Seats {
			if !change.CheckOpenGames || !shared.Game.IsOpen() {
				continue
			}
			if err := tx.checkOpenGames(seat.Person); err != nil {
				return err
			}
		}
	}
	for person, addsGame := range people {
		// When a friend joins, the inviter's entry has been counted already.
		if change.CheckQuota && person != model.OwnerID && (addsGame || len(change.Shared) == 0) {
			if err := tx.checkQuota(person, addsGame); err != nil {
				return err
			}
		}
	}
	return nil
}

func (tx *transaction) checkOpenGames(person string) error {
	return tx.atMost(model.MaxOpenGames, model.ErrTooManyOpenGames, "SELECT count(*) FROM seats WHERE person = ? AND open = 1", person)
}

func (tx *transaction) checkQuota(person string, addsGame bool) error {
	usage, err := scanOne(tx.query(usageQuery, person, true), usageFields)
	if err != nil || !usage.Exceeds(addsGame) {
		return err
	}
	type trashed struct{ number, size int64 }
	trash, err := scanAll(tx.query("SELECT number, size FROM entries INDEXED BY entries_by_size WHERE person = ? AND trashed != 0 ORDER BY trashed, number", person),
		func(t *trashed) []any { return []any{&t.number, &t.size} })
	for ; err == nil && usage.Exceeds(addsGame); trash = trash[1:] {
		if len(trash) == 0 {
			return model.ErrOverQuota
		}
		usage.Games, usage.Bytes = usage.Games-1, usage.Bytes-trash[0].size
		err = tx.exec("DELETE FROM entries WHERE number = ?", trash[0].number)
	}
	return err
}

// atMost returns a refusal if a count is over a limit.
func (tx *transaction) atMost(limit int, refusal error, query string, args ...any) error {
	count, err := scanOne(tx.query(query, args...), itself[int])
	if count > limit {
		return refusal
	}
	return err
}
