package app_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/sower/sower/internal/app/library"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/app/play"
	"github.com/sower/sower/internal/app/puzzles"
	"github.com/sower/sower/internal/app/study"
	"github.com/sower/sower/internal/app/training"
	"github.com/sower/sower/mancala"
)

func (l device) archive() string {
	l.t.Helper()
	var text strings.Builder
	check(l.t, errorOf(l.Archive.Export(l.t.Context(), owner, &text)))
	return text.String()
}

// usedDevice has some of everything.
func usedDevice(t *testing.T) (l device, mistaken string) {
	l = open(t)
	l.update(l.create("awari", "Aa", model.Seat{Name: "Ama"}, easy), "resign:north")
	l.update(l.create("awari", "Acd", person, person), "undo undo")
	l.importText(annotated)
	check(t, errorOf(l.Library.SaveTree(t.Context(), owner, library.TreeRequest{Line: lineOf("C", "An idea.")})))
	subject, err := l.Study.Subject(t.Context(), owner, study.Request{Game: l.create("kalah:pits=3,seeds=2", "AaBb", person, person).ID, Save: true})
	check(t, err)
	check(t, errorOf(l.Study.Review(t.Context(), owner, subject, study.Observer{})))
	check(t, errorOf(l.Account.PatchSettings(t.Context(), owner, []byte(`{"theme": "dark", "speed": "fast", "learned": "awari kalah", "solved": "oware.0"}`))))
	check(t, errorOf(l.solveDaily(owner)))

	puzzle := kalahEnding(t)
	known, err := l.Training.Puzzles(t.Context(), owner, training.PuzzlesRequest{Rules: "kalah", Positions: []string{puzzle}})
	check(t, err)
	g, err := l.Play.Start(t.Context(), owner, play.StartRequest{Rules: "kalah", Position: puzzle, South: person, North: person})
	check(t, err)
	wrong := slices.IndexFunc(g.Board().Legal(), func(move mancala.Move) bool { return !strings.HasPrefix(known.Puzzles[0].Line, move.String()) })
	return l, l.play(g.ID, g.Board().Legal()[wrong].String()).ID
}

func TestOneFileMovesEverythingToAnotherDevice(t *testing.T) {
	from, mistaken := usedDevice(t)
	to := open(t)
	check(t, errorOf(to.Account.PatchSettings(t.Context(), owner, []byte(`{"theme": "light", "learned": "oware kalah"}`))))
	file := from.archive()
	to.wantImport(file, library.ImportTotals{Imported: 6})
	to.wantImport(file, library.ImportTotals{Duplicates: 6})
	from.wantImport(to.archive(), library.ImportTotals{Duplicates: 6})

	games := func(archive string) string { return strings.SplitN(archive, "\n", 2)[1] }
	if games(to.archive()) != games(file) || to.results("") != "[{easy 1 0 0}]" || !reflect.DeepEqual(to.practice(owner, ""), from.practice(owner, "")) {
		t.Errorf("the archive came back as\n%s\nand not\n%s", to.archive(), file)
	}
	for _, listed := range from.listed(10) {
		was, is := from.get(listed.ID), to.get(listed.ID)
		if was.Revision, was.CopyOnChange = is.Revision, is.CopyOnChange; asJSON(t, was) != asJSON(t, is) {
			t.Errorf("%s came back as\n%s", asJSON(t, was), asJSON(t, is))
		}
	}
	if settings, err := to.Account.Settings(t.Context(), owner); string(settings) != `{"learned":"oware kalah awari","solved":"oware.0","speed":"fast","theme":"light"}` {
		t.Errorf("the settings are %s (%v)", settings, err)
	}
	// The games are still the person's own, and so are the puzzles from them.
	check(t, errorOf(to.Training.FindMistakes(t.Context(), owner, training.MistakesRequest{Rules: "kalah"})))
	progress, err := to.Training.Progress(t.Context(), owner)
	if check(t, err); !slices.ContainsFunc(progress.Mistakes, func(m puzzles.Mistake) bool { return m.Game == mistaken }) {
		t.Errorf("the person's own puzzles are %+v", progress.Mistakes)
	}
	third := open(t)
	third.importText(from.export())
	if third.importText(to.archive()); third.get(mistaken).Origin != model.PlayedHere || third.practice(owner, puzzles.Own).Next == nil {
		t.Error("games that came first as OGN did not become the person's own")
	}
}

func TestAnArchiveAsEditorsSaveItIsReadAndOneCutShortIsReported(t *testing.T) {
	from, _ := usedDevice(t)
	file := from.archive()
	var indented bytes.Buffer
	for line := range strings.Lines(file) {
		check(t, json.Indent(&indented, []byte(line), "", "  "))
	}
	open(t).wantImport("\ufeff"+strings.ReplaceAll(indented.String(), "\n", "\r\n"), library.ImportTotals{Imported: 6})

	lines := strings.SplitAfter(file, "\n")
	for text, code := range map[string]string{
		strings.Join(lines[:3], ""): "archive-damaged",
		file[:len(file)-20]:         "archive-damaged",
		strings.Join(slices.Delete(slices.Clone(lines), 2, 3), ""):    "archive-damaged",
		strings.Replace(file, `"version":2`, `"version":3`, 1):        "archive-newer",
		lines[0] + `{"game": {"ogn": "` + strings.Repeat("x", 17<<20): "archive-too-large",
	} {
		answer, err := open(t).Archive.Import(t.Context(), owner, library.ImportRequest{File: strings.NewReader(text)})
		wantCode(t, cmp.Or(err, answer.Stopped), code)
	}
}

// Never write this file again: every later version must read it.
func TestAnArchiveOfVersion1IsRead(t *testing.T) {
	file, err := os.ReadFile("testdata/archive-1.jsonl")
	check(t, err)
	l := open(t)
	if l.wantImport(string(file), library.ImportTotals{Imported: 6}); l.results("") != "[{easy 1 0 0}]" || l.practice(owner, "").Puzzles.Solved != 1 {
		t.Errorf("it gave\n%s", l.archive())
	}
}

// Never write this file again either.
func TestAnArchiveOfVersion2IsReadWithItsTournament(t *testing.T) {
	file, err := os.ReadFile("testdata/archive-2.jsonl")
	check(t, err)
	l := open(t)
	for range 2 {
		l.wantImport(string(file), library.ImportTotals{})
	}
	if list, err := l.Events.List(t.Context(), owner); len(list.Events) != 1 || list.Events[0].Paired != 2 || err != nil {
		t.Errorf("it gave %+v (%v)", list, err)
	}
}
