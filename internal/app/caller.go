package app

import "github.com/sower/sower/internal/text/i18n"

// Caller is who makes a call, and the language of the answer.
type Caller struct {
	Role Role
	Lang i18n.Language
	// Visitor stands for a browser, and is "" if the carrier knows none. It is not a secret.
	Visitor string
	// Origin is how the links that the caller passes on begin, such as "https://example.org".
	Origin string
}

// Role says what a caller may do.
type Role int

// The roles. The zero value has the fewest rights.
const (
	// Guest has no library. They may watch a game between friends, and join it if invited.
	Guest Role = iota
	// Owner is the person whose computer this is.
	Owner
	// Visitor has a library of their own on a host.
	Visitor
)

func (r Role) String() string { return [...]string{"guest", "owner", "visitor"}[r] }

// ErrForbidden refuses a call that the caller's role or seat does not allow.
var ErrForbidden error = i18n.NewError("forbidden", nil)

// mayUseLibrary guards all that changes a library, or reaches beyond one game.
func (c Caller) mayUseLibrary() error {
	if c.Role == Owner || c.Role == Visitor && c.Visitor != "" {
		return nil
	}
	return ErrForbidden
}

// library returns whose games the caller's are, in the store.
func (c Caller) library() string {
	if c.Role == Owner {
		return ""
	}
	return c.Visitor
}

// idFor returns the ID of what a request makes, which is the same if the caller repeats the
// request with its key.
func (c Caller) idFor(key string) string {
	if key == "" {
		return randomID()
	}
	return hashedID(c.library() + "/" + key)
}
