package play_test

import (
	"fmt"
	"io"
	"reflect"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sower/sower/internal/app"
	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/library"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/app/play"
	"github.com/sower/sower/internal/store/sqlstore"
	"github.com/sower/sower/mancala"
)

// standing sums up a game as everyone sees it.
func (p *process) standing(id string) string {
	seen := p.look(id)
	text := fmt.Sprintf("waiting=%v %s rematch=%v", seen.Live.Waiting, seen.View.Ending, seen.Live.Rematch != "")
	for _, player := range []model.Caller{ama, kofi} {
		text += fmt.Sprint(" ", len(p.list(player, library.Search{})), "/", len(p.list(player, library.Search{Result: "open"})))
	}
	return text
}

func TestAKillOrAFullDiskLeavesAJoinAnEndOrARematchWholeOrUndone(t *testing.T) {
	for writes := range int64(6) {
		synctest.Test(t, func(t *testing.T) {
			dir := t.TempDir()
			p := startProcess(t, dir, true)
			invited := p.invite(ama, "oware", 0)
			want := "waiting=true  rematch=false 0/0 0/0"
			p.store.failAfter(writes)
			for i, step := range []struct {
				do    func() error
				after string
			}{
				{func() error { return p.join(kofi, invited) }, "waiting=false  rematch=false 1/1 1/1"},
				{func() error { return p.try(kofi, invited.ID, game.Resign("")) }, "waiting=false resignation rematch=false 1/0 1/0"},
				{func() error { return p.try(kofi, invited.ID, game.Propose(model.RematchProposal)) }, "waiting=false resignation rematch=false 1/0 1/0"},
				{func() error { return p.try(ama, invited.ID, game.Propose(model.RematchProposal)) }, "waiting=false resignation rematch=true 2/1 2/1"},
			} {
				if int64(i) == writes { // each step is one write
					wantCode(t, step.do(), "library-full")
					break
				}
				check(t, step.do())
				want = step.after
			}
			before := p.standing(invited.ID)
			p.kill()
			if after := startProcess(t, dir, true).standing(invited.ID); before != want || after != want {
				t.Errorf("after %d writes it stands at %q, and after a restart at %q; want %q", writes, before, after, want)
			}
		})
	}
}

func TestASecondProcessChangesNoResult(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dir := t.TempDir()
		host := startProcess(t, dir, true)
		id := host.meetAndStart(10)
		host.follow(ama, id)
		pass(700 * time.Millisecond)
		other := startProcessAt(t, model.AtHome, dir, true)
		latest, _ := other.follow(esi, id)
		for i, move := range []string{"B", "b", "C", "c", "D", "d"} { // which take longer than one side's time
			pass(2 * time.Second)
			[]*process{host, host, other}[i%3].do([]model.Caller{ama, kofi}[i%2], id, game.Move(move))
		}
		host.do(ama, id, game.Move("E"))
		pass(time.Second)
		if seen := latest(); seen.Moves != "AaBbCcDdE" || seen.View.Ending != "" || seen.Live.Clock.South != 3300 || other.look(id).Live.Clock.North != 3000 {
			t.Fatalf("the other process shows %s, %q and %+v", seen.Moves, seen.View.Ending, seen.Live.Clock)
		}
		revision := host.look(id).Revision
		pass(4 * time.Second)
		if seen := host.look(id); seen.View.Ending != mancala.Timeout || seen.Revision != revision+1 || latest().View.Winner != mancala.SouthWins {
			t.Errorf("the timeout left %+v", seen)
		}
	})
}

func TestACachedGameIsNeverTheReasonForARefusal(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dir := t.TempDir()
		host, other := startProcess(t, dir, true), startProcess(t, dir, false)
		id := host.meet(0)
		host.follow(kofi, id)
		other.do(ama, id, game.Move("A"))
		check(t, errorOf(host.Play.Apply(t.Context(), kofi, other.look(id).Ref(), game.Move("a"))))
		stale := other.look(id).Ref()
		other.do(ama, id, game.Move("B"))
		wantCode(t, errorOf(host.Play.Apply(t.Context(), ama, stale, game.Move("C"))), "stale-game")
	})
}

