package play_test

import (
	"fmt"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/library"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/app/play"
)

// meetFor starts a game with a clock of a minute between Ama and Kofi.
func (p *process) meetFor(rules string, kind model.MatchKind, swap bool) string {
	p.t.Helper()
	invited, err := p.Play.Start(p.t.Context(), ama, play.StartRequest{
		Rules: rules, South: model.Seat{Name: "Ama"}, North: model.Seat{Player: model.Friend, Name: "Kofi"},
		Clock: &model.TimeControl{Seconds: 60}, Match: &game.MatchTerms{Kind: kind}, Swap: swap,
	})
	check(p.t, err)
	check(p.t, p.join(kofi, invited))
	return invited.ID
}

func TestFriendsGoOnWithAMatchTogether(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dir := t.TempDir()
		p := startProcess(t, dir, true)
		id := p.meetFor("bao", model.Sets, false)
		p.do(ama, id, game.Move("A6L"))
		p.do(kofi, id, game.Move("a6R"))
		pass(2 * time.Minute)
		wantCode(t, p.try(ama, id, game.Propose(model.RematchProposal)), "no-rematch")
		wantCode(t, p.try(esi, id, game.NextGame()), "forbidden")
		p.kill()

		p = startProcess(t, dir, true)
		if open := p.list(ama, library.Search{Result: "open"}); len(open) != 1 || open[0].Match.North != 1 {
			t.Fatalf("after a timeout the unfinished games are %+v", open)
		}
		seen, other := p.look(id).Ref(), startProcess(t, dir, false)
		var presses sync.WaitGroup
		for i, player := range []model.Caller{ama, kofi, ama, kofi} {
			presses.Go(func() {
				if _, err := []*process{p, other}[i%2].Play.Apply(t.Context(), player, seen, game.NextGame()); err != nil {
					t.Error(err)
				}
			})
		}
		presses.Wait()
		second := p.look(p.look(id).Match.Next)
		if got := fmt.Sprint(second.South.Name, second.Match.South, second.Live.Clock.North, len(p.list(kofi, library.Search{}))); got != "Kofi1 60000 1" {
			t.Errorf("the second set has %s", got)
		}
		wantCode(t, p.try(kofi, second.ID, game.Abort()), "too-late-to-abort")
		first := library.TrashRequest{Search: library.Search{Games: []string{id}}}
		wantCode(t, errorOf(p.Library.Trash(t.Context(), ama, first)), "resign-first")
		wantCode(t, p.Play.Delete(t.Context(), ama, game.Ref{ID: id}), "resign-first")

		p.do(ama, second.ID, game.Resign(""))
		p.do(ama, second.ID, game.Propose(model.RematchProposal))
		p.do(kofi, second.ID, game.Propose(model.RematchProposal))
		again := p.look(p.look(second.ID).Live.Rematch)
		if got := fmt.Sprint(again.South.Name, again.Match.Number, again.Match.Sets, again.Live.North.Score); got != "Ama1 2 1" {
			t.Errorf("the rematch has %s", got)
		}
		if deleted, err := p.Library.Trash(t.Context(), ama, first); err != nil || deleted.Games != 2 {
			t.Errorf("deleting the match gives %+v, %v", deleted, err)
		}
	})
}

func TestATimeoutLosesAMatchOfRounds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := startProcess(t, t.TempDir(), true)
		id := p.meetFor("pallanguzhi", model.Rounds, false)
		p.do(ama, id, game.Move("A"))
		p.do(kofi, id, game.Move(p.look(id).View.Legal[:1]))
		pass(2 * time.Minute)
		if match := p.look(id).Match; match.Winner != "north" {
			t.Errorf("the match is %+v", match)
		}
		wantCode(t, p.try(ama, id, game.NextGame()), "no-next-game")
	})
}

func TestASwapTakesEachFriendsClockPresenceAndWordsAlong(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := startProcess(t, t.TempDir(), true)
		id := p.meetFor("kalah", model.Sets, true)
		latest, _ := p.follow(ama, id)
		p.do(ama, id, game.Say(game.Hello))
		p.do(ama, id, game.Move("C"))
		pass(10 * time.Second)
		p.do(ama, id, game.Move("F"))
		before := p.look(id).Ref()
		wantCode(t, p.try(ama, id, game.AnswerSwap(true)), "not-your-turn")
		p.do(kofi, id, game.AnswerSwap(true))
		live := latest().Live
		if live.You != "north" || !slices.Equal(live.Present, []string{"north"}) || live.Clock.North != 50_000 || live.Clock.South != 60_000 || live.Chat[0].By != "north" {
			t.Errorf("Ama sees %+v with the clock %+v", live, live.Clock)
		}
		wantCode(t, errorOf(p.Play.Apply(t.Context(), kofi, before, game.Move("a"))), "stale-game")
		wantCode(t, p.try(ama, id, game.AnswerSwap(true)), "no-swap")
		wantCode(t, p.try(kofi, id, game.Undo()), "nothing-to-undo")

		p.do(ama, id, game.Move("f"))
		p.do(ama, id, game.Undo())
		p.do(kofi, id, game.Undo())
		if seen := p.look(id); seen.Moves != "CF" || seen.Live.Clock.North != 50_000 || seen.South.Name != "Kofi" {
			t.Errorf("a takeback leads to %s with %+v", seen.Moves, seen.Live.Clock)
		}
	})
}

func TestFriendsGoOnAfterTheirMatchWasPlayedOnElsewhere(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := startProcess(t, t.TempDir(), true)
		id := p.meetFor("bao", model.Sets, false)
		p.do(ama, id, game.Move("A6L"))
		p.do(kofi, id, game.Move("a6R"))
		p.do(ama, id, game.Resign(""))

		p.importText(esi, p.export(ama))
		copied, err := p.Play.Game(t.Context(), esi, id)
		check(t, err)
		branch, err := p.Play.Apply(t.Context(), esi, copied.Ref(), game.NextGame())
		check(t, err)
		check(t, errorOf(p.Play.Apply(t.Context(), esi, branch.Ref(), game.Move("A6R"))))
		p.importText(ama, p.export(esi))
		p.importText(ama, p.export(esi))

		check(t, errorOf(p.trash(kofi, id)))
		p.do(ama, id, game.NextGame())
		p.do(kofi, id, game.NextGame())
		second, err := p.Play.Game(t.Context(), ama, branch.ID)
		check(t, err)
		if rows := len(p.list(ama, library.Search{})); second.Live == nil || second.Moves != "" || rows != 2 {
			t.Errorf("the second set has the moves %q, and Ama has %d rows", second.Moves, rows)
		}
	})
}
