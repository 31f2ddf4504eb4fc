package record_test

import (
	"fmt"
	"strings"
	"testing"
)

const pgnSample = `[Event "Rated Oware game"]
[Date "2024.03.09"]
[P1 "ama"]
[P2 "kofi"]
[Result "0-1"]
[P1Elo "1500"]
[Variant "Oware"]
[Termination "Normal"]

1. f1c2 { [%clk 0:05:00] } 1... a2d1 2. b1f2 b2c1 0-1
`

func TestPGNBecomesOGN(t *testing.T) {
	const want = `[Variant "Oware Abapa"]
[Event "Rated Oware game"]
[Site "?"]
[Date "2024.03.09"]
[Round "?"]
[South "ama"]
[North "kofi"]
[Result "0-0"]
[P1Elo "1500"]
[Termination "South resigned"]

1. F { [%clk 0:05:00] } f 2. B e 0-0

`
	if r := read(t, pgnSample); written(t, r) != want || len(r.Warnings()) > 0 {
		t.Errorf("got %v and:\n%s", r.Warnings(), written(t, r))
	}
}

func TestPGNEndings(t *testing.T) {
	const position = `[FEN "3,1S,3S,1S/1S,1S,3,1S 23 17 S 40"] `
	for file, want := range map[string]string{
		`[Termination "Time forfeit"] f1c2 1-0`: "timeout south 0-0  []",
		`[Termination "Abandoned"] f1c2 1-0`:    "forfeit south 0-0 Abandoned []",
		`[Termination "Storm"] f1c2 1/2-1/2`:    "draw-agreed draw 0-0 Storm []",
		`[P1 "ama"] [Result "0-1"]`:             "resignation north 0-0  []",
		`f1c2 a2d1 1/2-1/2`:                     "agreement draw 24-24  []",
		`f1c2 1/2-1/2`:                          "draw-agreed draw 0-0  []",
		position + `f1f2 1-0`:                   "majority south 25-17  []",
	} {
		r := read(t, file)
		if got := fmt.Sprint(ending(r), " ", r.Tag("Reason"), " ", r.Warnings()); !strings.HasPrefix(got, want) {
			t.Errorf("%s: got %s, want %s", file, got, want)
		}
	}
}

func TestPGNPosition(t *testing.T) {
	if got := read(t, `[FEN "11S,5/2,23S,2,S 10 3 N 50"]`).Tag("FEN"); got != "0-0-23-0-0-1-0-0-0-0-0-11-10-3-N" {
		t.Errorf("got %s", got)
	}
}
