package account_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sower/sower/internal/app"
	"github.com/sower/sower/internal/app/account"
	"github.com/sower/sower/internal/app/library"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/store/sqlstore"
)

// host is the sessions of a real database, for the fake time of package synctest.
type host struct {
	*app.App
	*account.Sessions
	t     *testing.T
	store *sqlstore.SQLite
}

func (h host) check(err error) {
	h.t.Helper()
	if err != nil {
		h.t.Fatal(err)
	}
}

func openHost(t *testing.T) host {
	store, err := sqlstore.Open(t.TempDir())
	h := host{app.New(app.Config{Store: store}), account.NewSessions(store), t, store}
	h.check(err)
	t.Cleanup(func() { h.Close(); h.check(store.Close()) })
	return h
}

func (h host) visit(secret string) model.Caller {
	h.t.Helper()
	caller, err := h.Identify(h.t.Context(), model.Caller{Role: model.Visitor, Session: account.SessionID(secret)})
	h.check(err)
	return caller
}

func (h host) saveGame(by model.Caller) {
	_, err := h.Library.Import(h.t.Context(), by, library.ImportRequest{File: strings.NewReader("F f")})
	h.check(err)
}

func (h host) games(of model.Caller) int {
	usage, err := h.store.Usage(h.t.Context(), of.Person())
	h.check(err)
	return usage.Games
}

// runBriefly runs the upkeep through its first pruning.
func (h host) runBriefly() {
	ctx, stop := context.WithTimeout(h.t.Context(), 90*time.Second)
	defer stop()
	h.Run(ctx, h.check)
}

const day = 24 * time.Hour

func TestAVisitorIsStoredOnlyWithTheirFirstChange(t *testing.T) {
	h := openHost(t)
	_, err := h.Account.Settings(t.Context(), h.visit("a"))
	h.check(err)
	if _, err := h.Account.PatchSettings(t.Context(), h.visit("a"), []byte("[]")); err == nil || !h.visit("a").Newcomer {
		t.Error("a read or a refused change stored the visitor")
	}
	if h.saveGame(h.visit("a")); h.visit("a").Newcomer {
		t.Error("a change did not")
	}
}

func TestVisitorsWhoNeverReturnArePrunedAndThoseWhoOnlyReadAreNot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h, owner := openHost(t), model.Caller{Role: model.Owner}
		gone, reader := h.visit("gone"), h.visit("reader")
		for _, person := range []model.Caller{gone, reader, owner} {
			h.saveGame(person)
		}
		<-time.After(364 * day)
		h.visit("reader")
		if h.runBriefly(); h.games(gone) != 1 {
			t.Error("a visitor was pruned while their cookie still worked")
		}
		<-time.After(4 * day)
		if h.runBriefly(); h.games(gone) != 0 || !h.visit("gone").Newcomer || h.games(reader) != 1 || h.games(owner) != 1 {
			t.Errorf("they have %d, %d and %d games", h.games(gone), h.games(reader), h.games(owner))
		}
	})
}

func TestEachBrowserHasItsOwnSessionWhichCanBeRevoked(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := openHost(t)
		link := func(wait time.Duration) (string, error) {
			code, err := h.NewDeviceCode(t.Context(), h.visit("laptop"))
			h.check(err)
			<-time.After(wait)
			return h.UseDeviceCode(t.Context(), model.Caller{}, code.Code)
		}
		if _, err := link(10 * time.Minute); err == nil {
			t.Error("an old code was taken")
		}
		phone, err := link(9 * time.Minute)
		h.check(err)
		laptop := h.visit("laptop")
		list, err := h.List(t.Context(), h.visit(phone))
		if h.check(err); len(list.Sessions) != 2 || !list.Sessions[1].Current || h.visit(phone).Person() != laptop.Person() {
			t.Fatalf("the sessions are %+v", list)
		}
		if h.Revoke(t.Context(), h.visit("stranger"), laptop.Session) == nil {
			t.Error("a stranger revoked a session")
		}
		h.check(h.Revoke(t.Context(), h.visit(phone), laptop.Session))
		if _, err := h.Identify(t.Context(), laptop); !errors.Is(err, account.ErrRevoked) {
			t.Errorf("the revoked session gives %v", err)
		}
		if h.check(h.Revoke(t.Context(), h.visit(phone), account.SessionID(phone))); h.visit(phone).Person() == laptop.Person() {
			t.Error("a browser that signed itself out is still the person")
		}
	})
}
