package endgame

import (
	"io/fs"
	"os"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/sower/sower/mancala"
)

// source is where a table was opened from. Its files can be added, replaced or cut short
// while a server has them mapped.
type source struct {
	folder        Folder
	names         []mancala.Rules // that the table may be stored under
	files         []fs.FileInfo   // as they were when the table was opened
	invalidations atomic.Int64    // counts the layers that were invalidated since
}

func listLayers(dir string) (files []fs.FileInfo) {
	entries, _ := os.ReadDir(dir) // no folder, no layers
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), fileSuffix) {
			if info, err := entry.Info(); err == nil {
				files = append(files, info)
			}
		}
	}
	return files
}

func unchanged(a, b fs.FileInfo) bool {
	return a.Name() == b.Name() && a.Size() == b.Size() && a.ModTime().Equal(b.ModTime()) && os.SameFile(a, b)
}

// Stale reports whether the table's files have changed, so that it should be opened
// again. The table may be nil.
func (t *Table) Stale() bool {
	if t == nil || t.source == nil {
		return false
	}
	_, files := t.source.folder.largest(t.source.names)
	return !slices.EqualFunc(t.source.files, files, unchanged)
}

// RunChecked runs a search, and reports whether what it read from the table can be trusted. If a
// file was changed or truncated meanwhile, its layer gives no more values, and the search should
// be run again. The table may be nil.
func (t *Table) RunChecked(search func()) (trusted bool) {
	if t == nil || t.source == nil {
		search()
		return true
	}
	before := t.source.invalidations.Load()
	search()
	for _, l := range t.layers {
		if l.file != nil {
			t.invalidateIfChanged(l.file)
		}
	}
	return t.source.invalidations.Load() == before
}

// invalidateIfChanged marks all of a file as damaged if reading it caused a memory fault, or if
// it was written to: a mapping shows the new bytes, even in blocks that have already passed their
// checksums. A file that was only removed, or renamed over, stays mapped as it was.
func (t *Table) invalidateIfChanged(file *layerFile) {
	now, err := os.Stat(file.path)
	rewritten := err == nil && os.SameFile(now, file.info) && !unchanged(now, file.info)
	if file.faulted.Swap(false) || rewritten && !file.invalidated.Load() {
		file.reported.Do(func() {
			if !rewritten { // or else opening it again will tell what is wrong, if anything
				t.warn(fileError("table-damaged", file.path, t.rules))
			}
		})
		for block := range file.states {
			atomic.StoreUint32(&file.states[block], damaged)
		}
		t.source.invalidations.Add(1)
		file.invalidated.Store(true)
	}
}
