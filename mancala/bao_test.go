package mancala_test

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/mancala"
)

func wantFault(t *testing.T, err error, code, text string) {
	t.Helper()
	if fault, ok := errors.AsType[*mancala.Error](err); !ok || fault.Code() != code || !strings.Contains(err.Error(), text) {
		t.Errorf("got %v, want %s with %q", err, code, text)
	}
}

// eachBaoPosition visits the positions of some random games, the final ones included.
func eachBaoPosition(t *testing.T, games int, visit func(*mancala.Game)) {
	random := testkit.NewRandom(t, 1)
	for i := range games {
		game := testkit.Game(t, []string{"bao", "kujifunza"}[i%2], "start")
		for visit(game); !game.Over(); visit(game) {
			testkit.Play(t, game, random.Move(game))
		}
	}
}

func TestDeVoogtsEndlessTurnStopsAtTheLimit(t *testing.T) {
	game := testkit.Game(t, "bao", "start")
	if err := game.PlayMoves("A6L a6R A4R a6R A5L a3R A8> a8 A4R a4L A8 a7 A1 a4R A6R a4L A2 a4L A4L a4L A7 a4L"); err != nil {
		t.Fatal(err)
	}
	if got := game.Position().String(); got != "1-6-3-1-0-5-4-0-2-1-0-5-0-3-0-1-1-0-0-9-0-0-0-0-0-0-0-0-0-0-0-0-11-11-S" {
		t.Fatalf("it reaches %s", got)
	}
	move, _ := game.ParseMove("A3L*")
	events, err := game.Events(move)
	relays := slices.DeleteFunc(slices.Clone(events), func(e mancala.Event) bool { return e.Kind != mancala.Relay })
	if err != nil || len(relays) != mancala.MaxLaps-1 || events[len(events)-1].Kind != mancala.LapLimit {
		t.Errorf("got %d relays: %v", len(relays), err)
	}
}

// Reading a position back also checks its total, its reserves and its marks.
func TestBaoPositionsAndMovesAreReadBack(t *testing.T) {
	blocks := 0
	eachBaoPosition(t, 400, func(game *mancala.Game) {
		type pair struct {
			Position mancala.Position
			Moves    []mancala.Move
		}
		var read pair
		text, _ := json.Marshal(pair{game.Position(), game.Legal()})
		if err := json.Unmarshal(text, &read); err != nil || read.Position != game.Position() || !slices.Equal(read.Moves, game.Legal()) {
			t.Fatalf("%s is read as %v: %v", text, read, err)
		}
		blocks += strings.Count(read.Position.String(), "x")
		if !game.Over() {
			return
		}
		list := mancala.FormatMoves(game.Moves())
		if moves, err := mancala.ParseMoves(mancala.JoinMoves(mancala.SplitMoves(list)...)); err != nil || !slices.Equal(moves, game.Moves()) {
			t.Errorf("%s is read as %v: %v", list, moves, err)
		}
		if winner := game.Winner(); winner != mancala.Winner(game.Position().Turn().Other().String()) {
			t.Errorf("%s ends by %s, and the winner is %q", game.Position(), game.Ending(), winner)
		}
	})
	if blocks == 0 {
		t.Error("no pit was ever blocked")
	}
}

func TestEveryIllegalBaoMoveHasAReason(t *testing.T) {
	codes := map[string]bool{}
	eachBaoPosition(t, 60, func(game *mancala.Game) {
		for i := range 4 * mancala.FourRowPits {
			move := mancala.NewFourRowMove(game.Position().Turn(), i/4, []mancala.Direction{mancala.Left, mancala.Right}[i%2], i%4 >= 2)
			fault, refused := errors.AsType[*mancala.Error](game.Check(move))
			if refused == slices.Contains(game.Legal(), move) || refused && strings.HasPrefix(fault.Error(), "error.") {
				t.Fatalf("%s in %s: %v", move, game.Position(), fault)
			} else if refused {
				codes[fault.Code()] = true
			}
		}
	})
	for _, code := range []string{"reserve-front", "single", "must-capture", "entry-end", "no-safari", "front-first", "house-rests", "larger-first"} {
		if !codes["bao-"+code] {
			t.Errorf("no move was refused with bao-%s", code)
		}
	}
}

func TestBaoEventsLeadToTheNextPosition(t *testing.T) {
	eachBaoPosition(t, 60, func(game *mancala.Game) {
		for _, move := range game.Legal() {
			events, _ := game.Events(move)
			counts, hand := game.Position().Counts(), 0
			for _, e := range events {
				switch pit := &counts[int(e.Side)*mancala.FourRowPits+e.Pit]; e.Kind {
				case mancala.FromReserve:
					*pit++
					counts[2*mancala.FourRowPits+int(e.Side)]--
				case mancala.Drop:
					*pit, hand = *pit+1, hand-1
				default:
					*pit, hand = *pit-e.Seeds, hand+e.Seeds
				}
			}
			testkit.Play(t, game, move)
			if hand != 0 || !slices.Equal(counts, game.Position().Counts()) {
				t.Fatalf("%s to %s: the events leave %v, and %d in the hand", move, game.Position(), counts, hand)
			}
			game.Undo()
		}
	})
}

