package analysis

import (
	"bytes"
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/record"
)

func decoded(t *testing.T, text []byte) (r *Review) {
	t.Helper()
	must(t, json.Unmarshal(text, &r))
	return r
}

func TestAReviewOfVersion1KeepsItsVerdictsAndGainsReasons(t *testing.T) {
	text, err := os.ReadFile("testdata/v1/review.json")
	must(t, err)
	stored, r := decoded(t, text), decoded(t, text)
	if !r.Restore(i18n.English, played(t, "kalah:seeds=2", "start", "EFb")) || r.Version != 1 || !slices.Equal(r.Chances, []int{100, 100, 50, 100}) {
		t.Fatalf("got %+v", r)
	}
	for i, j := range r.Moves {
		if was := stored.Moves[i]; j.Verdict != was.Verdict || j.Loss != was.Loss || j.Summary != was.Text ||
			j.ChanceLost != []int{0, 50, 50}[i] || (j.Reason != nil) != j.IsMistake() {
			t.Errorf("%+v became %+v", was, j)
		}
	}
}

func TestAReviewReplacesTheCommentsOfVersion1(t *testing.T) {
	text, err := os.ReadFile("testdata/v1/reviewed.ogn")
	must(t, err)
	found, err := record.NewReader(bytes.NewReader(text)).Read()
	must(t, err)
	r := reviewByNodes(t, newAnalyst(t), found.Game(), 0)
	must(t, r.Annotate(i18n.English, found))
	for number := 2; number <= 3; number++ {
		if got := found.MainLine().Comment(number); got != noteOn(i18n.English, r.Moves[number-1], number == 3) || !strings.HasPrefix(got, "Mistake") {
			t.Errorf("move %d has the comment %q", number, got)
		}
	}
}

func TestAStoredReviewComesBackWholeInAnyLanguage(t *testing.T) {
	game := randomGame(t, "toguz", 30)
	english := encoded(t, reviewByNodes(t, newAnalyst(t), game, 100))
	r := decoded(t, english)
	mistake := slices.IndexFunc(r.Moves, Judgement.IsMistake)
	was := r.Moves[mistake].Reason.Text
	if !r.Restore(i18n.Languages()[1], game) || r.Moves[mistake].Reason.Text == was {
		t.Errorf("the reason is still %q", was)
	}
	if r = decoded(t, encoded(t, r)); !r.Restore(i18n.English, game) || !bytes.Equal(encoded(t, r), english) {
		t.Errorf("got\n%s\nwant\n%s", encoded(t, r), english)
	}
	for name, damage := range map[string]func(*Review){
		"a later version":     func(r *Review) { r.Version++ },
		"too few chances":     func(r *Review) { r.Chances = r.Chances[1:] },
		"chances over 100":    func(r *Review) { r.Chances[0] = 101 },
		"a negative loss":     func(r *Review) { r.Moves[0].ChanceLost = -1 },
		"another move's line": func(r *Review) { r.Moves[mistake].PlayedLine = r.Moves[mistake].Line },
	} {
		r := decoded(t, english)
		if damage(r); r.Restore(i18n.English, game) {
			t.Errorf("a review with %s was accepted", name)
		}
	}
}
