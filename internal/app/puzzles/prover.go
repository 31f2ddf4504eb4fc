package puzzles

import (
	"context"
	"slices"
	"time"

	"github.com/sower/sower/mancala"
	"github.com/sower/sower/solve"
)

// The limits on the player's turns and moves in a solution, and on the length of any line.
const (
	maxTurns            = 4
	maxSteps            = 8
	maxLineLength       = 200
	maxRefutationLength = 40
)

// maxEndingRefutation is the most moves that are shown after a wrong move in an ending.
const maxEndingRefutation = 16

// Prover turns endings into puzzles. If its limits cut a proof short, it uses only the bounds
// proven so far.
type Prover struct {
	rules     mancala.Rules
	solver    *solve.Solver
	polls     int
	timeLimit time.Duration // for one proof, or 0
	err       error         // of the solver; nothing is proven after it
}

// Err returns the solver's failure, if it has had one.
func (p *Prover) Err() error { return p.err }

// provenMoves returns what can be proven of each move. It has none where a move repeats a
// position, since the solver knows no history.
func (p *Prover) provenMoves(ctx context.Context, game *mancala.Game, request solve.Request) (options []Option) {
	for _, move := range game.Legal() {
		_ = game.Play(move) // it is legal
		repeats := game.Ending() == mancala.Repetition
		if game.Undo(); repeats {
			return nil
		}
	}
	request.Each, request.SkipLine = true, true
	result, _ := p.runSolver(ctx, game.Position(), request)
	for _, move := range result.Moves {
		options = append(options, Option{Move: move.Move, Bounds: move.Bounds})
	}
	return options
}

// findGoal proves which of the goals, if any, only one move reaches. The outcomes are far
// cheaper than the values, and so come first.
func (p *Prover) findGoal(ctx context.Context, game *mancala.Game, goals []Goal) (options []Option, goal Goal, found bool) {
	reached := func(goal Goal) bool {
		_, found := onlyBest(options, goal)
		return found
	}
	if options = p.provenMoves(ctx, game, solve.Request{OutcomeOnly: true}); !slices.Contains(goals, Most) && !slices.ContainsFunc(goals, reached) {
		return nil, "", false
	}
	for i, exact := range p.provenMoves(ctx, game, solve.Request{}) {
		if i < len(options) {
			options[i].Lower, options[i].Upper = max(options[i].Lower, exact.Lower), min(options[i].Upper, exact.Upper)
		}
	}
	if i := slices.IndexFunc(goals, reached); i >= 0 {
		return options, goals[i], true
	}
	return nil, "", false
}

// isDecisive reports whether only one move is proven to win, or to save the draw.
func (p *Prover) isDecisive(ctx context.Context, game *mancala.Game) bool {
	options := p.provenMoves(ctx, game, solve.Request{OutcomeOnly: true})
	_, wins := onlyBest(options, Win)
	_, draws := onlyBest(options, Draw)
	return wins || draws
}

// defences returns the moves that are proven to be as good as any.
func (p *Prover) defences(ctx context.Context, game *mancala.Game) (best []mancala.Move) {
	if legal := game.Legal(); len(legal) == 1 {
		return legal
	}
	options := p.provenMoves(ctx, game, solve.Request{})
	for _, o := range options {
		if !slices.ContainsFunc(options, func(rival Option) bool { return rival.Move != o.Move && rival.Upper > o.Lower }) {
			best = append(best, o.Move)
		}
	}
	return best
}

// Find returns the puzzle at a position, for the first of the goals that makes one, or nil.
// It has no rating, refutations or continuation yet.
func (p *Prover) Find(ctx context.Context, position mancala.Position, goals ...Goal) *Puzzle {
	game, err := mancala.NewGameFrom(p.rules, position)
	if err != nil || len(game.Legal()) < 2 {
		return nil
	}
	puzzle := &Puzzle{Rules: p.rules, Position: position}
	var chosen int // steps, up to the last in which there was a choice
	for turns := 0; turns < maxTurns && len(puzzle.Steps) < maxSteps && !game.Over() && len(game.Moves()) < maxLineLength; {
		options, goal, found := p.findGoal(ctx, game, goals)
		if !found {
			break
		}
		best, _ := onlyBest(options, goal)
		goals, puzzle.Goal, puzzle.Steps = []Goal{goal}, goal, append(puzzle.Steps, options)
		if _ = game.Play(best.Move); len(options) > 1 { // it is legal
			chosen, puzzle.Line = len(puzzle.Steps), mancala.FormatMoves(game.Moves())
		}
		if game.Position().Turn() != position.Turn() {
			if turns++; turns == maxTurns || !p.defend(ctx, game, goals) {
				break
			}
		}
	}
	if chosen == 0 {
		return nil
	}
	puzzle.Steps, puzzle.Themes = puzzle.Steps[:chosen], puzzle.findThemes()
	return puzzle
}

// defend plays a turn of best defence, and reports whether the player then has only one good move
// again. Among equal defences it takes the first for which that is so.
func (p *Prover) defend(ctx context.Context, game *mancala.Game, goals []Goal) bool {
	tries := 6 // a chain may have very many equal ends
	defender := game.Position().Turn()
	var try func() bool
	try = func() bool {
		if game.Over() || game.Position().Turn() != defender {
			if tries--; game.Over() {
				return false
			}
			_, found := onlyBest(p.provenMoves(ctx, game, solve.Request{OutcomeOnly: goals[0] != Most}), goals[0])
			return found
		}
		for _, move := range p.defences(ctx, game) {
			if _ = game.Play(move); tries > 0 && try() { // it is legal
				return true
			}
			game.Undo()
		}
		return false
	}
	return try()
}

// Refute finds the play that follows each wrong move, and reports whether it found them all.
func (p *Prover) Refute(ctx context.Context, puzzle *Puzzle) bool {
	game, steps := puzzle.Start(), puzzle.Steps
	for _, move := range puzzle.moves() {
		if move.Side() == puzzle.Position.Turn() {
			for i := range steps[0] {
				if o := &steps[0][i]; o.Move != move && !p.refute(ctx, game.Clone(), o) {
					return false
				}
			}
			steps = steps[1:]
		}
		_ = game.Play(move) // it is legal
	}
	return true
}

// refute follows perfect play until the opponent has captured, or has had three turns. Where
// the value is not known, it follows moves that are proven to keep the outcome.
func (p *Prover) refute(ctx context.Context, game *mancala.Game, wrong *Option) bool {
	_ = game.Play(wrong.Move) // it is legal
	from, opponent := len(game.Moves()), wrong.Move.Side().Other()
	var perfect []mancala.Move
	if wrong.Exact() && !game.Over() {
		result, _ := p.runSolver(ctx, game.Position(), solve.Request{})
		perfect = result.Line
	}
	for turns, captured := 0, false; turns < 3 && !game.Over() && len(game.Moves())-from < maxEndingRefutation; {
		if len(perfect) == 0 {
			result, finished := p.runSolver(ctx, game.Position(), solve.Request{OutcomeOnly: true})
			if !finished {
				break
			}
			perfect = []mancala.Move{result.Move}
		}
		move := perfect[0]
		takes := captures(game, move)
		if perfect = perfect[1:]; game.Play(move) != nil {
			break
		}
		if move.Side() != opponent {
			continue
		}
		captured = captured || takes
		if game.Position().Turn() != opponent {
			if turns++; captured {
				break
			}
		}
	}
	wrong.Refutation = mancala.FormatMoves(game.Moves()[from:])
	return wrong.Refutation != "" || game.Over()
}
