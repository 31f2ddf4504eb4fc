package analysis

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sower/sower/internal/i18n"
	"github.com/sower/sower/mancala"
)

// Review judges every move of a game. docs/analysis.md defines its terms.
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

// Review judges a game in about the time given, or less if it proves every move.
// progress is called on the caller's goroutine, with a share that never goes back.
func (a *Analyst) Review(ctx context.Context, lang i18n.Language, game *mancala.Game, limit time.Duration, progress func(fraction float64)) (*Review, error) {
	if err := CheckReviewable(game); err != nil {
		return nil, err
	}
	started := time.Now()
	history, moves := game.History(), game.Moves()
	studies := make([]*study, len(moves))
	for i := range studies {
		var err error
		if studies[i], err = studyAfter(game.Rules(), history, moves[:i]); err != nil {
			return nil, err
		}
	}
	finished := make(chan struct{})
	go func() {
		defer close(finished)
		unproven := a.proveBackwards(ctx, studies, started, limit)
		estimateAll(ctx, unproven, started.Add(limit), max(a.options.Threads, 1))
	}()
	ticker := time.NewTicker(reportInterval)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			progress(min(1, float64(time.Since(started))/float64(limit)))
		case <-finished:
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			return newReview(lang, game, studies), nil
		}
	}
}

// proveBackwards starts from the end, where proofs are quick and help the earlier
// ones, and returns the studies that it could not settle.
func (a *Analyst) proveBackwards(ctx context.Context, studies []*study, started time.Time, limit time.Duration) []*study {
	ctx, stop := context.WithDeadline(ctx, started.Add(limit*2/3))
	defer stop()
	for _, s := range slices.Backward(studies) {
		one, stop := context.WithTimeout(ctx, limit/4)
		a.prove(one, s, true)
		tooHard := one.Err() != nil // and the positions before it have no fewer seeds
		stop()
		if tooHard {
			break
		}
	}
	return slices.DeleteFunc(slices.Clone(studies), (*study).settled)
}

// estimateAll shares the time that is left evenly between the studies.
func estimateAll(ctx context.Context, studies []*study, deadline time.Time, threads int) {
	var taken atomic.Int64
	var workers sync.WaitGroup
	for range threads {
		workers.Go(func() {
			for ctx.Err() == nil {
				i := int(taken.Add(1)) - 1
				if i >= len(studies) {
					return
				}
				rounds := (len(studies) - i + threads - 1) / threads
				estimate(ctx, studies[i].open, time.Now().Add(time.Until(deadline)/time.Duration(rounds)), studies[i].takeGuesses)
			}
		})
	}
	workers.Wait()
}

func newReview(lang i18n.Language, game *mancala.Game, studies []*study) *Review {
	r := &Review{Rules: game.Rules().String(), Start: game.Start().String(), Exact: true}
	total := game.Start().Total()
	var last Value
	for i, move := range game.Moves() {
		j := judge(studies[i].appraisal(), move, total)
		j.Text = j.sentence(lang)
		r.Moves, r.Exact = append(r.Moves, j), r.Exact && j.Exact
		r.Advantage, last = append(r.Advantage, j.before.forSouth(move.Side())), j.after.forSouth(move.Side())
	}
	r.Advantage = append(r.Advantage, last)
	r.TurningPoint = turningPoint(r.Moves)
	r.South, r.North = performance(r.Moves, mancala.South, total), performance(r.Moves, mancala.North, total)
	return r
}
