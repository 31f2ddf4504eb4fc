// Package passkey is a [users.WebAuthn] on go-webauthn, which needs net/http and so cannot be in package app.
package passkey

import (
	"encoding/base64"
	"encoding/json"
	"net/netip"
	"net/url"

	"github.com/go-webauthn/webauthn/protocol"
	"github.com/go-webauthn/webauthn/webauthn"

	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/app/users"
	"github.com/sower/sower/internal/text/i18n"
)

// WebAuthn has no state of its own.
type WebAuthn struct{}

var errNoPasskeys = i18n.NewError("no-passkeys", nil)

// relyingParty refuses an origin at which no browser would make a passkey.
func relyingParty(origin string) (*webauthn.WebAuthn, error) {
	site, err := url.Parse(origin)
	if err != nil {
		return nil, errNoPasskeys
	}
	if _, err := netip.ParseAddr(site.Hostname()); err == nil || site.Scheme != "https" && site.Hostname() != "localhost" {
		return nil, errNoPasskeys
	}
	party, err := webauthn.New(&webauthn.Config{RPID: site.Hostname(), RPDisplayName: "Sower", RPOrigins: []string{origin}})
	if err != nil {
		return nil, errNoPasskeys
	}
	return party, nil
}

// user is a webauthn.User.
type user users.PasskeyOwner

func (u user) WebAuthnID() []byte          { return []byte(u.Person) }
func (u user) WebAuthnName() string        { return u.Name }
func (u user) WebAuthnDisplayName() string { return u.Name }

func (u user) WebAuthnCredentials() (credentials []webauthn.Credential) {
	for _, passkey := range u.Passkeys {
		var credential webauthn.Credential
		if json.Unmarshal([]byte(passkey.Credential), &credential) == nil { // a damaged one signs nobody in
			credentials = append(credentials, credential)
		}
	}
	return credentials
}

func stored(person []byte, credential *webauthn.Credential) (model.Passkey, error) {
	text, err := json.Marshal(credential)
	return model.Passkey{ID: base64.RawURLEncoding.EncodeToString(credential.ID), Person: string(person), Credential: string(text)}, err
}

// resume returns what the second half of a ceremony begins with.
func resume(origin, challenge string) (party *webauthn.WebAuthn, session webauthn.SessionData, err error) {
	if party, err = relyingParty(origin); err == nil {
		err = json.Unmarshal([]byte(challenge), &session)
	}
	return party, session, err
}

// BeginRegistration implements [users.WebAuthn]. The passkey must be discoverable, since nobody types a name to sign in.
func (WebAuthn) BeginRegistration(origin string, owner users.PasskeyOwner) (options any, challenge string, err error) {
	party, err := relyingParty(origin)
	if err != nil {
		return nil, "", err
	}
	creation, session, err := party.BeginRegistration(user(owner),
		webauthn.WithResidentKeyRequirement(protocol.ResidentKeyRequirementRequired),
		webauthn.WithExclusions(webauthn.Credentials(user(owner).WebAuthnCredentials()).CredentialDescriptors()))
	if err != nil {
		return nil, "", err
	}
	text, err := json.Marshal(session)
	return creation.Response, string(text), err
}

// FinishRegistration implements [users.WebAuthn].
func (WebAuthn) FinishRegistration(origin string, owner users.PasskeyOwner, challenge string, answer []byte) (model.Passkey, error) {
	party, session, err := resume(origin, challenge)
	if err != nil {
		return model.Passkey{}, err
	}
	parsed, err := protocol.ParseCredentialCreationResponseBytes(answer)
	if err != nil {
		return model.Passkey{}, users.ErrBadPasskey
	}
	credential, err := party.CreateCredential(user(owner), session, parsed)
	if err != nil {
		return model.Passkey{}, users.ErrBadPasskey
	}
	return stored(session.UserID, credential)
}

// BeginLogin implements [users.WebAuthn].
func (WebAuthn) BeginLogin(origin string) (options any, challenge string, err error) {
	party, err := relyingParty(origin)
	if err != nil {
		return nil, "", err
	}
	assertion, session, err := party.BeginDiscoverableLogin()
	if err != nil {
		return nil, "", err
	}
	text, err := json.Marshal(session)
	return assertion.Response, string(text), err
}

// FinishLogin implements [users.WebAuthn].
func (WebAuthn) FinishLogin(origin, challenge string, answer []byte, find func(person string) (users.PasskeyOwner, error)) (model.Passkey, error) {
	party, session, err := resume(origin, challenge)
	if err != nil {
		return model.Passkey{}, err
	}
	parsed, err := protocol.ParseCredentialRequestResponseBytes(answer)
	if err != nil {
		return model.Passkey{}, users.ErrBadPasskey
	}
	owner, credential, err := party.ValidatePasskeyLogin(func(_, person []byte) (webauthn.User, error) {
		found, err := find(string(person))
		return user(found), err
	}, session, parsed)
	if err != nil {
		return model.Passkey{}, users.ErrBadPasskey
	}
	return stored(owner.WebAuthnID(), credential)
}
