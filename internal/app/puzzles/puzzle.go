// Package puzzles makes, checks and judges puzzles, and keeps track of a person's progress
// through them. A puzzle is a line of play in which each of the player's moves is the only best
// one, and each reply a best defence. Its [Proof] says how that is known. Here "the player" is the
// person who solves the puzzle, and "the solver" is package solve.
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

// The goals. Those of an ending are Win and Draw, under which every other move has a worse
// outcome, and Most, under which it only ends with fewer seeds.
const (
	Win  Goal = "win"
	Draw Goal = "draw"
	Most Goal = "most"
	// Gain is the goal of a tactic: to force what the puzzle's [Target] says.
	Gain Goal = "gain"
	// Best is to find the move that the expert clearly prefers. Only a person's own mistakes and
	// links have it.
	Best Goal = "best"
)

// endingGoals returns the goals that an ending can have. A game that stops at a majority is not
// played for the margin.
func endingGoals(rules mancala.Rules) []Goal {
	if rules.FourRows() {
		return []Goal{Win}
	} else if rules.Options().Majority {
		return []Goal{Win, Draw}
	}
	return []Goal{Win, Draw, Most}
}

// goalsUnder returns all the goals that the rules have.
func goalsUnder(rules mancala.Rules) []Goal { return append(endingGoals(rules), Gain, Best) }

// Proof says how a solution is known to be right.
type Proof string

// The kinds of proof, the strongest first.
const (
	BySolver Proof = "solver" // to the end of the game
	BySearch Proof = "search" // exhaustively for some turns, and confirmed by the expert
	ByExpert Proof = "expert" // an estimate, and no proof
)

// Target is what a tactic forces. A win on four rows has only its Turns, and other puzzles have none.
type Target struct {
	// Gain is how much the player's lead grows or, on four rows, how many seeds come to their side,
	// counted after the opponent has replied to the player's last turn. It is 0 in a claim,
	// and in a defence, where every other move loses seeds.
	Gain int `json:"gain,omitzero"`
	// Claim says that the player forces a claim, and that seeds are not counted.
	Claim bool `json:"claim,omitzero"`
	// Turns is how many turns the player has. A turn includes its extra moves.
	Turns int `json:"turns,omitzero"`
}

// value returns the value of an [Option] that just reaches the target.
func (t Target) value() int {
	if t.Claim {
		return 1
	}
	return t.Gain
}

// Puzzle is a position and its solution. It is known by its rules and its position.
type Puzzle struct {
	Rules    mancala.Rules    `json:"rules"`
	Position mancala.Position `json:"position"`
	Line     string           `json:"line"` // both sides' moves, ending with the player's
	Themes   []analysis.Theme `json:"themes"`
	Rating   int              `json:"rating"`
	Goal     Goal             `json:"goal"`
	Target
	// Continuation is the play that follows Line until its point is visible. It is shown and not
	// asked, so it may begin with either side, and may be empty. In a tactic it ends with the claim,
	// or at the point where the gain is counted.
	Continuation string `json:"continuation,omitzero"`
	// Steps has the legal moves at each of the player's moves in the line.
	Steps [][]Option `json:"steps,omitempty"`
}

// Option is a move, with its value to the player. In JSON it is "B:-4:-2:cD". What the value
// measures depends on the goal:
//
//   - In an ending, it is the proven lead at the end of the game, or bounds on that.
//   - In a win on four rows, it is 1 if the move wins in time, -1 if it loses as quickly, and
//     otherwise 0. The refutation is the opponent's win, or a reply that holds out.
//   - In a tactic for seeds, it is exactly the gain that the move forces, counted from the puzzle's
//     start as [Target.Gain] is. It is negative if the player loses seeds. The refutation is best
//     play up to the point where the gain is counted. On four rows, losing the game is -100.
//   - In a tactic for a claim, it is 1 if the move forces the claim in time, and otherwise 0. The
//     refutation is a reply after which the claim cannot be forced in time.
//   - Under [Best], it is the expert's estimate of the final lead or, on four rows, of the winning
//     chances in points, rounded. The refutation is the play that the expert expects.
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

// WholeLine returns the line followed by the continuation.
func (p *Puzzle) WholeLine() []mancala.Move {
	moves, _ := mancala.ParseMoves(mancala.JoinMoves(p.Line, p.Continuation))
	return moves
}

// Proof returns how the solution is known to be right.
func (p *Puzzle) Proof() Proof {
	switch p.Goal {
	case Gain:
		return BySearch
	case Best:
		return ByExpert
	default:
		return BySolver
	}
}

// Valid reports whether a puzzle from a file is well formed, so that it can be played: its line
// is legal, and its stored values make each of its moves the only best one. Only a [Verifier] proves
// those values.
func (p *Puzzle) Valid() bool {
	game, err := mancala.NewGameFrom(p.Rules, p.Position)
	line, steps := p.moves(), p.Steps
	if err != nil || len(line) == 0 || len(line) > maxLineLength || line[len(line)-1].Side() != p.Position.Turn() ||
		!slices.Contains([]Goal{Win, Draw, Most, Gain, Best}, p.Goal) || len(mancala.SplitMoves(p.Continuation)) > maxLineLength || p.Rating < 0 || p.Rating > maxRating ||
		p.Themes == nil || len(p.Themes) > len(Themes()) ||
		slices.ContainsFunc(p.Themes, func(theme analysis.Theme) bool { return !slices.Contains(Themes(), theme) }) {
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
	continuation, err := mancala.ParseMoves(p.Continuation)
	return len(steps) == 0 && err == nil && playAll(game, continuation) && p.showsTarget(game)
}

// playAll plays some moves, and reports whether all were legal.
func playAll(game *mancala.Game, moves []mancala.Move) bool {
	return !slices.ContainsFunc(moves, func(move mancala.Move) bool { return game.Play(move) != nil })
}

// showsTarget reports whether the target suits the goal, the steps and the game at the end of the
// continuation.
func (p *Puzzle) showsTarget(end *mancala.Game) bool {
	if p.Rules.FourRows() && p.Proof() == BySolver {
		return p.Goal == Win && p.Target == Target{Turns: (len(end.Moves()) + 1) / 2} && p.Turns <= maxWinTurns && hasWon(end, p.Position.Turn())
	} else if p.Goal != Gain {
		return p.Target == Target{}
	}
	missesTarget := func(options []Option) bool {
		best, _ := onlyBest(options, Gain)
		return best.Lower != p.value()
	}
	side := p.Position.Turn()
	if p.Turns < 1 || p.Turns > maxTacticTurns || p.Gain < 0 || slices.ContainsFunc(p.Steps, missesTarget) {
		return false
	} else if p.Claim {
		return p.Gain == 0 && !hasClaim(p.Position, side) && hasClaim(end.Position(), side)
	}
	return seedsWon(end) == p.Gain && p.Gain <= p.Position.Total()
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
	case Most, Gain, Best:
	}
	return best, best.Lower >= needed && (goal != Draw || best.Upper == 0) &&
		!slices.ContainsFunc(options, func(o Option) bool { return o.Move != best.Move && o.Upper >= needed })
}
