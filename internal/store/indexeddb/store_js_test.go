package indexeddb

import (
	"crypto/rand"
	"errors"
	"strconv"
	"syscall/js"
	"testing"

	"github.com/sower/sower/internal/app"
	"github.com/sower/sower/internal/app/library"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/store/storetest"
	"github.com/sower/sower/internal/text/i18n"
)

// Package browsertest runs these in Chromium.
func open(t *testing.T, name string) *Store {
	t.Helper()
	if !js.Global().Get("indexedDB").Truthy() {
		t.Skip("this is not a browser")
	}
	s, err := Open(name, func() {})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestStore(t *testing.T) {
	storetest.Run(t, func(t *testing.T) (one, other app.Store) {
		name := rand.Text()
		return open(t, name), open(t, name)
	})
}

// Never change these texts: every later version must read them.
func TestVersion1IsRead(t *testing.T) {
	name := rand.Text()
	if err := open(t, name).db.commit([]record{{
		key: "game/old",
		head: `{"revision":3,"created":1798500000000000,"updated":1798500009000000,"seats":["human","Ama","easy",""],"rules":"awari",` +
			`"position":"4-4-0-5-5-5-4-4-4-4-4-4-1-0-S","moveCount":1,"ending":"resignation","winner":"south","date":"2026-12-28",` +
			`"keys":1,"listed":true,"game":"awari","level":"easy","outcome":"win","players":["ama","@easy"],"words":"ama","digest":"AAE="}`,
		body: `{"start":"4-4-4-4-4-4-4-4-4-4-4-4-0-0-S","moves":"C","undone":"F","movers":["human",""]}`,
	}, {key: "game/deleted"}, {key: "settings", head: `{"theme":"dark"}`}}); err != nil {
		t.Fatal(err)
	}
	open(t, name) // which upgrades the records, once
	s := open(t, name)
	if settings, err := s.Document(t.Context(), model.OwnerID, "settings"); settings.JSON != `{"theme":"dark"}` || err != nil {
		t.Errorf("the settings are %+v (%v)", settings, err)
	}
	a, owner := app.New(app.Config{Store: s}), model.Caller{Role: model.Owner, Lang: i18n.English}
	defer a.Close()
	g, err := a.Play.Game(t.Context(), owner, "old")
	page, fault := a.Library.List(t.Context(), owner, library.ListRequest{Search: library.Search{Player: "Ama", Result: "win"}, Limit: 1})
	if errors.Join(err, fault) != nil || g.Moves != "C" || g.View.Winner != "south" || g.North.Player != "easy" || page.Total != 1 {
		t.Errorf("got %+v and %+v (%v, %v)", g, page, err, fault)
	}
}

func TestANewerFormatIsLeftAlone(t *testing.T) {
	name := rand.Text()
	old := open(t, name)
	var listeners callbacks
	defer listeners.release()
	opened := make(chan struct{})
	listeners.on(js.Global().Get("indexedDB").Call("open", name, formatVersion+1), "onsuccess", func() { close(opened) })
	<-opened
	_, refusal := Open(name, func() {})
	err := storetest.Save(t, old, storetest.Item(1))
	if coded, ok := errors.AsType[i18n.Coded](refusal); !ok || coded.Code() != "library-browser-newer" || !model.IsStoreFault(err) {
		t.Errorf("opening gave %v, and writing %v", refusal, err)
	}
}

func TestAClosedConnectionIsReported(t *testing.T) {
	s, reports := open(t, rand.Text()), 0
	s.db.onClosed = func() { reports++ }
	if err := storetest.Save(t, s, storetest.Item(1)); err != nil {
		t.Fatal(err)
	}
	if err := storetest.Save(t, s, storetest.Item(1)); !errors.Is(err, model.ErrStale) || reports != 0 {
		t.Errorf("a repeated change gave %v and %d reports", err, reports)
	}
	s.db.Call("close")
	if err := storetest.Save(t, s, storetest.Item(2)); !model.IsStoreFault(err) || reports != 1 {
		t.Errorf("a closed connection gave %v and %d reports", err, reports)
	}
}

func TestATransactionIsRepeatedAfterATemporaryFault(t *testing.T) {
	for _, c := range []struct {
		exception        string
		faults, attempts int
	}{{"UnknownError", 2, 3}, {"UnknownError", 9, 3}, {"QuotaExceededError", 1, 1}} {
		db, attempts := open(t, rand.Text()).db, 0
		err := db.transact("readwrite", func(tx *transaction) {
			tx.put([]record{{key: strconv.Itoa(attempts), head: "head"}}, js.Null())
			if attempts++; attempts <= c.faults {
				panic(js.Error{Value: js.Global().Get("DOMException").New("", c.exception)})
			}
		})
		keys, _ := db.keysFrom(heads, "")
		if saved := c.attempts > c.faults; attempts != c.attempts || (err == nil) != saved || len(keys) > 1 || (len(keys) == 1) != saved {
			t.Errorf("%+v: %d attempts gave %v, and saved %q", c, attempts, err, keys)
		}
	}
}
