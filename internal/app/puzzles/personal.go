package puzzles

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/sower/sower/internal/app/chances"
	"github.com/sower/sower/internal/order"
	"github.com/sower/sower/internal/search/control"
	"github.com/sower/sower/internal/search/expert"
	"github.com/sower/sower/mancala"
)

const (
	// minMistakeLoss is the seeds that a mistake in an ending must cost, unless it changed the outcome.
	minMistakeLoss = 2
	// minChanceLost is the winning chances that an earlier mistake must cost, as in a review.
	minChanceLost = 0.15
	// scanNodes is the expert's nodes for the first look at each move.
	scanNodes = 8000
	// Of a game's worst maxSuspects moves, at most maxMistakesPerGame become puzzles.
	maxSuspects, maxMistakesPerGame = 10, 3
	// The most time for looking through a game's two parts, which leaves time for the puzzles.
	middleGameScanTime, endingScanTime = 2 * time.Second, 5 * time.Second
)

// suspect is a move that seems to be a mistake.
type suspect struct {
	number int // from 0
	// severity is the winning chances that it lost. It is over 1 if the move is proven to throw the
	// game, and near 0 if it only lost seeds in an ending.
	severity float64
	inEnding bool
}

// Mistakes returns the puzzles whose solution some sides missed in a game. It keeps the costliest
// few, the worst last.
func (p *Prover) Mistakes(ctx context.Context, game *mancala.Game, sides []mancala.Side) (mistakes []Mistake) {
	finder := newTacticFinder()
	defer p.closeFinder(finder)
	moves, history := game.Moves(), game.History()
	suspects := slices.Concat(finder.middleGameSuspects(ctx, game, sides), p.endingSuspects(ctx, game, sides))
	order.Stable(suspects, func(a, b suspect) int { return cmp.Compare(b.severity, a.severity) })
	for _, s := range suspects[:min(len(suspects), maxSuspects)] {
		var puzzle *Puzzle
		if s.inEnding {
			puzzle = p.completeEnding(ctx, history[s.number])
		} else {
			puzzle = finder.confirmMistake(ctx, choiceAt(game, history, s.number, sides), moves[s.number])
		}
		if puzzle != nil {
			mistakes = slices.Insert(mistakes, 0, Mistake{Puzzle: *puzzle, Played: moves[s.number]})
		}
		if len(mistakes) == maxMistakesPerGame {
			break
		}
	}
	return mistakes
}

// choiceAt returns the position before a move, as a game with no moves. It returns nil unless one
// of the sides had a choice there, and did not end the game with a win.
func choiceAt(game *mancala.Game, history []mancala.Position, number int, sides []mancala.Side) *mancala.Game {
	side := history[number].Turn()
	if !slices.Contains(sides, side) || number == len(history)-1 && !game.Ending().ByPlayers() && hasWon(game, side) {
		return nil
	}
	before, err := mancala.NewGameFrom(game.Rules(), history[number])
	if err != nil || len(before.Legal()) < 2 {
		return nil
	}
	return before
}

// endingSuspects looks from the end of a game back to the positions that the solver cannot reach.
func (p *Prover) endingSuspects(ctx context.Context, game *mancala.Game, sides []mancala.Side) (suspects []suspect) {
	ctx, stop := context.WithTimeout(ctx, endingScanTime)
	defer stop()
	moves, history, reach := game.Moves(), game.History(), maxEndingSeeds(p.rules)
	for number := len(moves) - 1; number >= 0 && seedsOnBoard(history[number]) <= reach && control.Err(ctx) == nil; number-- {
		before := choiceAt(game, history, number, sides)
		if before == nil {
			continue
		}
		options, goal, found := p.findGoal(ctx, before, endingGoals(p.rules))
		played := slices.IndexFunc(options, func(o Option) bool { return o.Move == moves[number] })
		if !found || played < 0 {
			continue
		}
		best, _ := onlyBest(options, goal)
		loss := best.Lower - options[played].Upper
		severity := minChanceLost * float64(loss) / (2 * mancala.MaxTotalSeeds)
		if loss > 0 && goal != Most {
			suspects = append(suspects, suspect{number, 1 + severity, true})
		} else if loss >= minMistakeLoss {
			suspects = append(suspects, suspect{number, severity, true})
		}
	}
	return suspects
}

// middleGameSuspects takes a quick look at each move before the ending. The look is rough, so a
// move that loses half as much as a mistake is a suspect too, if the best move seems to stand out.
func (f *tacticFinder) middleGameSuspects(ctx context.Context, game *mancala.Game, sides []mancala.Side) (suspects []suspect) {
	ctx, stop := context.WithTimeout(ctx, middleGameScanTime)
	defer stop()
	moves, history, reach := game.Moves(), game.History(), maxEndingSeeds(game.Rules())
	for number := 0; number < len(moves) && seedsOnBoard(history[number]) > reach && control.Err(ctx) == nil; number++ {
		before := choiceAt(game, history, number, sides)
		if before == nil {
			continue
		}
		estimate, margin := f.quickEstimates, float64(clearMargin(history[number]))
		if game.Rules().FourRows() {
			estimate, margin = f.chanceEstimates, clearChances
		}
		estimates := estimate(ctx, before, scanNodes)
		_, standsOut := clearChoice(estimates, margin/2)
		if lost := chanceLost(before, estimates, moves[number]); lost >= minChanceLost || standsOut && lost >= minChanceLost/2 {
			suspects = append(suspects, suspect{number: number, severity: lost})
		}
	}
	return suspects
}

// confirmMistake returns the puzzle of a position, if a deeper look finds one move clearly best and
// the one that was played a mistake.
func (f *tacticFinder) confirmMistake(ctx context.Context, game *mancala.Game, played mancala.Move) *Puzzle {
	if game.Rules().FourRows() {
		return f.fourRowMistake(ctx, game, played)
	}
	best, estimates := f.confirmedChoice(ctx, game)
	if best == (mancala.Move{}) || chanceLost(game, estimates, played) < minChanceLost {
		return nil
	}
	return f.tacticOrChoice(ctx, game, estimates)
}

// chanceLost returns the winning chances, from 0 to 1, that a move loses by the expert's estimates.
func chanceLost(game *mancala.Game, estimates []expert.Move, played mancala.Move) float64 {
	i := slices.IndexFunc(estimates, func(m expert.Move) bool { return m.Line[0] == played })
	if i < 0 {
		return 0
	} else if game.Rules().FourRows() {
		return (estimates[0].Estimate - estimates[i].Estimate) / 100
	}
	model, seeds := chances.For(game.Rules()), seedsOnBoard(game.Position())
	return model.Of(estimates[0].Estimate, seeds) - model.Of(estimates[i].Estimate, seeds)
}
