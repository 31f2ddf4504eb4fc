package library

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/mancala"
)

func snapshot(g *Game) string {
	state := g.State()
	return fmt.Sprint(g.Header, state.Rules(), state.Start(), state.Moves(), state.Position(),
		state.Ending(), state.Winner(), g.undone, g.movers)
}

func TestAnotherLibrarySeesEveryChangeAtOnce(t *testing.T) {
	dir := t.TempDir()
	writer, reader := open(t, dir), open(t, dir)
	random := testkit.NewRandom(t, 1)
	play := func(g *Game) error {
		if g.State().Over() {
			return g.Undo()
		}
		return g.Play(random.Move(g.State()))
	}
	changes := []func(*Game) error{
		play, play, play, play, (*Game).Undo, (*Game).Redo, (*Game).Agree, resign(mancala.North),
		seat(mancala.South, "3"), seat(mancala.North, Human),
		func(g *Game) error { return g.play.Forfeit(mancala.South) },
	}
	for range 25 {
		g, err := writer.Create(t.Context(), random.Game(random.Rules(mancala.MaxPits), 30), Seat{Human, "Ada"}, easy)
		check(t, err)
		for range 20 {
			// A change that is refused must leave the last one in place.
			if next, err := writer.Update(t.Context(), g.ID, g.Revision, changes[random.IntN(len(changes))]); err == nil {
				g = next
			} else if IsFault(err) {
				t.Fatal(err)
			}
			if got, want := snapshot(get(t, reader, g.ID)), snapshot(g); got != want {
				t.Fatalf("read %s\nsaved %s", got, want)
			}
		}
	}
}

func TestCommitsAreSynced(t *testing.T) {
	const full = 2
	var level int
	check(t, open(t, t.TempDir()).writer.QueryRowContext(t.Context(), "PRAGMA synchronous").Scan(&level))
	if level != full {
		t.Errorf("synchronous is %d, so a power cut could lose an acknowledged move", level)
	}
}

func TestOnlyOneChangeFromARevisionIsSaved(t *testing.T) {
	dir := t.TempDir()
	libraries := []*Library{open(t, dir), open(t, dir)}
	g := create(t, libraries[0], "awari", "", person, person)
	const rivals = 6
	var allHaveRead, done sync.WaitGroup
	allHaveRead.Add(rivals)
	var saved atomic.Int32
	answers := make([]*Game, rivals)
	for pit := range rivals {
		done.Go(func() {
			var err error
			answers[pit], err = libraries[pit%2].Update(t.Context(), g.ID, g.Revision, func(g *Game) error {
				allHaveRead.Done()
				allHaveRead.Wait()
				return g.Play(mancala.NewMove(mancala.South, pit))
			})
			if err == nil {
				saved.Add(1)
			} else if !errors.Is(err, ErrStale) {
				t.Error(err)
			}
		})
	}
	done.Wait()
	if saved.Load() != 1 {
		t.Fatalf("%d changes were saved", saved.Load())
	}
	for _, answer := range answers {
		if got, want := snapshot(answer), snapshot(get(t, libraries[1], g.ID)); got != want {
			t.Errorf("a rival was told %s, but the game is %s", got, want)
		}
	}
}

func TestManyCanCreateOneFolderAtOnce(t *testing.T) {
	for range 5 {
		dir := filepath.Join(t.TempDir(), "new")
		var done sync.WaitGroup
		for range 6 {
			done.Go(func() {
				l, err := Open(dir)
				if err == nil {
					err = l.Close()
				}
				if err != nil {
					t.Error(err)
				}
			})
		}
		done.Wait()
	}
}

func TestDelete(t *testing.T) {
	l := open(t, t.TempDir())
	g, other := create(t, l, "awari", "A", person, easy), create(t, l, "awari", "B", person, easy)
	update(t, l, g, playFirstLegal)
	wantCode(t, l.Delete(t.Context(), g.ID, g.Revision), "stale-game")
	check(t, l.Delete(t.Context(), g.ID, AnyRevision))
	wantCode(t, l.Delete(t.Context(), g.ID, AnyRevision), "no-such-game")
	_, err := l.Update(t.Context(), g.ID, 2, playFirstLegal)
	wantCode(t, err, "no-such-game")
	check(t, l.Delete(t.Context(), other.ID, other.Revision))
}

