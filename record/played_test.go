package record_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/record"
)

func TestARecordEndsAsItDidForItsPlayers(t *testing.T) {
	const lap = `[FEN "0-0-0-0-0-0-1-0-0-0-0-1-23-23-N"] fAaBbCcDdEeF `
	const ahead = `[Variant "kalah"] [FEN "1-1-1-1-1-1-1-1-1-1-1-1-30-6-S"] A `
	for file, want := range map[string]string{
		testkit.Case(t, "games/past-repetition.ogn"): "13 repetition draw 24-24",
		testkit.Case(t, "games/past-majority.ogn"):   "3 majority south 25-17",
		testkit.Case(t, "games/stated-winner.ogn"):   "6 resignation north 0-0",
		testkit.Case(t, "games/agreed-draw.pgn"):     "3 draw-agreed draw 0-0",

		lap:                                     "12 repetition north 23-25",
		lap + "*":                               "12   *",
		lap + "1-0":                             "12 resignation south 23-23",
		lap + "f ( f A ) A a 24-24":             "15 repetition draw 24-24",
		`[Termination "South resigned"] ` + lap: "12 resignation north 23-23",
		ahead:                                   "1 majority south 30-6",
		ahead + "*":                             "1   *",
		ahead + "1-0":                           "1 majority south 30-6",
		ahead + "0-1":                           "1 resignation north 30-6",
		ahead + "36-12":                         "1 agreement south 36-12",

		`[Result "North has won"] F`:              "1 resignation north 0-0",
		`[Result "Match nul"] F`:                  "1 draw-agreed draw 0-0",
		`[Termination "North ran out of time"] F`: "1 timeout south 0-0",
	} {
		first := read(t, file)
		for _, r := range []*record.Record{first, read(t, written(t, first))} {
			if got := fmt.Sprint(len(r.Game().Moves()), " ", ending(r)); got != want || len(r.Warnings()) > 0 {
				t.Errorf("%s\ngot %s %v, want %s", file, got, r.Warnings(), want)
			}
		}
	}
}

func TestClockTimesAreNotRemarks(t *testing.T) {
	r := read(t, testkit.Case(t, "games/clocks.pgn"))
	r.MainLine().SetClock(1, 10*time.Hour+1500*time.Millisecond)
	main := read(t, written(t, r)).MainLine()
	first, _ := main.Clock(1)
	second, _ := main.Clock(2)
	if got := fmt.Sprintf("%s %q %s %q", first, main.Comment(1), second, main.Comment(2)); got != `10h0m1.5s "" 4m58s "Too quick."` {
		t.Errorf("got %s from\n%s", got, written(t, r))
	}
}

func TestBareNumbersInAFile(t *testing.T) {
	const file = `[Variant "kalah"] [FEN "4 4 4 4 4 4 1 4 4 4 4 4 4 2"] 3 6 9`
	for text, choice := range map[string]string{file: "--layout ring", `[Variant "kalah"] 3 6 9`: "--numbering ring"} {
		if _, err := record.NewReader(strings.NewReader(text)).Read(); !strings.Contains(fmt.Sprint(err), choice) {
			t.Errorf("%s: got %v", text, err)
		}
	}
	reader := record.NewReader(strings.NewReader(file))
	reader.SetLayout(mancala.Ring)
	reader.SetNumbering(mancala.AroundRing)
	if r, err := reader.Read(); err != nil || r.Game().Position().String() != "4-4-0-5-5-0-5-0-6-6-5-5-3-3-N" || len(r.Warnings()) > 0 {
		t.Errorf("got %v (%v)", r, err)
	}
	_, err := record.NewReader(strings.NewReader(`[Variant "kalah"] 3 6 2`)).Read()
	if !strings.Contains(fmt.Sprint(err), "--numbering side") {
		t.Errorf("got %v", err)
	}
}

func TestAGameOverTheLimitIsLeftOut(t *testing.T) {
	for _, large := range []string{"F {" + strings.Repeat("word\n", 900) + "}", "F " + strings.Repeat("(E)\n", 900), strings.Repeat("[A \"b\"]\n", 900) + "F"} {
		reader := record.NewReader(strings.NewReader("[Event \"1\"]\n" + large + " *\n[Event \"2\"] E *\n" + strings.Repeat("x", 40<<10)))
		reader.SetGameLimit(2 << 10)
		for _, want := range []string{"larger than 2 KiB", "<nil>", "longer than 32 KiB"} {
			if _, err := reader.Read(); !strings.Contains(fmt.Sprint(err), want) {
				t.Errorf("%.10s: got %v, want %s", large, err, want)
			}
		}
	}
}

func TestAualeGetsOnlyWhatItCanRead(t *testing.T) {
	r := read(t, `Club night
[Team-Name "the \"A\" side"] [FEN "1-1-0-0-0-1-1-3-1-0-0-0-23-17-S"]
{ Before. } F { Wins. } ( B { Slow (very). } c ( a A ) ) c { Late. } A`)
	var text strings.Builder
	if err := record.WriteAuale(&text, r); err != nil {
		t.Fatal(err)
	}
	got := strings.Join(strings.Fields(text.String()), " ")
	if want := `[Team_Name "the 'A' side"] [Title "Club night"] 1. F+2 { Before. Wins. c Late. A } ( 1. B { Slow [very]. } c ) ( 1. B a 2. A ) 25-17`; !strings.HasPrefix(got, "[Variant") || !strings.HasSuffix(got, want) {
		t.Errorf("got %s", got)
	}
	if err := record.WriteAuale(&text, read(t, sample)); !strings.Contains(fmt.Sprint(err), "only Oware") {
		t.Errorf("a game of Kalah got %v", err)
	}
}

func TestAGameFarOverTheLimitStopsTheFile(t *testing.T) {
	file := strings.NewReader("F {" + strings.Repeat("word\n", 200_000) + "} * E *")
	reader := record.NewReader(file)
	reader.SetGameLimit(2 << 10)
	_, err := reader.Read()
	if _, oneGame := errors.AsType[*record.Error](err); oneGame || !strings.Contains(fmt.Sprint(err), "larger than 2 KiB") || file.Len() < 800_000 {
		t.Errorf("got %v, with %d bytes unread", err, file.Len())
	}
}
