package sqlstore

import (
	"context"

	"github.com/sower/sower/internal/app/model"
)

// isPupil holds of an account, under the name a, that a coach has made.
const isPupil = "EXISTS (SELECT 1 FROM members m WHERE m.person = a.person AND m.role = 'pupil')"

const accountQuery = "SELECT person, name, recovery, created, closed, " + isPupil + " FROM accounts a "

func accountFields(a *model.Account) []any {
	return []any{&a.Person, &a.Name, &a.Recovery, (*microseconds)(&a.Created), &a.Closed, &a.Private}
}

func (s *Store) accountWhere(ctx context.Context, column, value string) (model.Account, error) {
	account, err := scanExisting(s.query(ctx, accountQuery+"WHERE "+column+" = ?", value), accountFields)
	return account, s.explain(err)
}

// AccountOf implements users.Store.
func (s *Store) AccountOf(ctx context.Context, person string) (model.Account, error) {
	return s.accountWhere(ctx, "person", person)
}

// AccountNamed implements users.Store.
func (s *Store) AccountNamed(ctx context.Context, lookup string) (model.Account, error) {
	return s.accountWhere(ctx, "lookup", lookup)
}

// AccountRecoveredBy implements users.Store.
func (s *Store) AccountRecoveredBy(ctx context.Context, hash string) (model.Account, error) {
	return s.accountWhere(ctx, "recovery", hash)
}

// Accounts implements users.Store.
func (s *Store) Accounts(ctx context.Context) ([]model.Account, error) {
	accounts, err := scanAll(s.search(ctx, accountQuery+"ORDER BY lookup"), accountFields)
	return accounts, s.explain(err)
}

// CreateAccount implements users.Store.
func (s *Store) CreateAccount(ctx context.Context, by model.Caller, name model.AccountName, recovery string) error {
	return s.write(ctx, func(tx *transaction) error {
		if err := tx.addPeople(by, map[string]bool{by.Person(): false}); err != nil {
			return err
		}
		if existing, err := scanOne(tx.query(accountQuery+"WHERE person = ?", by.Person()), accountFields); err != nil {
			return err
		} else if existing.Person != "" {
			return model.ErrStale
		}
		return tx.addAccount(by.Person(), name, recovery)
	})
}

func (tx *transaction) addAccount(person string, name model.AccountName, recovery string) error {
	if err := tx.mustChange(model.ErrNameTaken, "INSERT INTO accounts VALUES (?, ?, ?, ?, ?, 0) ON CONFLICT DO NOTHING",
		person, name.Name, name.Lookup, recovery, model.Now().UnixMicro()); err != nil {
		return err
	}
	return tx.claimSkeletons(person, name)
}

func (tx *transaction) claimSkeletons(person string, name model.AccountName) error {
	for _, skeleton := range name.Skeletons {
		if err := tx.mustChange(model.ErrNameTaken, "INSERT INTO name_skeletons VALUES (?, ?) ON CONFLICT DO NOTHING", skeleton, person); err != nil {
			return err
		}
	}
	return nil
}

// RenameAccount implements users.Store.
func (s *Store) RenameAccount(ctx context.Context, person string, name model.AccountName) error {
	return s.writeFor(ctx, person, func(tx *transaction) error {
		if err := tx.exec("DELETE FROM name_skeletons WHERE person = ?", person); err != nil {
			return err
		}
		if err := tx.claimSkeletons(person, name); err != nil {
			return err
		}
		return tx.mustChange(model.ErrNotFound, "UPDATE accounts SET name = ?, lookup = ? WHERE person = ?", name.Name, name.Lookup, person)
	})
}

// SetRecovery implements users.Store.
func (s *Store) SetRecovery(ctx context.Context, person, hash string) error {
	return s.write(ctx, func(tx *transaction) error {
		return tx.mustChange(model.ErrNotFound, "UPDATE accounts SET recovery = ? WHERE person = ?", hash, person)
	})
}

// SetClosed implements users.Store.
func (s *Store) SetClosed(ctx context.Context, person string, closed bool) error {
	return s.writeFor(ctx, person, func(tx *transaction) error {
		if err := tx.exec("UPDATE accounts SET closed = ? WHERE person = ?", closed, person); err != nil || !closed {
			return err
		}
		return tx.signOutEverywhere(person)
	})
}

func (tx *transaction) signOutEverywhere(person string) error {
	for _, statement := range []string{
		"UPDATE sessions SET revoked = 1 WHERE person = ?", "DELETE FROM device_codes WHERE person = ?", "DELETE FROM seeks WHERE person = ?1 OR opponent = ?1",
	} {
		if err := tx.exec(statement, person); err != nil {
			return err
		}
	}
	return tx.dropRevoked(person)
}

// SignIn implements users.Store.
func (s *Store) SignIn(ctx context.Context, session model.Session) error {
	return s.writeFor(ctx, session.Person, func(tx *transaction) error {
		if _, err := scanExisting(tx.query(accountQuery+"WHERE person = ? AND closed = 0", session.Person), accountFields); err != nil {
			return err
		}
		return tx.signIn(session)
	})
}

// DeletePerson implements users.Store.
func (s *Store) DeletePerson(ctx context.Context, person string) error {
	return s.writeFor(ctx, person, func(tx *transaction) error {
		if seat, err := scanOne(tx.query(seatedQuery+" LIMIT 1", person), itself[int64]); err != nil {
			return err
		} else if seat != 0 {
			return model.ErrStale
		}
		if err := tx.exec("DELETE FROM seeks WHERE opponent = ?", person); err != nil {
			return err
		}
		if err := tx.exec("DELETE FROM event_followers WHERE follower = ?", person); err != nil {
			return err
		}
		return tx.exec("DELETE FROM people WHERE id = ?", person)
	})
}

// MoveGames implements users.Store.
func (s *Store) MoveGames(ctx context.Context, from, to string) error {
	// The games in which the other has a seat, and those with an ID that they have, stay behind.
	const movable = `SELECT game FROM entries e WHERE person = ?1 AND NOT EXISTS (SELECT 1 FROM entries WHERE person = ?2 AND id = e.id)
		AND NOT EXISTS (SELECT 1 FROM seats WHERE game = e.game AND person = ?2)`
	const moved = " IN (SELECT CAST(value AS BIGINT) FROM json_each(?3))"
	return s.write(ctx, func(tx *transaction) error {
		if err := tx.addPeople(model.Caller{}, map[string]bool{from: false, to: false}); err != nil {
			return err
		}
		events, err := tx.moveEvents(from, to, "")
		if err != nil {
			return err
		}
		games, err := scanAll(tx.query(movable, from, to), itself[int64])
		if err != nil || len(games)+events == 0 {
			return err
		}
		for _, statement := range []string{
			`UPDATE games SET revision = revision + 1, owner = CASE owner WHEN ?1 THEN ?2 ELSE owner END,
				inviter = CASE inviter WHEN ?1 THEN ?2 ELSE inviter END WHERE number` + moved,
			"UPDATE seats SET person = ?2 WHERE person = ?1 AND game" + moved,
			"UPDATE entries SET person = ?2, revision = revision + 1, request_key = '' WHERE person = ?1 AND game" + moved,
		} {
			if err := tx.exec(statement, from, to, jsonList(games)); err != nil {
				return err
			}
		}
		if err := tx.checkOpenGames(to); err != nil {
			return err
		}
		return tx.checkQuota(to, true)
	})
}
