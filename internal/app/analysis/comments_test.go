package analysis

import (
	"strings"
	"testing"

	"github.com/sower/sower/internal/app/reasons"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/record"
)

func afterRemovingReviewNotes(t *testing.T, comment string) string {
	t.Helper()
	found, err := record.NewReader(strings.NewReader("F {" + comment + "} ( A {" + comment + "} ) *")).Read()
	must(t, err)
	main := found.MainLine()
	if RemoveReviewNotes(main); main.Variations(1)[0].Comment(1) != main.Comment(1) || HasReviewNotes(main) {
		t.Errorf("%q left\n%s", comment, written(t, found))
	}
	return main.Comment(1)
}

func TestEveryNoteThatAReviewWritesIsRecognised(t *testing.T) {
	for _, lang := range i18n.Languages() {
		for _, verdict := range []Verdict{Inaccuracy, Mistake, Blunder} {
			for _, loss := range []int{1, 2, 5, 21} {
				for _, j := range []Judgement{
					{}, {Exact: true}, {Exact: true, before: Value{Seeds: 1}}, {Exact: true, after: Value{Seeds: -1}},
					{before: chanceValue(60, false, 0)}, {Exact: true, before: chanceValue(100, true, 2), after: chanceValue(0, true, -1)},
				} {
					j.Verdict, j.Loss = verdict, loss
					for _, note := range []string{j.sentence(lang), j.sentence(lang) + " " + lang.Text("review.turning-point")} {
						if got := afterRemovingReviewNotes(t, "Mine "+note); got != "Mine" {
							t.Errorf("reviewWordings lacks %q, which left %q", note, got)
						}
						words := strings.Join(strings.Fields(note), " ") + " Why." // as a record stores it
						marked := words + reasonMark("Why.")
						if got := reviewNotesIn("Mine | " + marked); len(got) != 1 || got[0] != (ReviewNote{verdict, marked, words}) {
							t.Errorf("%q was read as %q", marked, got)
						}
					}
				}
			}
		}
	}
}

func TestOnlyAReviewsOwnSentencesAreRemoved(t *testing.T) {
	const note = "Mistake: it loses about 6 seeds (an estimate)."
	for comment, want := range map[string]string{
		note + " " + note + " This is the turning point.": "",
		note + " | Gaffe : ce coup perd 9 graines.":       "",
		"Hasty " + note + " Or is it? | Yes":              "Hasty | Or is it? | Yes",
		note + " This is the turning point.Really":        "This is the turning point.Really",
	} {
		if got := afterRemovingReviewNotes(t, comment); got != want {
			t.Errorf("%q left %q, want %q", comment, got, want)
		}
	}
	for _, own := range []string{
		"This is the turning point.", "Mistake: it loses 6 seeds, I think.", "Mistake: it loses the game.", `It says "` + note + `"`, "| a | | b: c",
	} {
		if got := afterRemovingReviewNotes(t, own); got != own {
			t.Errorf("%q became %q", own, got)
		}
	}
}

func TestAReasonIsRemovedUnlessAPersonHasChangedIt(t *testing.T) {
	for _, lang := range i18n.Languages() {
		j := Judgement{Verdict: Mistake, Loss: 6, Reason: &reasons.Reason{Text: "Pit C : it gives\u00a04 seeds."}}
		j.Summary = j.sentence(lang)
		note := noteOn(lang, j, true)
		if got := afterRemovingReviewNotes(t, "Mine "+note+" Too | "+note); got != "Mine | Too" {
			t.Errorf("%q left %q", note, got)
		}
		if got := afterRemovingReviewNotes(t, strings.Replace(note, "it gives", "Ada gives", 1)); !strings.HasPrefix(got, "Pit C : Ada gives 4 seeds.") {
			t.Errorf("a changed reason left %q", got)
		}
		if JoinTexts("Mine | "+note, note) != "Mine | "+note {
			t.Errorf("%q was added twice", note)
		}
	}
}

func TestJoinedTextsLoseNothingAndStopGrowing(t *testing.T) {
	for _, c := range [][3]string{
		{"not the best move", "the best move", "not the best move | the best move"},
		{"the best move", "not the best move", "the best move | not the best move"},
		{"a | b", "c | b | c", "a | b | c"},
		{"a |", "| b", "a | | b"},
		{"Hasty Blunder: it loses 9 seeds.", "Hasty", "Hasty Blunder: it loses 9 seeds."},
		{"Hasty", "Hasty Blunder: it loses 9 seeds.", "Hasty | Blunder: it loses 9 seeds."},
	} {
		ours := JoinTexts(c[0], c[1])
		theirs := JoinTexts(c[1], ours)
		if ours != c[2] || JoinTexts(ours, theirs) != ours || JoinTexts(theirs, ours) != theirs || JoinTexts(ours, c[1]) != ours {
			t.Errorf("%q gave %q and %q", c, ours, theirs)
		}
	}
}
