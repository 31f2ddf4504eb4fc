package sqlstore

import (
	"context"
	"time"

	"github.com/sower/sower/internal/app/model"
)

const passkeyQuery = "SELECT id, person, created, device, credential FROM passkeys WHERE "

func passkeyFields(p *model.Passkey) []any {
	return []any{&p.ID, &p.Person, (*microseconds)(&p.Created), &p.Device, &p.Credential}
}

// Passkeys implements users.Store.
func (s *Store) Passkeys(ctx context.Context, person string) ([]model.Passkey, error) {
	passkeys, err := scanAll(s.query(ctx, passkeyQuery+"person = ? ORDER BY created, id", person), passkeyFields)
	return passkeys, s.explain(err)
}

// SavePasskey implements users.Store.
func (s *Store) SavePasskey(ctx context.Context, passkey model.Passkey) error {
	return s.write(ctx, func(tx *transaction) error {
		return tx.mustChange(model.ErrForbidden, `INSERT INTO passkeys VALUES (?, ?, ?, ?, ?)
			ON CONFLICT (id) DO UPDATE SET credential = excluded.credential WHERE passkeys.person = excluded.person`, passkeyFields(&passkey)...)
	})
}

// DeletePasskey implements users.Store.
func (s *Store) DeletePasskey(ctx context.Context, person, id string) error {
	return s.write(ctx, func(tx *transaction) error {
		return tx.exec("DELETE FROM passkeys WHERE person = ? AND id = ?", person, id)
	})
}

// SaveChallenge implements users.Store.
func (s *Store) SaveChallenge(ctx context.Context, session, challenge string, expires time.Time) error {
	return s.write(ctx, func(tx *transaction) error {
		if err := tx.exec("DELETE FROM passkey_challenges WHERE expires < ?", time.Now().UnixMicro()); err != nil {
			return err
		}
		return tx.exec("INSERT INTO passkey_challenges VALUES (?, ?, ?)"+replacing("session", "challenge, expires"), session, challenge, expires.UnixMicro())
	})
}

// TakeChallenge implements users.Store.
func (s *Store) TakeChallenge(ctx context.Context, session string) (challenge string, err error) {
	err = s.write(ctx, func(tx *transaction) (err error) {
		challenge, err = scanExisting(tx.query("DELETE FROM passkey_challenges WHERE session = ? AND expires > ? RETURNING challenge", session, time.Now().UnixMicro()), itself[string])
		return err
	})
	return challenge, err
}
