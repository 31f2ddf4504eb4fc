package puzzles

import (
	"context"
	"math"
	"slices"

	"github.com/sower/sower/internal/search/lookahead"
	"github.com/sower/sower/mancala"
)

const (
	maxLevel = 12
	// levelNodes is the most that a level may search for one move. It is far less than its
	// usual time allows, and makes a rating the same on every machine.
	levelNodes = 500_000

	baseRating     = 500
	ratingPerLevel = 150
	ratingPerStep  = 20
	maxRating      = baseRating + ratingPerLevel*(maxLevel+2)
)

// bestMovesAtLevel returns the moves among which a level picks at random.
func bestMovesAtLevel(ctx context.Context, game *mancala.Game, level int) (moves []mancala.Move) {
	if game.Rules().FourRows() {
		return bestByCount(ctx, game, level)
	}
	result, _ := lookahead.Search(ctx, game, lookahead.Request{Turns: level, Time: math.MaxInt64, Nodes: levelNodes}) // callers watch the context
	for _, line := range result.Lines {
		moves = append(moves, line[0])
	}
	return moves
}

// isObvious reports whether taking the most at once finds the first move at least half the time.
func (p *Puzzle) isObvious(ctx context.Context) bool {
	greedy := bestMovesAtLevel(ctx, p.Start(), 1)
	return len(greedy) <= 2 && slices.Contains(greedy, p.moves()[0])
}

// weakestSolvingLevel returns the lowest level that is sure to play every move of the solution,
// or one more than the deepest. If the puzzle has a number of turns, it is at most the depth of
// the search that proves it.
func (p *Puzzle) weakestSolvingLevel(ctx context.Context) (level int) {
	solves := func(level int) bool {
		game := p.Start()
		for _, move := range p.moves() {
			if move.Side() == p.Position.Turn() && !slices.Equal(bestMovesAtLevel(ctx, game, level), []mancala.Move{move}) {
				return false
			}
			_ = game.Play(move) // it is legal
		}
		return true
	}
	highest := maxLevel + 1
	if p.Turns > 0 {
		highest = 2 * p.Turns
	}
	for level = 1; level < highest && !solves(level); {
		level++
	}
	return level
}

// Rate works out the puzzle's rating. Its steps only order those of one level.
func (p *Puzzle) Rate(ctx context.Context) {
	p.Rating = baseRating + ratingPerLevel*p.weakestSolvingLevel(ctx) + ratingPerStep*(len(p.Steps)-1)
}

// Level returns the weakest level that solves the puzzle, or 0 if no numbered level does.
func (p *Puzzle) Level() int { return (p.Rating - baseRating) / ratingPerLevel % (maxLevel + 1) }

// Difficulty is a range of ratings.
type Difficulty string

// Difficulties returns the ranges, the lowest first: levels 1 and 2, 3 and 4, 5 to 8, and the rest.
func Difficulties() []Difficulty { return []Difficulty{"easy", "medium", "hard", "expert"} }

// Difficulty returns the range of the puzzle's rating.
func (p *Puzzle) Difficulty() Difficulty {
	band, _ := slices.BinarySearch([]int{2, 4, 8}, (p.Rating-baseRating)/ratingPerLevel)
	return Difficulties()[band]
}