func TestNobodyIsChargedForAnOutage(t *testing.T) {
	for name, outage := range map[string]func(p *process, dir string) *process{
		"a kill": func(p *process, dir string) *process {
			p.kill()
			pass(time.Hour)
			return startProcess(p.t, dir, true)
		},
		"a quick restart": func(p *process, dir string) *process {
			p.stop()
			pass(2 * time.Second)
			return startProcess(p.t, dir, true)
		},
		"a kill, beside a server at home": func(p *process, dir string) *process {
			home := startProcessAt(p.t, model.AtHome, dir, true)
			owner := model.Caller{Role: model.Owner}
			invited := home.invite(owner, "oware", 600)
			check(p.t, home.join(esi, invited))
			home.do(owner, invited.ID, game.Move("A"))
			home.do(esi, invited.ID, game.Move("a"))
			p.kill()
			pass(time.Minute)
			return startProcess(p.t, dir, true)
		},
		"a disk that is full for two seconds": func(p *process, _ string) *process {
			p.store.failAfter(0)
			pass(2 * time.Second)
			p.store.recover()
			return p
		},
		"a full disk": func(p *process, _ string) *process {
			p.store.failAfter(0)
			pass(time.Minute)
			p.store.recover()
			return p
		},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				dir := t.TempDir()
				p := startProcess(t, dir, true)
				pass(time.Minute) // in which no clock runs
				id := p.meetAndStart(10)
				pass(4 * time.Second)
				p = outage(p, dir)
				p.do(ama, id, game.Move("B"))
				if pass(time.Second); !reflect.DeepEqual(*p.look(id).Live.Clock, game.ClockStatus{TimeControl: model.TimeControl{Seconds: 10}, South: 6000, North: 9000, Running: "north", Times: []int64{10_000, 10_000, 6000}}) {
					t.Errorf("the clock is %+v", p.look(id).Live.Clock)
				}
				if pass(9500 * time.Millisecond); p.list(kofi, library.Search{})[0].Ending != mancala.Timeout {
					t.Error("the clock did not run out afterwards")
				}
			})
		})
	}
}

func TestReadingNeverWrites(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dir := t.TempDir()
		p := startProcess(t, dir, true)
		p.meetAndStart(1)
		p.kill()
		pass(time.Minute)

		// A command opens the folder with no referee, when the time to move has long gone by.
		opened, err := sqlstore.Open(dir)
		check(t, err)
		defer func() { check(t, opened.Close()) }()
		reader := &process{t: t, store: &faultyStore{SQLite: opened}}
		reader.store.recover()
		reader.App = app.New(app.Config{Store: reader.store})
		defer reader.Close()
		if games := reader.list(ama, library.Search{}); len(games) != 1 || games[0].Ending != "" {
			t.Errorf("the list is %+v", games)
		}
		check(t, errorOf(reader.Library.Export(t.Context(), kofi, library.Search{}, library.OGN, io.Discard)))
		check(t, errorOf(reader.Archive.Export(t.Context(), kofi, io.Discard)))
		if saves := reader.store.saves.Load(); saves != 0 {
			t.Errorf("there were %d writes", saves)
		}
	})
}

func TestAnAbortedGameIsInNoListAndGoesAfterAWeek(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dir := t.TempDir()
		p := startProcess(t, dir, true)
		id := p.meet(5)
		pass(time.Minute)
		p.do(kofi, id, game.Abort())
		if games := p.list(ama, library.Search{}); len(games) != 0 || p.look(id).View.Ending != model.Aborted {
			t.Errorf("Ama has %+v", games)
		}
		p.stop()
		pass(8 * 24 * time.Hour)
		p = startProcess(t, dir, true)
		pass(0)
		wantCode(t, errorOf(p.Play.Game(t.Context(), ama, id)), "no-such-game")
	})
}

func TestAWithdrawnInvitationEndsItsFollowersAndSeatsNobody(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := startProcess(t, t.TempDir(), true)
		invited := p.invite(ama, "oware", 0)
		latest, _ := p.follow(kofi, invited.ID)
		check(t, p.Library.Delete(t.Context(), ama, game.Ref{ID: invited.ID}))
		wantCode(t, p.join(kofi, invited), "no-such-game")
		if pass(time.Second); latest() != nil {
			t.Error("it is still followed")
		}
	})
}

func TestUnusedBoardsAndInvitationsOfVisitorsGoAfterAWeek(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dir, owner := t.TempDir(), model.Caller{Role: model.Owner, Visitor: "browser"}
		p := startProcess(t, dir, true)
		board := func(by model.Caller) string {
			started, err := p.Play.Start(t.Context(), by, play.StartRequest{})
			check(t, err)
			return started.ID
		}
		played := board(ama)
		check(t, errorOf(p.Play.Apply(t.Context(), ama, game.Ref{ID: played, Revision: 1}, game.Move("A"))))
		kept := map[string]model.Caller{played: ama, p.meet(0): ama, board(owner): owner, p.invite(owner, "oware", 0).ID: owner}
		unused := []string{board(ama), p.invite(ama, "oware", 0).ID}
		for _, away := range []time.Duration{6 * 24 * time.Hour, 2 * 24 * time.Hour} {
			p.stop()
			pass(away)
			p = startProcess(t, dir, true)
			pass(0)
			for id, by := range kept {
				check(t, errorOf(p.Play.Game(t.Context(), by, id)))
			}
			for _, id := range unused {
				if _, err := p.Play.Game(t.Context(), ama, id); (err == nil) != (away == 6*24*time.Hour) {
					t.Errorf("%v later an unused game gives %v", away, err)
				}
			}
		}
	})
}
