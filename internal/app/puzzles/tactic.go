package puzzles

import (
	"context"
	"math"
	"slices"

	"github.com/sower/sower/internal/search/bao"
	"github.com/sower/sower/internal/search/control"
	"github.com/sower/sower/internal/search/expert"
	"github.com/sower/sower/mancala"
)

const (
	maxTacticTurns = 3
	// maxDefenceTurns is lower, since a distant loss that does not happen shows nothing.
	maxDefenceTurns = 2
	// The expert's nodes for confirming a tactic's first move, and each later one.
	confirmNodes, laterStepNodes = 200_000, 30_000
	expertMemory                 = 8 << 20
)

// clearMargin is how many seeds make one move clearly better than another: 2, or 4 in Toguz
// kumalak, or 3 on four rows, where most turns capture.
func clearMargin(position mancala.Position) int {
	if position.FourRows() {
		return 3
	}
	return max(2, position.Total()/40)
}

// tacticFinder turns positions into tactics. Its limits are in nodes and its expert has fixed
// settings, so that a position gives the same puzzle on every machine. Links depend on that.
type tacticFinder struct {
	expert   *expert.Workspace
	fourRows *bao.Workspace
	err      error // of the expert; nothing is found after it
}

// newTacticFinder returns a finder, which must be closed.
func newTacticFinder() *tacticFinder {
	return &tacticFinder{
		expert:   expert.NewWorkspace(expert.Config{Threads: 1, Memory: expertMemory, Warn: func(error) {}}),
		fourRows: bao.NewWorkspace(bao.Config{Threads: 1, Memory: expertMemory, Warn: func(error) {}}),
	}
}

func (f *tacticFinder) close() {
	f.expert.Close()
	f.fourRows.Close()
}

// estimates returns the expert's estimate of each move, the best first, whatever was searched
// before. It returns none if the search failed.
func (f *tacticFinder) estimates(ctx context.Context, game *mancala.Game, nodes uint64) []expert.Move {
	f.expert.Forget()
	return f.quickEstimates(ctx, game, nodes)
}

// quickEstimates is like estimates, but keeps the transposition table of earlier searches.
func (f *tacticFinder) quickEstimates(ctx context.Context, game *mancala.Game, nodes uint64) []expert.Move {
	if game.Rules().FourRows() {
		return estimatesByCount(ctx, game, nodes)
	}
	result, err := f.expert.Search(ctx, game, expert.Request{Time: math.MaxInt64, Nodes: nodes, Each: true})
	if err != nil {
		if control.Err(ctx) == nil {
			f.err = err
		}
		return nil
	}
	return result.Moves
}

// clearChoice returns the move that is estimated to be better than all the others by a margin.
func clearChoice(estimates []expert.Move, margin float64) (best mancala.Move, found bool) {
	if len(estimates) < 2 || estimates[0].Estimate-estimates[1].Estimate < margin {
		return best, false
	}
	return estimates[0].Line[0], true
}

// confirmedChoice returns the move that the expert clearly prefers, or no move, and its estimates.
func (f *tacticFinder) confirmedChoice(ctx context.Context, game *mancala.Game) (mancala.Move, []expert.Move) {
	estimates := f.estimates(ctx, game, confirmNodes)
	best, found := clearChoice(estimates, float64(clearMargin(game.Position())))
	if found && game.Rules().FourRows() && estimates[0].Estimate == gameValue { // seeds are then beside the point
		return mancala.Move{}, estimates
	}
	return best, estimates
}

// findTarget returns the target with the fewest turns that only the given move forces. A claim
// comes before seeds. The game must have no moves yet.
func findTarget(ctx context.Context, game *mancala.Game, solution mancala.Move, maxTurns int) (target Target, found bool) {
	margin := clearMargin(game.Position())
	for turns := 1; turns <= maxTurns; turns++ {
		forClaim, forSeeds := forcingSearch{ctx, turns, true}, forcingSearch{ctx, turns, false}
		if mayClaim(game) && forClaim.forces(game, solution, 1) {
			if _, only := onlyBest(forClaim.options(game), Gain); only {
				return Target{Claim: true, Turns: turns}, true
			}
		}
		if !forSeeds.forces(game, solution, 0) {
			continue
		}
		options := forSeeds.options(game)
		if options == nil {
			break
		}
		best, _ := onlyBest(options, Gain)
		isClose := func(o Option) bool { return o.Move != solution && o.Upper > best.Lower-margin }
		if !slices.ContainsFunc(options, isClose) && (best.Lower >= margin || best.Lower == 0 && turns <= maxDefenceTurns) {
			return Target{Gain: best.Lower, Turns: turns}, true
		}
	}
	return target, false
}

// mayClaim reports whether the side to move could still make a claim.
func mayClaim(game *mancala.Game) bool {
	return game.Rules().Options().Claims && !hasClaim(game.Position(), game.Position().Turn())
}

