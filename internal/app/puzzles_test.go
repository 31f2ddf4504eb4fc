package app_test

import (
	"bytes"
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/library"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/app/play"
	"github.com/sower/sower/internal/app/puzzles"
	"github.com/sower/sower/internal/app/training"
	"github.com/sower/sower/internal/dev/testkit"
)

func (l device) practice(caller model.Caller, mode puzzles.Mode) training.Practice {
	l.t.Helper()
	p, err := l.Training.Practice(l.t.Context(), caller, training.PracticeRequest{Rules: "kalah", Mode: mode, Date: "2027-01-01"})
	check(l.t, err)
	return p
}

// kalahEnding returns the position of a built-in ending, where any wrong move is a mistake.
func kalahEnding(t *testing.T) string {
	all, err := puzzles.BuiltIn(testkit.Rules(t, "kalah"))
	check(t, err)
	return all[0].Position.String()
}

func (l device) solveDaily(caller model.Caller) (training.Rated, error) {
	position := l.practice(caller, puzzles.Daily).Next.Position.String()
	return l.Training.RecordAttempt(l.t.Context(), caller, training.AttemptRequest{Rules: "kalah", Position: position, Solved: new(true)})
}

func TestProgressIsEachVisitorsOwnAndMovesByExport(t *testing.T) {
	l, visitor := open(t), model.Caller{Role: model.Visitor, Visitor: "v"}
	first, err := l.solveDaily(visitor)
	check(t, err)
	if again, err := l.solveDaily(visitor); err != nil || first.Change <= 0 || again != (training.Rated{Rating: first.Rating}) {
		t.Errorf("rated %+v, and then %+v (%v)", first, again, err)
	}
	if !l.practice(visitor, "").DailySolved || l.practice(owner, "").DailySolved {
		t.Error("the progress is not the visitor's alone")
	}

	progress, err := l.Training.Progress(t.Context(), visitor)
	check(t, err)
	file, _ := json.MarshalIndent(progress, "", "\t")
	for _, want := range []int{1, 0} {
		imported, err := l.Archive.Import(t.Context(), owner, library.ImportRequest{File: bytes.NewReader(append([]byte("\ufeff"), file...))})
		if check(t, err); *imported.Puzzles != want || !reflect.DeepEqual(l.practice(owner, ""), l.practice(visitor, "")) {
			t.Errorf("%d puzzles changed, to give %+v", *imported.Puzzles, l.practice(owner, ""))
		}
	}
	_, err = l.Archive.Import(t.Context(), owner, library.ImportRequest{File: bytes.NewReader(file[:len(file)-2])})
	wantCode(t, err, "progress-damaged")
}

func TestProgressFromANewerSowerIsLeftAloneAndPuzzlesGoOn(t *testing.T) {
	l, newer := open(t), `{"format": "sower-progress", "version": 99}`
	l.putDocument("progress", newer)
	_, err := l.solveDaily(owner)
	wantCode(t, err, "progress-newer")
	kept, err := l.store.Document(t.Context(), model.OwnerID, "progress")
	if p := l.practice(owner, puzzles.Run); err != nil || kept.JSON != newer || p.Next == nil || !strings.Contains(p.Warning, "newer") {
		t.Errorf("the store has %s, and the practice is %+v", kept.JSON, p)
	}
}

func TestAMistakeInAGameBecomesAPuzzle(t *testing.T) {
	l := open(t)
	known, err := l.Training.Puzzles(t.Context(), owner, training.PuzzlesRequest{Rules: "kalah", Positions: []string{kalahEnding(t)}})
	check(t, err)
	want := known.Puzzles[0]
	// Under other options it is in no file, and so has to be proven.
	g, err := l.Play.Start(t.Context(), owner, play.StartRequest{Rules: "kalah:seeds=5", Position: want.Position.String(), South: person, North: person})
	check(t, err)
	wrong := strings.Replace(g.View.Legal, want.Line[:1], "", 1)[:1]
	_, err = l.Play.Apply(t.Context(), owner, g.Ref(), game.Move(wrong))
	check(t, err)

	for _, c := range []struct {
		player string
		want   training.Mistakes
	}{{"nobody", training.Mistakes{}}, {"", training.Mistakes{Found: 1, Games: 1}}, {"", training.Mistakes{}}} {
		if got, err := l.Training.FindMistakes(t.Context(), owner, training.MistakesRequest{Rules: "kalah", Player: c.player}); got != c.want || err != nil {
			t.Errorf("for %q: got %+v (%v), want %+v", c.player, got, err, c.want)
		}
	}
	next := l.practice(owner, puzzles.Own).Next
	if next == nil || next.Position != want.Position || next.Played.String() != wrong || next.Game != g.ID {
		t.Fatalf("the next is %+v", next)
	}
	own, err := l.Training.Puzzles(t.Context(), owner, training.PuzzlesRequest{Rules: next.Rules.String(), Positions: []string{next.Position.String()}})
	if check(t, err); len(own.Puzzles) != 1 || own.Puzzles[0].Line != want.Line {
		t.Errorf("the caller's own is %+v", own)
	}
	got, err := l.Training.ProvePuzzle(t.Context(), model.Caller{Lang: owner.Lang}, game.Spec{Rules: next.Rules.String(), Position: next.Position.String()})
	if check(t, err); got.Line != want.Line || got.Rating != want.Rating || got.Wrong[0][wrong].Text != want.Wrong[0][wrong].Text {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
	_, err = l.Training.ProvePuzzle(t.Context(), owner, game.Spec{Rules: "kalah", Position: "0-0-0-0-0-1-1-0-0-0-0-0-23-23-S"})
	wantCode(t, err, "not-a-puzzle")
}
