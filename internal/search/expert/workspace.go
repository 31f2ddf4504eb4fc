package expert

import (
	"context"
	"hash/fnv"
	"sync"
	"time"

	"github.com/sower/sower/internal/search/eval"
	"github.com/sower/sower/internal/search/packed"
	"github.com/sower/sower/mancala"
)

// Config is what a Workspace may use.
type Config struct {
	Threads int // for each search
	Memory  int64
	Data    string // the folder with tables and trained weights; empty for none
	Warn    func(error)
}

// A workspace's memory is divided by these.
const (
	hashShare   = 4
	proofShare  = 4
	tablesShare = 2
	tableShare  = 8 // for one set of rules
)

const (
	idleAfter = time.Minute
	mostKits  = 32
)

// Workspace keeps a hash and tables from move to move, for any rules and for several
// searches at once.
type Workspace struct {
	Config
	inUse  sync.RWMutex // read-locked by each search
	solver sync.Mutex

	stock  sync.Mutex // guards the rest
	shared *hash
	kits   map[mancala.Rules]*kit
}

// kit is what searches under one set of rules share.
type kit struct {
	rules    mancala.Rules
	traits   packed.Traits
	values   eval.Evaluator
	salt     uint64
	tables   *tables
	cramped  bool // other rules left its table less than its share
	users    int
	lastUsed time.Time
}

// NewWorkspace returns a workspace, which must be closed.
func NewWorkspace(config Config) *Workspace {
	const threadBytes = 512 << 10
	config.Threads = max(1, min(config.Threads, int(config.Memory/8/threadBytes)))
	return &Workspace{Config: config, kits: map[mancala.Rules]*kit{}}
}

// Search chooses a move in a game that is not over. It fails with the context's error,
// if the system refuses memory, or if a table's file is cut short while in use.
func (w *Workspace) Search(ctx context.Context, game *mancala.Game, request Request) (Result, error) {
	request.started = time.Now()
	w.inUse.RLock()
	defer w.inUse.RUnlock()
	k, err := w.borrow(game.Rules())
	if err != nil {
		return Result{}, err
	}
	defer w.giveBack(k)
	w.shared.age.Add(1)
	if packed.Fits(game.Position()) {
		return newSearch(ctx, w, k, &narrowBoard{packed.NewNarrow(k.rules), k.values, k.salt}, game, request).run()
	}
	return newSearch(ctx, w, k, &wideBoard{packed.NewWide(k.rules), eval.GeneralFor(k.rules), k.salt}, game, request).run()
}

func (w *Workspace) borrow(rules mancala.Rules) (k *kit, err error) {
	w.stock.Lock()
	defer w.stock.Unlock()
	if w.shared == nil {
		if w.shared, err = newHash(w.Memory / hashShare); err != nil {
			return nil, err
		}
	}
	if k = w.kits[rules]; k != nil && k.cramped && k.users == 0 {
		w.dropIfRoomier(k)
	}
	if k = w.kits[rules]; k == nil {
		k = w.newKit(rules)
		w.kits[rules] = k
	}
	k.users++
	return k, nil
}

func (w *Workspace) giveBack(k *kit) {
	w.stock.Lock()
	defer w.stock.Unlock()
	k.users, k.lastUsed = k.users-1, time.Now()
}

func (w *Workspace) newKit(rules mancala.Rules) *kit {
	values, err := eval.Trained(w.Data, rules)
	if err != nil {
		w.Warn(err)
	}
	salt := fnv.New64a()
	_, _ = salt.Write([]byte(rules.String())) // it never fails
	room := min(w.Memory/tableShare, w.makeRoom())
	return &kit{
		rules: rules, traits: packed.TraitsOf(rules), values: values, salt: salt.Sum64(),
		tables: openTables(rules, w.Config, room), cramped: room < w.Memory/tableShare,
	}
}

func (w *Workspace) drop(k *kit) {
	k.tables.close()
	delete(w.kits, k.rules)
}

func (w *Workspace) dropIfRoomier(k *kit) {
	if w.makeRoom()+k.tables.bytes >= w.Memory/tableShare && w.kits[k.rules] == k {
		w.drop(k)
	}
}

// makeRoom drops the kits that have lain idle, and returns the bytes left for tables.
// Those in recent use stay, or games under many rules would keep rebuilding each other's.
func (w *Workspace) makeRoom() int64 {
	room := w.Memory / tablesShare
	for _, k := range w.kits {
		if k.users == 0 && (time.Since(k.lastUsed) > idleAfter || len(w.kits) >= mostKits) {
			w.drop(k)
		} else {
			room -= k.tables.bytes
		}
	}
	return room
}

// Forget empties the hash, once the searches under way have ended.
func (w *Workspace) Forget() {
	w.inUse.Lock()
	defer w.inUse.Unlock()
	if w.shared != nil {
		w.shared.forget()
	}
}

// Close releases the memory, once the searches under way have ended.
func (w *Workspace) Close() {
	w.inUse.Lock()
	defer w.inUse.Unlock()
	for _, k := range w.kits {
		w.drop(k)
	}
	if w.shared != nil {
		w.shared.block.Release()
		w.shared = nil
	}
}
