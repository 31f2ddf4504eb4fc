package expert

import (
	"context"
	"runtime"
	"sync/atomic"
	"time"

	"github.com/sower/sower/internal/search/control"
	"github.com/sower/sower/internal/search/endgame"
	"github.com/sower/sower/internal/search/packed"
	"github.com/sower/sower/mancala"
)

// endgameTables are those of one set of rules: the one on disk, if any, and a small one
// that is built in the background unless the first is as large.
type endgameTables struct {
	onDisk   *endgame.Table
	inMemory atomic.Pointer[endgame.Table] // a view of the layers that are finished
	bytes    int64                         // that the small one will take

	// first is the small table as it is after about 200 ms of building. It is set once
	// firstDone is closed.
	first     *endgame.Table
	firstDone chan struct{}
	stop      func()
}

// cellsPerSecond is about how fast one thread builds an endgame table.
func cellsPerSecond(t packed.Traits) int64 {
	switch {
	case t.LapByLap():
		return 3e6
	case t.Relay || t.ForbidSlam:
		return 2e6
	case t.CanRepeat && !t.MustCross:
		return 7e6
	case t.CanRepeat:
		return 30e6
	}
	return 100e6
}

// SeedsWithin returns the last layer of the largest endgame table that fits some memory,
// and that one thread builds in about some time. It is -1 if there is none.
func SeedsWithin(rules mancala.Rules, bytes int64, wait time.Duration) int {
	if runtime.GOARCH == "wasm" {
		wait /= wasmSlowdown
	}
	return seedsAtNativeSpeed(rules, bytes, wait)
}

// wasmSlowdown is how much longer a table takes to build without vector instructions.
const wasmSlowdown = 8

func seedsAtNativeSpeed(rules mancala.Rules, bytes int64, wait time.Duration) int {
	traits := packed.TraitsOf(rules)
	cells, seeds := min(bytes, int64(float64(cellsPerSecond(traits))*wait.Seconds())), -1
	for endgame.Covers(rules) && seeds < endgame.MaxSeeds(traits.Pits) && endgame.Size(traits.Pits, seeds+1) <= cells {
		if traits.LapByLap() && endgame.ScratchBytes(traits, seeds+1, 1) > bytes { // far more than the layer itself
			break
		}
		seeds++
	}
	return seeds
}

func openEndgames(rules mancala.Rules, config Config, freeBytes int64) *endgameTables {
	const firstWait, wholeWait = 200 * time.Millisecond, 5 * time.Second
	t := &endgameTables{firstDone: make(chan struct{}), stop: func() {}}
	if config.Data != "" && endgame.Covers(rules) {
		t.onDisk = endgame.In(config.Data).Open(rules, mancala.MaxTotalSeeds, config.Warn)
	}
	firstSeeds, seeds := SeedsWithin(rules, freeBytes, firstWait), SeedsWithin(rules, freeBytes, wholeWait)
	if config.Portable {
		seeds = seedsAtNativeSpeed(rules, freeBytes, firstWait/wasmSlowdown)
		firstSeeds = seeds
	}
	if seeds <= seedsOf(t.onDisk) {
		close(t.firstDone)
		return t
	}
	t.bytes = endgame.Size(rules.Pits(), seeds)
	ctx, cancel := context.WithCancel(context.Background())
	table, done := endgame.New(rules), make(chan struct{})
	go func() {
		defer close(done)
		t.grow(ctx, table, firstSeeds)
		t.first = t.inMemory.Load()
		close(t.firstDone)
		t.grow(control.InBackground(ctx), table, seeds)
	}()
	t.stop = func() {
		cancel()
		<-done
		table.Close()
	}
	return t
}

// grow gives up quietly if the system refuses memory, as a search can do without.
func (t *endgameTables) grow(ctx context.Context, table *endgame.Table, seeds int) {
	for table.Seeds() < seeds && table.Grow(ctx, table.Seeds()+1, endgame.Work{Threads: 1}) == nil {
		t.inMemory.Store(table.View())
	}
}

func seedsOf(table *endgame.Table) int {
	if table == nil {
		return -1
	}
	return table.Seeds()
}

func (t *endgameTables) orOnDisk(table *endgame.Table) *endgame.Table {
	if seedsOf(table) > seedsOf(t.onDisk) {
		return table
	}
	return t.onDisk
}

// largest returns the largest endgame table so far, or nil.
func (t *endgameTables) largest() *endgame.Table { return t.orOnDisk(t.inMemory.Load()) }

// deterministic returns an endgame table whose size does not depend on timing, so that a search
// repeats. If that is not built after wait, it returns the largest so far.
func (t *endgameTables) deterministic(ctx context.Context, wait time.Duration) *endgame.Table {
	if control.Await(ctx, t.firstDone, wait) {
		return t.orOnDisk(t.first)
	}
	return t.largest()
}

func (t *endgameTables) close() {
	t.stop()
	if t.onDisk != nil {
		t.onDisk.Close()
	}
}
