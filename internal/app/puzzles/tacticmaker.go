package puzzles

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/sower/sower/internal/search/expert"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

const (
	// tacticPlayNodes is the expert's nodes for a move of self-play, and for the first look at
	// whether one move stands out.
	tacticPlayNodes = 500
	// randomMoves begin each game, for variety.
	randomMoves = 2
	// After maxGamesForVariety games with no new tactic, only the quotas of blind habits hold, and
	// after maxGamesForHabits none does.
	maxGamesForVariety, maxGamesForHabits = 25, 400
	// maxGamesWithoutTactic in a row show that the rules have no more.
	maxGamesWithoutTactic = 600
	// A tactic that is made asks for at most maxMadeSteps moves and shows at most maxMadeMoves, since
	// longer chains are tedious.
	maxMadeSteps, maxMadeMoves = 5, 18
	// With relays, a tactic has between so many seeds on the board.
	fewestSeedsWithRelays, mostSeedsWithRelays = 20, 34
)

// TacticMaker makes tactics from the opening and the middle game of games that it plays against
// itself. Like a [Maker], it never reads the clock.
type TacticMaker struct {
	From   *mancala.Game // where each game starts
	Count  int
	Random *rand.Rand
	// Known has the puzzles that the new ones will join. None is repeated, and the blind habits that
	// solve many of them solve fewer of the new ones.
	Known    []Puzzle
	Progress func(made int)
}

// Run returns the tactics. With an error, it returns those made so far.
func (m TacticMaker) Run(ctx context.Context) (made []Puzzle, err error) {
	run := tacticRun{TacticMaker: m, finder: newTacticFinder(), mix: newTacticMix(ctx, m.From.Rules(), m.Known, m.Count)}
	defer run.finder.close()
	for games := 0; len(made) < m.Count; games++ {
		if games == maxGamesWithoutTactic {
			return made, i18n.NewError("puzzles-too-few", i18n.Values{"rules": m.From.Rules(), "made": len(made)})
		}
		run.mix.anyKind, run.mix.anyHabit = games >= maxGamesForVariety, games >= maxGamesForHabits
		var taken []candidate
		for _, c := range run.playGame(ctx) {
			if len(made) == m.Count || slices.ContainsFunc(taken, c.mayRepeat) {
				continue
			}
			if puzzle := run.try(ctx, c); puzzle != nil {
				made, taken, games = append(made, *puzzle), append(taken, c), 0
				m.Progress(len(made))
			}
		}
		if err := cmp.Or(run.finder.err, ctx.Err()); err != nil {
			return made, err
		}
	}
	return made, nil
}

type tacticRun struct {
	TacticMaker
	finder *tacticFinder
	mix    *tacticMix
}

// candidate is a position, as a game with no moves, in which one move seems to stand out.
type candidate struct {
	game   *mancala.Game
	best   mancala.Move
	played int // moves before it
}

// mayRepeat reports whether a candidate may show the same idea as another of its game.
func (c candidate) mayRepeat(other candidate) bool {
	const leastMovesApart = 10
	return c.best == other.best || max(c.played-other.played, other.played-c.played) < leastMovesApart
}

// isMiddleGame reports whether at least 40% of the seeds are still in play, as on four rows they all
// are. With relays, a large game has no tactics until later, so it lasts longer.
func isMiddleGame(rules mancala.Rules, position mancala.Position) bool {
	seeds := seedsOnBoard(position)
	return rules.FourRows() || 5*seeds >= 2*position.Total() || hasRelays(rules) && seeds >= fewestSeedsWithRelays
}

