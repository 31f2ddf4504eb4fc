package expert

import (
	"errors"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/internal/search/endgame"
	"github.com/sower/sower/internal/search/eval"
	"github.com/sower/sower/mancala"
)

func TestItUsesTheDataFolder(t *testing.T) {
	data, rules := t.TempDir(), testkit.Rules(t, "awele")
	if _, err := endgame.In(data).Build(t.Context(), rules, 9, 1<<30, endgame.Work{Threads: 1}, func(err error) { t.Error(err) }); err != nil {
		t.Fatal(err)
	}
	path := eval.TrainedPath(data, rules)
	if err := errors.Join(os.Mkdir(strings.TrimSuffix(path, "awele.value"), 0o700), os.WriteFile(path, []byte("seeds"), 0o600)); err != nil {
		t.Fatal(err)
	}
	var warnings []error
	w := NewWorkspace(Config{Threads: 1, Memory: noTables, Data: data, Warn: func(err error) { warnings = append(warnings, err) }})
	defer w.Close()
	game := testkit.Game(t, "awele", "0-0-0-3-2-1-0-0-0-0-2-1-20-0-S")
	if result := searched(t, w, game, Request{Nodes: 1_000_000}); !result.Proven {
		t.Errorf("got %+v", result)
	}
	if len(warnings) != 1 || !strings.Contains(warnings[0].Error(), path+" is damaged") {
		t.Errorf("got the warnings %v", warnings)
	}
}

func TestTablesStayWithinTheMemory(t *testing.T) {
	w := newWorkspace(t, 1, 1<<20)
	for seeds := 1; seeds <= 40; seeds++ {
		searched(t, w, mancala.NewGame(withOption(t, testkit.Rules(t, "kalah:pits=3"), "seeds", strconv.Itoa(seeds))), Request{Nodes: 10})
		var bytes int64
		for _, v := range w.variants {
			bytes += v.endgames.bytes
		}
		if bytes == 0 || bytes > w.Memory/endgamesShare || len(w.variants) > maxVariants {
			t.Fatalf("%d variants take %d bytes", len(w.variants), bytes)
		}
	}
}

func TestAnUndersizedTableGrowsOnceOtherRulesLieIdle(t *testing.T) {
	w := newWorkspace(t, 1, 16<<20)
	bytesFor := func(seeds int) int64 {
		rules := withOption(t, testkit.Rules(t, "kalah"), "seeds", strconv.Itoa(seeds))
		searched(t, w, mancala.NewGame(rules), Request{Nodes: 10})
		return w.variants[rules].endgames.bytes
	}
	whole, last := bytesFor(1), 2
	for bytesFor(last) == whole {
		last++
	}
	for rules, v := range w.variants {
		if rules.Seeds() != last {
			v.lastUsed = time.Now().Add(-2 * idleAfter)
		}
	}
	if bytes := bytesFor(last); bytes != whole || len(w.variants) != 1 {
		t.Errorf("one of %d tables has %d bytes, and could have %d", len(w.variants), bytes, whole)
	}
}

// A thread that outlived the search would read the transposition table after it is unmapped.
func TestAPanicInAReportLeavesNoThreadRunning(t *testing.T) {
	w := newWorkspace(t, 2, 16<<20)
	defer func() {
		if got := recover(); got != t {
			t.Errorf("recovered %v", got)
		}
		w.Close()
		time.Sleep(50 * time.Millisecond)
	}()
	searched(t, w, testkit.Game(t, "oware", "start"), Request{Report: func(r Result) {
		if r.Depth == 12 {
			panic(t)
		}
	}})
}
