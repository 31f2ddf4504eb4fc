package library

import (
	"database/sql"
	"errors"
	"path/filepath"
	"testing"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

var (
	person = Seat{Player: Human}
	easy   = Seat{Player: "easy"}
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantCode(t testing.TB, err error, code string) {
	t.Helper()
	if coded, ok := errors.AsType[i18n.Coded](err); !ok || coded.Code() != code {
		t.Fatalf("got the error %v, want %s", err, code)
	}
}

func open(t testing.TB, dir string) *Library {
	t.Helper()
	l, err := Open(dir)
	check(t, err)
	t.Cleanup(func() { check(t, l.Close()) })
	return l
}

// create saves a game from the usual start, with some moves played.
func create(t testing.TB, l *Library, rules, moves string, south, north Seat) *Game {
	t.Helper()
	play := testkit.Game(t, rules, "start")
	check(t, play.PlayMoves(moves))
	g, err := l.Create(t.Context(), play, south, north)
	check(t, err)
	return g
}

// update saves each change as a revision of its own.
func update(t testing.TB, l *Library, g *Game, changes ...func(*Game) error) *Game {
	t.Helper()
	for _, change := range changes {
		var err error
		g, err = l.Update(t.Context(), g.ID, g.Revision, change)
		check(t, err)
	}
	return g
}

func get(t testing.TB, l *Library, id string) *Game {
	t.Helper()
	g, err := l.Get(t.Context(), id)
	check(t, err)
	return g
}

func playFirstLegal(g *Game) error { return g.Play(g.State().Legal()[0]) }

func resign(side mancala.Side) func(*Game) error {
	return func(g *Game) error { return g.Resign(side) }
}

func seat(side mancala.Side, player string) func(*Game) error {
	return func(g *Game) error { return g.SetSeat(side, Seat{Player: player}) }
}

func movesOf(g *Game) string { return mancala.FormatMoves(g.State().Moves()) }

// tamper runs SQL on a folder's database as another program would.
func tamper(t testing.TB, dir, statement string) {
	t.Helper()
	db, err := sql.Open("sqlite", filepath.Join(dir, FileName))
	check(t, err)
	_, err = db.ExecContext(t.Context(), statement)
	check(t, errors.Join(err, db.Close()))
}
