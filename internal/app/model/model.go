// Package model has the records that Sower stores: people, sessions, games, seats, library
// entries and deadlines. They are plain data, shared by the packages of app and by the stores.
package model

import (
	"crypto/sha256"
	"encoding/base32"
	"strings"
	"time"
)

const idLength = 12 // 60 bits

// NewID returns a random ID for a game.
func NewID() string { return strings.ToLower(randomText()[:idLength]) }

// NewSecret returns 128 random bits as text.
func NewSecret() string { return randomText() }

// IsID reports whether a text has the form of [NewID].
func IsID(text string) bool {
	return len(text) == idLength && strings.Trim(text, "abcdefghijklmnopqrstuvwxyz234567") == ""
}

// Hash returns a short hash of some texts, in the form of [NewID].
func Hash(texts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(texts, "\x00")))
	return strings.ToLower(base32.StdEncoding.EncodeToString(sum[:10])[:idLength])
}

// Now returns the time as precisely as it is stored, which is to the microsecond.
func Now() time.Time { return time.UnixMicro(time.Now().UnixMicro()) }
