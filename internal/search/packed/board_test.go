package packed_test

import (
	"slices"
	"testing"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/internal/search/packed"
	"github.com/sower/sower/mancala"
)

func TestNarrowAgreesWithTheRules(t *testing.T) {
	agreeOnRandomGames(t, packed.NarrowPits, packed.NarrowSeeds, func(rules mancala.Rules) packed.Board[packed.NarrowPosition] {
		return packed.NewNarrow(rules)
	})
}

func TestWideAgreesWithTheRules(t *testing.T) {
	agreeOnRandomGames(t, mancala.MaxPits, mancala.MaxTotalSeeds, func(rules mancala.Rules) packed.Board[packed.WidePosition] {
		return packed.NewWide(rules)
	})
}

func TestEveryPresetFitsTheNarrowBoard(t *testing.T) {
	for _, rules := range mancala.Games() {
		if !packed.Fits(rules.Start()) {
			t.Errorf("%s does not fit", rules)
		}
	}
	for _, rules := range []string{"awari:seeds=22", "awele:pits=9"} {
		if packed.Fits(testkit.Rules(t, rules).Start()) {
			t.Errorf("%s fits", rules)
		}
	}
}

func agreeOnRandomGames[P comparable](t *testing.T, maxPits, maxSeeds int, newBoard func(mancala.Rules) packed.Board[P]) {
	random := testkit.NewRandom(t, 1)
	for i := range 1500 {
		rules, err := random.Rules(maxPits).With("majority", "no")
		if err != nil {
			t.Fatal(err)
		}
		seeds := 1 + random.IntN(5*rules.Pits())
		if i%50 == 0 {
			seeds = maxSeeds
		}
		board := newBoard(rules)
		game := random.Game(rules, seeds)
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
			!child.Over && child.Position != board.Load(after) {
			t.Fatalf("%s %s %s: got %+v, want %s %s", game.Rules(), before, move, child, after, game.Ending())
		}
		game.Undo()
	}
	if !slices.Equal(moves, game.Legal()) {
		t.Fatalf("%s %s: got moves %v, want %v", game.Rules(), before, moves, game.Legal())
	}
}
