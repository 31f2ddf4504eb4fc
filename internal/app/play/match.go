package play

import (
	"context"
	"errors"

	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/library"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/text/i18n"
)

// WantsSwapFunc gives the answer to the swap of the level that is to move in a saved game.
type WantsSwapFunc func(ctx context.Context, caller model.Caller, ref game.Ref, level string) (bool, error)

// withTerms gives a new game the match and the swap that a request asks for.
func withTerms(state *game.State, request StartRequest, lang i18n.Language) error {
	if request.Swap {
		state.Swap = model.SwapAllowed
	}
	changesSides := request.Swap || request.Match != nil && request.Match.Kind == model.Sets
	onOneDevice := request.South.IsHuman() && request.North.IsHuman()
	for side := range state.Seats {
		if seat := &state.Seats[side]; changesSides && onOneDevice && seat.Name == "" { // "South" would not tell them apart
			seat.Name = lang.Text("match.player", i18n.Values{"number": side + 1})
		}
	}
	if request.Match == nil {
		return nil
	}
	return state.BeginMatch(*request.Match)
}

// continueMatch begins the game after a private one, or returns it if another request has.
func (s *Service) continueMatch(ctx context.Context, caller model.Caller, ref game.Ref, saved library.Saved) (*game.Snapshot, error) {
	if saved.Match.Continued {
		return s.Game(ctx, caller, saved.MatchStatus().Next)
	}
	if ref.Copy != "" || saved.IsRecordOnly() {
		return nil, model.ErrForbidden
	}
	now := game.Time{Wall: model.Now()}
	ended, err := saved.Apply(game.NextGame(), caller, ref, now)
	var next *game.State
	if err == nil {
		next, err = ended.Following(now)
	}
	if err == nil {
		err = s.library.SaveWithNext(ctx, caller, saved.With(ended), next)
	}
	if err == nil {
		return s.Game(ctx, caller, next.ID)
	}
	err = s.library.WithCurrent(ctx, caller, ref.ID, err)
	if stale, ok := errors.AsType[*game.StaleError](err); ok && stale.Current.Match != nil && stale.Current.Match.Next != "" {
		return s.Game(ctx, caller, stale.Current.Match.Next)
	}
	return nil, err
}
