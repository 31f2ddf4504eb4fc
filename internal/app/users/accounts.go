package users

import (
	"bytes"
	"context"
	"errors"

	"github.com/sower/sower/internal/app/account"
	"github.com/sower/sower/internal/app/library"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/text/i18n"
)

// Me is the caller.
type Me struct {
	Name     string        `json:"name,omitzero"` // if they have an account
	Passkeys []PasskeyInfo `json:"passkeys"`
}

// Me returns who the caller is.
func (s *Service) Me(ctx context.Context, caller model.Caller) (Me, error) {
	me := Me{Name: caller.Account, Passkeys: []PasskeyInfo{}}
	passkeys, err := s.Store.Passkeys(ctx, caller.Person())
	for _, passkey := range passkeys {
		me.Passkeys = append(me.Passkeys, PasskeyInfo{passkey.ID, model.Day(passkey.Created), passkey.Device})
	}
	return me, err
}

// CreateRequest takes a name.
type CreateRequest struct {
	Name string `json:"name" required:"true"`
}

// Recovery is the only answer that ever has an account's recovery code.
type Recovery struct {
	Name         string `json:"name"`
	RecoveryCode string `json:"recoveryCode"`
}

// Create makes the caller an account. They stay the same person, and so keep all that they had.
func (s *Service) Create(ctx context.Context, caller model.Caller, request CreateRequest) (Recovery, error) {
	name, err := parseName(request.Name)
	if err != nil {
		return Recovery{}, err
	} else if isReserved(name) {
		return Recovery{}, model.ErrNameTaken
	}
	code, hash := MakeRecoveryCode()
	if err = s.Store.CreateAccount(ctx, caller, name, hash); errors.Is(err, model.ErrStale) {
		err = i18n.NewError("has-account", nil)
	}
	return Recovery{name.Name, code}, err
}

// NewRecoveryCode replaces the caller's code.
func (s *Service) NewRecoveryCode(ctx context.Context, caller model.Caller) (Recovery, error) {
	code, hash := MakeRecoveryCode()
	return Recovery{caller.Account, code}, s.Store.SetRecovery(ctx, caller.Person(), hash)
}

// LoginChoices go with either way of signing in.
type LoginChoices struct {
	// LeaveGames keeps out of the account what this browser has as a visitor with no account.
	LeaveGames bool `json:"leaveGames"`
}

// LoginRequest signs in with a recovery code.
type LoginRequest struct {
	RecoveryCode string `json:"recoveryCode" required:"true"`
	LoginChoices
}

// SignedIn is a new session.
type SignedIn struct {
	Name   string `json:"name"`
	Secret string `json:"-"` // for the browser's cookie
}

// Login signs the caller's browser in to the account that has a recovery code. The code stays valid.
func (s *Service) Login(ctx context.Context, caller model.Caller, request LoginRequest) (SignedIn, error) {
	found, err := s.Store.AccountRecoveredBy(ctx, hashOfRecoveryCode(request.RecoveryCode))
	if errors.Is(err, model.ErrNotFound) {
		err = errBadRecoveryCode
	}
	if err != nil {
		return SignedIn{}, err
	}
	return s.signIn(ctx, caller, found, request.LoginChoices)
}

func (s *Service) signIn(ctx context.Context, caller model.Caller, to model.Account, choices LoginChoices) (SignedIn, error) {
	if to.Closed {
		return SignedIn{}, i18n.NewError("account-closed", nil)
	}
	if caller.Account == "" && !caller.Newcomer {
		err := s.Store.WithdrawSeeks(ctx, caller.Person())    // or someone would be paired with a visitor who is no more
		if err == nil && !choices.LeaveGames && !to.Private { // a pupil's computer is often the whole class's
			err = s.merge(ctx, caller, to.Person)
		}
		if err != nil {
			return SignedIn{}, err
		}
	}
	secret := model.NewSecret()
	if err := s.Store.SignIn(ctx, model.Session{ID: account.SessionID(secret), Person: to.Person, Created: model.Now(), Device: caller.Device}); err != nil {
		return SignedIn{}, err
	}
	if caller.Account != "" {
		_ = s.Store.RevokeSession(ctx, caller.Person(), caller.Session) // at worst it stays in the list, with its cookie gone
	}
	return SignedIn{to.Name, secret}, nil
}

// merge gives an account all that a visitor has. Repeating it changes nothing more.
func (s *Service) merge(ctx context.Context, from model.Caller, person string) error {
	if err := s.Store.MoveGames(ctx, from.Person(), person); err != nil {
		return err
	}
	s.Referee.Notify(person)
	// This leaves settings, progress and the games that both have, which an import knows how to join.
	var rest bytes.Buffer
	if _, err := s.Archive.Export(ctx, from, &rest); err != nil {
		return err
	}
	_, err := s.Archive.Import(ctx, model.Caller{Role: model.Visitor, Visitor: person, Lang: from.Lang}, library.ImportRequest{File: &rest})
	return err
}

// Delete removes a person's account and all that is theirs. Their unfinished games are resigned
// or aborted first, and their opponents keep each game without their name. If it is cut short, the
// account is still there to be deleted again.
func (s *Service) Delete(ctx context.Context, person string) error {
	defer s.Referee.Notify(person)
	return model.RetryIfStale(func() error {
		if err := s.Forget(ctx, person); err != nil {
			return err
		}
		if err := s.Referee.Withdraw(ctx, person); err != nil {
			return err
		}
		if err := s.Referee.Rename(ctx, person, ""); err != nil {
			return err
		}
		return s.Store.DeletePerson(ctx, person)
	})
}
