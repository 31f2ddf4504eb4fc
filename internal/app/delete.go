package app

import (
	"context"
	"strconv"
	"time"
)

// Delete removes a game. The revision may be [AnyRevision].
func (a *App) Delete(ctx context.Context, caller Caller, ref Ref) error {
	if err := caller.mayUseLibrary(); err != nil {
		return err
	}
	stored, err := a.store.Get(ctx, ref.ID) // a damaged game can be deleted too
	switch {
	case err != nil:
		return err
	case stored.Live != "":
		return a.referee.leave(ctx, caller, ref.ID)
	case stored.Owner != caller.library() || stored.Origin == WithFriend:
		return ErrNotFound
	}
	return a.withCurrent(ctx, caller, ref.ID, a.store.Delete(ctx, ref.ID, ref.Revision))
}

// trashTime is how long a deletion can be undone, at least.
const trashTime = 24 * time.Hour

// Trashed is how many games were deleted or brought back.
type Trashed struct {
	Games int `json:"games"`
	// Undo brings them back.
	Undo string `json:"undo"`
}

// TrashRequest chooses the games to delete.
type TrashRequest struct {
	Search
	// All must be set if the search names no IDs, so that a slip cannot delete a library.
	All bool `json:"all"`
}

// Trash deletes games in a way that can be undone.
func (a *App) Trash(ctx context.Context, caller Caller, request TrashRequest) (Trashed, error) {
	filter, err := a.filterFor(ctx, caller, request.Search)
	if err != nil {
		return Trashed{}, err
	}
	if request.Games == nil && !request.All {
		return Trashed{}, BadField("games")
	}
	stamp := a.tick()
	count, err := a.store.Trash(ctx, filter, stamp.UnixMicro(), stamp.Add(-trashTime).UnixMicro())
	return Trashed{count, strconv.FormatInt(stamp.UnixMicro(), 10)}, err
}

// Restore undoes a deletion.
func (a *App) Restore(ctx context.Context, caller Caller, deletion Trashed) (Trashed, error) {
	if err := caller.mayUseLibrary(); err != nil {
		return Trashed{}, err
	}
	stamp, err := strconv.ParseInt(deletion.Undo, 10, 64)
	if err != nil || stamp < 1 {
		return Trashed{}, BadField("undo")
	}
	count, err := a.store.Restore(ctx, caller.library(), stamp)
	return Trashed{Games: count}, err
}
