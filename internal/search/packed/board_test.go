package packed_test

import (
	"slices"
	"testing"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/internal/search/packed"
	"github.com/sower/sower/mancala"
)

func TestNarrowAgreesWithTheRules(t *testing.T) {
	agreeOnRandomGames(t, packed.NarrowSeeds, func(random testkit.Random) mancala.Rules {
		return with(t, random.Rules(packed.NarrowPits), "claim", "no")
	}, func(rules mancala.Rules) packed.Board[packed.NarrowPosition] { return packed.NewNarrow(rules) })
}

func TestToguzAgreesWithTheRules(t *testing.T) {
	agreeOnRandomGames(t, packed.NarrowSeeds, func(random testkit.Random) mancala.Rules {
		rules := testkit.Rules(t, "toguz")
		for _, option := range []string{"pits", "origin", "end", "leftovers", "claim"} {
			if values := mancala.OptionValues(option); random.IntN(3) == 0 {
				rules = with(t, rules, option, values[random.IntN(min(len(values), packed.ToguzPits))])
			}
		}
		return rules
	}, func(rules mancala.Rules) packed.Board[packed.ToguzPosition] { return packed.NewToguz(rules) })
}

func TestWideAgreesWithTheRules(t *testing.T) {
	agreeOnRandomGames(t, mancala.MaxTotalSeeds, func(random testkit.Random) mancala.Rules {
		return random.Rules(mancala.MaxPits)
	}, func(rules mancala.Rules) packed.Board[packed.WidePosition] { return packed.NewWide(rules) })
}

func TestBoardsStopAtTheLimitOnLaps(t *testing.T) {
	random, cutShort := testkit.NewRandom(t, 3), 0
	for i := range 3000 {
		rules := testkit.Rules(t, []string{"pallanguzhi:pits=2,fours=no", "pallanguzhi:pits=3", "pallanguzhi:pits=3,fours=no,capture=even"}[i%3])
		game := random.Game(rules, 1+random.IntN(40))
		if game.Over() {
			continue
		}
		if agreeOnPosition(t, packed.NewWide(rules), game); !game.Start().HasClosedPits() {
			agreeOnPosition(t, packed.NewNarrow(rules), game)
		}
		events, _ := game.Events(random.Move(game))
		if slices.ContainsFunc(events, func(e mancala.Event) bool { return e.Kind == mancala.LapLimit }) {
			cutShort++
		}
	}
	if cutShort == 0 {
		t.Error("no move reached the limit")
	}
}

func TestEachGameGetsTheFastestBoard(t *testing.T) {
	for text, want := range map[string]packed.Kind{
		"awele": packed.NarrowKind, "mangala": packed.NarrowKind, "bestemshe": packed.NarrowKind, "kalah:pits=8": packed.NarrowKind,
		"congkak": packed.NarrowKind, "pallanguzhi": packed.NarrowKind, "toguz:claim=no,fours=owner": packed.WideKind,
		"toguz": packed.ToguzKind, "toguz:claim=no": packed.ToguzKind, "bestemshe:claim=yes": packed.ToguzKind,
		"awari:seeds=22": packed.WideKind, "awele:pits=9": packed.WideKind, "toguz:seeds=15": packed.WideKind,
		"toguz:pits=10": packed.WideKind, "toguz:must=feed": packed.WideKind, "mangala:pits=9": packed.WideKind,
	} {
		if rules := testkit.Rules(t, text); packed.KindFor(rules, rules.Start()) != want {
			t.Errorf("%s gets board %d, not %d", text, packed.KindFor(rules, rules.Start()), want)
		}
	}
}

func TestEveryValueOfAnOptionHasTraitsOfItsOwn(t *testing.T) {
	for _, option := range []string{"origin", "relay", "capture", "fours", "leftovers"} {
		seen := map[packed.Traits]bool{}
		for _, value := range mancala.OptionValues(option) {
			rules, err := testkit.Rules(t, "kalah").With(option, value)
			if err != nil {
				rules = with(t, testkit.Rules(t, "pallanguzhi"), option, value)
			}
			seen[packed.TraitsOf(rules)] = true
		}
		if len(seen) != len(mancala.OptionValues(option)) {
			t.Errorf("two values of %s are taken for the same", option)
		}
	}
}

func TestNoPositionRecursAfterAClaim(t *testing.T) {
	random, rules, repeated := testkit.NewRandom(t, 2), testkit.Rules(t, "toguz:pits=3,majority=no"), 0
	traits := packed.TraitsOf(rules)
	for range 2000 {
		game := random.Game(rules, 4)
		if random.PlayOn(game, 200); game.Ending() != mancala.Repetition {
			continue
		}
		if repeated++; !traits.ForPosition(game.Position()).CanRepeat {
			t.Fatalf("%s recurred", game.Position())
		}
	}
	if repeated == 0 {
		t.Error("no position recurred")
	}
}

func with(t *testing.T, rules mancala.Rules, option, value string) mancala.Rules {
	rules, err := rules.With(option, value)
	if err != nil {
		t.Fatal(err)
	}
	return rules
}

func agreeOnRandomGames[P comparable](
	t *testing.T, maxSeeds int, draw func(testkit.Random) mancala.Rules, newBoard func(mancala.Rules) packed.Board[P],
) {
	random := testkit.NewRandom(t, 1)
	for i := range 1500 {
		rules := with(t, draw(random), "majority", "no")
		seeds := 1 + random.IntN(5*rules.Pits())
		if i%50 == 0 {
			seeds = maxSeeds
		}
		board := newBoard(rules)
		game := random.Game(rules, seeds)
		if _, wide := any(board).(*packed.Wide); game.Start().HasClosedPits() && !wide {
			if packed.KindFor(rules, game.Start()) != packed.WideKind {
				t.Fatalf("%s gets a board without closed pits", game.Start())
			}
			continue
		}
		for ply := 0; ply < 20 && !game.Over(); ply++ {
			agreeOnPosition(t, board, testkit.GameFrom(t, rules, game.Position()))
			random.PlayOn(game, 1)
		}
	}
}

func agreeOnPosition[P comparable](t *testing.T, board packed.Board[P], game *mancala.Game) {
	before := game.Position()
	mover := before.Turn()
	var children packed.Children[P]
	var moves []mancala.Move
	for _, child := range slices.Backward(children[:board.Expand(board.Load(before), &children)]) {
		move := mancala.NewMove(mover, int(child.Pit))
		moves = append(moves, move)
		testkit.Play(t, game, move)
		after := game.Position()
		if child.Over != game.Over() || child.Again != (after.Turn() == mover) ||
			int(child.Gain+child.Sweep) != after.Lead(mover)-before.Lead(mover) ||
			!child.Over && (child.Position != board.Load(after) || int(child.Banked) != inStores(after)-inStores(before)) {
			t.Fatalf("%s %s %s: got %+v, want %s %s", game.Rules(), before, move, child, after, game.Ending())
		}
		game.Undo()
	}
	if !slices.Equal(moves, game.Legal()) {
		t.Fatalf("%s %s: got moves %v, want %v", game.Rules(), before, moves, game.Legal())
	}
}

func inStores(p mancala.Position) int { return p.Store(mancala.South) + p.Store(mancala.North) }
