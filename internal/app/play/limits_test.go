package play_test

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/app/archive"
	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/library"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/app/play"
	"github.com/sower/sower/internal/app/study"
	"github.com/sower/sower/internal/app/training"
)

func (p *process) usage(of model.Caller) model.Usage {
	usage, err := p.store.Usage(p.t.Context(), of.Person())
	check(p.t, err)
	return usage
}

func (p *process) trash(by model.Caller, ids ...string) (library.Trashed, error) {
	return p.Library.Trash(p.t.Context(), by, library.TrashRequest{Search: library.Search{Games: ids}, All: true})
}

func (p *process) importText(by model.Caller, text string) archive.Imported {
	p.t.Helper()
	answer, err := p.Archive.Import(p.t.Context(), by, library.ImportRequest{File: strings.NewReader(text)})
	check(p.t, err)
	return answer
}

func (p *process) export(by model.Caller) string {
	var text strings.Builder
	check(p.t, errorOf(p.Library.Export(p.t.Context(), by, library.Search{}, library.OGN, &text)))
	return text.String()
}

func TestARunningGameCannotBeDeletedAndUnlocksNoHints(t *testing.T) {
	p := startProcess(t, t.TempDir(), true)
	invited := p.invite(ama, "kalah", 600)
	check(t, p.join(kofi, invited))
	p.do(ama, invited.ID, game.Move("A"))
	wantCode(t, p.Library.Delete(t.Context(), kofi, game.Ref{ID: invited.ID}), "resign-first")
	wantCode(t, errorOf(p.trash(kofi, invited.ID)), "resign-first")
	p.importText(kofi, "F f")
	if deleted, err := p.trash(kofi); deleted.Games != 1 || deleted.Kept != 1 || err != nil || len(p.list(kofi, library.Search{})) != 1 {
		t.Errorf("deleting all gave %+v (%v)", deleted, err)
	}
	hint := func(by model.Caller, rules string) error {
		return errorOf(p.Study.Subject(t.Context(), by, study.Request{Spec: game.Spec{Rules: rules, Moves: "A"}}))
	}
	for _, rules := range []string{"kalah", "awari:capture=both", "awari:capture=both,majority=yes", "avalanche:relay=no,capture=both"} {
		wantCode(t, hint(kofi, rules), "game-is-live")
	}
	check(t, errors.Join(hint(esi, "kalah"), hint(kofi, "oware")))
}

func TestAFinishedGameCountsOnceAndGoesWithItsLastEntry(t *testing.T) {
	p := startProcess(t, t.TempDir(), true)
	id := p.meet(0)
	p.do(ama, id, game.Resign(""))
	if inviter, friend := p.usage(ama), p.usage(kofi); inviter.Games != 1 || inviter != friend {
		t.Errorf("the inviter uses %+v, and the friend %+v", inviter, friend)
	}
	check(t, p.Library.Delete(t.Context(), ama, game.Ref{ID: id}))
	p.look(id)
	deleted, err := p.trash(kofi, id)
	check(t, err)
	for _, anyone := range []model.Caller{ama, kofi, esi} {
		wantCode(t, errorOf(p.Play.Game(t.Context(), anyone, id)), "no-such-game")
	}
	check(t, errorOf(p.Library.Restore(t.Context(), kofi, deleted)))
	p.look(id)
	check(t, p.Library.Delete(t.Context(), kofi, game.Ref{ID: id}))
	if entries, err := p.store.SharedEntries(t.Context(), id); len(entries) > 0 || err != nil || p.referee.Exists(t.Context(), id) || p.usage(ama).Games > 0 {
		t.Errorf("the game still has the entries %v (%v)", entries, err)
	}
}

func TestAFileCannotChangeOrRevealAnotherPersonsGame(t *testing.T) {
	p := startProcess(t, t.TempDir(), true)
	id := p.meet(0)
	p.do(ama, id, game.Move("A"))
	forged := strings.Replace(p.export(ama), "1. A *", "1. A a { Mine. } 2. B *", 1)
	if refused := p.importText(esi, forged); refused.Failed != 1 || len(p.list(esi, library.Search{})) > 0 {
		t.Errorf("a watcher's import of a running game gave %+v", refused)
	}
	if merged := p.importText(kofi, forged); merged.Updated != 1 || merged.Warned != 1 || p.look(id).Moves != "A" || strings.Contains(p.export(ama), "Mine") {
		t.Errorf("a player's import gave %+v", merged)
	}
	p.do(kofi, id, game.Move("b"))
	if own := p.export(kofi); !strings.Contains(own, "1. A b ( 1... a { Mine. } 2. B ) *") {
		t.Errorf("his export is\n%s", own)
	}
	p.do(ama, id, game.Resign(""))
	file := p.export(ama)
	check(t, p.Library.Delete(t.Context(), ama, game.Ref{ID: id}))
	if back := p.importText(ama, file); back.Imported != 1 || p.list(ama, library.Search{})[0].Origin != model.WithFriend {
		t.Errorf("a player who had deleted it got %+v", back)
	}

	private := p.importText(ama, "F f").Games[0]
	p.importText(esi, `[GameId "`+private+`"] F f B *`)
	for by, want := range map[model.Caller]string{ama: "Ff", esi: "FfB"} {
		if seen, err := p.Play.Game(t.Context(), by, private); err != nil || seen.Moves != want {
			t.Errorf("%s has %+v (%v)", by.Visitor, seen, err)
		}
	}
}

