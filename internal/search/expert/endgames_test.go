package expert

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/internal/search/endgame"
)

func TestItCarriesOnWhateverHappensToAnEndgameTable(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a mapped file cannot be changed here")
	}
	const seeds, header = 7, 4096 // the position has a seed more than the table
	game := testkit.Game(t, "awari", "1-0-2-0-1-1-0-1-1-0-1-0-0-0-S")
	oracle := testkit.NewOracle(t, game.Rules())
	for name, spoil := range map[string]func(path string) error{
		"cut to nothing": func(path string) error { return os.Truncate(path, 0) },
		"cut in a page":  func(path string) error { return os.Truncate(path, header+1) },
		"removed":        os.Remove,
		"overwritten": func(path string) error {
			file, err := os.ReadFile(path)
			clear(file[header:])
			return errors.Join(err, os.WriteFile(path, append(file, 0), 0o600))
		},
	} {
		t.Run(name, func(t *testing.T) {
			data := t.TempDir()
			folder := endgame.In(data)
			w := NewWorkspace(Config{Threads: 2, Memory: noTables, Data: data, Warn: func(error) {}})
			defer w.Close()
			search := func(wantSeeds int, report func(Result)) {
				t.Helper()
				for _, move := range searched(t, w, game, Request{Each: true, Report: report}).Moves {
					if want := worthByOracle(t, oracle, game, move.Line[0]); move.Estimate != float64(want) {
						t.Errorf("%s is worth %d, not %v", move.Line[0], want, move.Estimate)
					}
				}
				if got := w.variants[game.Rules()].endgames.onDisk.Seeds(); got != wantSeeds {
					t.Errorf("the table has %d seeds, want %d", got, wantSeeds)
				}
			}
			build := func() {
				if _, err := folder.Build(t.Context(), game.Rules(), seeds, 1<<30, endgame.Work{}, func(error) {}); err != nil {
					t.Fatal(err)
				}
			}
			search(-1, nil)
			build()
			search(seeds, nil)

			w.Forget()
			spoilt, left := false, seeds-1
			if name == "removed" { // it stays mapped until the next search
				left = seeds
			}
			search(left, func(Result) {
				if !spoilt {
					spoilt = true
					if err := spoil(filepath.Join(folder.Dir(game.Rules()), "007.table")); err != nil {
						t.Error(err)
					}
				}
			})
			search(seeds-1, nil)
			build()
			search(seeds, nil)
		})
	}
}
