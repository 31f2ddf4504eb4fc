package play

import (
	"context"
	"slices"

	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// recentMoves is how far back a game's positions are refused too, since the best line from one may lead through the present.
const recentMoves = 6

// checkNotPlaying is [Service.CheckNotPlaying].
func (r *Referee) checkNotPlaying(ctx context.Context, caller model.Caller, studied *mancala.Game) error {
	history, rules := studied.History(), studied.Rules()
	for _, person := range slices.Compact([]string{caller.Person(), caller.Visitor}) {
		games, err := r.store.OpenGames(ctx, person)
		if err != nil {
			return err
		}
		for _, stored := range games {
			if live, err := mancala.ParseRules(stored.Rules); err != nil || !areAlike(live, rules) {
				continue
			}
			live, ok := game.Replay(stored)
			if !ok {
				continue
			}
			position, past := live.Board.Position(), live.Board.History()
			recent := past[max(len(past)-recentMoves, 0):]
			if studied.Position() == position || slices.Contains(recent, studied.Position()) || stored.MoveCount > 0 && slices.Contains(history, position) {
				return i18n.NewError("game-is-live", nil)
			}
		}
	}
	return nil
}

// areAlike reports whether advice under some rules would help under others: they are one game
// under any options, or have the same moves under different names.
func areAlike(a, b mancala.Rules) bool {
	return a.Name() == b.Name() || a.Simplified().Name() == b.Simplified().Name() || game.MoveRules(a) == game.MoveRules(b)
}