func TestUndoAndRedoStopAtAPersonsTurn(t *testing.T) {
	l := open(t, t.TempDir())
	for _, c := range []struct {
		south, north  Seat
		moves, undone string
	}{
		{person, easy, "Acd", ""},
		{person, easy, "CFb", "C"},
		{easy, person, "AaB", "A"},
		{person, person, "Acd", "Ac"},
		{easy, easy, "Acd", "Ac"},
	} {
		g := update(t, l, create(t, l, "awari", c.moves, c.south, c.north), (*Game).Undo)
		if movesOf(g) != c.undone {
			t.Errorf("%+v: undo left %q", c, movesOf(g))
		}
		if g = update(t, l, g, (*Game).Redo); movesOf(g) != c.moves || g.CanRedo() {
			t.Errorf("%+v: redo gave %q", c, movesOf(g))
		}
	}
}

func TestUndoAndRedoLimits(t *testing.T) {
	l := open(t, t.TempDir())
	wantCode(t, create(t, l, "awari", "A", easy, person).Undo(), "nothing-to-undo")

	g := update(t, l, create(t, l, "awari", "Aa", person, easy), resign(mancala.South), (*Game).Undo)
	if movesOf(g) != "Aa" || g.State().Over() {
		t.Errorf("undoing a resignation left %s", snapshot(g))
	}
	wantCode(t, update(t, l, g, (*Game).Undo, playFirstLegal).Redo(), "nothing-to-redo")
}

func TestNamesAndPlayers(t *testing.T) {
	l := open(t, t.TempDir())
	for _, name := range []string{`'); DROP TABLE games; --`, `<b>"Ada"</b>`, strings.Repeat("é", MaxName), "👩‍🌾", "007"} {
		g := create(t, l, "awari", "", Seat{Human, " " + name + " "}, Seat{"Greedy", ""})
		if got := get(t, l, g.ID).Seats; got != [2]Seat{{Human, name}, {"1", ""}} {
			t.Errorf("%q came back as %v", name, got)
		}
	}
	start := testkit.Game(t, "awari", "start")
	for _, name := range []string{"a\nb", "a\x1b[2J", "a\x00", "a\u202eb", "\xff", strings.Repeat("é", MaxName+1)} {
		_, err := l.Create(t.Context(), start, Seat{Human, name}, easy)
		wantCode(t, err, "bad-name")
	}
	_, err := l.Create(t.Context(), start, person, Seat{Player: "99"})
	wantCode(t, err, "bad-player")
}

func TestSettingsMergeAndLast(t *testing.T) {
	dir := t.TempDir()
	l := open(t, dir)
	for _, patch := range []string{`{"theme":"dark","labels":{"awari":1},"mute":true}`, ` {"labels":{"oware":2},"mute":null}`} {
		_, err := l.MergeSettings(t.Context(), []byte(patch))
		check(t, err)
	}
	deep := strings.Repeat(`{"a":`, 2000) + "1" + strings.Repeat("}", 2000)
	for _, patch := range []string{``, `[]`, `null`, `{"a":`, deep, `{"a":"` + strings.Repeat("x", maxSettingsKiB<<10) + `"}`} {
		_, err := l.MergeSettings(t.Context(), []byte(patch))
		wantCode(t, err, "bad-settings")
	}
	settings, err := open(t, dir).Settings(t.Context())
	check(t, err)
	if string(settings) != `{"theme":"dark","labels":{"awari":1,"oware":2}}` {
		t.Errorf("the settings are %s", settings)
	}
}

// BenchmarkMove reads, replays, changes and syncs a game of some length.
func BenchmarkMove(b *testing.B) {
	for _, c := range []struct {
		rules string
		moves int
	}{{"awele", 20}, {"awele:pits=12,seeds=40", 1000}} {
		b.Run(fmt.Sprint(c.rules, "/", c.moves), func(b *testing.B) {
			l, play := open(b, b.TempDir()), testkit.Game(b, c.rules, "start")
			testkit.NewRandom(b, 1).PlayOn(play, c.moves)
			g, err := l.Create(b.Context(), play, person, person)
			check(b, err)
			for b.Loop() {
				g = update(b, l, g, func(g *Game) error { return errors.Join(g.Undo(), g.Redo()) })
			}
			b.ReportMetric(float64(len(play.Moves())), "moves")
		})
	}
}
