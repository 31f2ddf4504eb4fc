package library

import (
	"context"
	"strconv"
	"time"

	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/text/i18n"
)

// AnyRevision deletes a game however it has changed.
const AnyRevision = 0

// trashTime is how long a deletion can be undone, at least, unless a visitor needs the room.
const trashTime = 24 * time.Hour

var errResignFirst = i18n.NewError("resign-first", nil)

// Delete removes a game or its whole match from the caller's library for good, or withdraws their invitation.
func (l *Service) Delete(ctx context.Context, caller model.Caller, ref game.Ref) error {
	stale := false
	err := model.RetryIfStale(func() error {
		item, err := l.find(ctx, caller, ref.ID) // which does not replay it, so a damaged game can be deleted too
		switch stored := &item.Game; {
		case err != nil:
			return err
		case item.Entry.Person == "" && stored.Seats[0].Person != caller.Person() && stored.Seats[1].Person != caller.Person():
			return model.ErrForbidden
		case item.Entry.Person == "":
			return model.ErrNotFound // they have deleted it already
		case stored.IsOpen():
			return errResignFirst
		case !stored.IsShared() && ref.Revision != AnyRevision && ref.Revision != stored.Revision:
			stale = true
			return nil
		}
		items, err := l.matchItems(ctx, caller.Person(), item)
		if anyIsOpen(items) {
			return errResignFirst
		}
		// The latest game goes last, so that the match is still listed if this is cut short.
		for i := 0; err == nil && i < len(items); i++ {
			err = l.store.Delete(ctx, items[i])
		}
		return err
	})
	if stale {
		return l.WithCurrent(ctx, caller, ref.ID, model.ErrStale)
	}
	return err
}

// TrashRequest chooses the games to delete.
type TrashRequest struct {
	Search
	// All must be set if the search names no IDs, so that a mistake cannot delete a library.
	All bool `json:"all"`
}

// Trashed is how many games were deleted or brought back.
type Trashed struct {
	Games int `json:"games"`
	// Kept counts the games that were not deleted, because a friend is still playing them.
	Kept int `json:"kept"`
	// Undo brings the deleted games back.
	Undo string `json:"undo"`
}

// Trash deletes games, and whole matches, in a way that can be undone. It is refused if friends are playing them all.
func (l *Service) Trash(ctx context.Context, caller model.Caller, request TrashRequest) (Trashed, error) {
	filter, err := request.filter(caller)
	if err != nil {
		return Trashed{}, err
	}
	if request.Games == nil && !request.All {
		return Trashed{}, model.BadField("games")
	}
	filter, keptMatches, err := l.withWholeMatches(ctx, filter, true)
	if err != nil {
		return Trashed{}, err
	}
	stamp := l.uniqueTime()
	trashed, kept, err := l.store.Trash(ctx, filter, stamp.UnixMicro(), stamp.Add(-trashTime).UnixMicro())
	if kept += keptMatches; err == nil && trashed == 0 && kept > 0 {
		err = errResignFirst
	}
	return Trashed{trashed, kept, strconv.FormatInt(stamp.UnixMicro(), 10)}, err
}

// Restore undoes a deletion.
func (l *Service) Restore(ctx context.Context, caller model.Caller, deletion Trashed) (Trashed, error) {
	stamp, err := strconv.ParseInt(deletion.Undo, 10, 64)
	if err != nil || stamp < 1 {
		return Trashed{}, model.BadField("undo")
	}
	count, err := l.store.Restore(ctx, caller.Person(), stamp)
	return Trashed{Games: count}, err
}
