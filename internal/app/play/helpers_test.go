package play_test

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sower/sower/internal/app"
	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/library"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/app/play"
	"github.com/sower/sower/internal/store/sqlstore"
	"github.com/sower/sower/internal/text/i18n"
)

// These tests run on a real database, in the fake time of package synctest.

func visitor(name string) model.Caller {
	return model.Caller{Role: model.Visitor, Visitor: name, Lang: i18n.English}
}

var ama, kofi, esi = visitor("ama"), visitor("kofi"), visitor("esi")

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func errorOf[T any](_ T, err error) error { return err }

func wantCode(t *testing.T, err error, code string) {
	t.Helper()
	if coded, ok := errors.AsType[i18n.Coded](err); !ok || coded.Code() != code {
		t.Fatalf("got the error %v, want %s", err, code)
	}
}

// pass lets fake time go by, and waits for what the referees then do.
func pass(duration time.Duration) {
	<-time.After(duration)
	synctest.Wait()
}

var errDiskFull = i18n.NewError("library-full", nil)

// faultyStore counts its writes, and refuses them all from some number on, as a disk that fills
// or a process that dies does.
type faultyStore struct {
	*sqlstore.SQLite
	saves, allowed atomic.Int64
}

func (s *faultyStore) failAfter(saves int64) { s.allowed.Store(s.saves.Load() + saves) }
func (s *faultyStore) recover()              { s.allowed.Store(1 << 60) }

func (s *faultyStore) Save(ctx context.Context, change model.Change) error {
	if s.saves.Load() >= s.allowed.Load() {
		return errDiskFull
	}
	s.saves.Add(1)
	return s.SQLite.Save(ctx, change)
}

func (s *faultyStore) ChangeHeartbeat(ctx context.Context, venue model.Venue, change func(model.Heartbeat) model.Heartbeat) (model.Heartbeat, error) {
	if s.saves.Load() >= s.allowed.Load() {
		return model.Heartbeat{}, errDiskFull
	}
	return s.SQLite.ChangeHeartbeat(ctx, venue, change)
}

// process is one server on a folder.
type process struct {
	*app.App
	t       *testing.T
	store   *faultyStore
	referee *play.Referee
	stop    func()
}

func startProcess(t *testing.T, dir string, alone bool) *process {
	return startProcessAt(t, model.OnHost, dir, alone)
}

func startProcessAt(t *testing.T, venue model.Venue, dir string, alone bool) *process {
	return startProcessOn(t, nil, venue, dir, alone)
}

func startProcessOn(t *testing.T, bus play.Bus, venue model.Venue, dir string, alone bool) *process {
	opened, err := sqlstore.Open(dir)
	check(t, err)
	p := &process{t: t, store: &faultyStore{SQLite: opened}}
	p.store.recover()
	p.App = app.New(app.Config{Store: p.store})
	ctx, cancel := context.WithCancel(context.Background())
	referee := p.Play.AddReferee(play.RefereeConfig{Store: p.store, Bus: bus, Venue: venue, Warn: func(err error) { t.Log(err) }})
	wait, err := referee.Start(ctx, alone)
	check(t, err)
	p.referee, p.stop = referee, sync.OnceFunc(func() {
		cancel()
		wait()
		p.Close()
		check(t, opened.Close())
	})
	t.Cleanup(p.stop)
	return p
}

// kill stops the process without another write.
func (p *process) kill() {
	p.store.failAfter(0)
	p.stop()
}

func (p *process) invite(by model.Caller, rules string, seconds int) *game.Snapshot {
	p.t.Helper()
	request := play.StartRequest{Rules: rules, North: model.Seat{Player: model.Friend}}
	if seconds > 0 {
		request.Clock = &model.TimeControl{Seconds: seconds}
	}
	invited, err := p.Play.Start(p.t.Context(), by, request)
	check(p.t, err)
	return invited
}

func (p *process) join(by model.Caller, invited *game.Snapshot) error {
	return errorOf(p.referee.Join(p.t.Context(), by, play.JoinRequest{ID: invited.ID, Invitation: invited.Invitation}))
}

// meet starts a game of Oware between Ama and Kofi, and returns its ID.
func (p *process) meet(seconds int) string {
	p.t.Helper()
	invited := p.invite(ama, "oware", seconds)
	check(p.t, p.join(kofi, invited))
	return invited.ID
}

// meetAndStart is meet with both first moves made, so that Ama's clock is running.
func (p *process) meetAndStart(seconds int) string {
	p.t.Helper()
	id := p.meet(seconds)
	p.do(ama, id, game.Move("A"))
	p.do(kofi, id, game.Move("a"))
	return id
}

func (p *process) look(id string) *game.Snapshot {
	p.t.Helper()
	seen, err := p.Play.Game(p.t.Context(), esi, id)
	check(p.t, err)
	return seen
}

func (p *process) try(by model.Caller, id string, action game.Action) error {
	p.t.Helper()
	return errorOf(p.Play.Apply(p.t.Context(), by, p.look(id).Ref(), action))
}

func (p *process) do(by model.Caller, id string, action game.Action) {
	p.t.Helper()
	check(p.t, p.try(by, id, action))
}

func (p *process) list(by model.Caller, search library.Search) []library.Summary {
	p.t.Helper()
	page, err := p.Library.List(p.t.Context(), by, library.ListRequest{Search: search, Limit: library.MaxPageSize})
	check(p.t, err)
	return page.Games
}

// follow returns the latest state that a follower has been sent, and a way to leave.
func (p *process) follow(by model.Caller, id string) (latest func() *game.Snapshot, leave func()) {
	var last atomic.Pointer[game.Snapshot]
	ctx, cancel := context.WithCancel(p.t.Context())
	woken := make(chan bool, 100)
	follower := p.referee.Follow(by, id, func() { woken <- true })
	go func() {
		defer last.Store(nil)
		defer follower.Close()
		ticks := time.NewTicker(play.TickInterval)
		defer ticks.Stop()
		for changed := true; ; {
			if changed {
				news, err := follower.News(ctx)
				if err != nil {
					return
				} else if news != nil {
					last.Store(news)
				}
			}
			select {
			case <-ctx.Done():
				return
			case changed = <-woken:
			case <-ticks.C:
				changed = follower.Tick()
			}
		}
	}()
	synctest.Wait()
	return func() *game.Snapshot { synctest.Wait(); return last.Load() }, func() { cancel(); synctest.Wait() }
}
