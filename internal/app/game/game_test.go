package game_test

import (
	"errors"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

var (
	ama     = model.Caller{Role: model.Visitor, Visitor: "ama", Lang: i18n.English}
	kofi    = model.Caller{Role: model.Visitor, Visitor: "kofi", Lang: i18n.English}
	watcher = model.Caller{Role: model.Visitor, Visitor: "esi", Lang: i18n.English}
	human   = model.Seat{Player: model.Human}
)

// table is a game, and a clock that moves only when the test says so.
type table struct {
	*game.State
	t   *testing.T
	now game.Time
}

func private(t *testing.T, rules string, north model.Seat) *table {
	now := game.Time{Wall: time.UnixMicro(1.8e15), Clock: 1e6}
	state, err := game.New("ama", testkit.Game(t, rules, "start"), [2]model.Seat{human, north}, now.Wall)
	g := &table{t: t, now: now}
	g.take(state, err)
	return g
}

func invited(t *testing.T, rules string, control *model.TimeControl) *table {
	g := private(t, rules, human)
	g.take(g.Invite(ama, mancala.North, control))
	return g
}

// joined has Ama as South and Kofi as North.
func joined(t *testing.T, rules string, control *model.TimeControl) *table {
	g := invited(t, rules, control)
	g.take(g.Join(kofi, g.Live.Invitation, "Kofi", g.now))
	return g
}

func (g *table) take(next *game.State, err error) {
	g.t.Helper()
	if err != nil {
		g.t.Fatal(err)
	}
	g.State = next
}

func (g *table) wait(milliseconds int64) {
	g.now = game.Time{Wall: g.now.Wall.Add(time.Duration(milliseconds) * time.Millisecond), Clock: g.now.Clock + milliseconds, Refund: g.now.Refund}
}

func (g *table) try(by model.Caller, action game.Action) (*game.State, error) {
	return g.Apply(action, by, game.Ref{Revision: g.Revision}, g.now)
}

func (g *table) do(by model.Caller, action game.Action) {
	g.t.Helper()
	g.take(g.try(by, action))
}

func (g *table) refused(code string) func(*game.State, error) {
	return func(_ *game.State, err error) {
		g.t.Helper()
		if coded, ok := errors.AsType[i18n.Coded](err); !ok || coded.Code() != code {
			g.t.Fatalf("got the error %v, want %s", err, code)
		}
	}
}

func (g *table) wantClock(south, north int64, running string) {
	g.t.Helper()
	clock := g.SharedSnapshot(g.View(i18n.English), watcher, game.Presence{}, g.now).Live.Clock
	if clock.South != south || clock.North != north || clock.Running != running {
		g.t.Fatalf("the clock is %+v, want %d, %d and %q running", clock, south, north, running)
	}
}

func TestAnInvitationSeatsOneOtherPersonOnce(t *testing.T) {
	g := invited(t, "oware", nil)
	secret := g.Live.Invitation
	g.refused("not-joined")(g.try(ama, game.Move("A")))
	g.refused("own-invitation")(g.Join(ama, secret, "", g.now))
	g.refused("bad-invitation")(g.Join(kofi, secret[1:], "", g.now))
	g.refused("bad-name")(g.Join(kofi, secret, "a\nb", g.now))
	if deadline := g.Stored().Deadline; deadline.Kind != model.Abandoned || deadline.Due != g.now.Wall.AddDate(0, 0, 7).UnixMilli() {
		t.Errorf("an unused invitation has the deadline %+v", deadline)
	}
	g.take(g.Join(kofi, secret, "Kofi", g.now))
	if again, err := g.Join(kofi, secret, "Other", g.now); again != g.State || err != nil || g.Stored().Deadline != (model.Deadline{}) {
		t.Errorf("joining again gave %+v (%v)", again, err)
	}
	g.refused("invitation-used")(g.Join(watcher, secret, "", g.now))
}

func TestASecondBrowserOfTheOwnerJoinsAsAGuest(t *testing.T) {
	first, second := model.Caller{Role: model.Owner, Visitor: "first"}, model.Caller{Role: model.Owner, Visitor: "second"}
	g := private(t, "oware", human)
	g.take(g.Invite(first, mancala.North, nil))
	g.take(g.Join(second, g.Live.Invitation, "", g.now))
	g.do(first, game.Move("A"))
	g.refused("not-your-turn")(g.try(first, game.Move("a")))
	if g.do(second, game.Move("a")); !g.Seats[mancala.North].Guest {
		t.Errorf("the seats are %+v", g.Seats)
	}
}

func TestFriendsActOnlyForThemselves(t *testing.T) {
	g := joined(t, "oware", nil)
	g.refused("not-your-turn")(g.try(kofi, game.Move("A")))
	for _, action := range []game.Action{game.Resign("north"), game.Redo(), game.ShiftLevels(1), game.SetSeats([2]*model.Seat{nil, {Name: "X"}}), game.SetSeats([2]*model.Seat{{Player: "expert"}})} {
		g.refused("forbidden")(g.try(ama, action))
	}
	g.refused("forbidden")(g.try(watcher, game.Move("A")))
	g.refused("forbidden")(g.Apply(game.Move("A"), ama, game.Ref{Revision: g.Revision, Copy: "key"}, g.now))
	if g.do(ama, game.SetSeats([2]*model.Seat{{Name: "Ama"}})); g.Seats[mancala.South] != (model.Seat{Player: model.Human, Name: "Ama", Person: "ama"}) {
		t.Errorf("the seats are %+v", g.Seats)
	}
}

func TestAnOfferDoesNotMakeAMoveStale(t *testing.T) {
	g := joined(t, "oware", nil)
	seen := game.Ref{Revision: g.Revision}
	g.do(kofi, game.Propose(model.DrawProposal))
	g.refused("stale-game")(g.Apply(game.Propose(model.DrawProposal), ama, seen, g.now))
	g.refused("stale-game")(g.Apply(game.Move("A"), ama, game.Ref{Revision: g.Revision + 1}, g.now))
	g.take(g.Apply(game.Move("A"), ama, seen, g.now))
	g.refused("stale-game")(g.Apply(game.Move("a"), kofi, seen, g.now))
}

func TestOffersNeedConsent(t *testing.T) {
	g := joined(t, "kalah", &model.TimeControl{Seconds: 60})
	g.refused("nothing-to-undo")(g.try(ama, game.Undo()))
	g.do(ama, game.Move("A"))
	g.do(kofi, game.Move("a"))
	g.do(ama, game.Undo())
	if g.do(kofi, game.Undo()); len(g.Board.Moves())+len(g.Live.Clock.Times) > 0 {
		t.Errorf("a takeback left %v and %v", g.Board.Moves(), g.Live.Clock.Times)
	}
	g.do(ama, game.Propose(model.DrawProposal))
	g.do(kofi, game.Decline())
	g.refused("offer-declined")(g.try(ama, game.Propose(model.DrawProposal)))
	g.refused("no-rematch")(g.try(ama, game.Propose(model.RematchProposal)))
	g.do(ama, game.Move("C")) // which earns another move
	g.do(ama, game.Propose(model.DrawProposal))
	g.do(ama, game.Move("A"))
	if g.do(kofi, game.Propose(model.DrawProposal)); g.Board.Ending() != mancala.DrawAgreed || g.Stored().Deadline.Kind != "" {
		t.Fatalf("the game is %+v", g.Stored())
	}
	g.do(kofi, game.Propose(model.RematchProposal))
	g.do(ama, game.Propose(model.RematchProposal))
	g.refused("no-rematch")(g.try(ama, game.Propose(model.RematchProposal)))
	id := g.Live.Rematch
	g.take(g.Rematch(g.now))
	g.wantClock(60_000, 60_000, "")
	g.refused("bad-invitation")(g.Join(watcher, "", "", g.now))
	if side, _ := g.SideOf(kofi); side != mancala.South || g.ID != id || !model.IsID(id) {
		t.Errorf("the rematch is %+v", g.Header)
	}
}

func TestRandomActionsChangeNoEarlierStateAndSurviveTheStore(t *testing.T) {
	random := testkit.NewRandom(t, 1)
	actions := []game.Action{
		game.Undo(), game.Undo(), game.Redo(), game.Agree(), game.Decline(), game.Propose(model.DrawProposal), game.Resign("north"), game.Say(game.Oops),
		game.ShiftLevels(1), game.SetSeats([2]*model.Seat{nil, {Player: "3"}}), game.SetSeats([2]*model.Seat{nil, &human}),
	}
	accepted := 0
	for i := range 60 {
		rules := random.Rules(4).String()
		g := private(t, rules, model.Seat{Player: "easy"})
		if i%2 == 0 && !g.Board.Over() {
			g = joined(t, rules, &model.TimeControl{Seconds: 20, Increment: 1})
		}
		for range 60 {
			action, by := actions[random.IntN(len(actions))], []model.Caller{ama, kofi}[random.IntN(2)]
			if random.IntN(100) == 0 {
				action = game.Abort()
			} else if legal := g.Board.Legal(); len(legal) > 0 && random.IntN(4) > 0 {
				action = game.Move(legal[random.IntN(len(legal))].String())
			}
			g.wait(int64(random.IntN(1500)))
			g.take(g.EndOnTimeout(g.now))
			before := g.Stored()
			next, err := g.try(by, action)
			if !reflect.DeepEqual(g.Stored(), before) {
				t.Fatalf("an action changed the state that it was given:\n%+v", before)
			} else if err != nil {
				continue
			}
			g.State, accepted = next, accepted+1
			replayed, ok := game.Replay(next.Stored())
			if !ok || !reflect.DeepEqual(replayed.Stored(), next.Stored()) || next.Revision != before.Revision+1 {
				t.Fatalf("%+v does not follow, or does not replay", next.Stored())
			}
			if moves := strings.Fields(string(next.Stored().Moves)); next.HasClock() && len(next.Live.Clock.Times) != len(moves) {
				t.Fatalf("the moves %v have the times %v", moves, next.Live.Clock.Times)
			}
		}
	}
	if accepted < 500 {
		t.Errorf("only %d actions were accepted", accepted)
	}
}
