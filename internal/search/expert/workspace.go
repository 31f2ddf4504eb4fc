package expert

import (
	"context"
	"hash/fnv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sower/sower/internal/search/book"
	"github.com/sower/sower/internal/search/eval"
	"github.com/sower/sower/internal/search/packed"
	"github.com/sower/sower/mancala"
)

// Config is what a Workspace may use.
type Config struct {
	Threads int // for each search
	Memory  int64
	Data    string // the folder with endgame tables and trained weights; empty for none
	Warn    func(error)
	// Portable builds only a small endgame table, of the same size on every kind of machine, so that
	// a search that is limited by nodes gives the same result on all of them.
	Portable bool
}

// A workspace's memory is divided by these.
const (
	ttShare       = 4
	proofShare    = 4
	endgamesShare = 2
	endgameShare  = 8 // for one set of rules
)

const (
	idleAfter   = time.Minute
	maxVariants = 32
)

// Workspace keeps a transposition table and endgame tables from move to move, for any
// rules and for several searches at once.
type Workspace struct {
	Config
	books  book.Cache
	inUse  sync.RWMutex // read-locked by each search
	solver sync.Mutex
	// restarts is mixed into every key, so that entries that came from a damaged endgame file are
	// not found again.
	restarts atomic.Uint64
	reserved atomic.Int64 // see Reserve

	mutex          sync.Mutex // guards the rest
	transpositions *transpositionTable
	variants       map[mancala.Rules]*variant
}

// variant is what searches under one set of rules share.
type variant struct {
	rules           mancala.Rules
	values          eval.Evaluator
	cache           *estimateCache // nil unless a general net makes it worth its memory
	salt            uint64
	endgames        *endgameTables
	tableUndersized bool // other variants left its endgame table less than its share
	users           int
	lastUsed        time.Time
}

// NewWorkspace returns a workspace, which must be closed.
func NewWorkspace(config Config) *Workspace {
	const threadBytes = 512 << 10
	config.Threads = max(1, min(config.Threads, int(config.Memory/8/threadBytes)))
	return &Workspace{Config: config, books: book.Cache{Data: config.Data, Warn: config.Warn}, variants: map[mancala.Rules]*variant{}}
}

// Reserve sets the bytes of the endgame tables' share that the caller uses for something else. Tables
// that exist already keep their size.
func (w *Workspace) Reserve(bytes int64) { w.reserved.Store(bytes) }

// Search chooses a move in a game that is not over. It fails with the context's error, or if the
// system refuses memory. If an endgame file is damaged meanwhile, it starts again in the time
// that is left.
func (w *Workspace) Search(ctx context.Context, game *mancala.Game, request Request) (result Result, err error) {
	request.started = time.Now()
	if result, found := w.fromBook(game, request); found {
		return result, nil
	}
	w.inUse.RLock()
	defer w.inUse.RUnlock()
	for trusted := false; !trusted; {
		if result, trusted, err = w.searchOnce(ctx, game, request); !trusted {
			w.restarts.Add(1)
		}
	}
	return result, err
}

// fromBook answers at once where the opening book can. Like the solver, it is left out of a
// search that is limited by nodes or depth.
func (w *Workspace) fromBook(game *mancala.Game, request Request) (Result, bool) {
	if request.Each || request.Nodes > 0 || request.Depth > 0 {
		return Result{}, false
	}
	value, line := w.books.For(game.Rules()).Line(game)
	result := Result{Moves: []Move{{float64(value), line}}, Proven: true, Final: true, Depth: len(line)}
	if len(line) > 0 && request.Report != nil {
		request.Report(result)
	}
	return result, len(line) > 0
}

