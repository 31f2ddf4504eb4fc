package library

import (
	"context"
	"slices"
	"strings"

	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/record"
)

// ImportToPlayOn imports an unfinished game that Sower exported, and returns it if it can be played
// on from a board. Otherwise it returns [model.ErrNotFound].
func (l *Service) ImportToPlayOn(ctx context.Context, caller model.Caller, found *record.Record, board *mancala.Game) (Saved, error) {
	standsAtBoard := func(other *mancala.Game) bool { return !other.Over() && slices.Equal(other.Moves(), board.Moves()) }
	if !model.IsID(found.Tag(idTag)) || !standsAtBoard(found.Game()) {
		return Saved{}, model.ErrNotFound
	}
	imported, err := l.Import(ctx, caller, ImportRequest{File: strings.NewReader(textOf(found))})
	if err != nil {
		return Saved{}, err
	} else if len(imported.Games) == 0 {
		return Saved{}, model.ErrNotFound
	}
	saved, err := l.Load(ctx, caller, imported.Games[0])
	if err == nil && (saved.IsShared() || !standsAtBoard(saved.Board) || saved.Snapshot(caller).CopyOnChange) {
		err = model.ErrNotFound
	}
	return saved, err
}
