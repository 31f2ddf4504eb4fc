package sower_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sower/sower/internal/app/lessons"
	"github.com/sower/sower/internal/app/puzzles"
	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/internal/disk"
	"github.com/sower/sower/internal/match/arena"
	"github.com/sower/sower/internal/match/kgp"
	"github.com/sower/sower/internal/search/book"
	"github.com/sower/sower/internal/search/endgame"
	"github.com/sower/sower/internal/search/eval"
	"github.com/sower/sower/internal/text/describe"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// These tests check that equal rules are the same game everywhere, whatever their name.

// releasedData is a data folder that the first release filled under the name awari:capture=both.
const releasedData = "testdata/v1/awari-capture-both"

func TestEqualRulesShareWhatIsBuiltIn(t *testing.T) {
	for _, game := range mancala.Games() {
		wantPuzzles := (&puzzles.Cache{}).Open(game).Puzzles
		wantEffort, _ := eval.EffortFor(game)
		for _, same := range game.Equivalents()[1:] {
			effort, _ := eval.EffortFor(same)
			namedForLanding := !game.LandingNotation() && (same.Name() == "toguz" || same.Name() == "bestemshe") // so that their PlayOK files open
			for what, shared := range map[string]bool{
				"book":             (&book.Cache{}).For(same).Len() == (&book.Cache{}).For(game).Len(),
				"weights":          eval.For(same) == eval.For(game) && eval.For(same).HasWeights() && effort == wantEffort,
				"table":            endgame.RulesOf(same) == endgame.RulesOf(game),
				"puzzles":          len((&puzzles.Cache{}).Open(same).Puzzles) == len(wantPuzzles) && len(wantPuzzles) > 0,
				"tips":             slices.Equal(lessons.TipsFor(i18n.English, same, true), lessons.TipsFor(i18n.English, game, true)),
				"tagline":          describe.Tagline(i18n.English, same) == describe.Tagline(i18n.English, game),
				"landing notation": same.LandingNotation() == game.LandingNotation() || namedForLanding,
				"KGP's rules":      kgp.IsKalah(same) == (game.Name() == "kalah"),
			} {
				if !shared {
					t.Errorf("%s lacks the %s of %s", same, what, game)
				}
			}
		}
	}
	for _, text := range []string{"awari:capture=both", "awari:capture=always,seeds=6,majority=yes"} {
		rules := testkit.Rules(t, text)
		if _, found := (&book.Cache{}).For(rules).Find(rules.Start()); !found {
			t.Errorf("%s has no book", rules)
		}
	}
}

func TestFilesThatAReleaseWroteAreFoundUnderEveryEqualName(t *testing.T) {
	warn := func(err error) { t.Error(err) }
	for _, rules := range testkit.Rules(t, "kalah:pits=3,seeds=2").Equivalents() {
		if got := (&book.Cache{Data: releasedData, Warn: warn}).For(rules).Len(); got != 6 {
			t.Errorf("the book of %s has %d positions", rules, got)
		}
	}
	for _, rules := range testkit.Rules(t, "kalah:pits=4,seeds=3").Equivalents() {
		if got := (&puzzles.Cache{Data: releasedData, Warn: warn}).Open(rules).Puzzles; len(got) != 1 {
			t.Errorf("%s has %d puzzles", rules, len(got))
		}
	}
	for _, rules := range testkit.Rules(t, "kalah").Equivalents() {
		table := endgame.In(releasedData).Open(rules, mancala.MaxTotalSeeds, warn)
		if err := table.Verify(t.Context(), endgame.Work{Threads: 1}, true); err != nil || table.Seeds() != 3 {
			t.Errorf("the table of %s reaches %d seeds (%v)", rules, table.Seeds(), err)
		}
		table.Close()
	}
	for _, rules := range testkit.Rules(t, "awele:pits=4").Equivalents() {
		if e, err := eval.Trained("internal/search/eval/testdata/v1", rules); err != nil || !e.HasWeights() {
			t.Errorf("%s has no trained weights (%v)", rules, err)
		}
	}
}