// tactic returns the whole puzzle for a target that [findTarget] found, or nil. The caller has the
// expert confirm its first move. The player is asked for later moves until several reach the
// target, or the expert prefers another.
func (f *tacticFinder) tactic(ctx context.Context, start *mancala.Game, target Target) *Puzzle {
	game, search := start.Clone(), forcingSearch{ctx, target.Turns, target.Claim}
	puzzle := &Puzzle{Rules: game.Rules(), Position: game.Position(), Goal: Gain, Target: target}
	var askedSteps, askedMoves int // up to the last step in which there was a choice
	for asking := true; !search.isFinished(game); {
		options := search.options(game)
		if options == nil {
			return nil
		} else if game.Position().Turn() != puzzle.Position.Turn() {
			_ = game.Play(bestDefence(search, game, options, asking)) // it is legal
			continue
		}
		best, only := onlyBest(options, Gain)
		asking = asking && only && len(puzzle.Steps) < maxSteps && (askedSteps == 0 || f.agrees(ctx, game, best.Move, laterStepNodes))
		if !only {
			best.Move = optionsWorth(game, options, best.Lower)[0]
		}
		if asking {
			if slices.ContainsFunc(options, func(o Option) bool { return o.Move != best.Move && winsGame(game, o) }) {
				return nil
			}
			for i, o := range options {
				if o.Move == best.Move {
					options[i].Refutation = ""
				} else if target.Claim {
					options[i].Refutation = search.replyThatStopsClaim(game, o.Move).String()
				}
			}
			if puzzle.Steps = append(puzzle.Steps, options); len(options) > 1 {
				askedSteps, askedMoves = len(puzzle.Steps), len(game.Moves())+1
			}
		}
		_ = game.Play(best.Move) // it is legal
	}
	puzzle.Steps = puzzle.Steps[:askedSteps]
	puzzle.Line, puzzle.Continuation = mancala.FormatMoves(game.Moves()[:askedMoves]), mancala.FormatMoves(game.Moves()[askedMoves:])
	return puzzle.finish(ctx)
}

// finish adds the themes and the rating. It returns nil if a line is too long to be stored, or if
// the context ended.
func (p *Puzzle) finish(ctx context.Context) *Puzzle {
	if p.Themes = p.findThemes(); !p.Valid() {
		return nil
	} else if p.Rate(ctx); control.Err(ctx) != nil {
		return nil
	}
	return p
}

// agrees reports whether the expert finds no move better than the given one.
func (f *tacticFinder) agrees(ctx context.Context, game *mancala.Game, move mancala.Move, nodes uint64) bool {
	if len(game.Legal()) == 1 {
		return true
	}
	estimates := f.estimates(ctx, game, nodes)
	return slices.ContainsFunc(estimates, func(m expert.Move) bool { return m.Line[0] == move && m.Estimate == estimates[0].Estimate })
}

// winsGame reports whether a move's own line ends with a win for its side. Such a move cannot be
// called wrong, whatever it gains.
func winsGame(game *mancala.Game, o Option) bool {
	after := game.Clone()
	line, _ := mancala.ParseMoves(mancala.JoinMoves(o.Move.String(), o.Refutation))
	return playAll(after, line) && hasWon(after, o.Move.Side())
}

// optionsWorth returns the moves of the given value, those that gain the most at once first.
func optionsWorth(game *mancala.Game, options []Option, value int) []mancala.Move {
	return slices.DeleteFunc(greediestFirst(game), func(move mancala.Move) bool {
		return !slices.ContainsFunc(options, func(o Option) bool { return o.Move == move && o.Lower == value })
	})
}

// bestDefence returns a reply that leaves the player the least. Against a claim it is one that
// delays the claim, if any does. While the player is asked for moves, it prefers a reply that
// leaves them only one good move.
func bestDefence(search forcingSearch, game *mancala.Game, options []Option, asking bool) mancala.Move {
	player := game.Start().Turn()
	merit := func(reply mancala.Move) (merit int) {
		_ = game.Play(reply) // it is legal
		defer game.Undo()
		if search.claim && !forcesClaim(game, player, 1) {
			merit += 2
		}
		if asking && !search.isFinished(game) && game.Position().Turn() == player {
			if _, only := onlyBest(search.options(game), Gain); only {
				merit++
			}
		}
		return merit
	}
	least := slices.MinFunc(options, func(a, b Option) int { return a.Lower - b.Lower })
	replies := optionsWorth(game, options, least.Lower)
	if len(replies) == 1 {
		return replies[0]
	}
	merits := make([]int, len(replies))
	for i, reply := range replies {
		merits[i] = merit(reply)
	}
	return replies[slices.Index(merits, slices.Max(merits))]
}
