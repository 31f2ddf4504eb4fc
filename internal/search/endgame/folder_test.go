package endgame

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/internal/search/mem"
	"github.com/sower/sower/internal/search/packed"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

const plenty = 1 << 30

func codeOf(err error) string {
	if coded, ok := errors.AsType[i18n.Coded](err); ok {
		return coded.Code()
	}
	return ""
}

func build(t *testing.T, folder Folder, rules mancala.Rules, seeds int, memory int64) (built int, warnings []error) {
	t.Helper()
	built, err := folder.Build(t.Context(), rules, seeds, memory, Work{Threads: 2}, func(err error) { warnings = append(warnings, err) })
	if err != nil {
		t.Fatal(err)
	}
	return built, warnings
}

func mustMatchMemory(t *testing.T, folder Folder, rules mancala.Rules, seeds int) {
	t.Helper()
	mapped := folder.Open(rules, seeds, func(err error) { t.Error(err) })
	defer mapped.Close()
	if err := mapped.DropDamaged(t.Context()); err != nil || mapped.Seeds() != seeds || mapped.Memory() != 0 {
		t.Fatalf("got %d seeds, %d bytes in memory", mapped.Seeds(), mapped.Memory())
	}
	for k, l := range grown(t, rules, seeds, 1).layers {
		if !bytes.Equal(l.cells, mapped.layers[k].cells) {
			t.Fatalf("layer %d differs", k)
		}
	}
}

func TestBuildResumes(t *testing.T) {
	for _, name := range []string{"kalah:seeds=6", "oware"} {
		folder, rules := Folder(t.TempDir()), testkit.Rules(t, name)
		build(t, folder, rules, 6, plenty)
		partial := folder.path(RulesOf(rules), 7) + ".1" + partialSuffix
		if err := os.WriteFile(partial, []byte(magic), 0o600); err != nil {
			t.Fatal(err)
		}
		tight := mem.Program + LayerSize(6, 9) + ScratchBytes(packed.TraitsOf(rules), 9, 2) // so that layers are mapped back
		if built, warnings := build(t, folder, rules, 9, tight); built != 3 || warnings != nil {
			t.Errorf("built %d layers, with %v", built, warnings)
		}
		if _, err := os.Stat(partial); err == nil {
			t.Error("the partial file is still there")
		}
		mustMatchMemory(t, folder, rules, 9)
		if listed, err := folder.Rules(); err != nil || len(listed) != 1 || listed[0] != RulesOf(rules) {
			t.Errorf("listed %v, %v", listed, err)
		}
	}
}

func TestBadFilesAreNamedNeverBelievedAndRebuilt(t *testing.T) {
	rules, other := testkit.Rules(t, "awari"), testkit.Rules(t, "kalah")
	truth, elsewhere := grown(t, rules, 9, 1), Folder(t.TempDir())
	build(t, elsewhere, other, 8, plenty)
	foreign, err := os.ReadFile(elsewhere.path(RulesOf(other), 8))
	if err != nil {
		t.Fatal(err)
	}
	flip := func(at int) func([]byte) []byte { return func(data []byte) []byte { data[at] ^= 1; return data } }
	for name, c := range map[string]struct {
		spoil func([]byte) []byte
		code  string
	}{
		"empty":       {func([]byte) []byte { return []byte{} }, "table-truncated"},
		"cut header":  {func(data []byte) []byte { return data[:1000] }, "table-truncated"},
		"cut cells":   {func(data []byte) []byte { return data[:len(data)-1] }, "table-truncated"},
		"longer":      {func(data []byte) []byte { return append(data, 0) }, "table-damaged"},
		"checksum":    {flip(checksumsAt), "table-damaged"},
		"first cell":  {flip(pageSize), "table-damaged"},
		"later cell":  {flip(pageSize + blockSize + 5), "table-damaged"},
		"text":        {func([]byte) []byte { return []byte("not a table") }, "table-foreign"},
		"other rules": {func([]byte) []byte { return foreign }, "table-foreign"},
		"other layer": {flip(seedsAt), "table-foreign"},
		"missing":     {func([]byte) []byte { return nil }, "table-missing"},
	} {
		t.Run(name, func(t *testing.T) {
			folder := Folder(t.TempDir())
			build(t, folder, rules, 9, plenty)
			path := folder.path(RulesOf(rules), 8)
			rewrite(t, path, c.spoil)

			var warnings []error
			table := folder.Open(rules, 9, func(err error) { warnings = append(warnings, err) })
			mustNotContradict(t, table, truth, 8)
			table.Close()
			if len(warnings) != 1 || codeOf(warnings[0]) != c.code || !strings.Contains(warnings[0].Error(), path) {
				t.Errorf("got %v", warnings)
			}
			if built, warnings := build(t, folder, rules, 9, plenty); built != 2 || len(warnings) != 1 {
				t.Errorf("built %d layers, with %v", built, warnings)
			}
			mustMatchMemory(t, folder, rules, 9)
		})
	}
}

