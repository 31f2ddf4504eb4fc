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
	Threads   int                     // in total; each game uses as many as the player with more threads
	Resources engine.Resources        // of each copy of an expert, which has one thread unless it is set otherwise
	Seed      uint64                  // together with a game's number, seeds its random choices
	Test      *SPRT                   // ends the match early, if set
	// Finished is given each game as it ends, one at a time, before the game counts.
	// Its error ends the match.
	Finished func(Game) error
}

// Parallel returns how many games can run at once on the given number of threads.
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

// ReserveRefereeThread raises GOMAXPROCS above the number of threads that the players can keep busy,
// counting one for each expert's background table building. Otherwise an engine's answer could wait 10
// ms or more to be read, at the cost of its own clock.
func ReserveRefereeThread(threads, experts int) {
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

// Result is the final standing of a match.
type Result struct {
	Standing
	Names [2]string
}

// matchOptions are set on any outside engine that offers them. A game has one processor, and only the
// side to move may use it.
var matchOptions = []uci.Option{{Name: "OwnBook", Value: "false"}, {Name: "Ponder", Value: "false"}, {Name: "Threads", Value: "1"}}

// ConfigurePlayer returns a player's settings and resources with the defaults for matches and
// tournaments applied.
func ConfigurePlayer(spec player.Spec, resources engine.Resources) (player.Spec, engine.Resources) {
	spec.Program.Defaults = slices.Concat(spec.Program.Defaults, matchOptions)
	resources.Threads = 1
	return spec, resources
}

// playerPair is one instance of each player, which play one game at a time.
type playerPair [2]*player.Player

// playerIndex returns which player has a side in the game of this number.
func playerIndex(number int, side mancala.Side) int { return (number - 1 + int(side)) % 2 }

var errDecided = errors.New("the test has a verdict")

// Play runs a match. Whatever ends it, the result counts the games that were finished,
// and every outside engine has been ended.
func Play(ctx context.Context, match Match) (Result, error) {
	pairs, err := startPlayers(ctx, match)
	defer closePlayers(pairs)
	if err != nil {
		return Result{}, err
	}
	r := &scorekeeper{Match: match, unpaired: UnpairedGames{}}
	names := [2]string(player.Names(pairs[0][:]))
	r.result.Names = names

	group, ctx := errgroup.WithContext(ctx)
	queue := make(chan ScheduledGame)
	group.Go(func() error { return match.schedule(ctx, queue) })
	for _, pair := range pairs {
		group.Go(func() error {
			for next := range queue {
				for side := range next.Players {
					index := playerIndex(next.Number, mancala.Side(side))
					next.Players[side], next.Names[side] = pair[index], names[index]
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
				spec, resources := ConfigurePlayer(spec, match.Resources)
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

func (m Match) schedule(ctx context.Context, queue chan<- ScheduledGame) error {
	defer close(queue)
	index := 0
	for opening := range m.Openings {
		for range 2 {
			if index == m.Games {
				return nil
			}
			select {
			case queue <- ScheduledGame{Event: "Sower match", Number: index + 1, Opening: opening, Clock: m.Clock, Seed: m.Seed}:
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
	mutex      sync.Mutex
	result     Result
	unpaired   UnpairedGames
	stopReason error // once it is set, no more games are counted
}

func (r *scorekeeper) count(played Outcome) error {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.stopReason != nil {
		return r.stopReason
	}
	standing := r.result.Standing
	first := mancala.Side(playerIndex(played.Number, mancala.South))
	standing.Count(r.unpaired, (played.Number-1)/2, HalfPoints(played.Winner, first))
	if played.Fault != nil {
		standing.Forfeits[playerIndex(played.Number, played.Loser())]++
	}
	for side, seeds := range played.captured {
		standing.Captured[playerIndex(played.Number, mancala.Side(side))] += seeds
	}
	if r.stopReason = r.Finished(Game{played, standing}); r.stopReason != nil {
		return r.stopReason
	}
	if r.result.Standing = standing; r.Test != nil && r.Test.Verdict(standing) != "" {
		r.stopReason = errDecided
	}
	return r.stopReason
}
