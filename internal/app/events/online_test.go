package events_test

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sower/sower/internal/app"
	. "github.com/sower/sower/internal/app/events" //nolint:revive // its constants fill every line
	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/app/play"
	"github.com/sower/sower/internal/store/sqlstore"
	"github.com/sower/sower/internal/text/i18n"
)

// These tests run on a real database, in the fake time of package synctest.

// hall is a host with one online event. The account of the player with ID 1 is P1, and so on.
type hall struct {
	*desk
	app     *app.App
	host    *Host
	referee *play.Referee
	store   *sqlstore.SQLite
	stop    func()
}

func player(id int) model.Caller {
	name := fmt.Sprint("P", id)
	return model.Caller{Role: model.Visitor, Visitor: name, Account: name, Lang: i18n.English}
}

func (h *hall) start(dir string) {
	var err error
	h.store, err = sqlstore.Open(dir)
	check(h.t, err)
	h.app = app.New(app.Config{Store: h.store})
	h.referee = h.app.Play.AddReferee(play.RefereeConfig{Store: h.store, Venue: model.OnHost, Warn: func(err error) { h.t.Error(err) }})
	h.service, h.host = h.app.Events, h.app.Events.AddHost(h.store, h.referee)
	ctx, cancel := context.WithCancel(context.Background())
	wait, err := h.referee.Start(ctx, true)
	check(h.t, err)
	var timer sync.WaitGroup
	timer.Go(func() { h.host.Run(ctx) })
	h.stop = func() {
		cancel()
		wait()
		timer.Wait()
		h.app.Close()
		check(h.t, h.store.Close())
	}
}

func inHall(t *testing.T, setup Setup, players int, test func(t *testing.T, h *hall, restart func(down time.Duration))) {
	t.Parallel()
	dir := t.TempDir()
	synctest.Test(t, func(t *testing.T) {
		h := &hall{desk: &desk{t: t, caller: player(0)}}
		h.start(dir)
		defer func() { h.stop() }()
		setup.Rules, setup.Online.Wait = cmp.Or(setup.Rules, "oware"), 2
		if setup.Online.Start != 0 {
			setup.Online.Start += time.Now().UnixMilli()
		}
		h.create(CreateRequest{Setup: setup, Players: numbered(players)})
		for id := 1; id <= players+1; id++ {
			name := player(id).Account
			check(t, h.store.CreateAccount(t.Context(), player(id), model.AccountName{Name: name, Lookup: name}, name))
			if id <= players {
				check(t, errorOf(h.host.Join(t.Context(), player(id), h.ID)))
			}
		}
		test(t, h, func(down time.Duration) {
			h.stop()
			time.Sleep(down)
			h.start(dir)
		})
	})
}

func (h *hall) pass(duration time.Duration) {
	time.Sleep(duration)
	synctest.Wait()
	h.look()
}

// gameOf returns the one that a player has going.
func (h *hall) gameOf(id int) *game.Snapshot {
	h.t.Helper()
	open, err := h.store.OpenGames(h.t.Context(), player(id).Visitor)
	if check(h.t, err); len(open) != 1 {
		h.t.Fatalf("P%d has %d games", id, len(open))
	}
	found, err := h.app.Play.Game(h.t.Context(), player(id), open[0].ID)
	check(h.t, err)
	return found
}

func (h *hall) tryAct(id int, action game.Action) error {
	h.t.Helper()
	return errorOf(h.app.Play.Apply(h.t.Context(), player(id), h.gameOf(id).Ref(), action))
}

func (h *hall) act(id int, action game.Action) {
	h.t.Helper()
	check(h.t, h.tryAct(id, action))
	h.look()
}

