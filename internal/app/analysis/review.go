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
	Rules        string      `json:"rules"`
	Start        string      `json:"start"`
	Exact        bool        `json:"exact"`     // every verdict is proven
	Advantage    []Value     `json:"advantage"` // South's, at the start and after each move
	Moves        []Judgement `json:"moves"`
	TurningPoint int         `json:"turningPoint"` // a move, from 1, or 0 for none
	South        Performance `json:"south"`
	North        Performance `json:"north"`
}

// CheckReviewable returns why a game cannot be reviewed, if it cannot.
func CheckReviewable(game *mancala.Game) error {
	if len(game.Moves()) == 0 {
		return i18n.NewError("nothing-to-review", nil)
	}
	return nil
}

const (
	closingPasses = 4
	bookMoves     = 100 // that are looked up in a book
	// minEstimateTime is about what the expert takes for a position, however short its time.
	minEstimateTime = 100 * time.Microsecond
	// gracePeriod is how long after the deadline positions are still given to the expert. Any
	// that remain are estimated by the stores alone.
	gracePeriod = 250 * time.Millisecond
)

// Review judges a game in about the time given, or less if it proves every move.
// progress is called on the caller's goroutine, with a share that never goes back.
func (a *Analyst) Review(ctx context.Context, lang i18n.Language, game *mancala.Game, limit time.Duration, progress func(fraction float64)) (*Review, error) {
	if err := CheckReviewable(game); err != nil {
		return nil, err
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
	// Judging and annotating the moves take about as long as this pass did, so time is kept back
	// for them.
	deadline := started.Add(limit - closingPasses*time.Since(started))
	report := func() { progress(min(1, float64(time.Since(started))/float64(limit))) }
	err = control.Watch(ctx, reportInterval, report, func(ctx context.Context, tick func()) error {
		proofTime := time.Until(deadline) - time.Duration(len(positions))*minEstimateTime
		if game.Rules().Options().Majority {
			before := time.Now()
			a.proveOutcomesBackwards(ctx, positions, proofTime/4, tick)
			proofTime -= time.Since(before) * 3 / 2 // which leaves the estimates their third
		}
		a.proveBackwards(ctx, positions, proofTime, tick)
		propagateBounds(positions, game.Moves())
		return a.estimateUnproven(ctx, game, positions, deadline, tick)
	})
	if err != nil {
		return nil, err
	}
	return newReview(lang, game, positions)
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

// proveOutcomesBackwards finds who wins in each position, from the end for as long as the time
// lasts. The outcome of each move gets only a short try, since one hard move would use it all.
func (a *Analyst) proveOutcomesBackwards(ctx context.Context, positions []*positionValues, limit time.Duration, tick func()) {
	ctx, stop := context.WithTimeout(ctx, limit)
	defer stop()
	for _, e := range slices.Backward(positions) {
		if !a.proveOutcome(ctx, e, false, limit, tick) {
			break
		}
		a.proveOutcome(ctx, e, true, limit/16, tick)
	}
}

// proveBackwards starts from the end, where proofs are quick and help the earlier ones.
func (a *Analyst) proveBackwards(ctx context.Context, positions []*positionValues, limit time.Duration, tick func()) {
	ctx, stop := context.WithTimeout(ctx, limit/3*2)
	defer stop()
	for _, e := range slices.Backward(positions) {
		one, stop := context.WithTimeout(ctx, limit/4)
		a.prove(one, e, true, tick)
		tooHard := control.Err(one) != nil // and the positions before it have no fewer seeds
		stop()
		if tooHard {
			break
		}
	}
}

// estimateUnproven shares the time that is left evenly between the positions that are not
// fully proven.
func (a *Analyst) estimateUnproven(ctx context.Context, game *mancala.Game, positions []*positionValues, deadline time.Time, tick func()) error {
	var unproven []int
	for i, e := range positions {
		if !e.allExact() {
			unproven = append(unproven, i)
		}
	}
	history, moves, threads := game.History(), game.Moves(), max(a.options.Threads, 1)
	cutoff := time.Now().Add(max(0, time.Until(deadline)) + gracePeriod)
	return control.ForEach(ctx, threads, len(unproven), func(_, job int) error {
		if time.Now().After(cutoff) {
			return nil
		}
		i := unproven[job]
		recent, err := recentHistory(positions[i], history, moves[:i])
		if err != nil {
			return err
		}
		rounds := (len(unproven) - job + threads - 1) / threads
		return a.runExpert(ctx, positions[i], recent, time.Now().Add(time.Until(deadline)/time.Duration(rounds)), tick)
	})
}

func newReview(lang i18n.Language, game *mancala.Game, positions []*positionValues) (*Review, error) {
	before, err := gameAfter(game.Rules(), game.Start(), nil)
	if err != nil {
		return nil, err
	}
	r := &Review{Rules: game.Rules().String(), Start: game.Start().String(), Exact: true}
	total := game.Start().Total()
	var last Value
	for i, move := range game.Moves() {
		before.Resume()
		j := judge(positions[i].evaluation(before), move, total)
		if err := before.Play(move); err != nil {
			return nil, err
		}
		j.Text = j.sentence(lang)
		r.Moves, r.Exact = append(r.Moves, j), r.Exact && j.Exact
		r.Advantage, last = append(r.Advantage, j.before.forSouth(move.Side())), j.after.forSouth(move.Side())
	}
	r.Advantage = append(r.Advantage, last)
	r.TurningPoint = turningPoint(r.Moves)
	r.South, r.North = performance(r.Moves, mancala.South, total), performance(r.Moves, mancala.North, total)
	return r, nil
}
