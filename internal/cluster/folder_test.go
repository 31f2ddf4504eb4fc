package cluster

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/solve"
)

func codeOf(err error) string {
	if coded, ok := errors.AsType[i18n.Coded](err); ok {
		return coded.Code()
	}
	return ""
}

func smallKalah(t testing.TB) Question {
	rules := testkit.Rules(t, "kalah:seeds=3")
	return NewQuestion(rules, rules.Start(), solve.Request{})
}

// run opens a folder and does up to so many more units.
func run(t *testing.T, dir string, units int) (before, after Status, warnings []string) {
	t.Helper()
	folder := must(Open(dir, smallKalah(t), func(err error) { warnings = append(warnings, codeOf(err)) }))
	before, folder.MinUnitNodes = folder.Status(), 5000
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	err := folder.RunAlone(ctx, config(12), func(now Progress) {
		if now.Units >= before.Units+units-1 {
			stop()
		}
	})
	if err = errors.Join(err, folder.Close()); err != nil {
		t.Fatal(err)
	}
	return before, folder.Status(), warnings
}

func TestAJobCarriesOnWhereItStopped(t *testing.T) {
	dir := t.TempDir()
	var last Status
	runs := 0
	for ; !last.Done; runs++ {
		before, after, warnings := run(t, dir, 15)
		if warnings != nil || runs > 0 && (before.Bounds != last.Bounds || before.Nodes != last.Nodes || before.Units != last.Units) {
			t.Fatalf("it stopped at %+v, and started at %+v with %v", last, before, warnings)
		}
		last = after
	}
	if before, _, _ := run(t, dir, 1); runs < 3 || !before.Done || before.Bounds != (solve.Bounds{Lower: 2, Upper: 2}) || !slices.Equal(before.Line, last.Line) {
		t.Errorf("after %d runs it is at %+v", runs, before)
	}
}

func storedJob(t testing.TB) (dir string, journal []byte) {
	dir = t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata/v1")); err != nil {
		t.Fatal(err)
	}
	return dir, must(os.ReadFile(filepath.Join(dir, journalFile)))
}

func TestAStoredJobStillOpensAndSurvivesDamage(t *testing.T) {
	_, whole := storedJob(t)
	lines := bytes.Count(whole, []byte("\n"))
	for name, c := range map[string]struct {
		journal []byte
		lost    int
		warns   bool
	}{
		"whole":          {whole, 0, false},
		"from Windows":   {bytes.ReplaceAll(whole, []byte("\n"), []byte("\r\n")), 0, false},
		"cut":            {whole[:len(whole)-9], 1, false},
		"zeros appended": {append(slices.Clone(whole), make([]byte, 4096)...), 0, false},
		"a bound":        {bytes.Replace(whole, []byte(`"lower":-`), []byte(`"lower":`), 1), 1, true},
	} {
		dir, _ := storedJob(t)
		if err := os.WriteFile(filepath.Join(dir, journalFile), c.journal, 0o600); err != nil {
			t.Fatal(err)
		}
		before, after, warnings := run(t, dir, 1e9)
		if before.Units != lines-c.lost || (warnings != nil) != c.warns || after.Lower != 2 || after.Upper != 2 {
			t.Errorf("%s: %d of %d units were read, with %v, and it ended at %+v", name, before.Units, lines, warnings, after.Bounds)
		}
		if again, _, _ := run(t, dir, 1); again.Units != after.Units {
			t.Errorf("%s: %d of %d units were kept", name, again.Units, after.Units)
		}
	}
}

func TestAFolderRefusesWhatIsNotItsJob(t *testing.T) {
	dir, _ := storedJob(t)
	open := func(q Question) string {
		folder, err := Open(dir, q, nil)
		if err == nil {
			t.Cleanup(func() { folder.Close() })
		}
		return codeOf(err)
	}
	other := smallKalah(t)
	other.Each = true
	if got := open(other); got != "job-other" {
		t.Errorf("another question: %q", got)
	}
	path := filepath.Join(dir, headerFile)
	header := must(os.ReadFile(path))
	for want, text := range map[string][]byte{"job-newer": bytes.Replace(header, []byte(`"version": 1`), []byte(`"version": 2`), 1), "job-damaged": header[:40]} {
		if err := os.WriteFile(path, text, 0o600); err != nil || open(smallKalah(t)) != want {
			t.Errorf("no %s for %s: %v", want, text, err)
		}
	}
	if err := os.WriteFile(path, append([]byte("\ufeff"), header...), 0o600); err != nil || open(smallKalah(t)) != "" || open(smallKalah(t)) != "job-busy" {
		t.Errorf("the job does not open exactly once: %v", err)
	}
}

func TestAJobThatIsPassedOnWithoutItsSecretGetsANewOne(t *testing.T) {
	dir, _ := storedJob(t)
	path := filepath.Join(dir, headerFile)
	if err := os.WriteFile(path, bytes.Replace(must(os.ReadFile(path)), []byte("not-a-secret"), nil, 1), 0o600); err != nil {
		t.Fatal(err)
	}
	folder := must(Open(dir, smallKalah(t), nil))
	defer folder.Close()
	if folder.Secret == "" || !bytes.Contains(must(os.ReadFile(path)), []byte(folder.Secret)) || folder.Status().Units == 0 {
		t.Errorf("got %q and %+v", folder.Secret, folder.Status())
	}
}

// A line that passes its checksum may hold anything.
func FuzzResult(f *testing.F) {
	_, journal := storedJob(f)
	for _, line := range bytes.SplitN(journal, []byte("\n"), 6)[:5] {
		f.Add(line[9:])
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		var result Result
		if json.Unmarshal(text, &result) != nil {
			return
		}
		job := &Job{Question: smallKalah(t), tree: newTree(must(smallKalah(t).game()), false), pending: map[UnitKey]pendingUnit{}, MinUnitNodes: 1}
		job.targets = []*target{{node: job.root, window: job.Question.window(0)}}
		if job.Record(result) == nil && job.Status().Units != 1 {
			t.Errorf("%s was not counted", text)
		}
	})
}
