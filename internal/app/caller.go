package app

import "github.com/sower/sower/internal/text/i18n"

// Caller is who makes a call, and the language of the answer.
type Caller struct {
	Role Role
	Lang i18n.Language
}

// Role says what a caller may do.
type Role int

// The roles. The zero value has the fewest rights.
const (
	// Watcher may read a game whose ID they know.
	Watcher Role = iota
	// Owner is the person whose computer this is, and may do anything.
	Owner
)

// ErrForbidden refuses a call that the caller's role does not allow.
var ErrForbidden error = i18n.NewError("forbidden", nil)

// mayUseLibrary guards all that changes a game, or reaches beyond one.
func (c Caller) mayUseLibrary() error {
	if c.Role != Owner {
		return ErrForbidden
	}
	return nil
}
