package server

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/go-webauthn/webauthn/protocol/webauthncbor"
)

// softKey is an authenticator with one passkey for localhost.
type softKey struct {
	t          testing.TB
	key        *ecdsa.PrivateKey
	id         []byte
	userHandle any
}

func newSoftKey(t testing.TB) *softKey {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	check(t, err)
	return &softKey{t: t, key: key, id: []byte(rand.Text())}
}

// atLocalhost returns the same browser at a name for which it can make passkeys.
func (s *site) atLocalhost() *site { return s.at(strings.Replace(s.base, "127.0.0.1", "localhost", 1)) }

var base64URL = base64.RawURLEncoding.EncodeToString

func (k *softKey) json(value any) string {
	text, err := json.Marshal(value)
	check(k.t, err)
	return string(text)
}

func (k *softKey) request(kind, origin string, options reply, respond func(clientData []byte) object) string {
	clientData := []byte(k.json(object{"type": kind, "origin": origin, "challenge": options.member("publicKey", "challenge")}))
	response := respond(clientData)
	response["clientDataJSON"] = base64URL(clientData)
	return k.json(object{"credential": object{"id": base64URL(k.id), "rawId": base64URL(k.id), "type": "public-key", "response": response}})
}

func authenticatorData(flags byte) []byte {
	site := sha256.Sum256([]byte("localhost"))
	return append(site[:], flags, 0, 0, 0, 0)
}

func (k *softKey) create(origin string, options reply) string {
	const presentWithCredential = 0x41
	k.userHandle = options.member("publicKey", "user", "id")
	point, err := k.key.PublicKey.Bytes()
	check(k.t, err)
	publicKey, err := webauthncbor.Marshal(map[int]any{1: 2, 3: -7, -1: 1, -2: point[1:33], -3: point[33:]})
	check(k.t, err)
	data := slices.Concat(authenticatorData(presentWithCredential), make([]byte, 17), []byte{byte(len(k.id))}, k.id, publicKey)
	attestation, err := webauthncbor.Marshal(object{"fmt": "none", "attStmt": object{}, "authData": data})
	check(k.t, err)
	return k.request("webauthn.create", origin, options, func([]byte) object { return object{"attestationObject": base64URL(attestation)} })
}

func (k *softKey) sign(origin string, options reply) string {
	const present = 0x01
	return k.request("webauthn.get", origin, options, func(clientData []byte) object {
		clientHash := sha256.Sum256(clientData)
		digest := sha256.Sum256(append(authenticatorData(present), clientHash[:]...))
		signature, err := ecdsa.SignASN1(rand.Reader, k.key, digest[:])
		check(k.t, err)
		return object{"authenticatorData": base64URL(authenticatorData(present)), "signature": base64URL(signature), "userHandle": k.userHandle}
	})
}

func TestAPasskeySignsInOnlyWithItsKeyItsSiteAndAFreshChallenge(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, one, other *site) {
		other.do("POST /api/login/options", "").refused(http.StatusBadRequest, "no-passkeys")
		laptop, phone, key := one.atLocalhost(), other.atLocalhost(), newSoftKey(t)
		laptop.signUp("Ama")
		laptop.do("POST /api/account/passkeys", key.create(laptop.base, laptop.do("POST /api/account/passkey-options", "").ok(""))).ok(`{"passkeys": [{}]}`)

		// The challenge comes from one process and is answered at the other.
		options := func() reply { return phone.at(laptop.base).do("POST /api/login/options", "").ok("") }
		refused := func(request string) {
			t.Helper()
			phone.do("POST /api/login/passkey", request).refused(http.StatusForbidden, "bad-passkey")
		}
		forged := *key
		forged.key = newSoftKey(t).key
		refused(forged.sign(phone.base, options()))
		refused(key.sign("https://mancala.example", options()))
		old := key.sign(phone.base, options())
		options()
		refused(old)
		phone.do("POST /api/login/passkey", key.sign(phone.base, options())).ok(`{"name": "Ama"}`)

		laptop.do("DELETE /api/account/passkeys/"+base64URL(key.id), "").is(http.StatusNoContent, "")
		refused(key.sign(phone.base, options()))
	})
}
