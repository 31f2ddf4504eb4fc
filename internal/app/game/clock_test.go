package game_test

import (
	"reflect"
	"testing"

	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// running is a game in which both have made their first move, and Ama's clock has just started.
func running(t *testing.T, rules string, control model.TimeControl) *table {
	g := joined(t, rules, &control)
	g.do(ama, game.Move("A"))
	g.do(kofi, game.Move("a"))
	return g
}

func paired(t *testing.T, terms model.Seek) *table {
	g := private(t, terms.Rules, human)
	seats := [2]model.Seat{{Player: model.Human, Person: "ama"}, {Player: model.Human, Person: "kofi"}}
	g.take(game.Fixture{ID: model.NewID(), Rules: terms.Rules, Clock: terms.Clock, Rated: terms.Rated, Seats: seats}.Begin(g.now))
	return g
}

func (g *table) seenBy(caller model.Caller, presence game.Presence) *game.Snapshot {
	return g.SharedSnapshot(g.View(i18n.English), caller, presence, g.now)
}

// wantEndingAfter lets time pass, and then acts on the deadline.
func (g *table) wantEndingAfter(milliseconds int64, want mancala.Ending) {
	g.t.Helper()
	g.wait(milliseconds)
	if g.take(g.EndOnTimeout(g.now)); g.Stored().Ending != want {
		g.t.Fatalf("the ending is %q, want %q", g.Stored().Ending, want)
	}
}

func TestEachSidesFirstMoveIsOffTheClock(t *testing.T) {
	g := joined(t, "oware", &model.TimeControl{Seconds: 3, Increment: 2})
	g.wantEndingAfter(1e8, "")
	g.do(ama, game.Move("A"))
	g.wantEndingAfter(1e8, "")
	g.wantClock(3000, 3000, "")
	g.do(kofi, game.Move("a"))
	g.wait(100)
	g.wantClock(2900, 3000, "south")
}

func TestTheClockChargesTheMoverAndAddsOneIncrementATurn(t *testing.T) {
	g := running(t, "kalah", model.TimeControl{Seconds: 10, Increment: 2})
	g.wait(1500)
	g.wantClock(8500, 10_000, "south")
	g.do(ama, game.Move("B")) // which earns another move
	g.wait(500)
	g.do(kofi, game.Propose(model.DrawProposal))
	g.do(ama, game.Move("C"))
	g.wait(4000)
	g.wantClock(10_000, 6000, "north")
	const lag = 100
	stored := g.Stored()
	if stored.Deadline != (model.Deadline{Kind: model.OnHost.Timeout(), Due: g.now.Clock + 6000 + lag}) || !reflect.DeepEqual(stored.Live.Clock.Times, []int64{10_000, 10_000, 8500, 10_000}) {
		t.Errorf("the game is %+v", stored)
	}
}

func TestAWaitAtTheServerIsChargedToNeitherPlayer(t *testing.T) {
	g := running(t, "oware", model.TimeControl{Seconds: 10})
	g.wait(12_000)
	g.now.Refund = 9000
	g.wantEndingAfter(0, "")
	g.do(ama, game.Move("B"))
	g.now.Refund = 0
	g.wantClock(7000, 10_000, "north")
}

func TestLagIsRefundedUpToAnAllowance(t *testing.T) {
	for _, c := range []struct {
		seconds                  int
		passed, thought, charged int64
	}{
		{600, 2300, 2000, 2000}, {600, 5000, 0, 4000}, {600, 5000, -9000, 4000}, {600, 500, 9000, 500}, {600, 80, 0, 0}, {60, 5000, 0, 4400}, {60, 60_300, 59_900, 59_900},
	} {
		g := running(t, "oware", model.TimeControl{Seconds: c.seconds})
		g.wait(c.passed / 2)
		g.do(kofi, game.Say(game.Hello))
		g.wantEndingAfter(c.passed-c.passed/2, "")
		g.do(ama, game.TimedMove("B", c.thought))
		g.wantClock(1000*int64(c.seconds)-c.charged, 1000*int64(c.seconds), "north")
	}
}

func TestAMoveIsLateAtTheDeadlineAndTheGameEndsOnceNoneCanBeOnItsWay(t *testing.T) {
	g := running(t, "oware", model.TimeControl{Seconds: 3})
	g.wantEndingAfter(3000, "")
	g.refused("stale-game")(g.try(ama, game.Move("B")))
	g.refused("stale-game")(g.try(ama, game.TimedMove("B", 3000)))
	g.wantEndingAfter(29, "")
	if g.wantEndingAfter(1, mancala.Timeout); g.Board.Winner() != mancala.NorthWins {
		t.Errorf("the game is %+v", g.Stored())
	}
	g.wait(1000)
	g.wantClock(0, 3000, "")
}

func TestATakebackRestoresBothClocks(t *testing.T) {
	g := running(t, "oware", model.TimeControl{Seconds: 60, Increment: 1})
	for i, move := range []string{"B", "b", "C", "c"} {
		g.wait(5000)
		g.do([]model.Caller{ama, kofi}[i%2], game.Move(move))
	}
	takeBack := func() {
		g.wait(3000)
		g.do(ama, game.Undo())
		g.do(kofi, game.Undo())
	}
	takeBack()
	g.wantClock(56_000, 56_000, "south")
	takeBack()
	g.wantClock(60_000, 60_000, "south")
	takeBack()
	g.wantClock(60_000, 60_000, "")
}

func TestACorrespondenceGameHasItsDaysForEachTurn(t *testing.T) {
	const day = 24 * 60 * 60 * 1000
	g := running(t, "oware", model.TimeControl{Days: 3})
	g.wantEndingAfter(3*day-1, "")
	g.do(ama, game.Move("B"))
	g.wait(day)
	g.wantClock(3*day, 2*day, "north")
	g.wantEndingAfter(2*day, mancala.Timeout)

	g = private(t, "oware", human)
	g.refused("bad-clock")(g.Invite(ama, mancala.North, &model.TimeControl{}))
	for _, control := range []model.TimeControl{{Days: 15}, {Days: -1}, {Days: 1, Seconds: 60}, {Days: 1, Increment: 1}} {
		g.refused("bad-days")(g.Invite(ama, mancala.North, &control))
	}
}

func TestAGameCanBeAbortedUntilBothHaveMoved(t *testing.T) {
	control := model.TimeControl{Seconds: 60}
	g := running(t, "oware", control)
	g.refused("too-late-to-abort")(g.try(ama, game.Abort()))

	g = joined(t, "oware", &control)
	g.do(ama, game.Move("A"))
	g.do(ama, game.Abort())
	if seen := g.seenBy(kofi, game.Presence{}); seen.View.Ending != model.Aborted || seen.View.Winner != "" || seen.View.Legal != "" || seen.Live.CanAbort {
		t.Errorf("the game is %+v", seen)
	}
	for _, action := range []game.Action{game.Move("a"), game.Resign(""), game.Propose(model.DrawProposal), game.Propose(model.RematchProposal)} {
		g.refused("already-over")(g.try(kofi, action))
	}
}

func TestAPairedGameIsAbortedIfAFirstMoveDoesNotCome(t *testing.T) {
	g := paired(t, model.Seek{Rules: "oware", Clock: model.TimeControl{Seconds: 5}})
	g.wantEndingAfter(59_999, "")
	g.do(ama, game.Move("A"))
	g.wantEndingAfter(59_999, "")
	g.wantEndingAfter(1, model.Aborted)
}

func TestStrangersCannotWriteToEachOtherAndARatedGameHasNoTakebacks(t *testing.T) {
	g := paired(t, model.Seek{Rules: "oware", Clock: model.TimeControl{Days: 1}, Rated: true})
	g.do(ama, game.Move("A"))
	g.refused("rated-no-takeback")(g.try(ama, game.Undo()))
	g.refused("forbidden")(g.try(ama, game.SetSeats([2]*model.Seat{{Name: "call me"}})))
	g.refused("bad-field")(g.try(ama, game.Say("call me")))
	for range 6 {
		for _, phrase := range []game.Phrase{game.Hello, game.Hello, game.Oops} {
			g.do(ama, game.Say(phrase))
		}
	}
	g.refused("chat-full")(g.try(ama, game.Say(game.Thanks)))
	if own, watched := g.seenBy(kofi, game.Presence{}).Live.Chat, g.seenBy(watcher, game.Presence{}).Live.Chat; len(own) != 12 || len(watched) != 0 {
		t.Errorf("Kofi reads %v, and a watcher %v", own, watched)
	}
}

func TestAGameCanBeClaimedOnlyFromSomeoneWhoHasLeftOnTheirTurn(t *testing.T) {
	g := running(t, "oware", model.TimeControl{Seconds: 600})
	gone := game.Presence{Away: [2]int64{1e6, 1e6}}
	g.wait(59_000)
	if wait := g.seenBy(kofi, gone).Live.ClaimIn; wait == nil || *wait != 1000 {
		t.Errorf("the wait is %v", wait)
	}
	g.refused("no-claim")(g.try(kofi, game.Claim(gone, false)))
	g.wait(1000)
	g.refused("no-claim")(g.try(ama, game.Claim(gone, false)))
	g.refused("no-claim")(g.try(kofi, game.Claim(game.Presence{Here: [2]bool{true}}, false)))
	g.refused("no-claim")(g.try(kofi, game.Claim(game.Presence{Away: [2]int64{59_999}}, false)))
	if drawn, err := g.try(kofi, game.Claim(gone, true)); err != nil || drawn.Board.Winner() != mancala.Draw {
		t.Errorf("claiming a draw gave %v", err)
	}
	if g.do(kofi, game.Claim(gone, false)); g.Board.Ending() != mancala.Forfeit || g.Board.Winner() != mancala.NorthWins {
		t.Errorf("the game is %+v", g.Stored())
	}

	for _, slow := range []model.TimeControl{{Days: 1}, {Seconds: 24 * 60 * 60}} {
		g = running(t, "oware", slow)
		g.wait(8e7)
		g.refused("no-claim")(g.try(kofi, game.Claim(game.Presence{Away: [2]int64{8e7}}, false)))
	}
}

func TestAWithdrawnOfferCanBeMadeAgainAndADeclinedOneIsTold(t *testing.T) {
	g := joined(t, "oware", nil)
	g.do(ama, game.Resign(""))
	rematch := game.Propose(model.RematchProposal)
	g.do(ama, rematch)
	g.do(ama, game.Decline())
	g.do(ama, rematch)
	g.do(kofi, game.Decline())
	if declined := g.seenBy(ama, game.Presence{}).Live.Declined; declined != (model.Offer{Kind: model.RematchProposal, By: "south"}) {
		t.Errorf("Ama is told %+v", declined)
	}
	g.refused("rematch-declined")(g.try(ama, rematch))
	g.do(kofi, rematch)
	g.do(ama, rematch)
}

func TestTheScoreFollowsThePlayersThroughRematches(t *testing.T) {
	g := joined(t, "oware", nil)
	both := func(action game.Action) {
		g.do(ama, action)
		g.do(kofi, action)
	}
	for range 2 {
		g.do(kofi, game.Resign(""))
		both(game.Propose(model.RematchProposal))
		g.take(g.Rematch(g.now))
	}
	both(game.Propose(model.DrawProposal))
	if live := g.seenBy(ama, game.Presence{}).Live; live.You != "south" || live.South.Score != 2.5 || live.North.Score != 0.5 {
		t.Errorf("the score is %+v", live)
	}
}