// playGame plays until the middle game is over or one side is far ahead, and returns the
// candidates in a random order.
func (r *tacticRun) playGame(ctx context.Context) (candidates []candidate) {
	game, rules := r.From.Clone(), r.From.Rules()
	margin, fewestSeeds := float64(clearMargin(game.Position())), fewestSeedsOfTactic(rules)
	players := casualPlayers(game.Position(), r.Random)
	for played := 0; !game.Over() && played < maxGameMoves && isMiddleGame(rules, game.Position()); played++ {
		position := game.Position()
		if legal := game.Legal(); played < randomMoves || len(legal) == 1 || isTooFullToCount(rules, position) {
			_ = game.Play(legal[r.Random.IntN(len(legal))]) // it is legal
			continue
		}
		withoutHistory, _ := mancala.NewGameFrom(rules, position) // it arose in play
		estimates := r.finder.quickEstimates(ctx, withoutHistory, tacticPlayNodes)
		if len(estimates) == 0 || 4*math.Abs(estimates[0].Estimate) > float64(position.Total()) {
			break
		}
		best, found := clearChoice(estimates, margin)
		if found && len(estimates) >= min(3, max(2, rules.Pits()/2)) && seedsOnBoard(position) >= fewestSeeds {
			candidates = append(candidates, candidate{withoutHistory, best, played})
		}
		_ = game.Play(players[position.Turn()].choose(game, estimates, r.Random)) // it is legal
	}
	r.Random.Shuffle(len(candidates), func(i, j int) { candidates[i], candidates[j] = candidates[j], candidates[i] })
	return candidates
}

// isTooFullToCount reports whether relays make the turns on a board too long, or too many, for a person
// or a quick search to look at.
func isTooFullToCount(rules mancala.Rules, position mancala.Position) bool {
	return hasRelays(rules) && seedsOnBoard(position) > mostSeedsWithRelays
}

func hasRelays(rules mancala.Rules) bool { return rules.Options().Relay || rules.Options().RelayNext }

// fewestSeedsOfTactic keeps tactics out of the positions that a link would open as endings, unless
// the board is so small that most of the game is such a position.
func fewestSeedsOfTactic(rules mancala.Rules) int {
	if reach := maxEndingSeeds(rules); 3*reach < 2*rules.Start().Total() {
		return reach + 1
	}
	return 0
}

// casualPlayer errs as people do: it misjudges moves, and likes to gain at once.
type casualPlayer struct {
	noise float64 // the standard deviation of its error, in seeds
	greed float64 // what it adds for each seed that a move gains
}

func casualPlayers(position mancala.Position, random *rand.Rand) (players [2]casualPlayer) {
	for side := range players {
		players[side] = casualPlayer{noise: float64(clearMargin(position)) * (0.3 + 1.2*random.Float64()), greed: random.Float64()}
	}
	return players
}

func (p casualPlayer) choose(game *mancala.Game, estimates []expert.Move, random *rand.Rand) mancala.Move {
	appeal := make([]float64, len(estimates))
	for i, m := range estimates {
		// The conversions round each product, so that no processor fuses it with the sum.
		appeal[i] = m.Estimate + float64(p.greed*float64(leadAfter(game, m.Line[0]))) + float64(p.noise*random.NormFloat64())
	}
	return estimates[slices.Index(appeal, slices.Max(appeal))].Line[0]
}

// try returns a candidate's tactic, if it has one that is wanted. The cheapest tests come first.
func (r *tacticRun) try(ctx context.Context, c candidate) *Puzzle {
	turns := r.mix.mostTurnsWanted()
	if r.mix.wantsOnlyClaims() && (!mayClaim(c.game) || !(forcingSearch{ctx, turns, true}).forces(c.game, c.best, 1)) {
		return nil
	}
	habits := solvingHabits(ctx, c.game, c.best)
	if !r.mix.wantsHabits(habits) || r.mix.hasSimilar(c.game.Position()) {
		return nil
	}
	target, found := findTarget(ctx, c.game, c.best, turns)
	if !found || !r.mix.wantsTarget(target) {
		return nil
	}
	puzzle := r.finder.tactic(ctx, c.game, target)
	if puzzle == nil || len(puzzle.Steps) > maxMadeSteps || len(puzzle.WholeLine()) > maxMadeMoves || !r.mix.wants(puzzle) {
		return nil
	}
	if best, _ := r.finder.confirmedChoice(ctx, c.game); best != c.best {
		return nil
	}
	r.mix.add(puzzle, habits)
	return puzzle
}
