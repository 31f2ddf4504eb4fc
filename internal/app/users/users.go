// Package users is a host's accounts: taking a name, signing in, profiles and blocks, and what
// the operator can do to an account. Only a server links it.
package users

import (
	"context"
	"errors"
	"time"

	"github.com/sower/sower/internal/app/archive"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/app/play"
	"github.com/sower/sower/internal/text/i18n"
)

// Store keeps the accounts and all that belongs to them.
type Store interface {
	AccountStore
	PasskeyStore
	ProfileStore
}

// AccountStore keeps names and who is signed in. Its getters return ErrNotFound for no account.
type AccountStore interface {
	AccountOf(ctx context.Context, person string) (model.Account, error)
	AccountNamed(ctx context.Context, lookup string) (model.Account, error)
	AccountRecoveredBy(ctx context.Context, hash string) (model.Account, error)
	// Accounts returns them all, in order of name.
	Accounts(ctx context.Context) ([]model.Account, error)
	// CreateAccount returns ErrNameTaken, or ErrStale if the caller has one.
	CreateAccount(ctx context.Context, by model.Caller, name model.AccountName, recovery string) error
	// RenameAccount frees the old name, or returns ErrNameTaken.
	RenameAccount(ctx context.Context, person string, name model.AccountName) error
	SetRecovery(ctx context.Context, person, hash string) error
	// SetClosed closes an account, with its sessions, seeks and challenges, or opens it again.
	SetClosed(ctx context.Context, person string, closed bool) error
	// SignIn adds a session, or returns ErrNotFound unless its person has an open account.
	SignIn(ctx context.Context, session model.Session) error
	// RevokeSession revokes one of a person's sessions, or returns ErrNotFound.
	RevokeSession(ctx context.Context, person, id string) error
	WithdrawSeeks(ctx context.Context, person string) error
	// MoveGames gives one person's entries, seats and events to another, within the other's limits. A game
	// that the other has already stays behind.
	MoveGames(ctx context.Context, from, to string) error
	// DeletePerson removes all that is theirs, or returns ErrStale while they have a seat in a game between friends.
	DeletePerson(ctx context.Context, person string) error
}

// PasskeyStore keeps WebAuthn's credentials, and the challenge that each browser is answering.
type PasskeyStore interface {
	// Passkeys returns a person's, the oldest first.
	Passkeys(ctx context.Context, person string) ([]model.Passkey, error)
	// SavePasskey adds one or updates its Credential, or returns ErrForbidden if it is another person's.
	SavePasskey(ctx context.Context, passkey model.Passkey) error
	DeletePasskey(ctx context.Context, person, id string) error
	// SaveChallenge replaces a session's.
	SaveChallenge(ctx context.Context, session, challenge string, expires time.Time) error
	// TakeChallenge deletes and returns one that has not expired, or returns ErrNotFound.
	TakeChallenge(ctx context.Context, session string) (string, error)
}

// ProfileStore keeps ratings and blocks.
type ProfileStore interface {
	// Ratings returns a person's, in order of game.
	Ratings(ctx context.Context, person string) ([]model.Rating, error)
	// RatingHistory returns the latest points, the oldest of them first.
	RatingHistory(ctx context.Context, person, game string, limit int) ([]model.RatingPoint, error)
	// Leaders returns the best ratings of open accounts that are not pupils', with the provisional ones after the others.
	Leaders(ctx context.Context, game string, limit int) ([]model.Ranked, error)
	// SharedGame returns a game between friends, or ErrNotFound.
	SharedGame(ctx context.Context, id string) (model.Game, error)
	// Blocks returns those that a person has made, the newest first.
	Blocks(ctx context.Context, person string) ([]model.Block, error)
	// Block also removes the challenges between the two. It does nothing if the other is not stored.
	Block(ctx context.Context, by model.Caller, other string) error
	Unblock(ctx context.Context, person, other string) error
}

// Service serves any number of callers at once.
type Service struct {
	Store   Store
	Referee *play.Referee
	Archive *archive.Service
	// WebAuthn is nil where nobody signs in.
	WebAuthn WebAuthn
	// Forget takes a person out of clubs and events before their account is deleted, or refuses the deletion.
	Forget func(ctx context.Context, person string) error
}

func noSuchUser(name string) error {
	return i18n.NewError("no-such-user", i18n.Values{"name": i18n.Quote(name)})
}

// named returns the account with a name, open or closed.
func (s *Service) named(ctx context.Context, name string) (model.Account, error) {
	found, err := s.Store.AccountNamed(ctx, lookupOf(name))
	if errors.Is(err, model.ErrNotFound) {
		err = noSuchUser(name)
	}
	return found, err
}

// Find returns the open account with a name, however its letters are cased. A pupil's is never found.
func (s *Service) Find(ctx context.Context, name string) (model.Account, error) {
	found, err := s.named(ctx, name)
	if err == nil && (found.Closed || found.Private) {
		err = noSuchUser(name)
	}
	return found, err
}