func TestWhoeverDoesNotComeForfeitsAndIsLeftOutUntilTheyReturn(t *testing.T) {
	inHall(t, Setup{Online: &Online{}}, 8, func(t *testing.T, h *hall, restart func(time.Duration)) {
		h.take(Start, Target{Round: 1})
		h.act(1, game.Move("A"))
		h.act(2, game.Arrive())
		h.act(8, game.Move("A"))
		wantCode(t, h.tryAct(1, game.Abort()), "not-in-event")
		wantCode(t, h.tryAct(1, game.Undo()), "not-in-event")
		h.pass(90 * time.Second)
		restart(time.Hour)
		h.act(4, game.Move("a"))
		h.pass(20 * time.Second)
		equal(t, "before the wait is over", h.round(1), "1-5 6-2 3-7 8-4")
		h.pass(20 * time.Second)
		equal(t, "after it", h.round(1), "1-5=north-absent 6-2=south-absent 3-7=both-absent 8-4")

		h.act(8, game.Resign(""))
		check(t, errorOf(h.host.Join(t.Context(), player(3), h.ID)))
		h.take(Withdraw, Target{Player: 7})
		wantCode(t, errorOf(h.host.Join(t.Context(), player(7), h.ID)), "event-not-invited")
		wantCode(t, errorOf(h.host.Join(t.Context(), player(9), h.ID)), "event-not-invited")
		check(t, errorOf(h.host.Leave(t.Context(), player(8), h.ID)))
		h.take(Pair, Target{Round: 2})
		equal(t, "round 2", len(h.Rounds[1].Boards), 2)
		equal(t, "its absentees", strings.HasSuffix(h.round(2), "5:absent 6:absent 7:absent 8:absent"), true)
	})
}

func TestABoardIsPlayedAgainWithThoseWhoMissedIt(t *testing.T) {
	inHall(t, Setup{Online: &Online{Break: 600}}, 4, func(t *testing.T, h *hall, _ func(time.Duration)) {
		first, second := Target{Round: 1, Player: 1, Opponent: 3}, Target{Round: 1, Player: 4, Opponent: 2}
		withdrawn := func() (ids []int) {
			for _, p := range h.Players {
				if p.Withdrawn {
					ids = append(ids, p.ID)
				}
			}
			return ids
		}
		h.take(Start, Target{Round: 1})
		wantCode(t, h.try(Replay, first), "stale-event")
		check(t, errorOf(h.host.Leave(t.Context(), player(4), h.ID)))
		h.pass(3 * time.Minute)
		h.take(Replay, first)
		equal(t, "played again", fmt.Sprint(h.round(1), withdrawn(), h.StartsIn), "1-3 4-2=both-absent[2 4] 0")
		h.undo()
		equal(t, "undone", fmt.Sprint(h.round(1), withdrawn()), "1-3=both-absent 4-2=both-absent[1 2 3 4]")
		h.redo()
		equal(t, "the first player's side", h.gameOf(1).Live.You, "south")
		h.act(3, game.Resign(""))
		h.record(1, 2, 0, Draw)
		h.take(Replay, second)
		h.act(4, game.Resign(""))
		equal(t, "one who chose to leave stays out", fmt.Sprint(h.round(1), withdrawn()), "1-3=south 4-2=north[4]")

		other := newDesk(t, Setup{}, "")
		check(t, other.load(h.export("event")))
		equal(t, "its file", other.round(1), h.round(1))
		wantCode(t, other.try(Replay, first), "stale-event")
		h.take(Start, Target{Round: 2})
		wantCode(t, h.try(Replay, first), "stale-event")
	})
}

