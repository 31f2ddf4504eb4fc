package analysis

import (
	"cmp"
	"context"
	"time"

	"github.com/sower/sower/mancala"
)

// StopTime is the most that the computer takes to answer an offer to stop.
const StopTime = 500 * time.Millisecond

// AcceptsStop reports whether playing on is worth no more to a side than stopping by agreement,
// with each taking their own row. It goes by an estimate where the time allows no proof, but never
// accepts a loss that is not proven. Under majority=yes it compares only the outcomes. A
// four-row game that is stopped is a draw, which a side accepts unless it is the likelier to win.
func (a *Analyst) AcceptsStop(ctx context.Context, game *mancala.Game, side mancala.Side, limit time.Duration) (bool, error) {
	stopped := game.Clone()
	if err := stopped.Agree(); err != nil {
		return false, err
	}
	worth := func(lead int) int {
		if game.Rules().Options().Majority {
			return cmp.Compare(lead, 0)
		}
		return lead
	}
	offered := worth(stopped.Position().Lead(side))
	if !game.Rules().FourRows() && worth(trivialBounds(game, side).Upper) <= offered {
		return true, nil
	}
	found, err := a.evaluate(ctx, game, limit, false, func(Evaluation) {})
	if err != nil {
		return false, err
	}
	play := found.Value
	if side != game.Position().Turn() {
		play = play.negated()
	}
	if game.Rules().FourRows() {
		return play.standing() <= 0, nil
	}
	return worth(play.Seeds) <= offered && (offered >= 0 || play.Upper < 0), nil
}
