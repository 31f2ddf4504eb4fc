package app

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/sower/sower/internal/app/openings"
	"github.com/sower/sower/mancala"
)

// mostIndexes bounds the memory of the explorer, however many people use it.
const mostIndexes = 6

// exploredGame is what the explorer keeps of a game.
type exploredGame struct {
	id, moves string
	updated   time.Time
	players   [2]string
	winner    mancala.Winner
}

// gameIndex has one library's games of one name. It is read whole when it is first needed,
// and after that only what has changed, in this process or another.
type gameIndex struct {
	owner, game string

	mutex sync.Mutex // guards the rest
	games *openings.Index[exploredGame]
	mark  int64
	known map[[2]string]gameStart // by the rules and the position as they are stored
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

func (all *gameIndexes) find(owner, game string) *gameIndex {
	all.mutex.Lock()
	defer all.mutex.Unlock()
	found := &gameIndex{owner: owner, game: game}
	if at := slices.IndexFunc(all.recent, func(x *gameIndex) bool { return x.owner == owner && x.game == game }); at >= 0 {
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
	changes, err := store.Changes(ctx, x.mark)
	if err != nil {
		return err
	}
	// Whoever asks next would only start again, so the reading goes on if the caller leaves.
	if ctx = context.WithoutCancel(ctx); x.games == nil || !changes.Complete {
		err = x.readAll(ctx, store)
	} else {
		err = x.readSome(ctx, store, changes.IDs)
	}
	if err != nil {
		x.games = nil
		return err
	}
	x.mark = changes.Mark
	work(x.games)
	return nil
}

func (x *gameIndex) filter() Filter { return Filter{Owner: x.owner, Game: x.game} }

func (x *gameIndex) readAll(ctx context.Context, store Store) error {
	x.games, x.known = openings.NewIndex[exploredGame](), map[[2]string]gameStart{}
	for g, err := range store.Lines(ctx, x.filter()) {
		if err != nil {
			return err
		}
		x.put(&g)
	}
	return nil
}

func (x *gameIndex) readSome(ctx context.Context, store Store, ids []string) error {
	for _, id := range ids {
		g, err := store.Get(ctx, id)
		if err != nil && !errors.Is(err, ErrNotFound) {
			return err
		}
		if x.games.Remove(id); err == nil && x.filter().Takes(&g) {
			x.put(&g)
		}
	}
	return nil
}

// put leaves out an analysis, which nobody played, and a damaged game.
func (x *gameIndex) put(g *StoredGame) {
	const mostKnown = 64
	start, known := x.known[[2]string{g.Rules, g.Start}]
	if !known {
		game, err := Play{Rules: g.Rules, Position: g.Start}.game()
		if err != nil || game.Over() {
			return
		}
		if start = (gameStart{game.Rules(), game.Start()}); len(x.known) < mostKnown {
			x.known[[2]string{g.Rules, g.Start}] = start
		}
	}
	if g.Origin != FromAnalysis {
		x.games.Put(g.ID, exploredGame{g.ID, g.Moves, g.Updated, g.Players, g.Winner}, start.rules, start.position, g.Moves)
	}
}