func TestABuildExtendsTheTableOfEqualRules(t *testing.T) {
	data, kalah, warn := t.TempDir(), testkit.Rules(t, "kalah"), func(err error) { t.Error(err) }
	if err := os.CopyFS(data, os.DirFS(releasedData)); err != nil {
		t.Fatal(err)
	}
	folder := endgame.In(data)
	before := folder.Open(kalah, mancala.MaxTotalSeeds, warn)
	defer before.Close()
	made, err := folder.Build(t.Context(), kalah, 5, 1<<30, endgame.Work{Threads: 1}, warn)
	listed, listErr := folder.Rules()
	if err := errors.Join(err, listErr); err != nil || made != 2 || len(listed) != 1 || !before.Stale() {
		t.Fatalf("made %d layers, and the tables are %v (%v)", made, listed, err)
	}
	after := folder.Open(listed[0], mancala.MaxTotalSeeds, warn)
	defer after.Close()
	if after.Seeds() != 5 || filepath.Base(folder.Dir(kalah)) != "awari,capture=both" {
		t.Errorf("the table in %s reaches %d seeds", folder.Dir(kalah), after.Seeds())
	}
}

func TestABookUnderAnotherNameAddsToTheBuiltInOne(t *testing.T) {
	data, kalah, same := t.TempDir(), testkit.Rules(t, "kalah"), testkit.Rules(t, "awari:capture=both")
	position := testkit.Game(t, "kalah", "0-0-0-0-0-1-1-0-0-0-0-0-0-0-S").Position()
	file := book.Encode(same, map[mancala.Position]book.Entry{position: {Move: mancala.NewMove(mancala.South, 5)}})
	if err := disk.Save(book.Format.Path(data, same), file); err != nil {
		t.Fatal(err)
	}
	if got, want := (&book.Cache{Data: data}).For(kalah).Len(), (&book.Cache{}).For(kalah).Len()+1; got != want {
		t.Errorf("the book has %d positions, want %d", got, want)
	}
	if got, want := book.Starts(data), book.Starts(""); !slices.Equal(got, want) {
		t.Errorf("the books are %v, want %v", got, want)
	}
}

func TestEqualRulesSharePuzzleProgress(t *testing.T) {
	kalah, same, now := testkit.Rules(t, "kalah"), testkit.Rules(t, "awari:capture=both"), time.Unix(1e9, 0)
	pack, progress := (&puzzles.Cache{}).Open(same), puzzles.NewProgress()
	puzzle := pack.Puzzles[0]
	progress.Record(puzzles.Ref{Rules: same, Position: puzzle.Position}, puzzle.Rating, true, now)
	progress.Record(puzzle.Ref(), puzzle.Rating, true, now)
	unrated := puzzles.NewProgress().Rating("kalah")
	if len(progress.Attempts) != 1 || progress.Rating("awari") != unrated {
		t.Errorf("the attempts are %v, and the rating in Awari %d", progress.Attempts, progress.Rating("awari"))
	}
	for _, rules := range []mancala.Rules{kalah, same} {
		standing := puzzles.Practice{Rules: rules, Pack: pack, Progress: progress, Now: now}.Standing()
		if standing.Puzzles.Solved != 1 || standing.Rating <= unrated {
			t.Errorf("in %s the standing is %+v", rules, standing)
		}
	}

	const position = `"position":"4-4-4-4-4-4-4-4-4-4-4-4-0-0-S"`
	read, err := puzzles.ReadProgress([]byte(`{"format":"sower-progress","version":1,"attempts":[
		{"rules":"awari:capture=both",` + position + `,"first":1,"last":1,"due":5},
		{"rules":"kalah",` + position + `,"first":2,"last":9,"solved":true}]}`))
	if err != nil || len(read.Attempts) != 1 || read.Attempts[0].Solved || read.Attempts[0].Last != 9 {
		t.Errorf("one puzzle under two names is read as %+v (%v)", read, err)
	}
}

func TestAMatchTakesOpeningsOfEqualRules(t *testing.T) {
	kalah := testkit.Rules(t, "kalah")
	openings, err := arena.ReadOpenings(strings.NewReader(`[Variant "awari:capture=both"] C F *`), kalah, arena.Notation{})
	if err != nil {
		t.Fatal(err)
	}
	for game := range openings {
		if game.Rules() != kalah || mancala.FormatMoves(game.Moves()) != "CF" {
			t.Errorf("the opening is %v of %s", game.Moves(), game.Rules())
		}
		break
	}
}
