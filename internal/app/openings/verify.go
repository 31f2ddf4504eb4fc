package openings

import (
	"context"

	"github.com/sower/sower/internal/search/book"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/solve"
)

// Verify proves again that a position has its entry's value, and that the entry's move keeps it.
func Verify(ctx context.Context, solver *solve.Solver, rules mancala.Rules, position mancala.Position, e book.Entry) error {
	wrong := i18n.NewError("book-wrong", i18n.Values{"rules": rules, "position": position})
	open, _ := rules.With("majority", "no") // any rules allow it
	game, err := mancala.NewGameFrom(open, position)
	if err != nil || game.Play(e.Move) != nil {
		return wrong
	}
	for _, reached := range []mancala.Position{position, game.Position()} {
		value := reached.Lead(reached.Turn())
		if reached == position || !game.Over() {
			result, err := solver.Solve(ctx, reached, solve.Request{SkipLine: true})
			if err != nil {
				return err
			}
			value = result.Lower
		}
		if reached.Turn() != position.Turn() {
			value = -value
		}
		if ctx.Err() != nil {
			return ctx.Err()
		} else if value != e.Value {
			return wrong
		}
	}
	return nil
}
