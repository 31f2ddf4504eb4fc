package puzzles

import (
	"context"
	"slices"
	"time"

	"github.com/sower/sower/internal/search/control"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/solve"
)

const (
	// maxProofTime keeps a person from waiting on a proof that needs more memory than their device has.
	maxProofTime = 3 * time.Second
	// minMistakeLoss is the seeds that a mistake must cost, unless it changed the outcome.
	minMistakeLoss = 2
	// maxMistakesPerGame is the most that are taken from one game.
	maxMistakesPerGame = 3
)

// NewTimedProver returns a prover with a time limit on each proof, for use while a person waits for
// the result.
func NewTimedProver(rules mancala.Rules, solver *solve.Solver) *Prover {
	reach, _ := proofLimitsFor(rules, solve.Options{})
	return &Prover{rules: rules, solver: solver, polls: reach.polls, timeLimit: maxProofTime}
}

// At returns the whole puzzle at a position, for any goal, or nil if it can prove none. It
// tries harder if it must, since the puzzle may have been made with a larger endgame table.
func (p *Prover) At(ctx context.Context, position mancala.Position) *Puzzle {
	defer func(usual int) { p.polls = usual }(p.polls)
	puzzle := p.completePuzzle(ctx, position)
	if puzzle == nil && p.polls < unlimitedPolls {
		p.polls *= 16
		puzzle = p.completePuzzle(ctx, position)
	}
	return puzzle
}

func (p *Prover) completePuzzle(ctx context.Context, position mancala.Position) *Puzzle {
	puzzle := p.Find(ctx, position, endingGoals(p.rules)...)
	if puzzle == nil || !p.Refute(ctx, puzzle) {
		return nil
	}
	if puzzle.Rate(ctx); control.Err(ctx) != nil {
		return nil
	}
	return puzzle
}

// Mistakes returns the puzzles whose solution some sides missed in a game. It looks from the
// end back to the positions that are out of reach, and keeps the costliest few, the worst last.
func (p *Prover) Mistakes(ctx context.Context, game *mancala.Game, sides []mancala.Side) (mistakes []Mistake) {
	reach, _ := proofLimitsFor(p.rules, solve.Options{})
	moves, history, losses := game.Moves(), game.History(), map[int]int{}
	var numbers []int
	looking, stop := context.WithTimeout(ctx, 2*maxProofTime) // which leaves time for the puzzles
	defer stop()
	for number, position := range slices.Backward(history) {
		if seedsOnBoard(position) > reach.maxSeeds || control.Err(looking) != nil {
			break
		}
		withoutHistory, err := mancala.NewGameFrom(p.rules, position)
		if err != nil || !slices.Contains(sides, position.Turn()) || len(withoutHistory.Legal()) < 2 {
			continue
		}
		options, goal, found := p.findGoal(looking, withoutHistory, endingGoals(p.rules))
		played := slices.IndexFunc(options, func(o Option) bool { return o.Move == moves[number] })
		if !found || played < 0 || number == len(moves)-1 && endedWithWin(game, position.Turn()) {
			continue
		}
		best, _ := onlyBest(options, goal)
		loss := best.Lower - options[played].Upper
		if loss > 0 && goal != Most {
			loss += mancala.MaxTotalSeeds // a thrown game comes before any margin
		}
		if loss >= minMistakeLoss {
			numbers, losses[number] = append(numbers, number), loss
		}
	}
	slices.SortStableFunc(numbers, func(a, b int) int { return losses[b] - losses[a] })
	for _, number := range numbers[:min(len(numbers), maxMistakesPerGame)] {
		if puzzle := p.completePuzzle(ctx, history[number]); puzzle != nil {
			mistakes = slices.Insert(mistakes, 0, Mistake{Puzzle: *puzzle, Played: moves[number]})
		}
	}
	return mistakes
}

// endedWithWin reports whether a game's last move ended it with a win for a side.
func endedWithWin(game *mancala.Game, side mancala.Side) bool {
	return !game.Ending().ByPlayers() && string(game.Winner()) == side.String()
}
