package tournament

import (
	"cmp"
	"context"
	"iter"
	"math/rand/v2"
	"os"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/internal/match/arena"
	"github.com/sower/sower/internal/match/outside"
	"github.com/sower/sower/internal/match/player"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// Venue is how a tournament is played, which may change when it is resumed.
type Venue struct {
	Threads   int              // in all
	Resources engine.Resources // of each copy of an expert
	Lang      i18n.Language    // of the logs
	// Absent is told of each program that fails before the first game. It plays all the same.
	Absent func(error)
	// Finished is given each game once it is saved, one at a time, with the path of any log.
	Finished func(played arena.Outcome, log string)
}

// parallel returns how many games are played at once.
func (p Plan) parallel(threads int) int { return arena.Parallel(p.Players, threads, p.Total()) }

// Experts returns how many copies of an expert are needed on so many threads.
func (p Plan) Experts(threads int) int { return arena.Experts(p.Players) * p.parallel(threads) }

// Run plays the games that are left. Whatever ends it, no program is left running.
func (t *Tournament) Run(ctx context.Context, venue Venue) error {
	if t.Played() < t.Total() {
		if err := t.callRoll(ctx, venue); err != nil {
			return err
		}
		_ = os.Remove(t.path(PageFile)) // of an earlier run, if any; it would pass for the last
	}
	files, err := t.rewriteGames()
	if err != nil {
		return err
	}
	var saving sync.Mutex
	var failure error // after which the journal may end in part of a line
	save := func(played arena.Outcome) error {
		saving.Lock()
		defer saving.Unlock()
		if failure == nil {
			failure = t.save(played, files, venue)
		}
		return failure
	}
	group, ctx := errgroup.WithContext(ctx)
	queue := make(chan arena.Fixture)
	for range t.parallel(venue.Threads) {
		group.Go(func() error { return t.playEach(ctx, queue, venue, save) })
	}
	group.Go(func() error {
		defer close(queue)
		for fixture := range t.fixtures {
			saving.Lock()
			played := t.tally.played[fixture.Number]
			if saving.Unlock(); played {
				continue
			}
			select {
			case queue <- fixture:
			case <-ctx.Done():
				return ctx.Err()
			}
		}
		return nil
	})
	return cmp.Or(group.Wait(), t.journal.Sync(), files.close())
}

// callRoll starts each program once, to learn its name, and so that a wrong command is an
// error and not a row of forfeits.
func (t *Tournament) callRoll(ctx context.Context, venue Venue) error {
	players, faults := make([]*player.Player, len(t.Players)), make([]error, len(t.Players))
	group, calling := errgroup.WithContext(ctx)
	group.SetLimit(t.parallel(venue.Threads))
	for i := range players {
		players[i] = t.enter(i, venue)
		group.Go(func() error {
			defer players[i].Close()
			if faults[i] = players[i].Start(calling); outside.IsSetupError(faults[i]) {
				return faults[i]
			}
			return nil
		})
	}
	if err := cmp.Or(group.Wait(), ctx.Err()); err != nil {
		return err
	}
	for _, fault := range faults {
		if fault != nil {
			venue.Absent(fault)
		}
	}
	if t.header.Names != nil {
		return nil
	}
	t.header.Names = player.Names(players)
	return appendLine(t.journal, t.header)
}

func (t *Tournament) enter(index int, venue Venue) *player.Player {
	return player.New(arena.Enter(t.Players[index].Within(t.Limits), venue.Resources))
}

// fixtures yields every game, with names but no players.
func (t *Tournament) fixtures(yield func(arena.Fixture) bool) {
	nextOpening, stop := iter.Pull(t.Openings(rand.New(rand.NewPCG(t.header.Seed, 1<<63))))
	defer stop()
	fixture := arena.Fixture{Event: cmp.Or(t.Title, "Sower tournament"), Clock: t.Clock, Seed: t.header.Seed}
	for number := 1; number <= t.Total(); number++ {
		if at := t.tally.slotOf(number); at.first == mancala.South && (at.pair == 0 || !t.SameOpenings) {
			fixture.Opening, _ = nextOpening()
		}
		if fixture.Number, fixture.Names = number, t.namesOf(number); !yield(fixture) {
			return
		}
	}
}

func (t *Tournament) namesOf(number int) [2]string {
	players := t.tally.playersOf(number)
	return [2]string{t.header.Names[players[mancala.South]], t.header.Names[players[mancala.North]]}
}

// playEach plays one game at a time. Each has new processes, so that no program can spoil a
// later game, or take the processor in one that is not its own.
func (t *Tournament) playEach(ctx context.Context, queue <-chan arena.Fixture, venue Venue, save func(arena.Outcome) error) error {
	seated := map[int]*player.Player{}
	dismiss := func(levelsToo bool) {
		var closing sync.WaitGroup
		for index, p := range seated {
			if levelsToo || p.Kind() == player.Outside {
				closing.Go(p.Close)
				delete(seated, index)
			}
		}
		closing.Wait()
	}
	defer dismiss(true)
	for fixture := range queue {
		for side, index := range t.tally.playersOf(fixture.Number) {
			if seated[index] == nil {
				seated[index] = t.enter(index, venue)
			}
			fixture.Players[side] = seated[index]
		}
		played, err := fixture.Play(ctx)
		if err == nil {
			err = save(played)
		}
		if err != nil {
			return err
		}
		dismiss(false)
	}
	return nil
}

// save writes the log first, so that no forfeit in the journal lacks one.
func (t *Tournament) save(played arena.Outcome, files *gameFiles, venue Venue) error {
	e, err := entryOf(played)
	var log string
	if err == nil && played.Fault != nil {
		log, err = played.WriteLog(t.logsOf(t.tally.playersOf(played.Number)[played.Loser()]), venue.Lang)
	}
	if err == nil {
		err = appendLine(t.journal, e)
	}
	if err != nil {
		return err
	}
	t.tally.add(e)
	venue.Finished(played, log)
	return files.add(e, t.namesOf(e.Game))
}
