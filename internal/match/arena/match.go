// Package arena plays matches between two players, from paired openings, and judges them
// by pentanomial statistics: an Elo difference with its interval, and a sequential
// probability ratio test (SPRT).
package arena

import (
	"context"
	"errors"
	"iter"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/internal/match/clock"
	"github.com/sower/sower/internal/match/player"
	"github.com/sower/sower/internal/match/uci"
	"github.com/sower/sower/mancala"
)

// Match is a series of games. Each opening is played twice, the first player having
// South and then North.
type Match struct {
	Players   [2]player.Spec
	Games     int
	Clock     clock.Control
	Openings  iter.Seq[*mancala.Game] // none of which is over
	Threads   int                     // in all; a game takes the larger of its two players' threads
	Resources engine.Resources        // of each copy of an expert, which has one thread unless it is set otherwise
	Seed      uint64                  // with a game's number, makes its random choices
	Test      *SPRT                   // ends the match early, if set
	// Finished is given each game as it ends, one at a time, before the game counts.
	// Its error ends the match.
	Finished func(Game) error
}

// Parallel returns how many of some games between some players fit at once on so many threads.
func Parallel(players []player.Spec, threads, games int) int {
	each := 1
	for _, spec := range players {
		each = max(each, spec.Threads)
	}
	return max(min(threads/each, games), 1)
}

// Experts counts the experts among some players.
func Experts(players []player.Spec) (count int) {
	for _, spec := range players {
		if spec.IsExpert() {
			count++
		}
	}
	return count
}

// KeepRefereeAwake has Go run more threads than a contest can keep busy, each copy of an
// expert building a table in the background too. An engine's answer would otherwise wait
// 10 ms or more to be read, on its own clock.
func KeepRefereeAwake(threads, experts int) {
	runtime.GOMAXPROCS(max(runtime.GOMAXPROCS(0), threads+experts+1))
}

func (m Match) parallel() int { return Parallel(m.Players[:], m.Threads, m.Games) }

// Experts returns how many copies of an expert the match needs.
func (m Match) Experts() int { return Experts(m.Players[:]) * m.parallel() }

// Game is a finished game of a match.
type Game struct {
	Outcome
	Standing Standing // with this game
}

// Result is what a match came to.
type Result struct {
	Standing
	Names [2]string
}

// fairPlay is set on any outside engine that offers it. A game has one processor,
// and only the side to move may use it.
var fairPlay = []uci.Option{{Name: "OwnBook", Value: "false"}, {Name: "Ponder", Value: "false"}, {Name: "Threads", Value: "1"}}

// Enter returns a player as it takes part in a match or a tournament, and its resources.
func Enter(spec player.Spec, resources engine.Resources) (player.Spec, engine.Resources) {
	spec.Program.Defaults = slices.Concat(spec.Program.Defaults, fairPlay)
	resources.Threads = 1
	return spec, resources
}

// playerPair is one instance of each player, which play one game at a time.
type playerPair [2]*player.Player

// seatOf returns which player has a side in the game of this number.
func seatOf(number int, side mancala.Side) int { return (number - 1 + int(side)) % 2 }

var errDecided = errors.New("the test has a verdict")

// Play runs a match. Whatever ends it, the result counts the games that were finished,
// and every outside engine has been ended.
func Play(ctx context.Context, match Match) (Result, error) {
	pairs, err := startPlayers(ctx, match)
	defer closePlayers(pairs)
	if err != nil {
		return Result{}, err
	}
	r := &scorekeeper{Match: match, halves: Halves{}}
	names := [2]string(player.Names(pairs[0][:]))
	r.result.Names = names

	group, ctx := errgroup.WithContext(ctx)
	queue := make(chan Fixture)
	group.Go(func() error { return match.schedule(ctx, queue) })
	for _, pair := range pairs {
		group.Go(func() error {
			for next := range queue {
				for side := range next.Players {
					seat := seatOf(next.Number, mancala.Side(side))
					next.Players[side], next.Names[side] = pair[seat], names[seat]
				}
				played, err := next.Play(ctx)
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
	group, ctx := errgroup.WithContext(ctx)
	for i := range pairs {
		group.Go(func() (err error) {
			for j, spec := range match.Players {
				spec, resources := Enter(spec, match.Resources)
				if pairs[i][j], err = player.Start(ctx, spec, resources); err != nil {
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

func (m Match) schedule(ctx context.Context, queue chan<- Fixture) error {
	defer close(queue)
	index := 0
	for opening := range m.Openings {
		for range 2 {
			if index == m.Games {
				return nil
			}
			select {
			case queue <- Fixture{Event: "Sower match", Number: index + 1, Opening: opening, Clock: m.Clock, Seed: m.Seed}:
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
	halves Halves
	over   error // after which no game counts
}

func (r *scorekeeper) count(played Outcome) error {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.over != nil {
		return r.over
	}
	standing := r.result.Standing
	first := mancala.Side(seatOf(played.Number, mancala.South))
	standing.Count(r.halves, (played.Number-1)/2, HalfPoints(played.Winner, first))
	if played.Fault != nil {
		standing.Forfeits[seatOf(played.Number, played.Loser())]++
	}
	for side, seeds := range played.captured {
		standing.Captured[seatOf(played.Number, mancala.Side(side))] += seeds
	}
	if r.over = r.Finished(Game{played, standing}); r.over != nil {
		return r.over
	}
	if r.result.Standing = standing; r.Test != nil && r.Test.Verdict(standing) != "" {
		r.over = errDecided
	}
	return r.over
}
