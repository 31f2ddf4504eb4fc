package sqlstore

import (
	"database/sql"
	"errors"
	"path/filepath"
	"testing"

	"github.com/sower/sower/internal/app"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/store/storetest"
	"github.com/sower/sower/internal/text/i18n"
)

var owner = model.Caller{Role: model.Owner, Lang: i18n.English}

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

func open(t testing.TB, dir string) *SQLite {
	t.Helper()
	s, err := Open(dir)
	check(t, err)
	t.Cleanup(func() { check(t, s.Close()) })
	return s
}

func appOn(t testing.TB, s *SQLite) *app.App {
	a := app.New(app.Config{Store: s})
	t.Cleanup(a.Close)
	return a
}

// fill adds games that are numbered from 0.
func fill(t testing.TB, s *SQLite, count int) (items []model.Item) {
	t.Helper()
	for i := range count {
		items = append(items, storetest.Item(i))
	}
	check(t, storetest.Save(t, s, items...))
	return items
}

// tamper runs SQL on a folder's database as another program would.
func tamper(t testing.TB, dir, statement string) {
	t.Helper()
	db, err := sql.Open("sqlite", filepath.Join(dir, FileName))
	check(t, err)
	_, err = db.ExecContext(t.Context(), statement)
	check(t, errors.Join(err, db.Close()))
}
