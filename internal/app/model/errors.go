package model

import (
	"errors"
	"slices"
	"strings"

	"github.com/sower/sower/internal/text/i18n"
)

// The refusals that several packages make.
var (
	// ErrNotFound means that the caller may know of no game with the ID.
	ErrNotFound error = i18n.NewError("no-such-game", nil)
	// ErrStale means that a record has changed since the revision that a change was made from.
	ErrStale error = i18n.NewError("stale-game", nil)
	// ErrForbidden refuses a call that the caller's role or seat does not allow.
	ErrForbidden error = i18n.NewError("forbidden", nil)
	// ErrBusy refuses work that would pass a limit, and can be asked for again.
	ErrBusy error = i18n.NewError("server-busy", nil)
	// ErrOverQuota refuses to store more for a visitor.
	ErrOverQuota error = i18n.NewError("over-quota", i18n.Values{"games": MaxVisitorGames, "size": MaxVisitorBytes >> 20})
	// ErrUnavailable refuses to bring two people together. It does not say whether one has blocked the other.
	ErrUnavailable error = i18n.NewError("player-unavailable", nil)
	// ErrAccountNeeded refuses a visitor who has none.
	ErrAccountNeeded error = i18n.NewError("account-needed", nil)
	// ErrPupil refuses a pupil something that is for their coach to do or to allow.
	ErrPupil error = i18n.NewError("pupil-account", nil)
	// ErrNoSuchClub means that the caller is in no club with the ID.
	ErrNoSuchClub error = i18n.NewError("no-such-club", nil)
	// ErrTooManyClubs and ErrClubFull refuse another member.
	ErrTooManyClubs error = i18n.NewError("too-many-clubs", i18n.Values{"max": MaxClubs})
	ErrClubFull     error = i18n.NewError("club-full", i18n.Values{"max": MaxMembers})
	// ErrLastCoach refuses to leave a club with no coach.
	ErrLastCoach error = i18n.NewError("last-coach", nil)
	// ErrTooMuchHomework refuses another assignment.
	ErrTooMuchHomework error = i18n.NewError("too-much-homework", i18n.Values{"max": MaxHomework})
	// ErrNameTaken means that another account has a name, or one that looks like it.
	ErrNameTaken error = i18n.NewError("name-taken", nil)
	// ErrTooManySeeks refuses another seek or challenge.
	ErrTooManySeeks error = i18n.NewError("too-many-seeks", i18n.Values{"max": MaxSeeks})
	// ErrTooManyOpenGames refuses another game between friends.
	ErrTooManyOpenGames error = i18n.NewError("too-many-friends", i18n.Values{"max": MaxOpenGames})
)

// BadField refuses a field of a request.
func BadField(name string) error { return i18n.NewError("bad-field", i18n.Values{"field": name}) }

// CheckChoice refuses a field that is neither empty nor one of some values.
func CheckChoice[T ~string](field string, value T, values []T) error {
	if value != "" && !slices.Contains(values, value) {
		return BadField(field)
	}
	return nil
}

// Damaged reports that what a store returned makes no sense.
func Damaged(location string) error {
	return i18n.NewError("library-damaged", i18n.Values{"path": location})
}

// IsStoreFault reports whether an error lies with the store or its disk, and not with what
// was asked of it.
func IsStoreFault(err error) bool {
	coded, ok := errors.AsType[i18n.Coded](err)
	return ok && strings.HasPrefix(coded.Code(), "library-")
}

// RetryIfStale repeats an attempt to read, decide and save for as long as another change comes
// between its read and its save.
func RetryIfStale(attempt func() error) error {
	const mostAttempts = 100
	for range mostAttempts {
		if err := attempt(); !errors.Is(err, ErrStale) {
			return err
		}
	}
	return ErrBusy
}
