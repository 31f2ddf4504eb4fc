package record_test

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/record"
)

func everyGameOf(t *testing.T, text string) (all []*record.Record) {
	t.Helper()
	for reader := record.NewReader(strings.NewReader(text)); ; {
		found, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return all
		} else if err != nil {
			t.Fatal(err)
		}
		all = append(all, found)
	}
}

func asPlayOK(t *testing.T, records ...*record.Record) string {
	t.Helper()
	var text strings.Builder
	for _, r := range records {
		if err := record.WritePlayOK(&text, r); err != nil {
			t.Fatal(err)
		}
	}
	return text.String()
}

func TestPlayOKsGamesAreReadAndWrittenWordForWord(t *testing.T) {
	text := testkit.Case(t, "games/playok.txt")
	games := everyGameOf(t, text)
	if len(games) != 2 {
		t.Fatalf("got %d games", len(games))
	}
	for i, want := range []string{"majority 82-55", "resignation X-1-3-1-11-8-9-4-22-10-1-5-4-21-5-10-5-5-16-21-N"} {
		r, game := games[i], games[i].Game()
		ending, end, _ := strings.Cut(want, " ")
		if string(game.Ending()) != ending || !strings.Contains(game.Position().String(), end) || game.Winner() != mancala.SouthWins ||
			game.Rules().String() != "toguz" || !r.NamesRules() || r.Tag("North") != "north" || len(r.Warnings()) > 0 {
			t.Errorf("game %d is %s %s, %s; warnings %v", i+1, game.Rules(), game.Position(), game.Ending(), r.Warnings())
		}
	}
	var ogn strings.Builder // as the library keeps them
	if err := errors.Join(record.Write(&ogn, games[0]), record.Write(&ogn, games[1])); err != nil {
		t.Fatal(err)
	}
	if written := asPlayOK(t, everyGameOf(t, ogn.String())...); !slices.Equal(strings.Fields(written), strings.Fields(text)) {
		t.Errorf("got\n%s", written)
	}
}

func TestTheLandingNotationKeepsNotesEndingsAndRules(t *testing.T) {
	for _, text := range []string{
		`1. 87(10) { Usual. } ( 1. 76(10) 98 ( 1... 11(10) ) ) 66(10) 2. 55 0-1` + "\n{White resigned}",
		`[White "a"] [Result "1/2-1/2"] 1. 87(10) 1/2-1/2`,
		`[Site "PlayOK"] [White "a"] [Black "b"] [Result "0-1"] 0-1`,
		`[Variant "bestemshe"] [Termination "North ran out of time"] 1. 21(6) 1-0`,
	} {
		first := everyGameOf(t, text)[0]
		written := asPlayOK(t, first)
		again := everyGameOf(t, written)[0]
		if a, b := first.Game(), again.Game(); !a.Over() || a.Rules() != b.Rules() || a.Ending() != b.Ending() || a.Winner() != b.Winner() ||
			asPlayOK(t, again) != written || strings.Count(written, "(") != strings.Count(text, "(") || len(first.Warnings())+len(again.Warnings()) > 0 {
			t.Errorf("%s (%v) became\n%s", text, first.Warnings(), written)
		}
	}
	if err := record.WritePlayOK(io.Discard, record.New(testkit.Game(t, "oware", "start"))); err == nil {
		t.Error("Oware was written in the landing notation")
	}
}

func TestNumberedOwareIsNotTakenForToguz(t *testing.T) {
	r := everyGameOf(t, `[FEN "4-4-4-4-4-4-4-4-4-4-4-4-0-0-N"] 12(11) *`)[0]
	if r.Game().Rules().Name() != "oware" || len(r.MainLine().Variations(1)) != 1 {
		t.Errorf("got %s with %d variations", r.Game().Rules(), len(r.MainLine().Variations(1)))
	}
}
