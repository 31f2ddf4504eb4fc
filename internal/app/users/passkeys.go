package users

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/text/i18n"
)

const (
	challengeLife = 10 * time.Minute
	maxPasskeys   = 20
)

// ErrBadPasskey refuses a browser's answer to a challenge.
var ErrBadPasskey error = i18n.NewError("bad-passkey", nil)

// PasskeyOwner is an account with its passkeys.
type PasskeyOwner struct {
	model.Account
	Passkeys []model.Passkey
}

// WebAuthn carries out the protocol for the site at an origin. A challenge is what it needs to
// remember between the two halves of a ceremony. It refuses an answer with [ErrBadPasskey].
type WebAuthn interface {
	BeginRegistration(origin string, owner PasskeyOwner) (options any, challenge string, err error)
	// FinishRegistration returns the ID and the Credential of a new passkey.
	FinishRegistration(origin string, owner PasskeyOwner, challenge string, answer []byte) (model.Passkey, error)
	BeginLogin(origin string) (options any, challenge string, err error)
	// FinishLogin returns the ID, the Person and the updated Credential of the passkey that was used.
	FinishLogin(origin, challenge string, answer []byte, find func(person string) (PasskeyOwner, error)) (model.Passkey, error)
}

// PasskeyInfo is what a list shows of a passkey.
type PasskeyInfo struct {
	ID      string `json:"id"`
	Created string `json:"created"` // a date
	Device  string `json:"device"`
}

// PasskeyOptions are for the browser's navigator.credentials, in WebAuthn's JSON form.
type PasskeyOptions struct {
	PublicKey any `json:"publicKey"`
}

// PasskeyRequest has the browser's answer, in WebAuthn's JSON form.
type PasskeyRequest struct {
	Credential json.RawMessage `json:"credential" required:"true"`
}

// PasskeyLoginRequest signs in with a passkey.
type PasskeyLoginRequest struct {
	PasskeyRequest
	LoginChoices
}

func (s *Service) passkeyOwner(ctx context.Context, person string) (owner PasskeyOwner, err error) {
	if owner.Account, err = s.Store.AccountOf(ctx, person); err == nil {
		owner.Passkeys, err = s.Store.Passkeys(ctx, person)
	}
	return owner, err
}

// challenge stores the first half of a ceremony, so that any process can take the second.
func (s *Service) challenge(ctx context.Context, caller model.Caller, options any, challenge string) (PasskeyOptions, error) {
	return PasskeyOptions{options}, s.Store.SaveChallenge(ctx, caller.Session, challenge, time.Now().Add(challengeLife))
}

func (s *Service) takeChallenge(ctx context.Context, caller model.Caller) (string, error) {
	challenge, err := s.Store.TakeChallenge(ctx, caller.Session)
	if errors.Is(err, model.ErrNotFound) {
		err = ErrBadPasskey
	}
	return challenge, err
}

// BeginPasskey starts adding a passkey to the caller's account.
func (s *Service) BeginPasskey(ctx context.Context, caller model.Caller) (PasskeyOptions, error) {
	owner, err := s.passkeyOwner(ctx, caller.Person())
	if err != nil {
		return PasskeyOptions{}, err
	} else if len(owner.Passkeys) >= maxPasskeys {
		return PasskeyOptions{}, i18n.NewError("too-many-passkeys", i18n.Values{"max": maxPasskeys})
	}
	options, challenge, err := s.WebAuthn.BeginRegistration(caller.Origin, owner)
	if err != nil {
		return PasskeyOptions{}, err
	}
	return s.challenge(ctx, caller, options, challenge)
}

// AddPasskey finishes that.
func (s *Service) AddPasskey(ctx context.Context, caller model.Caller, request PasskeyRequest) (Me, error) {
	challenge, err := s.takeChallenge(ctx, caller)
	if err != nil {
		return Me{}, err
	}
	owner, err := s.passkeyOwner(ctx, caller.Person())
	if err != nil {
		return Me{}, err
	}
	passkey, err := s.WebAuthn.FinishRegistration(caller.Origin, owner, challenge, request.Credential)
	if err != nil {
		return Me{}, err
	}
	passkey.Person, passkey.Created, passkey.Device = owner.Person, model.Now(), caller.Device
	if err := s.Store.SavePasskey(ctx, passkey); err != nil {
		return Me{}, err
	}
	return s.Me(ctx, caller)
}

// RemovePasskey deletes one of the caller's passkeys, if they have it.
func (s *Service) RemovePasskey(ctx context.Context, caller model.Caller, id string) error {
	return s.Store.DeletePasskey(ctx, caller.Person(), id)
}

// BeginPasskeyLogin starts signing in with whichever passkey the browser has for the site.
func (s *Service) BeginPasskeyLogin(ctx context.Context, caller model.Caller) (PasskeyOptions, error) {
	options, challenge, err := s.WebAuthn.BeginLogin(caller.Origin)
	if err != nil {
		return PasskeyOptions{}, err
	}
	return s.challenge(ctx, caller, options, challenge)
}

// PasskeyLogin finishes that.
func (s *Service) PasskeyLogin(ctx context.Context, caller model.Caller, request PasskeyLoginRequest) (SignedIn, error) {
	challenge, err := s.takeChallenge(ctx, caller)
	if err != nil {
		return SignedIn{}, err
	}
	var owner PasskeyOwner
	var lookupErr error
	passkey, err := s.WebAuthn.FinishLogin(caller.Origin, challenge, request.Credential, func(person string) (PasskeyOwner, error) {
		owner, lookupErr = s.passkeyOwner(ctx, person)
		return owner, lookupErr
	})
	if model.IsStoreFault(lookupErr) {
		return SignedIn{}, lookupErr
	} else if err != nil {
		return SignedIn{}, err
	}
	if err := s.Store.SavePasskey(ctx, passkey); err != nil {
		return SignedIn{}, err
	}
	return s.signIn(ctx, caller, owner.Account, request.LoginChoices)
}