func TestNoWayInPassesTheLimitOfOpenGames(t *testing.T) {
	p := startProcess(t, t.TempDir(), true)
	finished := p.meet(0)
	p.do(ama, finished, game.Resign(""))
	p.do(ama, finished, game.Propose(model.RematchProposal))
	var invitations []*game.Snapshot
	for range model.MaxOpenGames + 10 {
		invitations = append(invitations, p.invite(ama, "oware", 0))
	}
	var joiners sync.WaitGroup
	for i, invited := range invitations {
		joiners.Go(func() {
			if err := p.join(visitor(strconv.Itoa(i)), invited); err != nil && !errors.Is(err, model.ErrTooManyOpenGames) {
				t.Error(err)
			}
		})
	}
	joiners.Wait()
	wantCode(t, p.try(kofi, finished, game.Propose(model.RematchProposal)), "too-many-friends")
	wantCode(t, p.join(ama, p.invite(esi, "oware", 0)), "too-many-friends")
	open := p.list(ama, library.Search{Result: "open"})
	if len(open) != model.MaxOpenGames || p.look(finished).Live.Rematch != "" {
		t.Fatalf("%d games are open", len(open))
	}
	p.do(ama, open[0].ID, game.Resign(""))
	p.do(kofi, finished, game.Propose(model.RematchProposal))
}

func rounds(from, to int) string {
	var file strings.Builder
	for round := from; round < to; round++ {
		fmt.Fprintf(&file, "[Round \"%d\"] F *\n", round)
	}
	return file.String()
}

func TestAnImportFillsTheQuotaExactlyAndTheTrashMakesRoom(t *testing.T) {
	p := startProcess(t, t.TempDir(), true)
	p.meet(0)
	got := p.importText(ama, rounds(0, model.MaxVisitorGames+100))
	if wantCode(t, got.Stopped, "over-quota"); got.Imported != model.MaxVisitorGames-1 {
		t.Fatalf("%d games were imported", got.Imported)
	}
	wantCode(t, errorOf(p.Play.Start(t.Context(), ama, play.StartRequest{})), "over-quota")
	wantCode(t, p.join(ama, p.invite(esi, "oware", 0)), "over-quota")
	deleted, err := p.trash(ama, got.Games[:10]...)
	check(t, err)
	if more := p.importText(ama, rounds(10_000, 10_004)); more.Imported != 4 {
		t.Errorf("after a deletion, the import gave %+v", more)
	}
	if back, err := p.Library.Restore(t.Context(), ama, deleted); back.Games != 6 || err != nil || p.usage(ama).Games != model.MaxVisitorGames {
		t.Errorf("%+v came back (%v), to make %+v", back, err, p.usage(ama))
	}
}

func TestNotesProgressAndSettingsCountAgainstTheQuota(t *testing.T) {
	p := startProcess(t, t.TempDir(), true)
	check(t, errorOf(p.Account.PatchSettings(t.Context(), ama, []byte(`{"theme":"dark"}`))))
	if usage := p.usage(ama); usage.Bytes != int64(len(`{"theme":"dark"}`)) {
		t.Errorf("the settings count as %+v", usage)
	}
	started, err := p.Play.Start(t.Context(), ama, play.StartRequest{North: model.Seat{Player: model.Human}})
	check(t, err)
	filler := model.Document{Person: "ama", Name: "filler", Revision: 1, JSON: strings.Repeat(" ", model.MaxVisitorBytes-int(p.usage(ama).Bytes))}
	check(t, p.store.Save(t.Context(), model.Change{Documents: []model.Document{filler}, CheckQuota: true}))

	moved, err := p.Play.Apply(t.Context(), ama, started.Ref(), game.Move("A")) // a game can still be finished
	check(t, err)
	notes := analysis.Line{Moves: []analysis.NotedMove{{Move: "A", Comment: "More."}}}
	wantCode(t, errorOf(p.Library.SaveNotes(t.Context(), ama, library.NotesRequest{Ref: moved.Ref(), Line: notes})), "over-quota")
	wantCode(t, errorOf(p.Training.RecordAttempt(t.Context(), ama, training.AttemptRequest{Position: moved.Start, Solved: new(true)})), "over-quota")
}

func TestTwoImportsOfOneFileAtOnceSaveEachGameOnce(t *testing.T) {
	dir := t.TempDir()
	var imports sync.WaitGroup
	processes := []*process{startProcess(t, dir, true), startProcess(t, dir, false)}
	for _, p := range processes {
		imports.Go(func() {
			if answer, err := p.Archive.Import(t.Context(), ama, library.ImportRequest{File: strings.NewReader(rounds(0, 600) + rounds(0, 600))}); err != nil || answer.Stopped != nil {
				t.Error(err, answer.Stopped)
			}
		})
	}
	if imports.Wait(); processes[0].usage(ama).Games != 1200 {
		t.Errorf("the library has %d games", processes[0].usage(ama).Games)
	}
}