// rewrite changes a file, or removes it if change returns nil.
func rewrite(t *testing.T, path string, change func([]byte) []byte) {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if err = os.Remove(path); err == nil {
		if data = change(data); data != nil {
			err = os.WriteFile(path, data, 0o600)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
}

func mustNotContradict(t *testing.T, table, truth *Table, seeds int) {
	t.Helper()
	for own := range seeds + 1 {
		oppRows := truth.index.rows(seeds - own)
		for _, ownRow := range truth.index.rows(own) {
			for _, oppRow := range oppRows {
				p := packed.NarrowPosition{Own: ownRow, Opp: oppRow}
				want, _ := truth.Value(p)
				if got, found := table.Value(p); found && got != want {
					t.Fatalf("%x: got %d, want %d", p, got, want)
				}
			}
		}
	}
}

func TestANewerFileIsNeverReplaced(t *testing.T) {
	folder, rules := Folder(t.TempDir()), testkit.Rules(t, "awari")
	build(t, folder, rules, 3, plenty)
	rewrite(t, folder.path(RulesOf(rules), 2), func(data []byte) []byte { data[versionAt]++; return data })
	if _, err := folder.Build(t.Context(), rules, 4, plenty, Work{}, func(error) {}); codeOf(err) != codeNewer {
		t.Errorf("got %v", err)
	}
}

func TestBuildChecksMemoryAndDiskFirst(t *testing.T) {
	folder, rules := Folder(t.TempDir()), testkit.Rules(t, "awari")
	if _, err := folder.Build(t.Context(), rules, 30, plenty, Work{}, nil); codeOf(err) != "table-memory" {
		t.Errorf("got %v", err)
	}
	if _, err := folder.checkMemoryAndDisk(rules, 0, 70, 1<<62, 1); codeOf(err) != "table-disk" { // 200 TB
		t.Errorf("got %v", err)
	}
}

func TestOnlyOneBuildRunsAtATime(t *testing.T) {
	folder, rules := Folder(t.TempDir()), testkit.Rules(t, "awari")
	var second error
	work := Work{Threads: 1, Progress: func(int, float64) { _, second = folder.Build(t.Context(), rules, 5, plenty, Work{}, func(error) {}) }}
	if _, err := folder.Build(t.Context(), rules, 3, plenty, work, nil); err != nil || codeOf(second) != "table-busy" {
		t.Errorf("got %v, and %v for the second", err, second)
	}
	build(t, folder, rules, 5, plenty)
}

func TestAFolderWithNoLayerIsNoTable(t *testing.T) {
	folder := Folder(t.TempDir())
	if err := os.Mkdir(folder.Dir(testkit.Rules(t, "awari")), 0o700); err != nil {
		t.Fatal(err)
	}
	if listed, err := folder.Rules(); listed != nil || err != nil {
		t.Errorf("listed %v, %v", listed, err)
	}
}

func TestAFileCutShortWhileInUseIsNamed(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a mapped file cannot be cut short here")
	}
	folder, rules := Folder(t.TempDir()), testkit.Rules(t, "awari")
	build(t, folder, rules, 6, plenty)
	table := folder.Open(rules, 6, nil)
	defer table.Close()
	if err := os.Truncate(folder.path(RulesOf(rules), 4), 0); err != nil {
		t.Fatal(err)
	}
	for _, err := range []error{table.DropDamaged(t.Context()), table.Verify(t.Context(), Work{Threads: 2}, false)} {
		if codeOf(err) != "table-truncated" || !strings.Contains(err.Error(), folder.path(RulesOf(rules), 4)) {
			t.Errorf("got %v", err)
		}
	}
}

// The files in testdata are of format version 1, which every later version must open.
func TestStoredTablesStillOpen(t *testing.T) {
	folder := Folder(filepath.Join("testdata", "v1"))
	for _, name := range []string{"awari", "oware"} {
		mustMatchMemory(t, folder, testkit.Rules(t, name), 3)
	}
}