func TestTheTimerStartsEachRoundThroughARestartUntilAnUndoStopsIt(t *testing.T) {
	inHall(t, Setup{Rounds: 3, Online: &Online{Start: 60_000, Break: 30, Rated: true, Open: true}}, 3, func(t *testing.T, h *hall, restart func(time.Duration)) {
		check(t, errorOf(h.host.Join(t.Context(), player(4), h.ID)))
		h.pass(58 * time.Second)
		equal(t, "milliseconds to go", h.StartsIn, 2000)
		h.pass(3 * time.Second)
		h.act(3, game.Resign(""))
		h.act(4, game.Resign(""))
		equal(t, "round 1", h.round(1), "1-3=south 4-2=north")
		rating, err := h.store.Rating(t.Context(), "P1", "oware")
		check(t, err)
		equal(t, "rated wins", rating.Wins, 1)

		restart(time.Minute)
		h.pass(2 * time.Second)
		stopped := h.gameOf(1).ID
		h.act(3, game.Resign(""))
		h.undo()
		h.pass(time.Minute)
		equal(t, "rounds after the undo", h.Paired, 1)
		found, err := h.app.Play.Game(t.Context(), player(1), stopped)
		check(t, err)
		equal(t, "the game of an undone round", found.View.Ending, model.Aborted)
		h.redo()
		equal(t, "a result comes back with its round", h.round(2), "2-1 3-4=north")
		equal(t, "and the other board has a new game", h.gameOf(1).ID != stopped, true)
	})
}

func TestAMatchOnlineAlternatesSidesAndTheArbiterCanOverruleIt(t *testing.T) {
	inHall(t, Setup{Games: 5, Online: &Online{}}, 4, func(t *testing.T, h *hall, _ func(time.Duration)) {
		h.pair()
		h.take(Start, Target{Round: 1})
		wantCode(t, h.ask(StepRequest{Kind: SetUp, Setup: &Setup{Name: "Cup", Games: 3, Online: &Online{}}}), "event-begun")
		sides := ""
		for _, loser := range []int{3, 1, 3, 3} {
			sides += h.gameOf(1).Live.You[:1]
			h.act(loser, game.Resign(""))
		}
		equal(t, "the sides", sides, "snsn")
		equal(t, "the games", fmt.Sprint(h.Rounds[0].Boards[0].Games, h.Rounds[0].Boards[0].Result), "[south north south south ]south")
		wantCode(t, h.try(Seat, Target{Round: 1, Player: 1, Opponent: 2}), "board-was-played")

		going := h.gameOf(2).ID
		h.record(1, 2, 0, Draw)
		h.undo()
		equal(t, "a result that is undone leaves the game", h.gameOf(2).ID, going)
		boards, err := h.host.Boards(t.Context(), h.caller, h.ID)
		check(t, err)
		equal(t, "the live board", boards.Boards[1].Game.ID, going)
		h.record(1, 2, 0, Draw)
		h.take(Start, Target{Round: 2})
		equal(t, "the next round replaces it", h.gameOf(2).ID != going, true)

		check(t, h.host.Forget(t.Context(), "P3"))
		check(t, h.referee.Withdraw(t.Context(), "P3"))
		if file := h.look().export("event"); strings.Contains(file, "P3") || strings.Contains(file, "person") || !strings.Contains(h.round(2), "-absent") {
			t.Errorf("after an account is deleted, round 2 is %s and the file %s", h.round(2), file)
		}
	})
}

func TestARatedGameOfBaoIsScoredByItsWinner(t *testing.T) {
	inHall(t, Setup{Rules: "bao", Online: &Online{Rated: true}}, 2, func(t *testing.T, h *hall, _ func(time.Duration)) {
		h.take(Start, Target{Round: 1})
		g, players := h.gameOf(1), map[string]int{"P1": 1, "P2": 2}
		for !g.Board().Over() {
			var err error
			mover := player(players[g.Seat(g.Board().Position().Turn()).Name])
			g, err = h.app.Play.Apply(t.Context(), mover, g.Ref(), game.Move(g.Board().Legal()[0].String()))
			check(t, err)
		}
		h.look()
		loser := g.Seat(g.Board().Position().Turn()).Name
		rating, err := h.store.Rating(t.Context(), loser, "bao")
		if got := h.Rounds[0].Boards[0].Result; string(got) != string(g.View.Winner) || rating.Losses != 1 || err != nil {
			t.Errorf("%s won, the board has %q, and the loser has %+v (%v)", g.View.Winner, got, rating, err)
		}
	})
}
