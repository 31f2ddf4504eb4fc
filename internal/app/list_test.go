package app_test

import (
	"reflect"
	"testing"
	"time"

	"github.com/sower/sower/internal/app/library"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/mancala"
)

func TestListShowsPlayedGamesLastChangedFirst(t *testing.T) {
	l := open(t)
	older, newer := l.create("awele", "C", person, easy), l.create("kalah:seeds=6", "A", person, easy)
	l.create("awari", "", person, easy)
	time.Sleep(20 * time.Millisecond) // some systems' clocks are coarse
	older = l.update(older, "move resign:north")

	today := time.Now().Format(time.DateOnly)
	want := []library.Summary{
		{Heading: older.Heading, Game: "awele", MoveCount: 2, Board: older.View.Board, Turn: "south", Ending: mancala.Resignation, Winner: mancala.SouthWins, Date: today},
		{Heading: newer.Heading, Game: "kalah", MoveCount: 1, Board: newer.View.Board, Turn: "south", Date: today},
	}
	for _, pageSize := range []int{1, 2, 3} {
		if got := l.listed(pageSize); !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
	wantCode(t, errorOf(l.Library.List(t.Context(), owner, library.ListRequest{After: "yesterday", Limit: 10})), "bad-field")
}

func TestResults(t *testing.T) {
	level := func(name string) model.Seat { return model.Seat{Player: name} }
	l := open(t)
	for _, c := range []struct {
		rules, moves string
		south, north model.Seat
		changes      string
	}{
		{"awari", "Aa", person, level("10"), "resign:south"},
		{"awari", "Aa", person, level("2"), "resign:north"},
		{"awele:seeds=5", "Ff", level("2"), person, "resign:north"},
		{"awele", "Ff", person, level("0"), "agree"},
		// The level is raised, but the weaker one has moved.
		{"awari", "Aa", person, level("1"), "north:12 move move resign:north"},
		// None of the rest counts.
		{"awari", "Aa", person, easy, ""},
		{"awari", "", person, easy, "resign:north"},
		{"awari", "Aa", person, person, "resign:north"},
		{"awari", "Aa", easy, easy, "resign:north"},
		{"awari", "Aa", person, easy, "resign:south undo"},
		{"awari", "Aa", level("12"), easy, "south:human move resign:north"},
		{"awari", "Ab", person, level(model.Outside), "resign:north"},
		{"awari", "Ab", easy, level(model.Outside), "resign:north"},
	} {
		l.update(l.create(c.rules, c.moves, c.south, c.north), c.changes)
	}
	for game, want := range map[string]string{
		"":      "[{0 0 1 0} {1 1 0 0} {2 1 0 1} {10 0 0 1}]",
		"awele": "[{0 0 1 0} {2 0 0 1}]",
		"oware": "[]",
	} {
		if got := l.results(game); got != want {
			t.Errorf("the results in %q are %s, want %s", game, got, want)
		}
	}
}
