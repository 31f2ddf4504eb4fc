package endgame

import (
	"context"
	"encoding/binary"
	"hash/crc32"
	"runtime/debug"
	"sync/atomic"
	"unsafe"

	"github.com/sower/sower/internal/search/control"
)

// blockIsValid checks a block the first time that it is asked about.
func (l *layer) blockIsValid(block int) bool {
	state := &l.file.states[block]
	if atomic.LoadUint32(state) == unchecked {
		verdict := uint32(damaged)
		if crc32.Checksum(blockOf(l.cells, block), castagnoli) == binary.LittleEndian.Uint32(l.file.checksums[4*block:]) {
			verdict = valid
		}
		atomic.CompareAndSwapUint32(state, unchecked, verdict)
	}
	return atomic.LoadUint32(state) == valid
}

// check is blockIsValid, with one warning for each damaged file.
func (t *Table) check(l *layer, block int) bool {
	if l.blockIsValid(block) {
		return true
	}
	l.file.reported.Do(func() { t.warn(fileError("table-damaged", l.file.path, t.rules)) })
	return false
}

// DropDamaged checks every mapped layer in full, and forgets the first damaged one
// and all above it.
func (t *Table) DropDamaged(ctx context.Context) error {
	return t.Guard(func() error {
		for seeds, l := range t.layers {
			for block := 0; l.file != nil && block < len(l.file.states) && control.Err(ctx) == nil; block++ {
				if !t.check(l, block) {
					t.truncate(seeds)
					return nil
				}
			}
		}
		return control.Err(ctx)
	})
}

// Guard runs work that reads the table on this goroutine. If a file is cut short
// meanwhile, the fault (SIGBUS) becomes an error that names it. The table may be nil.
func (t *Table) Guard(work func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		cause := recover()
		if fault, ok := cause.(interface{ Addr() uintptr }); ok && t != nil {
			for _, l := range t.layers {
				if start := uintptr(unsafe.Pointer(unsafe.SliceData(l.block.Bytes))); l.file != nil && fault.Addr()-start < uintptr(len(l.block.Bytes)) {
					l.file.faulted.Store(true)
					err = fileError("table-truncated", l.file.path, t.rules)
					return
				}
			}
		}
		if cause != nil {
			panic(cause)
		}
	}()
	return work()
}
