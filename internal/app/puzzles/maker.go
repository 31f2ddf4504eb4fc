package puzzles

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/search/book"
	"github.com/sower/sower/internal/search/expert"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/solve"
)

const (
	// maxFruitlessGames in a row with no new puzzle show that the rules have no more that can be
	// proven.
	maxFruitlessGames = 3000
	// After maxGamesAvoidingPit games with no new puzzle, solutions may start from an over-used
	// pit again.
	maxGamesAvoidingPit = 300
)

// Maker makes endings from games that it plays against itself. It never reads the clock, so
// that a seed gives the same puzzles on every machine, and a longer run begins like a shorter.
type Maker struct {
	From     *mancala.Game // where each game starts
	Count    int
	Random   *rand.Rand
	Refuted  bool // find the refutations too
	Solver   solve.Options
	Progress func(made int)
}

// Run returns the puzzles. With an error, it returns those made so far.
func (m Maker) Run(ctx context.Context) (made []Puzzle, err error) {
	rules := m.From.Rules()
	if rules.FourRows() {
		return m.makeWins(ctx)
	}
	reach, options := proofLimitsFor(rules, m.Solver)
	solver, err := solve.New(rules, options)
	if err != nil {
		return nil, err
	}
	defer solver.Close()
	run := &makerRun{
		Maker: m, variety: newVarietyTracker(), seen: map[string]bool{},
		quickProver: Prover{rules: rules, solver: solver, polls: reach.firstPolls},
		prover:      Prover{rules: rules, solver: solver, polls: reach.polls},
	}
	// Where effort is limited a refutation may be out of reach, and what is made must not
	// depend on whether they were asked for.
	run.Refuted = m.Refuted || reach.polls < unlimitedPolls
	play := selfPlay{m.From, expert.NewWorkspace(expert.Config{Threads: 1, Memory: expertMemory, Warn: func(error) {}}), m.Random, reach.maxSeeds}
	defer play.expert.Close()

	for gamesWithoutPuzzle := 0; len(made) < m.Count; gamesWithoutPuzzle++ {
		if gamesWithoutPuzzle == maxFruitlessGames {
			return made, i18n.NewError("puzzles-too-few", i18n.Values{"rules": rules, "made": len(made)})
		}
		for position, estimates := range play.game(ctx) {
			if run.variety.isGuessable(estimates[0].Line[0].Pit()) && gamesWithoutPuzzle < maxGamesAvoidingPit {
				continue
			}
			if puzzle := run.try(ctx, position, estimates, gamesWithoutPuzzle >= reach.maxGamesWithoutPuzzle); puzzle != nil {
				made, gamesWithoutPuzzle = append(made, *puzzle), 0
				m.Progress(len(made))
				break // one from a game
			}
		}
		if err := cmp.Or(run.quickProver.Err(), run.prover.Err(), ctx.Err()); err != nil {
			return made, err
		}
	}
	return made, nil
}

type makerRun struct {
	Maker
	quickProver, prover Prover
	variety             *varietyTracker
	seen                map[string]bool // by identity
}

// try returns the puzzle at a position, if there is one that is wanted.
func (r *makerRun) try(ctx context.Context, position mancala.Position, estimates []expert.Move, scarce bool) *Puzzle {
	game, _ := mancala.NewGameFrom(r.From.Rules(), position) // it arose in play
	if r.seen[positionKey(position)] || !isPromising(position, estimates) {
		return nil
	}
	expected := estimates[0].Line
	themes := analysis.ThemesOf(game, expected[:min(len(expected), 3)])
	if len(themes) == 0 || !scarce && !r.variety.wants(themes) {
		return nil
	}
	if r.seen[positionKey(position)] = true; !slices.ContainsFunc(themes, r.variety.isRare) && !r.quickProver.isDecisive(ctx, game) {
		return nil
	}
	puzzle := r.prover.Find(ctx, position, Win, Draw)
	if puzzle == nil || !r.variety.accepts(ctx, puzzle, scarce) || r.Refuted && !r.prover.Refute(ctx, puzzle) || ctx.Err() != nil {
		return nil
	}
	for _, move := range puzzle.moves() { // no puzzle is the end of an earlier one
		_ = game.Play(move) // it is legal
		r.seen[positionKey(game.Position())] = true
	}
	r.variety.add(ctx, puzzle)
	r.prover.continueEnding(ctx, puzzle)
	return puzzle
}

// positionKey is the same for positions that differ only in their stores or in which side is
// which.
func positionKey(position mancala.Position) string {
	if key := book.Key(position); key != "" && !position.HasClaims() {
		return key
	}
	return position.String()
}

// isPromising reports whether estimates give one move a better outcome than the rest, which
// saves most proofs. It asks for a real choice, and for a gap that grows with the seeds.
func isPromising(position mancala.Position, estimates []expert.Move) bool {
	if len(estimates) < min(3, max(2, position.Pits()/2)) {
		return false
	}
	best, second := estimates[0].Estimate, estimates[1].Estimate
	return best > -0.5 && second < 0.5 && best-second >= max(1, float64(seedsOnBoard(position))/6)
}
