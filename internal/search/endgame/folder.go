package endgame

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"

	"github.com/sower/sower/internal/search/mem"
	"github.com/sower/sower/internal/search/packed"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

const (
	fileSuffix    = ".table"
	partialSuffix = ".partial"
	lockName      = "build.lock"
)

// Folder keeps tables on disk: a subfolder for each set of rules, a file for each layer.
type Folder string

// In returns the tables' folder within a data folder.
func In(data string) Folder { return Folder(filepath.Join(data, "tables")) }

// Dir returns the subfolder that has the table for the given rules, or that will have it.
func (f Folder) Dir(rules mancala.Rules) string {
	name, _ := f.largest(namesOf(rules))
	return f.dirNamed(name)
}

// largest returns which of the names of one game has the most layers on disk, and their files.
func (f Folder) largest(names []mancala.Rules) (name mancala.Rules, files []fs.FileInfo) {
	for i, other := range names {
		if found := listLayers(f.dirNamed(other)); i == 0 || len(found) > len(files) {
			name, files = other, found
		}
	}
	return name, files
}

// dirNamed takes one of [namesOf]. The result has no colon, which Windows refuses.
func (f Folder) dirNamed(name mancala.Rules) string {
	return filepath.Join(string(f), strings.Replace(name.String(), ":", ",", 1))
}

func (f Folder) path(name mancala.Rules, seeds int) string {
	return filepath.Join(f.dirNamed(name), fmt.Sprintf("%03d%s", seeds, fileSuffix))
}

// Rules returns the rules that have a table.
func (f Folder) Rules() ([]mancala.Rules, error) {
	entries, err := os.ReadDir(string(f))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var all []mancala.Rules
	for _, entry := range entries {
		rules, err := mancala.ParseRules(strings.Replace(entry.Name(), ",", ":", 1))
		if err == nil && Covers(rules) && filepath.Base(f.Dir(rules)) == entry.Name() && f.hasLayerFrom(rules, 0) {
			all = append(all, rules)
		}
	}
	return all, err
}

// Open maps the layers up to the given number of seeds, as far as their files are there and look
// right. It calls warn about a file that does not, then or when a probe finds damage.
func (f Folder) Open(rules mancala.Rules, seeds int, warn func(error)) *Table {
	t := New(rules)
	t.warn, t.source = warn, &source{folder: f, names: namesOf(rules)}
	t.rules, t.source.files = f.largest(t.source.names)
	for limit := min(seeds, MaxSeeds(rules.Pits())); t.Seeds() < limit; {
		next := t.Seeds() + 1
		l, err := openLayer(f.path(t.rules, next), t.rules, next)
		if errors.Is(err, fs.ErrNotExist) {
			if next < limit && f.hasLayerFrom(t.rules, next) {
				warn(fileError("table-missing", f.path(t.rules, next), t.rules))
			}
			break
		}
		if err != nil {
			warn(err)
			break
		}
		t.layers = append(t.layers, l)
	}
	return t
}

func (f Folder) hasLayerFrom(rules mancala.Rules, seeds int) bool {
	entries, _ := os.ReadDir(f.dirNamed(rules)) // no folder, no layers
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), fileSuffix) && entry.Name() >= filepath.Base(f.path(rules, seeds)) {
			return true
		}
	}
	return false
}

