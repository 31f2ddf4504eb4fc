package app_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/sower/sower/internal/app"
	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/app/play"
	"github.com/sower/sower/internal/app/study"
	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/mancala"
)

func TestAGameReadsAsItWasLastAnswered(t *testing.T) {
	l, random := open(t), testkit.NewRandom(t, 1)
	changes := strings.Fields("move move move move undo undo redo agree resign:north south:3 north:human")
	for i := range 25 {
		board := random.Game(random.Rules(mancala.MaxPits), 30)
		if i%5 == 0 {
			_ = board.Forfeit(mancala.South) // it may be over
		}
		g, err := l.Play.StartFrom(t.Context(), owner, board, model.Seat{Name: "Ada"}, easy)
		check(t, err)
		for range 20 {
			// A change that is refused must leave the last one in place.
			if next, err := l.try(g, changes[random.IntN(len(changes))]); err == nil {
				g = next
			} else if model.IsStoreFault(err) {
				t.Fatal(err)
			}
			if got, want := asJSON(t, l.get(g.ID)), asJSON(t, g); got != want {
				t.Fatalf("read %s\nsaved %s", got, want)
			}
		}
	}
}

// racedStore lets a rival change a game between another's read and its write.
type racedStore struct {
	app.Store
	rival func()
}

func (s racedStore) Save(ctx context.Context, change model.Change) error {
	s.rival()
	return s.Store.Save(ctx, change)
}

func TestALateChangeIsRefusedWithTheGameAsItIs(t *testing.T) {
	l := open(t)
	g := l.create("awari", "", person, person)
	slow := app.New(app.Config{Store: racedStore{l.store, func() { l.update(g, "move") }}})
	defer slow.Close()
	_, raced := slow.Play.Apply(t.Context(), owner, g.Ref(), game.Move("B"))
	_, old := l.try(g, "agree")
	_, thought := l.Study.Think(t.Context(), owner, study.ThinkRequest{Ref: g.Ref()}, study.Observer{})
	for _, err := range []error{raced, old, thought, l.Library.Delete(t.Context(), owner, g.Ref())} {
		if stale, ok := errors.AsType[*game.StaleError](err); !ok || stale.Current.Moves != "A" || stale.Current.Revision != 2 {
			t.Errorf("got %v", err)
		}
	}
}

func TestUndoAndRedoStopAtAPersonsTurn(t *testing.T) {
	l := open(t)
	for _, c := range []struct {
		south, north  model.Seat
		moves, undone string
	}{
		{person, easy, "Acd", ""},
		{person, easy, "CFb", "C"},
		{easy, person, "AaB", "A"},
		{person, person, "Acd", "Ac"},
		{easy, easy, "Acd", "Ac"},
	} {
		g := l.update(l.create("awari", c.moves, c.south, c.north), "undo")
		if g.Moves != c.undone {
			t.Errorf("%+v: undo left %q", c, g.Moves)
		}
		if g = l.update(g, "redo"); g.Moves != c.moves || g.CanRedo {
			t.Errorf("%+v: redo gave %q", c, g.Moves)
		}
	}
}

func TestUndoAndRedoLimits(t *testing.T) {
	l := open(t)
	_, err := l.try(l.create("awari", "A", easy, person), "undo")
	wantCode(t, err, "nothing-to-undo")

	g := l.update(l.create("awari", "Aa", person, easy), "resign:south undo")
	if g.Moves != "Aa" || g.Board().Over() {
		t.Errorf("undoing a resignation left %s", asJSON(t, g))
	}
	_, err = l.try(l.update(g, "undo move"), "redo")
	wantCode(t, err, "nothing-to-redo")
}

func TestWhoResignsAndWhoseTurnItIs(t *testing.T) {
	l, outside := open(t), model.Seat{Player: model.Outside}
	for want, seats := range map[string][2]model.Seat{
		"south true": {person, easy}, "north false": {person, person}, "north true": {easy, easy}, "south false": {person, outside},
	} {
		if g := l.create("awari", "A", seats[0], seats[1]); fmt.Sprint(g.Resigner, " ", g.ComputerToMove) != want {
			t.Errorf("%v: got %s and %v, want %s", seats, g.Resigner, g.ComputerToMove, want)
		}
	}
}

func TestNamesAndPlayers(t *testing.T) {
	l := open(t)
	for _, name := range []string{`'); DROP TABLE games; --`, `<b>"Ada"</b>`, strings.Repeat("é", game.MaxName), "👩‍🌾", "007"} {
		g := l.get(l.create("awari", "", model.Seat{Name: " " + name + " "}, model.Seat{Player: "Greedy"}).ID)
		if g.South != (model.Seat{Player: model.Human, Name: name}) || g.North != (model.Seat{Player: "1"}) {
			t.Errorf("%q came back as %v and %v", name, g.South, g.North)
		}
	}
	for _, name := range []string{"a\nb", "a\x1b[2J", "a\x00", "a\u202eb", "\xff", strings.Repeat("é", game.MaxName+1)} {
		_, err := l.Play.Start(t.Context(), owner, play.StartRequest{South: model.Seat{Name: name}})
		wantCode(t, err, "bad-name")
	}
	_, err := l.Play.Start(t.Context(), owner, play.StartRequest{North: model.Seat{Player: "99"}})
	wantCode(t, err, "bad-player")
}

func TestADamagedGameIsReportedAndNotOverwritten(t *testing.T) {
	type stored = model.Game
	for _, harm := range []func(*stored){
		func(g *stored) { g.Moves = "A A" }, func(g *stored) { g.Moves = "B" }, func(g *stored) { g.Rules = "chess" },
		func(g *stored) { g.Start = "1-2" }, func(g *stored) { g.Undone = "?" }, func(g *stored) { g.Ending = mancala.Limit },
		func(g *stored) { g.Rules = "" },
	} {
		l := open(t)
		g := l.create("awari", "A", person, easy)
		l.tamper(g.ID, func(item *model.Item) { harm(&item.Game) })
		g.Revision++
		_, err := l.try(g, "move")
		wantCode(t, err, "library-damaged")
	}
}