func (w *Workspace) searchOnce(ctx context.Context, game *mancala.Game, request Request) (result Result, trusted bool, err error) {
	v, err := w.acquire(game.Rules())
	if err != nil {
		return Result{}, true, err
	}
	defer w.release(v)
	w.transpositions.age.Add(1)
	salt := v.salt + w.restarts.Load()
	trusted = v.endgames.onDisk.RunChecked(func() {
		switch packed.KindFor(v.rules, game.Position()) {
		case packed.NarrowKind:
			result, err = newSearch(ctx, w, v, &narrowBoard{packed.NewNarrow(v.rules), v.values, salt}, game, request).run()
		case packed.ToguzKind:
			result, err = newSearch(ctx, w, v, &toguzBoard{packed.NewToguz(v.rules), v.values, salt}, game, request).run()
		case packed.WideKind:
			result, err = newSearch(ctx, w, v, &wideBoard{packed.NewWide(v.rules), v.values, salt}, game, request).run()
		}
	})
	return result, trusted, err
}

func (w *Workspace) acquire(rules mancala.Rules) (v *variant, err error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.transpositions == nil {
		if w.transpositions, err = newTranspositionTable(w.Memory / ttShare); err != nil {
			return nil, err
		}
	}
	if v = w.variants[rules]; v != nil && v.endgames.onDisk.Stale() {
		w.dropVariant(v)
	}
	if v = w.variants[rules]; v != nil && v.tableUndersized && v.users == 0 {
		w.dropIfTableCanGrow(v)
	}
	if v = w.variants[rules]; v == nil {
		v = w.newVariant(rules)
		w.variants[rules] = v
	}
	v.users++
	return v, nil
}

func (w *Workspace) release(v *variant) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	v.users, v.lastUsed = v.users-1, time.Now()
	if v.users == 0 && w.variants[v.rules] != v {
		v.endgames.close()
	}
}

func (w *Workspace) newVariant(rules mancala.Rules) *variant {
	values, err := eval.Trained(w.Data, rules)
	if err != nil {
		w.Warn(err)
	}
	salt := fnv.New64a()
	_, _ = salt.Write([]byte(rules.Simplified().String())) // it never fails
	freeBytes := min(w.Memory/endgameShare, w.evictIdleVariants())
	v := &variant{
		rules: rules, values: values, salt: salt.Sum64(),
		endgames: openEndgames(rules, w.Config, freeBytes), tableUndersized: freeBytes < w.Memory/endgameShare,
	}
	if values.SupportsEveryBoard() {
		v.cache = new(estimateCache)
	}
	return v
}

// dropVariant forgets a variant. Its endgame tables stay open until its last search has ended.
func (w *Workspace) dropVariant(v *variant) {
	if v.users == 0 {
		v.endgames.close()
	}
	delete(w.variants, v.rules)
}

func (w *Workspace) dropIfTableCanGrow(v *variant) {
	if w.evictIdleVariants()+v.endgames.bytes >= w.Memory/endgameShare && w.variants[v.rules] == v {
		w.dropVariant(v)
	}
}

// evictIdleVariants drops the variants that have been idle, and returns the bytes left for
// endgame tables. Those in recent use stay, or games under many rules would keep evicting each
// other's tables.
func (w *Workspace) evictIdleVariants() int64 {
	freeBytes := w.Memory/endgamesShare - w.reserved.Load()
	for _, v := range w.variants {
		if v.users == 0 && (time.Since(v.lastUsed) > idleAfter || len(w.variants) >= maxVariants) {
			w.dropVariant(v)
		} else {
			freeBytes -= v.endgames.bytes
		}
	}
	return freeBytes
}

// Forget empties the transposition table and the caches of estimates, once the searches under way have ended.
func (w *Workspace) Forget() {
	w.inUse.Lock()
	defer w.inUse.Unlock()
	if w.transpositions != nil {
		w.transpositions.forget()
	}
	for _, v := range w.variants {
		if v.cache != nil {
			clear(v.cache[:])
		}
	}
}

// Close releases the memory, once the searches under way have ended.
func (w *Workspace) Close() {
	w.inUse.Lock()
	defer w.inUse.Unlock()
	for _, v := range w.variants {
		w.dropVariant(v)
	}
	if w.transpositions != nil {
		w.transpositions.block.Release()
		w.transpositions = nil
	}
}
