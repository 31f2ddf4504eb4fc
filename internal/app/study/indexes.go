package study

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/app/openings"
	"github.com/sower/sower/mancala"
)

// mostIndexes bounds the memory of the explorer, however many people use it.
const mostIndexes = 6

// exploredGame is what the explorer keeps of a game.
type exploredGame struct {
	id      string
	moves   []mancala.Move
	updated time.Time
	players [2]string
	winner  mancala.Winner
}

// gameIndex has those of a person's games whose rules give the same moves. It is read whole when
// it is first needed, and after that only what has changed, in this process or another.
type gameIndex struct {
	person    string
	moveRules mancala.Options

	mutex  sync.Mutex // guards the rest
	games  *openings.Index[exploredGame]
	mark   int64
	starts map[[2]string]*gameStart // a cache, by the rules and the position as they are stored
}

type gameStart struct {
	rules    mancala.Rules
	position mancala.Position
}

// gameIndexes keeps those that were used last.
type gameIndexes struct {
	mutex  sync.Mutex
	recent []*gameIndex
}

func (all *gameIndexes) find(person string, rules mancala.Rules) *gameIndex {
	all.mutex.Lock()
	defer all.mutex.Unlock()
	found := &gameIndex{person: person, moveRules: game.MoveRules(rules)}
	if at := slices.IndexFunc(all.recent, func(x *gameIndex) bool { return x.person == person && x.moveRules == found.moveRules }); at >= 0 {
		found = all.recent[at]
		all.recent = slices.Delete(all.recent, at, at+1)
	}
	all.recent = append([]*gameIndex{found}, all.recent[:min(len(all.recent), mostIndexes-1)]...)
	return found
}

// use brings the index up to date, and lends it.
func (x *gameIndex) use(ctx context.Context, store Store, work func(*openings.Index[exploredGame])) error {
	x.mutex.Lock()
	defer x.mutex.Unlock()
	changes, err := store.ChangeLog(ctx, x.person, x.mark)
	if err != nil {
		return err
	}
	// Whoever asks next would only start again, so the reading goes on if the caller leaves.
	if ctx = context.WithoutCancel(ctx); x.games == nil || !changes.Complete {
		err = x.readAll(ctx, store)
	} else {
		err = x.readChanged(ctx, store, changes.IDs)
	}
	if err != nil {
		x.games = nil
		return err
	}
	x.mark = changes.Mark
	work(x.games)
	return nil
}

func (x *gameIndex) readAll(ctx context.Context, store Store) error {
	x.games, x.starts = openings.NewIndex[exploredGame](), map[[2]string]*gameStart{}
	for item, err := range store.ScanMoves(ctx, x.person) {
		if err != nil {
			return err
		}
		x.put(item)
	}
	return nil
}

func (x *gameIndex) readChanged(ctx context.Context, store Store, ids []string) error {
	for some := range slices.Chunk(slices.Compact(slices.Sorted(slices.Values(ids))), 50) {
		items, err := store.Items(ctx, x.person, some...)
		if err != nil {
			return err
		}
		for _, id := range some {
			x.games.Remove(id)
			if item := items[id]; (model.Filter{Person: x.person}).Matches(&item) {
				x.put(&item)
			}
		}
	}
	return nil
}

// put leaves out an analysis, which has no players, a game that friends are still playing, and a damaged one.
func (x *gameIndex) put(item *model.Item) {
	stored := &item.Game
	start := x.startOf(stored)
	if start == nil || item.Entry.Players[0] == "" || stored.IsOpen() {
		return
	}
	if moves, err := stored.Moves.Parse(); err == nil {
		x.games.Put(stored.ID, exploredGame{stored.ID, moves, stored.Updated, item.Entry.Players, stored.Winner}, start.rules, start.position, moves)
	}
}

// startOf returns nil for a game that does not belong in the index.
func (x *gameIndex) startOf(stored *model.Game) *gameStart {
	const mostCached = 64
	key := [2]string{stored.Rules, stored.Start}
	start, cached := x.starts[key]
	if cached {
		return start
	}
	board, err := game.Spec{Rules: stored.Rules, Position: stored.Start}.Play()
	if err == nil && !board.Over() && game.MoveRules(board.Rules()) == x.moveRules {
		start = &gameStart{board.Rules(), board.Start()}
	}
	if len(x.starts) == mostCached {
		clear(x.starts)
	}
	x.starts[key] = start
	return start
}
