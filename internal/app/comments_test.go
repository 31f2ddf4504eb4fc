package app_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/app/library"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// wantComments checks the comments on a game's main line.
func (l device) wantComments(id string, want ...string) {
	l.t.Helper()
	notes, err := l.Library.Notes(l.t.Context(), owner, id)
	check(l.t, err)
	var got []string
	for _, move := range notes.Line.Moves {
		got = append(got, reasonPattern.ReplaceAllString(move.Comment, "point. REASON"))
	}
	if !slices.Equal(got, want) {
		l.t.Errorf("the comments are %q, want %q", got, want)
	}
}

// storeReview stores a review in which one move loses seeds, and is the turning point.
func (l device) storeReview(id string, lang i18n.Language, number, loss int) {
	l.t.Helper()
	review := &analysis.Review{TurningPoint: number, Advantage: make([]analysis.Value, 1)}
	for _, move := range mancala.SplitMoves(l.get(id).Moves) {
		review.Moves = append(review.Moves, analysis.Judgement{Move: move, Verdict: analysis.Best, Best: move, Line: move})
		review.Advantage = append(review.Advantage, analysis.Value{})
	}
	j := &review.Moves[number-1]
	j.Verdict, j.Loss, j.Best = analysis.Mistake, loss, []string{"a", "A"}[number%2]
	j.Line = j.Best
	caller := owner
	caller.Lang = lang
	check(l.t, errorOf(l.Library.AcceptReview(l.t.Context(), caller, id, review)))
}

func turningPoint(loss int) string {
	return fmt.Sprintf("Mistake: it loses about %d seeds (an estimate). This is the turning point. REASON", loss)
}

var reasonPattern = regexp.MustCompile(`point\. [^|]+? \[%why \w{8}\]`)

func TestAnImportKeepsACommentThatIsPartOfTheOther(t *testing.T) {
	laptop, phone := open(t), open(t)
	id := laptop.create("oware", "Ff", person, easy).ID
	laptop.comment(id, 1, "not the best move")
	phone.importText(laptop.export())
	phone.comment(id, 1, "the best move")
	for _, want := range []library.ImportTotals{updated, duplicate} {
		laptop.wantImport(phone.export(), want)
		phone.wantImport(laptop.export(), want)
	}
	laptop.wantComments(id, "not the best move | the best move", "")
	phone.wantComments(id, "the best move | not the best move", "")
}

func TestAPrefaceThatBecameACommentIsAddedOnce(t *testing.T) {
	const tags = `[GameId "k3v7q2mxa4bd"] `
	l := open(t)
	_, games := l.importText(tags + `F {Usual} f *`)
	for _, want := range []library.ImportTotals{updated, duplicate} {
		l.wantImport(tags+`{Start} F f ( {Also} f ) ( {Or} c ) *`, want)
	}
	l.play(games[0].ID, "B")
	if got := movesOf(l.export()); got != "{ Start } 1. F { Usual | Also } f ( { Or } 1... c ) 2. B *" {
		t.Errorf("the game is %s", got)
	}
}

func TestANewReviewReplacesTheSentencesOfTheLast(t *testing.T) {
	l := open(t)
	id := l.create("oware", "Ff", person, easy).ID
	l.comment(id, 1, "Hasty")
	l.storeReview(id, i18n.English, 1, 6)
	l.wantComments(id, "Hasty | "+turningPoint(6), "")
	early := l.export()
	l.play(id, "Be")
	l.storeReview(id, i18n.French, 2, 5)
	l.storeReview(id, i18n.English, 3, 7)
	// The previous release put only a space before a review's sentences, and wrote no ID.
	for _, file := range []string{early, withoutIDs(strings.Replace(early, " | ", " ", 1))} {
		l.wantImport(file, duplicate)
	}
	l.wantComments(id, "Hasty", "", turningPoint(7), "")
}

func TestAMergeKeepsOneReview(t *testing.T) {
	laptop, phone := open(t), open(t)
	id := laptop.create("oware", "Ff", person, easy).ID
	phone.importText(laptop.export())
	laptop.storeReview(id, i18n.English, 1, 6)
	phone.comment(id, 2, "Mine")
	phone.storeReview(id, i18n.English, 2, 7)
	for _, want := range []library.ImportTotals{updated, duplicate} {
		laptop.wantImport(phone.export(), want)
		phone.wantImport(laptop.export(), want)
	}
	laptop.wantComments(id, turningPoint(6), "Mine")
	phone.wantComments(id, "", "Mine | "+turningPoint(7))

	phone.play(id, "Be")
	phone.storeReview(id, i18n.English, 3, 8)
	laptop.wantImport(phone.export(), updated)
	if laptop.wantComments(id, "", "Mine", turningPoint(8), ""); !strings.Contains(laptop.export(), `[Losses "3:~8A"]`) {
		t.Errorf("the game is\n%s", laptop.export())
	}
}
