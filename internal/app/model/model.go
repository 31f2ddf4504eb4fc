// Package model has the records that Sower stores: people, sessions, games, seats, library
// entries and deadlines. They are plain data, shared by the packages of app and by the stores.
package model

import (
	"cmp"
	"crypto/sha256"
	"encoding/base32"
	"strings"
	"time"
)

const idLength, shortIDLength = 16, 12 // of five bits each

// NewID returns a random ID for a game that begins here.
func NewID() string { return strings.ToLower(randomText()[:idLength]) }

// NewShortID returns a random ID for a game that came in a file without one. The games of
// databases up to version 4 have short IDs too, since their exports had none. So a short ID
// says that another device may know the game by a different one.
func NewShortID() string { return NewID()[:shortIDLength] }

// IsShortID reports whether an ID has the form of [NewShortID].
func IsShortID(id string) bool { return len(id) == shortIDLength }

// NewSecret returns 128 random bits as text.
func NewSecret() string { return randomText() }

// IsID reports whether a text has the form of [NewID] or [NewShortID].
func IsID(text string) bool {
	return (len(text) == idLength || IsShortID(text)) && strings.Trim(text, "abcdefghijklmnopqrstuvwxyz234567") == ""
}

// Hash returns a short hash of some texts, in the form of [NewShortID].
func Hash(texts ...string) string { return HashID(texts...)[:shortIDLength] }

// HashID is [Hash] in the form of [NewID].
func HashID(texts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(texts, "\x00")))
	return strings.ToLower(base32.StdEncoding.EncodeToString(sum[:10]))
}

// RequestID returns the ID of what a request with an idempotency key makes, or for "" a random one.
func RequestID(caller Caller, key string, parts ...string) string {
	return HashID(append(parts, caller.Person(), cmp.Or(key, NewID()))...)
}

// Now returns the time as precisely as it is stored, which is to the microsecond.
func Now() time.Time { return time.UnixMicro(time.Now().UnixMicro()) }
