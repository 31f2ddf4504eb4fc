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

// RunOptions are the settings that may change when a tournament is resumed.
type RunOptions struct {
	Threads   int              // in all
	Resources engine.Resources // of each copy of an expert
	Lang      i18n.Language    // of the logs
	// StartFailed is called for each program that fails before the first game. The program still takes
	// part.
	StartFailed func(error)
	// Finished is given each game once it is saved, one at a time, with the path of any log.
	Finished func(played arena.Outcome, log string)
}

// parallel returns how many games are played at once.
func (p Plan) parallel(threads int) int { return arena.Parallel(p.Players, threads, p.Total()) }

// Experts returns how many copies of an expert are needed on so many threads.
func (p Plan) Experts(threads int) int { return arena.Experts(p.Players) * p.parallel(threads) }

// Run plays the games that are left. Whatever ends it, no program is left running.
func (t *Tournament) Run(ctx context.Context, options RunOptions) error {
	if t.Played() < t.Total() {
		if err := t.checkPlayers(ctx, options); err != nil {
			return err
		}
		_ = os.Remove(t.path(PageFile)) // a stale page would look like the final results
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
			failure = t.save(played, files, options)
		}
		return failure
	}
	group, ctx := errgroup.WithContext(ctx)
	queue := make(chan arena.ScheduledGame)
	for range t.parallel(options.Threads) {
		group.Go(func() error { return t.playGames(ctx, queue, options, save) })
	}
	group.Go(func() error {
		defer close(queue)
		for scheduled := range t.scheduledGames {
			saving.Lock()
			played := t.tally.played[scheduled.Number]
			if saving.Unlock(); played {
				continue
			}
			select {
			case queue <- scheduled:
			case <-ctx.Done():
				return ctx.Err()
			}
		}
		return nil
	})
	return cmp.Or(group.Wait(), t.journal.Sync(), files.close())
}

// checkPlayers starts each program once, to learn its name, and so that a wrong command is reported as
// an error instead of forfeiting every game.
func (t *Tournament) checkPlayers(ctx context.Context, options RunOptions) error {
	players, faults := make([]*player.Player, len(t.Players)), make([]error, len(t.Players))
	group, starting := errgroup.WithContext(ctx)
	group.SetLimit(t.parallel(options.Threads))
	for i := range players {
		players[i] = t.newPlayer(i, options)
		group.Go(func() error {
			defer players[i].Close()
			if faults[i] = players[i].Start(starting); outside.IsSetupError(faults[i]) {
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
			options.StartFailed(fault)
		}
	}
	if t.header.Names != nil {
		return nil
	}
	t.header.Names = player.Names(players)
	// A file that changed while its program ran is an output, such as a log.
	for _, output := range t.header.Programs.changedIn(hashPrograms(t.Players)) {
		delete(t.header.Programs, output)
	}
	return appendLine(t.journal, t.header)
}

func (t *Tournament) newPlayer(index int, options RunOptions) *player.Player {
	return player.New(arena.ConfigurePlayer(t.Players[index].Within(t.Limits), options.Resources))
}

// scheduledGames yields every game, with names but no players.
func (t *Tournament) scheduledGames(yield func(arena.ScheduledGame) bool) {
	nextOpening, stop := iter.Pull(t.Openings(rand.New(rand.NewPCG(t.header.Seed, 1<<63))))
	defer stop()
	scheduled := arena.ScheduledGame{Event: cmp.Or(t.Title, "Sower tournament"), Clock: t.Clock, Seed: t.header.Seed}
	for number := 1; number <= t.Total(); number++ {
		if at := t.tally.slotOf(number); at.first == mancala.South && (at.pair == 0 || !t.SameOpenings) {
			scheduled.Opening, _ = nextOpening()
		}
		if scheduled.Number, scheduled.Names = number, t.namesOf(number); !yield(scheduled) {
			return
		}
	}
}

func (t *Tournament) namesOf(number int) [2]string {
	players := t.tally.playersOf(number)
	return [2]string{t.header.Names[players[mancala.South]], t.header.Names[players[mancala.North]]}
}

// playGames plays one game at a time. Each has new processes, so that no program can spoil a
// later game, or take the processor in one that is not its own.
func (t *Tournament) playGames(ctx context.Context, queue <-chan arena.ScheduledGame, options RunOptions, save func(arena.Outcome) error) error {
	running := map[int]*player.Player{}
	closePlayers := func(includeLevels bool) {
		var closing sync.WaitGroup
		for index, p := range running {
			if includeLevels || p.Kind() == player.Outside {
				closing.Go(p.Close)
				delete(running, index)
			}
		}
		closing.Wait()
	}
	defer closePlayers(true)
	for scheduled := range queue {
		for side, index := range t.tally.playersOf(scheduled.Number) {
			if running[index] == nil {
				running[index] = t.newPlayer(index, options)
			}
			scheduled.Players[side] = running[index]
		}
		played, err := scheduled.Play(ctx)
		if err == nil {
			err = save(played)
		}
		if err != nil {
			return err
		}
		closePlayers(false)
	}
	return nil
}

// save writes the log first, so that no forfeit in the journal lacks one.
func (t *Tournament) save(played arena.Outcome, files *gameFiles, options RunOptions) error {
	e, err := entryOf(played)
	var log string
	if err == nil && played.Fault != nil {
		log, err = played.WriteLog(t.logDir(t.tally.playersOf(played.Number)[played.Loser()]), options.Lang)
	}
	if err == nil {
		err = appendLine(t.journal, e)
	}
	if err != nil {
		return err
	}
	t.tally.add(e)
	options.Finished(played, log)
	return files.add(e, t.namesOf(e.Game))
}
