// Package puzzles makes, checks and judges puzzles, and keeps track of a person's progress
// through them. A puzzle is a line of play in which each of the player's moves is proven to be
// the only best one, and each reply a best defence. Here "the player" is the person who solves
// the puzzle, and "the solver" is package solve.
package puzzles

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/solve"
)

// Goal is what the player must achieve.
type Goal string

// The goals. Under Win and Draw, every other move has a worse outcome; under Most, it only
// ends with fewer seeds.
const (
	Win  Goal = "win"
	Draw Goal = "draw"
	Most Goal = "most"
)

// goalsUnder returns the goals that the rules have. A game that stops at a majority is not played
// for the margin.
func goalsUnder(rules mancala.Rules) []Goal {
	if rules.Options().Majority {
		return []Goal{Win, Draw}
	}
	return []Goal{Win, Draw, Most}
}

// Puzzle is a position and its solution. It is known by its rules and its position.
type Puzzle struct {
	Rules    mancala.Rules    `json:"rules"`
	Position mancala.Position `json:"position"`
	Line     string           `json:"line"` // both sides' moves, ending with the player's
	Themes   []analysis.Theme `json:"themes"`
	Rating   int              `json:"rating"`
	Goal     Goal             `json:"goal"`
	// Steps has the legal moves at each of the player's moves in the line.
	Steps [][]Option `json:"steps,omitempty"`
}

// Option is a move, with its proven value to the player. In JSON it is "B:-4:-2:cD".
type Option struct {
	Move mancala.Move
	solve.Bounds
	Refutation string // the play that follows a wrong move
}

// MarshalText implements [encoding.TextMarshaler].
func (o Option) MarshalText() ([]byte, error) {
	return fmt.Appendf(nil, "%s:%d:%d:%s", o.Move, o.Lower, o.Upper, o.Refutation), nil
}

// UnmarshalText implements [encoding.TextUnmarshaler].
func (o *Option) UnmarshalText(text []byte) error {
	parts := strings.Split(string(text), ":")
	if len(parts) != 4 {
		return errors.New("an option has four parts")
	}
	lower, lowerErr := strconv.Atoi(parts[1])
	upper, upperErr := strconv.Atoi(parts[2])
	o.Bounds, o.Refutation = solve.Bounds{Lower: lower, Upper: upper}, parts[3]
	return errors.Join(lowerErr, upperErr, o.Move.UnmarshalText([]byte(parts[0])))
}

// Ref identifies a puzzle.
type Ref struct {
	Rules    mancala.Rules    `json:"rules"`
	Position mancala.Position `json:"position"`
}

// refKey is a [Ref] without the name of its rules, so that equal rules share a puzzle.
type refKey struct {
	options  mancala.Options
	position mancala.Position
}

func (r Ref) key() refKey { return refKey{r.Rules.Options(), r.Position} }

// Ref returns what identifies the puzzle.
func (p *Puzzle) Ref() Ref { return Ref{p.Rules, p.Position} }

// Start returns a game at the puzzle's position, which must be [Puzzle.Valid].
func (p *Puzzle) Start() *mancala.Game {
	game, _ := mancala.NewGameFrom(p.Rules, p.Position)
	return game
}

// moves returns the line, or nil if it is not a list of moves.
func (p *Puzzle) moves() []mancala.Move {
	moves, _ := mancala.ParseMoves(p.Line)
	return moves
}

// Valid reports whether a puzzle from a file is well formed, so that it can be played: its line
// is legal, and its stored values make each of its moves the only best one. Only [Verify] proves
// those values.
func (p *Puzzle) Valid() bool {
	game, err := mancala.NewGameFrom(p.Rules, p.Position)
	line, steps := p.moves(), p.Steps
	if err != nil || len(line) == 0 || len(line) > maxLineLength || line[len(line)-1].Side() != p.Position.Turn() ||
		!slices.Contains([]Goal{Win, Draw, Most}, p.Goal) || p.Rating < 0 || p.Rating > maxRating ||
		p.Themes == nil || len(p.Themes) > len(analysis.Themes()) ||
		slices.ContainsFunc(p.Themes, func(theme analysis.Theme) bool { return !slices.Contains(analysis.Themes(), theme) }) {
		return false
	}
	for _, move := range line {
		if move.Side() == p.Position.Turn() {
			if len(steps) == 0 || !isValidStep(game, steps[0], move, p.Goal) {
				return false
			}
			steps = steps[1:]
		}
		if game.Play(move) != nil {
			return false
		}
	}
	return len(steps) == 0
}

func isValidStep(game *mancala.Game, options []Option, solution mancala.Move, goal Goal) bool {
	isLegal := func(o Option, legal mancala.Move) bool {
		return o.Move == legal && len(mancala.SplitMoves(o.Refutation)) <= maxRefutationLength && o.Lower <= o.Upper && max(o.Upper, -o.Lower) <= mancala.MaxTotalSeeds
	}
	if !slices.EqualFunc(options, game.Legal(), isLegal) {
		return false
	}
	best, found := onlyBest(options, goal)
	return found && best.Move == solution
}

// onlyBest returns the move that is proven to be better than every other, as a goal measures it.
func onlyBest(options []Option, goal Goal) (best Option, found bool) {
	if len(options) == 0 {
		return best, false
	}
	best = slices.MaxFunc(options, func(a, b Option) int { return a.Lower - b.Lower })
	needed := best.Lower
	switch goal {
	case Win:
		needed = 1
	case Draw:
		needed = 0
	case Most:
	}
	return best, best.Lower >= needed && (goal != Draw || best.Upper == 0) &&
		!slices.ContainsFunc(options, func(o Option) bool { return o.Move != best.Move && o.Upper >= needed })
}
