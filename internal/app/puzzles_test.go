package app_test

import (
	"bytes"
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"github.com/sower/sower/internal/app"
	"github.com/sower/sower/internal/app/puzzles"
)

func (l library) practice(caller app.Caller, mode puzzles.Mode) app.Practice {
	l.t.Helper()
	p, err := l.Practice(l.t.Context(), caller, app.PracticeRequest{Rules: "kalah", Mode: mode, Date: "2027-01-01"})
	check(l.t, err)
	return p
}

func (l library) solveDaily(caller app.Caller) (app.Rated, error) {
	position := l.practice(caller, puzzles.Daily).Next.Position.String()
	return l.RecordAttempt(l.t.Context(), caller, app.AttemptRequest{Rules: "kalah", Position: position, Solved: new(true)})
}

func TestProgressIsEachVisitorsOwnAndMovesByExport(t *testing.T) {
	l, visitor := open(t), app.Caller{Role: app.Visitor, Visitor: "v"}
	first, err := l.solveDaily(visitor)
	check(t, err)
	if again, err := l.solveDaily(visitor); err != nil || first.Change <= 0 || again != (app.Rated{Rating: first.Rating}) {
		t.Errorf("rated %+v, and then %+v (%v)", first, again, err)
	}
	if !l.practice(visitor, "").DailySolved || l.practice(owner, "").DailySolved {
		t.Error("the progress is not the visitor's alone")
	}
	_, err = l.solveDaily(app.Caller{})
	wantCode(t, err, "forbidden")

	progress, err := l.Progress(t.Context(), visitor)
	check(t, err)
	file, _ := json.MarshalIndent(progress, "", "\t")
	for _, want := range []int{1, 0} {
		imported, err := l.Import(t.Context(), owner, app.ImportRequest{File: bytes.NewReader(append([]byte("\ufeff"), file...))})
		if check(t, err); *imported.Puzzles != want || !reflect.DeepEqual(l.practice(owner, ""), l.practice(visitor, "")) {
			t.Errorf("%d puzzles changed, to give %+v", *imported.Puzzles, l.practice(owner, ""))
		}
	}
	_, err = l.Import(t.Context(), owner, app.ImportRequest{File: bytes.NewReader(file[:len(file)-2])})
	wantCode(t, err, "progress-damaged")
}

func TestProgressFromANewerSowerIsLeftAloneAndPuzzlesGoOn(t *testing.T) {
	l, newer := open(t), `{"format": "sower-progress", "version": 99}`
	check(t, l.store.ChangeSettings(t.Context(), "progress/", func([]byte) ([]byte, error) { return []byte(newer), nil }))
	_, err := l.solveDaily(owner)
	wantCode(t, err, "progress-newer")
	kept, err := l.store.Settings(t.Context(), "progress/")
	if p := l.practice(owner, puzzles.Run); err != nil || string(kept) != newer || p.Next == nil || !strings.Contains(p.Warning, "newer") {
		t.Errorf("the store has %s, and the practice is %+v", kept, p)
	}
}

func TestAMistakeInAGameBecomesAPuzzle(t *testing.T) {
	l := open(t)
	known, err := l.Puzzles(t.Context(), owner, app.PuzzlesRequest{Rules: "kalah", Positions: []string{l.practice(owner, puzzles.Daily).Next.Position.String()}})
	check(t, err)
	want := known.Puzzles[0]
	// Under other options it is in no file, and so has to be proven.
	g, err := l.Start(t.Context(), owner, app.StartRequest{Rules: "kalah:seeds=5", Position: want.Position.String(), South: person, North: person})
	check(t, err)
	wrong := strings.Replace(g.View.Legal, want.Line[:1], "", 1)[:1]
	_, err = l.Move(t.Context(), owner, app.MoveRequest{Ref: g.Ref(), Move: wrong})
	check(t, err)

	for _, c := range []struct {
		player string
		want   app.Mistakes
	}{{"nobody", app.Mistakes{}}, {"", app.Mistakes{Found: 1, Games: 1}}, {"", app.Mistakes{}}} {
		if got, err := l.FindMistakes(t.Context(), owner, app.MistakesRequest{Rules: "kalah", Player: c.player}); got != c.want || err != nil {
			t.Errorf("for %q: got %+v (%v), want %+v", c.player, got, err, c.want)
		}
	}
	next := l.practice(owner, puzzles.Own).Next
	if next == nil || next.Position != want.Position || next.Played.String() != wrong || next.Game != g.ID {
		t.Fatalf("the next is %+v", next)
	}
	own, err := l.Puzzles(t.Context(), owner, app.PuzzlesRequest{Rules: next.Rules.String(), Positions: []string{next.Position.String()}})
	if check(t, err); len(own.Puzzles) != 1 || own.Puzzles[0].Line != want.Line {
		t.Errorf("the caller's own is %+v", own)
	}
	got, err := l.ProvePuzzle(t.Context(), app.Caller{Lang: owner.Lang}, app.Play{Rules: next.Rules.String(), Position: next.Position.String()})
	if check(t, err); got.Line != want.Line || got.Rating != want.Rating || got.Wrong[0][wrong].Text != want.Wrong[0][wrong].Text {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
	_, err = l.ProvePuzzle(t.Context(), owner, app.Play{Rules: "kalah", Position: "0-0-0-0-0-1-1-0-0-0-0-0-23-23-S"})
	wantCode(t, err, "not-a-puzzle")
}
