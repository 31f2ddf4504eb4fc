// Package arena plays matches between two players, from paired openings, and judges them
// by pentanomial statistics: an Elo difference with its interval, and a sequential
// probability ratio test (SPRT).
package arena

import (
	"context"
	"errors"
	"iter"
	"math/rand/v2"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/internal/match/player"
	"github.com/sower/sower/internal/match/uci"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/record"
)

// Match is a series of games. Each opening is played twice, the first player having
// South and then North.
type Match struct {
	Players   [2]player.Spec
	Games     int
	Openings  iter.Seq[*mancala.Game] // none of which is over
	Threads   int                     // in all; a game takes the larger of its two players' threads
	Resources engine.Resources        // of each copy of an expert, which has one thread unless it is set otherwise
	Seed      uint64                  // with a game's number, makes its random choices
	Test      *SPRT                   // ends the match early, if set
	// Finished is given each game as it ends, one at a time, before the game counts.
	// Its error ends the match.
	Finished func(Game) error
}

// parallel returns how many games are played at once.
func (m Match) parallel() int {
	return max(min(m.Threads/max(m.Players[0].Threads, m.Players[1].Threads, 1), m.Games), 1)
}

// Experts returns how many copies of an expert the match needs.
func (m Match) Experts() (count int) {
	for _, spec := range m.Players {
		if spec.IsExpert() {
			count += m.parallel()
		}
	}
	return count
}

// Game is a finished game of a match.
type Game struct {
	Number   int // from 1
	Record   *record.Record
	Standing Standing // with this game
	// Fault is why the player named Offender forfeited, or nil.
	Fault    error
	Offender string
}

// Result is what a match came to.
type Result struct {
	Standing
	Names [2]string
}

// fairPlay is set on any outside engine that offers it. A game has one processor,
// and only the side to move may use it.
var fairPlay = []uci.Option{{Name: "OwnBook", Value: "false"}, {Name: "Ponder", Value: "false"}, {Name: "Threads", Value: "1"}}

var errDecided = errors.New("the test has a verdict")

// Play runs a match. Whatever ends it, the result counts the games that were finished,
// and every outside engine has been ended.
func Play(ctx context.Context, match Match) (Result, error) {
	pairs, err := startPlayers(ctx, match)
	defer closePlayers(pairs)
	if err != nil {
		return Result{}, err
	}
	r := &scorekeeper{Match: match, halves: map[int]int{}}
	r.result.Names = pairs[0].names()

	group, ctx := errgroup.WithContext(ctx)
	queue := make(chan scheduledGame)
	group.Go(func() error { return match.schedule(ctx, queue) })
	for _, pair := range pairs {
		group.Go(func() error {
			for next := range queue {
				played, err := pair.play(ctx, next)
				if err == nil {
					err = r.count(played)
				}
				if err != nil {
					return err
				}
			}
			return nil
		})
	}
	if err = group.Wait(); errors.Is(err, errDecided) {
		err = nil
	}
	return r.result, err
}

// startPlayers starts every player before any game, so that a wrong command is an error
// and not a lost match.
func startPlayers(ctx context.Context, match Match) ([]playerPair, error) {
	pairs := make([]playerPair, match.parallel())
	match.Resources.Threads = 1
	group, ctx := errgroup.WithContext(ctx)
	for i := range pairs {
		group.Go(func() (err error) {
			for j, spec := range match.Players {
				spec.Program.Defaults = slices.Concat(spec.Program.Defaults, fairPlay)
				if pairs[i][j], err = player.Start(ctx, spec, match.Resources); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return pairs, group.Wait()
}

func closePlayers(pairs []playerPair) {
	var closing sync.WaitGroup
	for _, pair := range pairs {
		for _, p := range pair {
			if p != nil {
				closing.Go(p.Close)
			}
		}
	}
	closing.Wait()
}

func (m Match) schedule(ctx context.Context, queue chan<- scheduledGame) error {
	defer close(queue)
	index := 0
	for opening := range m.Openings {
		for range 2 {
			if index == m.Games {
				return nil
			}
			select {
			case queue <- scheduledGame{index, opening, rand.New(rand.NewPCG(m.Seed, uint64(index)))}:
				index++
			case <-ctx.Done():
				return ctx.Err()
			}
		}
	}
	return nil
}

// scorekeeper counts the games as they end.
type scorekeeper struct {
	Match
	mutex  sync.Mutex
	result Result
	halves map[int]int // by pair, the half points of its one finished game
	over   error       // after which no game counts
}

func (r *scorekeeper) count(played outcome) error {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.over != nil {
		return r.over
	}
	standing := r.result.Standing
	*[...]*int{&standing.Losses, &standing.Draws, &standing.Wins}[played.halfPoints]++
	if other, ok := r.halves[played.pair]; ok {
		standing.Pairs[other+played.halfPoints]++
		delete(r.halves, played.pair)
	} else {
		r.halves[played.pair] = played.halfPoints
	}
	if played.Fault != nil {
		standing.Forfeits[played.offender]++
	}
	for i, seeds := range played.captured {
		standing.Captured[i] += seeds
	}
	played.Standing = standing
	if r.over = r.Finished(played.Game); r.over != nil {
		return r.over
	}
	if r.result.Standing = standing; r.Test != nil && r.Test.Verdict(standing) != "" {
		r.over = errDecided
	}
	return r.over
}