func TestBaoListsAsPeopleTypeThem(t *testing.T) {
	for _, list := range []string{"A6L a6R A4R", "1. A6L* a6R*\n2. A4R", "a6l, a6r, a4r", "A6L; A6R; A4R", `["A6L", "a6R", "A4R"]`} {
		game := testkit.Game(t, "Bao la Kiswahili", "start")
		if err := game.PlayMoves(list); err != nil || mancala.FormatMoves(game.Moves()) != "A6L a6R A4R" {
			t.Errorf("%q gives %v: %v", list, game.Moves(), err)
		}
	}
	for _, c := range [][3]string{
		{"C1L", "bao-move-syntax", `"C1L"`},
		{"A9L", "bao-move-syntax", "A6L"},
		{"6", "bao-move-syntax", "A6L"},
		{"A6", "move-direction", "A6L A6R"},
		{"A5L", "bao-house-rests", "A6L A6R A7L A7R"},
		{"A6L>", "bao-no-safari", "A6L>"},
		{"A6L A6R a4R", "wrong-side", "A6R"},
	} {
		wantFault(t, testkit.Game(t, "bao", "start").PlayMoves(c[0]), c[1], c[2])
	}
}

func TestTheFamiliesDoNotMix(t *testing.T) {
	bao, kalah := testkit.Game(t, "bao", "start"), testkit.Game(t, "kalah", "start")
	wantFault(t, bao.Play(mancala.NewMove(mancala.South, 5)), "bao-move-syntax", `"F"`)
	wantFault(t, kalah.Play(mancala.NewFourRowMove(mancala.South, 0, mancala.Left, false)), "move-syntax", `"A1L"`)
	_, err := mancala.NewGameFrom(bao.Rules(), kalah.Position())
	wantFault(t, err, "bao-position-length", "15")
	_, err = mancala.NewGameFrom(kalah.Rules(), bao.Position())
	wantFault(t, err, "position-length", "34")
	_, err = mancala.NewGameFrom(testkit.Rules(t, "kujifunza"), bao.Position())
	wantFault(t, err, "bao-kujifunza", "no house")
	_, err = mancala.ParseRules("bao:seeds=3")
	wantFault(t, err, "no-options", "bao")
	if bao.Agree() != nil || bao.Winner() != mancala.Draw || bao.Position() != bao.Start() {
		t.Errorf("an agreement leaves %s, won by %s", bao.Position(), bao.Winner())
	}
}

func TestImpossibleBaoPositions(t *testing.T) {
	rules := testkit.Rules(t, "bao")
	for _, c := range [][4]string{
		{"-22-22-S", "-22-S", "bao-position-length", "34"},
		{"-22-22-S", "--22-S", "bao-position-field", "33"},
		{"-S", "-W", "bao-position-field", `"W"`},
		{"6h", "six", "bao-position-field", `"six"`},
		{"-22-S", "-22h-S", "bao-position-field", `"22h"`},
		{"6h-2", "6-2h", "bao-house", "A6"},
		{"0-6h", "6-0h", "bao-house", "A5"},
		{"22-22", "21-23", "bao-reserves", "21"},
		{"22-22-S", "22-22-N", "bao-reserves", "22"},
		{"6h", "7h", "bao-total", "65"},
		{"6h-2", "6h-2x", "bao-blocked", "A6"},
		{"0-22", "0x-22", "bao-blocked", "b8"},
	} {
		_, err := rules.ParsePosition(strings.Replace(rules.Start().String(), c[0], c[1], 1))
		wantFault(t, err, c[2], c[3])
	}
	for _, separator := range []string{" ", ", ", "–", "\t"} {
		if read, err := rules.ParsePosition(strings.ReplaceAll(rules.Start().String(), "-", separator) + "\r\n"); read != rules.Start() {
			t.Errorf("with %q: %v", separator, err)
		}
	}
}

func TestAListMayHaveSpacesInsideAFourRowMove(t *testing.T) {
	game := testkit.Game(t, "bao", "start")
	if err := game.PlayMoves("1. A6 L a5 l 2. A3 R, a5L A5L a3R A1 a5  R A2 L >"); err != nil {
		t.Fatal(err)
	}
	if got, want := mancala.FormatMoves(game.Moves()), "A6L a5L A3R a5L A5L a3R A1L a5R A2L>"; got != want {
		t.Errorf("the moves are %s, want %s", got, want)
	}
}
