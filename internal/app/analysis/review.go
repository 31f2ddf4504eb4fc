package analysis

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/sower/sower/internal/search/control"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// Review judges every move of a game. docs/guide/analysis.md defines its terms.
type Review struct {
	// Version is ReviewVersion, or 1 for a stored review that was graded by seeds alone.
	Version      int         `json:"version"`
	Rules        string      `json:"rules"`
	Start        string      `json:"start"`
	Exact        bool        `json:"exact"`     // every verdict is proven
	Advantage    []Value     `json:"advantage"` // South's, at the start and after each move
	Chances      []int       `json:"chances"`   // South's, from 0 to 100, at the same points
	Moves        []Judgement `json:"moves"`
	TurningPoint int         `json:"turningPoint"` // a move, from 1, or 0 for none
	South        Performance `json:"south"`
	North        Performance `json:"north"`
}

// ReviewVersion is the version of the reviews that are made now.
const ReviewVersion = 2

// CheckReviewable returns why a game cannot be reviewed, if it cannot.
func CheckReviewable(game *mancala.Game) error {
	if len(game.Moves()) == 0 {
		return i18n.NewError("nothing-to-review", nil)
	}
	return nil
}

// bookMoves is how many of a game's moves are looked up in a book.
const bookMoves = 100

// Review judges a game. Unless the effort has a time, the result depends only on the game, the
// nodes and the data folder. progress is called on the caller's goroutine, with a share that never
// goes back.
func (a *Analyst) Review(ctx context.Context, lang i18n.Language, game *mancala.Game, effort Effort, progress func(fraction float64)) (*Review, error) {
	if err := CheckReviewable(game); err != nil {
		return nil, err
	}
	if game.Rules().FourRows() {
		a.Close()
		return a.reviewFourRows(ctx, lang, game, effort, progress)
	}
	started := time.Now()
	positions, err := valuesBeforeEachMove(ctx, game)
	if err != nil {
		return nil, err
	}
	openingBook := a.books.For(game.Rules())
	for _, e := range positions[:min(len(positions), bookMoves)] {
		e.addBook(openingBook)
	}
	a.Close() // a review starts from empty tables of its own, which need the memory
	job := newReviewJob(a.options, game, positions, effort, started)
	err = control.Watch(ctx, reportInterval, func() { progress(job.fraction()) }, func(ctx context.Context, tick func()) error {
		job.tick = tick
		job.prove(ctx)
		propagateBounds(positions, job.moves)
		return job.estimate(ctx)
	})
	if err != nil {
		return nil, err
	}
	return newReview(lang, game, seedGraders(game, positions))
}

// grader judges the moves of one position.
type grader struct {
	grade      func(mancala.Move) Judgement
	playedLine func() []mancala.Move // the move that was played, and the best play after it
}

// graders returns the grader for the move with an index. before stands before that move.
type graders func(index int, before *mancala.Game) grader

func seedGraders(game *mancala.Game, positions []*positionValues) graders {
	moves := game.Moves()
	return func(i int, before *mancala.Game) grader {
		evaluation, odds := positions[i].evaluation(before), oddsIn(game.Rules(), before.Position())
		return grader{
			func(move mancala.Move) Judgement { return judge(evaluation, move, odds, positions[i].noise) },
			func() []mancala.Move { return legalPrefix(before, playedLine(positions[i:], moves[i])) },
		}
	}
}

// valuesBeforeEachMove returns the values of the position before each move.
func valuesBeforeEachMove(ctx context.Context, game *mancala.Game) ([]*positionValues, error) {
	moves := game.Moves()
	noMajority, err := withoutMajority(game, nil)
	positions := make([]*positionValues, len(moves))
	for i := 0; i < len(moves) && err == nil; i++ {
		if positions[i], err = newPositionValues(noMajority); err == nil {
			err = cmp.Or(noMajority.Play(moves[i]), control.Err(ctx))
		}
		if wentOn := i+1 < len(moves) || game.Ending() != mancala.Repetition; err == nil && wentOn && noMajority.Resume() {
			played := positions[i].candidate(moves[i]) // it did not end this game
			played.trivial = trivialBounds(noMajority, moves[i].Side())
			played.proven = played.trivial
		}
	}
	return positions, err
}

func newReview(lang i18n.Language, game *mancala.Game, graderFor graders) (*Review, error) {
	before, err := gameAfter(game.Rules(), game.Start(), nil)
	if err != nil {
		return nil, err
	}
	r := &Review{Version: ReviewVersion, Rules: game.Rules().String(), Start: game.Start().String(), Exact: true}
	step := accuracyStep(game.Start())
	var last Value
	for i, move := range game.Moves() {
		before.Resume()
		g := graderFor(i, before)
		j := g.grade(move)
		if j.Verdict != Best {
			isFlagged := func(other mancala.Move) bool { return g.grade(other).Verdict != Best }
			j.Good = mancala.FormatMoves(slices.DeleteFunc(before.Legal(), isFlagged))
		}
		if j.IsMistake() {
			j.PlayedLine = mancala.FormatMoves(g.playedLine())
		}
		if err := before.Play(move); err != nil {
			return nil, err
		}
		r.Moves, r.Exact = append(r.Moves, j), r.Exact && j.Exact
		r.Advantage, last = append(r.Advantage, j.before.forSouth(move.Side())), j.after.afterMove().forSouth(move.Side())
	}
	r.Advantage = append(r.Advantage, last)
	r.Chances = southsChances(game, r.Advantage)
	r.TurningPoint = turningPoint(r.Moves)
	r.South, r.North = performance(r.Moves, mancala.South, step), performance(r.Moves, mancala.North, step)
	return r, r.explain(lang, game)
}

// playedLine returns the move that was played in the first of some positions, and the best play after it.
func playedLine(positions []*positionValues, move mancala.Move) []mancala.Move {
	if len(positions) > 1 && len(positions[1].perfectLine) > 0 {
		return append([]mancala.Move{move}, positions[1].perfectLine...)
	}
	return positions[0].candidate(move).estimate.line
}
