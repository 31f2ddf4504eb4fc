package sqlstore

import (
	"context"
	"time"

	"github.com/sower/sower/internal/app/model"
)

const (
	seekColumns = "id, person, opponent, rules, clock_seconds, clock_increment, clock_days, rated, rating, deviation, created, expires, game, declined"
	isOpenSeek  = "game = '' AND declined = 0"
	// hasTerms takes the arguments of termsOf.
	hasTerms = "rules = ? AND clock_seconds = ? AND clock_increment = ? AND clock_days = ? AND rated = ?"
)

var (
	// seekQuery takes the time, and then the caller.
	seekQuery = "SELECT " + of("k", seekColumns) + `, coalesce(a.name, ''), coalesce(o.name, '') FROM seeks k
		LEFT JOIN accounts a ON a.person = k.person LEFT JOIN accounts o ON o.person = k.opponent WHERE expires > ?1 AND `
	openSeeksQuery = seekQuery + "opponent = '' AND " + isOpenSeek + " AND NOT " + blockBetween("k.person", "?2")
)

func seekFields(s *model.Seek) []any {
	return []any{
		&s.ID, &s.Person, &s.Opponent, &s.Rules, &s.Clock.Seconds, &s.Clock.Increment, &s.Clock.Days, &s.Rated, &s.Rating, &s.Deviation,
		(*microseconds)(&s.Created), (*microseconds)(&s.Expires), &s.Game, &s.Declined,
	}
}

func termsOf(s model.Seek) []any {
	return []any{s.Rules, s.Clock.Seconds, s.Clock.Increment, s.Clock.Days, s.Rated}
}

func (s *Store) seeks(ctx context.Context, query string, args ...any) ([]model.Seek, error) {
	seeks, err := scanAll(s.query(ctx, query, append([]any{time.Now().UnixMicro()}, args...)...),
		func(s *model.Seek) []any { return append(seekFields(s), &s.Name, &s.OpponentName) })
	return seeks, s.explain(err)
}

// Seek implements lobby.Store.
func (s *Store) Seek(ctx context.Context, id string) (model.Seek, error) {
	seeks, err := s.seeks(ctx, seekQuery+"id = ?2", id)
	if err == nil && len(seeks) == 0 {
		err = model.ErrNotFound
	}
	if err != nil {
		return model.Seek{}, err
	}
	return seeks[0], nil
}

// OpenSeeks implements lobby.Store.
func (s *Store) OpenSeeks(ctx context.Context, viewer string, limit int) ([]model.Seek, error) {
	return s.seeks(ctx, openSeeksQuery+" ORDER BY clock_days > 0, k.created, id LIMIT ?", viewer, limit)
}

// SeeksLike implements lobby.Store.
func (s *Store) SeeksLike(ctx context.Context, own model.Seek, limit int) ([]model.Seek, error) {
	args := append(append([]any{own.Person}, termsOf(own)...), own.Rating, limit)
	return s.seeks(ctx, openSeeksQuery+" AND k.person != ?2 AND "+hasTerms+" ORDER BY abs(rating - ?), k.created, id LIMIT ?", args...)
}

// SeeksOf implements lobby.Store.
func (s *Store) SeeksOf(ctx context.Context, person string) ([]model.Seek, error) {
	return s.seeks(ctx, seekQuery+"(k.person = ?2 OR opponent = ?2 AND "+isOpenSeek+") ORDER BY k.created, id LIMIT 100", person)
}

// AddSeek implements lobby.Store.
func (s *Store) AddSeek(ctx context.Context, by model.Caller, seek model.Seek) (id string, err error) {
	err = s.write(ctx, func(tx *transaction) (err error) {
		if err := tx.addPeople(by, map[string]bool{seek.Person: false}); err != nil {
			return err
		}
		if err := tx.exec("DELETE FROM seeks WHERE expires <= ?", seek.Created.UnixMicro()); err != nil {
			return err
		}
		id, err = scanOne(tx.query("SELECT id FROM seeks WHERE person = ? AND (id = ? OR opponent = ? AND "+isOpenSeek+" AND "+hasTerms+")",
			append([]any{seek.Person, seek.ID, seek.Opponent}, termsOf(seek)...)...), itself[string])
		if err != nil || id != "" {
			return err
		}
		if open, err := scanOne(tx.query("SELECT count(*) FROM seeks WHERE person = ? AND "+isOpenSeek, seek.Person), itself[int]); err != nil {
			return err
		} else if open >= model.MaxSeeks {
			return model.ErrTooManySeeks
		}
		id = seek.ID
		return tx.exec("INSERT INTO seeks ("+seekColumns+") VALUES ("+placeholders(seekColumns)+")", seekFields(&seek)...)
	})
	return id, err
}

// UpdateSeek implements lobby.Store.
func (s *Store) UpdateSeek(ctx context.Context, seek model.Seek) error {
	return s.write(ctx, func(tx *transaction) error {
		return tx.changeOne("UPDATE seeks SET expires = ?, declined = ? WHERE id = ? AND "+isOpenSeek, seek.Expires.UnixMicro(), seek.Declined, seek.ID)
	})
}

// DeleteSeek implements lobby.Store.
func (s *Store) DeleteSeek(ctx context.Context, id string) error {
	return s.write(ctx, func(tx *transaction) error { return tx.exec("DELETE FROM seeks WHERE id = ?", id) })
}

// WithdrawSeeks implements users.Store.
func (s *Store) WithdrawSeeks(ctx context.Context, person string) error {
	return s.write(ctx, func(tx *transaction) error { return tx.exec("DELETE FROM seeks WHERE person = ?", person) })
}

// takeSeeks marks a change's seeks with the game that they have become.
func (tx *transaction) takeSeeks(change *model.Change) error {
	if len(change.Seeks) == 0 {
		return nil
	}
	game := &change.Shared[0].Game
	for _, seek := range change.Seeks {
		if err := tx.changeOne("UPDATE seeks SET game = ?, expires = ? WHERE id = ? AND "+isOpenSeek, game.ID, seek.Expires.UnixMicro(), seek.ID); err != nil {
			return err
		}
	}
	if !game.Live.Clock.IsRealTime() {
		return nil
	}
	return tx.exec("DELETE FROM seeks WHERE person IN (?, ?) AND clock_seconds > 0 AND "+isOpenSeek, game.Seats[0].Person, game.Seats[1].Person)
}
