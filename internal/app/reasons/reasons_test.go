package reasons

import (
	"slices"
	"strings"
	"testing"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// An example with no played line is of a good move.
var examples = []struct {
	rules, position, played, better string
	kind                            Kind
	line, text                      string
}{
	{"bestemshe", "0-2-0-2-1-1-0-1-1-0-24-18-S", "B", "E", MissesWin, "E", "You could have won at once by playing pit 5."},
	{"kalah", "1-1-3-0-0-2-0-0-1-1-0-0-27-12-S", "AdCcFaD", "CcDdEFbBcCefaD", AllowsCapture, "Ad", "Now your opponent can play pit d and capture 2 seeds (and the last seed sown) from your pit B. It was better to play your pit C."},
	{"toguz", "9-9-9-9-9-9-9-9-9-9-9-9-9-9-9-9-9-9-0-0-S", "Ab", "Ia", MissesCapture, "I", "You could have played pit 9 and captured 10 seeds from your opponent’s pit 8."},
	{"toguz", "1-0-0-0-0-0-11-2-1-1-0-0-0-0-0-0-0-8-69-69-S", "Ai", "Ga", LeavesOdd, "Ai", "This leaves 11 in your pit 7, an odd number. Your opponent can play pit 9, make it even and capture 12 seeds. It was better to play your pit 7."},
	{"toguz", "X-7-1-0-1-3-3-5-6-2-2-X-6-3-0-15-1-10-47-50-N", "bCaEbGbFaF", "eEiGaHhIfC", GivesSeeds, "eEiGaHhIfC", "Your pit 5 keeps more seeds on your side, to move later. In the next 5 turns your row would come to hold 39 seeds, instead of 36."},
	{"toguz", "1-0-16-1-7-1-4-3-1-10-1-0-2-19-3-2-3-0-38-50-N", "gFbGhAhDiI", "dIeIhFbHeF", LeaksSeeds, "gFbGhAhDiI", "In the next 5 turns your opponent captures 12 seeds from your pit 1. After your pit 4 it would be 2."},
	{"toguz", "3-3-5-2-0-X-3-0-1-3-1-X-0-2-4-1-3-5-64-62-S", "BaDbDaIhBi", "CiBeGgBhHh", GainsLess, "CiBeGgBhHh", "Your pit 3 wins more. In the next 5 turns you would capture 4 seeds from your opponent’s pit 1, instead of 0."},
	{"toguz", "2-2-0-0-0-3-10-5-5-1-1-X-0-0-0-0-1-1-79-52-S", "FhGhFgGhBe", "AbHb", GainsLess, "AbHb", "Your pit 1 makes more of your tuzdyk in pit 3. In the next 5 turns it would collect 3 seeds, instead of 1."},
	{"toguz", "1-3-0-1-1-3-2-X-0-0-1-5-1-X-3-2-1-8-70-60-N", "dBcAcBiBdB", "iFiBbFcAfA", FeedsClaim, "dBcAcBiBdB", "In the next 5 turns your opponent’s tuzdyk in pit 5 collects 3 seeds. After your pit 9 it would be 1."},
	{"avalanche", "10-1-3-1-0-3-0-4-2-3-10-3-8-0-S", "Defa", "FbFcBdFdFABaCfAb", AllowsChain, "Defa", "Now your opponent can play pits e, f, a in a row and put 6 seeds in their store in one turn. It was better to play your pit F."},
	{"oware", "1-0-1-0-0-4-0-3-0-0-1-0-19-19-S", "CeDf", "AeBf", AllowsTrap, "CeDf", "This walks into a trap. In 2 turns your opponent plays pit f and captures 2 seeds from your pit A. It was better to play your pit A."},
	{"awari", "0-4-4-2-1-0-0-2-0-3-0-1-16-15-N", "deEbF", "dbBe", MissesCapture, "db", "You could have played pits d, b in a row and captured 4 seeds from your opponent’s pit C."},
	{"avalanche", "4-3-9-1-3-4-2-0-9-2-4-1-4-2-S", "CFbBaDbCeCfcAbDF", "EBEaCdEaBECaFcEC", MissesChain, "EBE", "You could have played pits E, B, E in a row and put 5 seeds in your store in one turn, instead of 3."},
	{"oware", "3-3-0-4-3-0-6-0-1-3-3-1-5-16-N", "aBdCbAcEeAbFc", "fEaBeAfCbF", MissesTrap, "fEaBeAf", "Playing pit f would have set a trap. In 3 turns you play pit f and capture 3 seeds from your opponent’s pit B."},
	{"toguz", "2-2-4-3-3-14-4-15-15-6-0-14-3-16-12-12-0-1-24-12-S", "CiEfEcCgE", "FdDdBiD", GivesClaim, "Ci", "This gives away a tuzdyk. On the next turn your opponent plays pit 9, makes 3 in your pit 1 and claims it. It was better to play your pit 6."},
	{"toguz", "1-10-10-10-10-2-11-11-2-2-12-12-12-0-11-1-2-11-22-10-S", "BcIa", "GeDiGaGiHeHbH", MissesClaim, "G", "You could have taken a tuzdyk: pit 7 makes 3 in your opponent’s pit 8."},
	{"toguz", "9-9-9-9-9-9-9-3-6-2-9-9-9-2-9-9-9-9-12-12-S", "H", "I", HastyClaim, "I", "You get only one tuzdyk, and this spends it on pit 1. By playing pit 9 you could have had your opponent’s pit 5 instead."},
	{"kalah", "1-1-4-9-0-2-0-3-1-0-1-1-9-16-S", "BfeCbEcFbDcFE", "CEcAfdDcE", RunsOut, "BfeCbEcFbDcFE", "After pit B you run out of moves first, and your opponent takes the rest: 10 seeds. It was better to play your pit C."},
	{"mangala", "2-1-1-0-0-0-0-0-0-0-0-1-29-14-S", "Cf", "B", FinishesLast, "Cf", "After pit C your opponent empties their row first, and takes the rest: 4 seeds. It was better to play your pit B."},
	{"oware", "5-3-1-5-2-0-11-2-0-1-1-1-7-9-S", "EbA", "BaCfAdBfDf", GivesSeeds, "Eb", "Pit E sends 1 seed over to your opponent’s row, for them to play with. Pit B keeps your seeds on your side."},
	{"oware", "start", "Cb", "Fa", Unclear, "Fa", "Sower found no simple reason. Pit F turns out better in the long run: step through its line to see how."},

	{"awele", "0-0-2-2-0-2-0-2-3-0-1-3-10-23-N", "", "fF", OnlyMove, "f", "Pit f is your only move."},
	{"kalah", "1-0-1-0-0-0-0-0-0-0-9-0-0-0-S", "", "A", Wins, "A", "Play pit A, and the game is won."},
	{"kalah", "1-1-3-0-0-2-0-0-1-1-0-0-27-12-S", "", "CcDdEFbBcCefaD", Wins, "CcDdEFbBcCefaD", "After pit C you go on to win, 31 to 17."},
	{"bestemshe", "5-5-5-1-6-6-6-0-5-5-6-0-N", "", "bCeBdBdAa", Captures, "b", "Playing pit 2 captures 6 seeds from your opponent’s pit 2."},
	{"avalanche", "0-1-1-0-1-0-0-0-0-0-1-1-23-20-S", "", "BFDe", Chain, "BFD", "Playing pits B, F, D in a row puts 2 seeds in your store in one turn."},
	{"toguz", "1-10-10-10-10-2-11-11-2-2-12-12-12-0-11-1-2-11-22-10-S", "", "GeDi", Claims, "G", "Pit 7 makes 3 in your opponent’s pit 8, so that pit becomes your tuzdyk."},
	{"oware", "3-2-5-10-2-1-2-0-1-3-3-11-3-2-S", "", "AaBbEcCf", Defends, "Aa", "Your opponent threatens to play pit e and capture 3 seeds from your pit B. You stop that by playing pit A."},
	{"toguz", "13-3-4-2-14-5-14-0-1-13-2-13-0-2-12-1-12-3-24-24-S", "", "Aa", StopsClaim, "Aa", "Your opponent threatens to play pit 1 and make your pit 4 a tuzdyk. Your pit 1 stops that."},
	{"oware", "3-3-0-4-3-0-6-0-1-3-3-1-5-16-N", "", "fEaBeAfCbF", PreparesCapture, "fEaBe", "Playing pit f sets a trap. In 2 turns you play pit e and capture 2 seeds from your opponent’s pit C."},
	{"mangala", "2-0-3-1-0-0-0-0-0-0-1-2-17-22-N", "", "eDfEf", FinishesFirst, "eDfEf", "After pit e you empty your row first, and take the rest: 7 seeds."},
	// South cannot feed North, and so keeps the row: it is North who has run out.
	{"oware", "3-1-0-0-0-0-0-0-0-0-0-1-20-23-S", "", "Bf", Outlasts, "Bf", "After pit B your opponent runs out of moves first, and you take the rest: 5 seeds."},
	{"toguz", "3-3-1-1-2-1-2-7-6-X-2-2-8-5-1-7-0-4-55-52-N", "", "cGgAcCbFcEgBfIb", KeepsSeeds, "cG", "Pit 3 keeps your seeds on your side. Pit 4 would send some over, for your opponent to play with."},

	// Fours may go to either side, and a capture beyond may be in either row.
	{"pallanguzhi", "0-2-2-2-13-3-13-3-0-13-0-0-1-0-15-17-S", "", "Cb", CollectsFours, "C", "Playing pit C puts 5 seeds in your store in one turn. Pits that reach four give 4 seeds of those."},
	{"pallanguzhi", "7-7-7-7-7-7-0-0-7-7-7-7-7-0-7-0-N", "", "dF", Captures, "d", "Playing pit d captures 2 seeds from your pit d."},
	{"pallanguzhi", "7-7-0-0-7-7-7-7-7-0-7-7-7-7-7-0-N", "bG", "dE", MissesFours, "d", "You could have played pit d and put 9 seeds in your store in one turn, instead of 0. Pits that reach four give 8 seeds of those."},
	{"pallanguzhi", "12-3-0-0-11-0-11-1-0-1-11-11-2-0-11-10-S", "", "Ab", Defends, "Ab", "Your opponent threatens to play pit a and capture 12 seeds from their own pit d. You stop that by playing pit A."},
	{"pallanguzhi", "6-6-6-6-6-6-6-6-6-6-6-6-6-6-0-0-S", "Af", "Bf", AllowsFours, "Af", "Now your opponent can play pit f and put 10 seeds in their store in one turn. Pits that reach four give 8 seeds of those. It was better to play your pit B."},
	{"pallanguzhi", "7-7-7-7-7-7-0-0-7-7-7-7-7-0-7-0-N", "bD", "fF", GivesFours, "b", "Pit b makes fours in your opponent’s row, which give them 8 seeds. After your pit f it would be 0."},
	{"pallanguzhi", "6-6-6-6-6-6-6-6-6-6-6-6-6-6-0-0-S", "EbDdD", "BeFeG", LeaksSeeds, "EbDd", "In the next 2 turns your opponent captures 13 seeds from your pit B and from their own pit b. After your pit B it would be 1."},

	{"bao", "0-1-4-0-0-2-1-0-1-1-1-1-1-0-0-0-1-1-1-1-0-1-4-0-1-1-1-1-1-1-0-0-18-18-S", "A3R a7R", "A3L a7R", WrongDirection, "A3L a7R", "The pit was right, but not the direction. A3L turns out best in the long run: step through its line to see how."},
	{"bao", "0-1-4-0-0-2-1-0-1-1-1-1-1-0-0-0-1-1-1-1-0-1-4-0-1-1-1-1-1-1-0-0-18-18-S", "", "A3L a7R", Defends, "A3L a7R", "Your opponent threatens to play a2L and capture 8 seeds from your pits A2, A3, A6, A7. After A3L they can capture 4 seeds at most."},
	{"bao", "1-0-0-0-1-1-8-0-0-0-0-0-0-0-0-1-0-0-4-3-9h-1-1-1-0-0-0-0-0-0-0-0-16-17-N", "a3R> A7R", "a3R A5R", WrongHouseChoice, "a3R>", "This was the time to stop at your house. a3R> empties your house, and a house that has been emptied is lost for good. It was better to play a3R."},
	{"bao", "1-2-5-3-3-1-3-1-1-1-1-1-1-1-2-0-0-3-1-0-0-0-0-0-0-0-0-0-0-0-0-0-16-17-N", "", "a3L A7R", Captures, "a3L", "Playing a3L captures 1 seed from your opponent’s pit A6."},
	{"kujifunza", "0-2-1-1-5-1-3-3-1-0-1-0-0-3-1-7-0-3-1-3-2-6-1-1-0-4-1-4-0-2-1-6-0-0-N", "a2R A8L", "b8R A8L", Unclear, "b8R A8L", "Sower found no simple reason. b8R turns out best in the long run: step through its line to see how."},
	{"bao", "0-0-0-0-7h-3-0-0-0-0-0-0-0-0-0-0-1-0-0-0-7h-2-2-0-0-0-0-0-0-0-0-0-21-21-S", "", "A6L a5L", Unclear, "A6L a5L", "Sower found no simple reason. A6L turns out best in the long run: step through its line to see how."},
	{"kujifunza", "1-1-0-1-0-13-1-1-1-2-5-2-1-5-2-3-1-2-5-4-2-1-2-0-0-1-0-1-4-1-1-0-0-0-S", "B6R b5L", "B8R b5L", AllowsBlock, "B6R b5L", "Now your opponent can play b5L and block your pit A8. You may not lift it, and they threaten to capture it. It was better to play B8R."},
	{"kujifunza", "1-8-0-9-4-0-0-0-3-1-3-0-2-1-2-1-9-3-3-0-0-0-0-0-1-1-3-6-0-1-2-0-0-0-N", "", "a3R A2L", Blocks, "a3R A2L", "a3R blocks your opponent’s pit A4. They may not lift it, and you threaten to capture it."},
	{"bao", "0-4-0-1-4-6-1-0-1-0-0-1-1-1-1-1-0-0-1-1-1-3-13-4-0-0-0-0-0-0-1-1-8-9-N", "a5L A6L", "a7R A6L", MissesLarger, "a7R", "You could have played a7R and captured 5 seeds from your opponent’s pits A2, A4. Your move captures only 1 seed."},
	{"bao", "1-1-4-4-6-5-0-1-1-0-0-0-0-0-1-1-0-0-0-0-1-6-5-0-0-0-0-0-1-1-2-2-10-11-N", "a5R A3R", "a7R A1L", ExposesPit, "a5R A3R", "Now your opponent can play A3R and capture 16 seeds from your pits a3, a4, a6, a7, a8. It was better to play a7R."},
	{"bao", "0-0-1-1-5h-0-0-0-0-0-0-1-1-0-2-3-0-0-0-0-7h-1-1-0-0-0-0-0-0-1-1-2-18-19-N", "a6R A4L", "a5R A3L", LosesHouse, "a6R A4L", "Now your opponent can play A4L and capture your house, with 7 seeds in it. It was better to play a5R."},
	{"bao", "2-3-1-7-0-2-0-0-0-0-0-0-0-1-1-2-1-5-0-0-2-0-6-1-1-1-1-1-2-3-0-2-9-10-N", "a7R A4R", "a5R", MissesForcedWin, "a5R", "You could have played a5R and won in 1 move."},
	{"bao", "2-3-1-7-0-2-0-0-0-0-0-0-0-1-1-2-1-5-0-0-2-0-6-1-1-1-1-1-2-3-0-2-9-10-N", "", "a5R", ForcesWin, "a5R", "Play a5R, and you win in 1 move."},
	{"kujifunza", "1-0-4-0-0-0-0-0-0-1-1-0-0-2-2-0-5-11-1-2-4-4-1-3-0-4-2-2-5-4-0-5-0-0-S", "A3L a2L", "A3R a4L", AllowsWin, "A3L a2L", "The pit was right, but not the direction. Now your opponent can play a2L and win in 1 move. It was better to play A3R."},
	{"bao", "0-0-8-2-1-4-9-1-1-1-1-1-1-2-3-4-1-0-0-6-0-0-0-0-0-0-0-0-0-1-2-0-7-8-N", "a4L A7R", "a1L A6R", StripsFrontRow, "a4L A7R", "This leaves only 6 seeds in your front row, and you lose if that row is emptied. a1L leaves 10."},
	{"kujifunza", "2-2-2-2-2-2-2-2-2-2-2-2-2-2-2-2-2-2-2-2-2-2-2-2-2-2-2-2-2-2-2-2-0-0-S", "B7R b7R A8L", "A5R a3L A4R", MissesTrap, "A5R a3L A4R", "Playing A5R would have set a trap. On the next turn you play A4R and capture 14 seeds from your opponent’s pits a2, a3, a4, a6, a7, a8."},
	{"kujifunza", "2-2-2-2-2-2-2-2-2-2-2-2-2-2-2-2-2-2-2-2-2-2-2-2-2-2-2-2-2-2-2-2-0-0-S", "", "A5R a3L A4R", PreparesCapture, "A5R a3L A4R", "Playing A5R sets a trap. On the next turn you play A4R and capture 14 seeds from your opponent’s pits a2, a3, a4, a6, a7, a8."},
	{"bao", "0-1-6-1-0-9-8-1-0-2-1-0-1-3-0-1-1-1-0-0-4-4-0-1-0-0-0-0-0-0-0-0-9-10-N", "a6L A4R a4L A3L", "a2L A2L a6R A2L", AllowsTrap, "a6L A4R a4L A3L", "This walks into a trap. In 2 turns your opponent plays A3L and captures 8 seeds from your pits a3, a6, a7, a8. It was better to play a2L."},
	{"bao", "0-0-6-0-0-0-7-1-0-2-1-2-0-2-0-3-5-0-0-5-2-1-1-0-1-0-1-1-0-2-1-3-8-9-N", "a6L A7R a5L A6R", "a1L A3L a7R A3R", LeaksSeeds, "a6L A7R a5L A6R", "In the next 2 turns your opponent captures 9 seeds in all. After a1L it would be 3."},
	{"bao", "0-2-5-8-2-2-2-1-1-0-0-0-1-1-2-2-0-0-2-0-0-0-1-0-1-1-1-1-0-0-0-1-13-14-N", "a7R A6L a4R A1L a6R", "a3L A8R a2L A4L a2L", CapturesLess, "a3L A8R a2L A4L", "a3L wins more. In the next 2 turns you would capture 6 seeds in all, instead of 4."},
}

func moves(t *testing.T, list string) []mancala.Move {
	t.Helper()
	parsed, err := mancala.ParseMoves(list)
	if err != nil {
		t.Fatal(err)
	}
	return parsed
}

func TestEachKindOfReason(t *testing.T) {
	missing := Kinds()
	for _, c := range examples {
		game := testkit.Game(t, c.rules, c.position)
		got := ForGoodMove(i18n.English, game, moves(t, c.better))
		if c.played != "" {
			got = ForMistake(i18n.English, game, moves(t, c.played), moves(t, c.better))
		}
		if got.Kind != c.kind || got.Line != c.line || got.Text != c.text {
			t.Errorf("%s at %s: got %+v, want %s", c.rules, c.position, got, c.kind)
		}
		missing = slices.DeleteFunc(missing, func(kind Kind) bool { return kind == c.kind })
	}
	if len(missing) > 0 {
		t.Errorf("there is no example of %v", missing)
	}
}

func TestEveryKindOfMistakeHasATitleAndAdvice(t *testing.T) {
	for _, kind := range Kinds() {
		if text := kind.Title(i18n.English) + kind.Advice(i18n.English); strings.Contains(text, string("."+kind)) {
			t.Errorf("a text is missing from %q", text)
		}
	}
}

func TestPitsTakeTheBoardsLabels(t *testing.T) {
	r := ForGoodMove(i18n.English, testkit.Game(t, "kalah", "1-0-1-0-0-0-0-0-0-0-9-1-0-0-S"), moves(t, "A"))
	got := r.WithLabels(func(pit mancala.Move) string { return pit.Side().String() })
	if want := "Playing pit south captures 9 seeds (and the last seed sown) from your opponent’s pit north."; got != want || !slices.Equal(r.Pits, []string{"A", "e"}) {
		t.Errorf("got %q and %v", got, r.Pits)
	}
}

func TestTheLastSeedsExplainOnlyAnEnding(t *testing.T) {
	random := testkit.NewRandom(t, 1)
	for _, rules := range []string{"kalah", "awele", "mangala"} {
		for range 40 {
			game := testkit.Game(t, rules, "start")
			r := ForMistake(i18n.English, game, randomLine(random, game, mancala.MaxMoves), randomLine(random, game, mancala.MaxMoves))
			if (r.Kind == RunsOut || r.Kind == FinishesLast) && len(r.Line) > 2*tacticTurns {
				t.Fatalf("the first move of %s: %+v", rules, r)
			}
		}
	}
}

func TestALaterCaptureNamesTheExtraMovesBeforeIt(t *testing.T) {
	r := ForGoodMove(i18n.English, testkit.Game(t, "kalah", "1-0-1-0-0-1-1-0-0-0-9-0-20-15-S"), moves(t, "FCaA"))
	if want := "Playing pits F, C in a row sets a trap. On the next turn you play pit A and capture 9 seeds"; !strings.HasPrefix(r.Text, want) {
		t.Errorf("got %q", r.Text)
	}
	r = ForGoodMove(i18n.English, testkit.Game(t, "kalah", "1-0-1-0-0-1-1-0-0-0-9-0-20-15-S"), moves(t, "CaFA"))
	if want := "you play pits F, A in a row and capture 9 seeds"; !strings.Contains(r.Text, want) {
		t.Errorf("got %q", r.Text)
	}
}
