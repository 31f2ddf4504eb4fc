package bao

import (
	"errors"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

func gameAt(t *testing.T, rules, position string) *Game {
	t.Helper()
	start, err := Rules(rules).ParsePosition(position)
	if err != nil {
		t.Fatalf("%s: %v", position, err)
	}
	return NewGame(start)
}

func play(t *testing.T, g *Game, moves string) {
	t.Helper()
	if err := g.PlayMoves(moves); err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, code, text string) {
	t.Helper()
	if fault, ok := errors.AsType[i18n.Coded](err); !ok || fault.Code() != code || !strings.Contains(err.Error(), text) {
		t.Errorf("got %v, want %s with %q", err, code, text)
	}
}

func TestGameVectors(t *testing.T) {
	for _, row := range testkit.Vectors(t, "bao/games.tsv") {
		g := gameAt(t, row["rules"], row["position"])
		play(t, g, row["moves"])
		got := [3]string{g.Position().String(), FormatMoves(g.Legal()), string(g.Ending())}
		if want := [3]string{row["after"], row["legal"], row["ending"]}; got != want {
			t.Errorf("%s %s: got %q, want %q", row["position"], row["moves"], got, want)
		}
	}
}

func TestPerftVectors(t *testing.T) {
	for _, row := range testkit.Vectors(t, "bao/perft.tsv") {
		if leaves := gameAt(t, row["rules"], row["position"]).Perft(row.Int(t, "depth")); int(leaves) != row.Int(t, "leaves") {
			t.Errorf("%s: got %d, want %s", row["position"], leaves, row["leaves"])
		}
	}
}

func TestDeVoogtsEndlessTurnStopsInTheMiddle(t *testing.T) {
	g := NewGame(Bao.Start())
	play(t, g, "A6L a6R A4R a6R A5L a3R A8> a8 A4R a4L A8 a7 A1 a4R A6R a4L A2 a4L A4L a4L A7 a4L")
	if got := g.Position().String(); got != "1-6-3-1-0-5-4-0-2-1-0-5-0-3-0-1-1-0-0-9-0-0-0-0-0-0-0-0-0-0-0-0-11-11-S" {
		t.Fatalf("it reaches %s", got)
	}
	play(t, g, "A3L*")
	if after, err := Bao.ParsePosition(g.Position().String()); err != nil || after.Turn() != mancala.North {
		t.Errorf("it leaves %s: %v", g.Position(), err)
	}
}

// Reading a position back also checks its total, its reserves and its marks.
func TestEveryPositionAndMoveOfRandomGamesIsReadBack(t *testing.T) {
	random, blocks := rand.New(rand.NewPCG(1, 2)), 0
	for i := range 600 {
		rules := []Rules{Bao, Kujifunza}[i%2]
		g := NewGame(rules.Start())
		for legal := g.Legal(); len(legal) > 0; legal = g.Legal() {
			move := legal[random.IntN(len(legal))]
			if read, err := g.ParseMove(move.String()); read != move || err != nil || g.Play(move) != nil {
				t.Fatalf("%s in %s is read as %s: %v", move, g.Position(), read, err)
			}
			if read, err := rules.ParsePosition(g.Position().String()); read != g.Position() || err != nil {
				t.Fatalf("%s is read as %s: %v", g.Position(), read, err)
			}
			blocks += min(int(g.Position().blocked), 1)
		}
		if winner := g.Winner(); winner != mancala.Winner(g.Position().Turn().Other().String()) {
			t.Errorf("%s ends by %s, and the winner is %q", g.Position(), g.Ending(), winner)
		}
		for g.Undo() {
		}
		if g.Position() != rules.Start() || len(g.seen) != 1 {
			t.Fatalf("undoing all leaves %s and %d positions", g.Position(), len(g.seen))
		}
	}
	if blocks == 0 {
		t.Error("no pit was ever blocked")
	}
}

func TestARepetitionAndTheLimitAreDraws(t *testing.T) {
	repeated, long := NewGame(Bao.Start()), NewGame(Bao.Start())
	repeated.seen[Bao.Start().after(Move{Pit: 5})]++
	long.history = append(make([]Position, mancala.MaxMoves-1), Bao.Start())
	for want, g := range map[mancala.Ending]*Game{mancala.Repetition: repeated, mancala.Limit: long} {
		if play(t, g, "A6L"); g.Ending() != want || g.Winner() != mancala.Draw {
			t.Errorf("got %q and %q, want a draw by %s", g.Ending(), g.Winner(), want)
		}
		wantError(t, g.PlayMoves("a5R"), "bao-game-over", `"a5R"`)
	}
}

func TestBadMoves(t *testing.T) {
	for _, c := range [][3]string{
		{"C1L", "bao-move-syntax", `"C1L"`},
		{"A9L", "bao-move-syntax", "A6L"},
		{"A6", "bao-move-direction", "A6L A6R"},
		{"A5L", "bao-move-illegal", "A6L A6R A7L A7R"},
		{"A6L>", "bao-move-illegal", `"A6L>"`},
		{"a6L", "bao-move-illegal", `"a6L"`},
	} {
		wantError(t, NewGame(Bao.Start()).PlayMoves(c[0]), c[1], c[2])
	}
	wantError(t, NewGame(Bao.Start()).Play(Move{Pit: 99}), "bao-move-illegal", "A6L")
}

func TestImpossiblePositions(t *testing.T) {
	for _, c := range [][4]string{
		{"-22-22-S", "-22-S", "bao-position-length", "34"},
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
		_, err := Bao.ParsePosition(strings.Replace(Bao.Start().String(), c[0], c[1], 1))
		wantError(t, err, c[2], c[3])
	}
	_, err := Kujifunza.ParsePosition(Bao.Start().String())
	wantError(t, err, "bao-kujifunza", "no house")
}