// Build makes the layers up to the given number of seeds that are not yet on disk, starting again
// from the first one that is missing or damaged. It returns how many it made. The memory is that
// of the whole process.
func (f Folder) Build(ctx context.Context, rules mancala.Rules, seeds int, memory int64, work Work, warn func(error)) (int, error) {
	if err := f.refuseNewer(rules, seeds); err != nil {
		return 0, err
	}
	t := f.Open(rules, seeds, warn)
	defer t.Close()
	if err := t.DropDamaged(ctx); err != nil {
		return 0, err
	}
	first := t.Seeds() + 1
	if first > seeds {
		return 0, nil
	}
	spare, err := f.checkMemoryAndDisk(t.rules, first, seeds, memory, work.Threads)
	if err != nil {
		return 0, err
	}
	unlock, err := f.lockForBuild(t.rules)
	if err != nil {
		return 0, err
	}
	defer unlock()
	// A layer is written while the next is built. If they do not all fit in memory,
	// each is mapped back from its file instead.
	pits := rules.Pits()
	allFit := Size(pits, seeds-1)-Size(pits, first-1) <= spare
	written := make(chan error, 1)
	written <- nil
	err = t.grow(ctx, seeds, work, func(l *layer) error {
		path, layerSeeds := f.path(t.rules, t.Seeds()), t.Seeds()
		if !allFit {
			return t.moveToDisk(path)
		}
		if err := <-written; err != nil {
			written <- nil
			return err
		}
		go func() { written <- writeLayer(path, t.rules, layerSeeds, l.cells) }()
		return nil
	})
	if writeErr := <-written; writeErr != nil {
		err = writeErr
	}
	return seeds - first + 1, err
}

// refuseNewer keeps a build from replacing what a later version wrote.
func (f Folder) refuseNewer(rules mancala.Rules, seeds int) error {
	name, _ := f.largest(namesOf(rules))
	for layerSeeds := range seeds + 1 {
		l, err := openLayer(f.path(name, layerSeeds), name, layerSeeds)
		if coded, ok := errors.AsType[i18n.Coded](err); ok && coded.Code() == codeNewer {
			return err
		}
		if l != nil {
			l.block.Release()
		}
	}
	return nil
}

// checkMemoryAndDisk checks that memory and disk suffice, and returns the memory to spare.
func (f Folder) checkMemoryAndDisk(rules mancala.Rules, first, last int, memory int64, threads int) (int64, error) {
	pits, dir := rules.Pits(), f.dirNamed(rules)
	tooLarge := func(code string, need, have int64) error {
		return i18n.NewError(code, i18n.Values{ // the need is rounded up, so that it suffices
			"seeds": last, "path": dir, "need": fmt.Sprint(need>>20+1, " MiB"), "have": fmt.Sprint(have>>20, " MiB"),
		})
	}
	need := mem.Program + LayerSize(pits, last) + ScratchBytes(packed.TraitsOf(rules), last, threads)
	if need > memory {
		return 0, tooLarge("table-memory", need, memory)
	}
	if err := os.MkdirAll(dir, 0o750); err != nil {
		return 0, err
	}
	var disk int64
	for seeds := first; seeds <= last; seeds++ {
		disk += FileSize(pits, seeds)
	}
	if free, known := mem.DiskFree(dir); known && disk > free {
		return 0, tooLarge("table-disk", disk, free)
	}
	return memory - need, nil
}

// lockForBuild keeps other builds out of a subfolder, and clears away what a killed one left.
func (f Folder) lockForBuild(rules mancala.Rules) (unlock func(), err error) {
	dir := f.dirNamed(rules)
	lock := flock.New(filepath.Join(dir, lockName))
	if locked, err := lock.TryLock(); !locked {
		return nil, cmp.Or(err, fileError("table-busy", dir, rules))
	}
	entries, _ := os.ReadDir(dir) // an error here shows when the first layer is written
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), partialSuffix) {
			_ = os.Remove(filepath.Join(dir, entry.Name())) // at worst it wastes space
		}
	}
	return func() { _ = lock.Unlock() }, nil // the lock ends with the process anyway
}

// moveToDisk replaces the last layer by its file.
func (t *Table) moveToDisk(path string) error {
	seeds := t.Seeds()
	if err := writeLayer(path, t.rules, seeds, t.layers[seeds].cells); err != nil {
		return err
	}
	l, err := openLayer(path, t.rules, seeds)
	if err != nil {
		return err
	}
	for block := range l.file.states {
		l.file.states[block] = valid
	}
	t.truncate(seeds)
	t.layers = append(t.layers, l)
	return nil
}
