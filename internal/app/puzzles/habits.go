package puzzles

import (
	"context"

	"github.com/sower/sower/internal/order"
	"github.com/sower/sower/mancala"
)

// blindHabit is a way of choosing a move with no thought, and of breaking its ties.
type blindHabit struct{ choice, tieBreak string }

// solvingHabits returns the blind habits that find a position's first move.
func solvingHabits(ctx context.Context, game *mancala.Game, solution mancala.Move) (habits []blindHabit) {
	position := game.Position()
	seeds := func(move mancala.Move) int { return position.Seeds(move.Side(), move.Pit()) }
	greediestTurns := bestMovesAtLevel(ctx, game, 1)
	order.Stable(greediestTurns, func(a, b mancala.Move) int { return a.Pit() - b.Pit() })
	choices := map[string][]mancala.Move{
		"any pit":        game.Legal(),
		"greediest move": highest(game.Legal(), func(move mancala.Move) int { return leadAfter(game, move) }),
		"greediest turn": greediestTurns,
	}
	habits = []blindHabit{{"always the same pit", string(rune('A' + solution.Pit()))}}
	for choice, moves := range choices {
		if len(moves) == 0 { // the context has ended
			continue
		}
		fullest := highest(moves, seeds)
		for tieBreak, move := range map[string]mancala.Move{
			"first": moves[0], "last": moves[len(moves)-1], "first fullest": fullest[0], "last fullest": fullest[len(fullest)-1],
		} {
			if move == solution {
				habits = append(habits, blindHabit{choice, tieBreak})
			}
		}
	}
	return habits
}

// highest returns the moves with the highest score, in their order.
func highest(moves []mancala.Move, score func(mancala.Move) int) (best []mancala.Move) {
	var top int
	for _, move := range moves {
		if s := score(move); best == nil || s > top {
			best, top = []mancala.Move{move}, s
		} else if s == top {
			best = append(best, move)
		}
	}
	return best
}

// countHabits returns how many of the puzzles each blind habit solves.
func countHabits(ctx context.Context, puzzles []Puzzle) map[blindHabit]int {
	solved := map[blindHabit]int{}
	for i := range puzzles {
		for _, habit := range solvingHabits(ctx, puzzles[i].Start(), puzzles[i].moves()[0]) {
			solved[habit]++
		}
	}
	return solved
}
