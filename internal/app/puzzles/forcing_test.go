package puzzles

import (
	"math"
	"testing"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/mancala"
)

// plainValue is minimax by the reference rules, with no pruning. It scores the position after some
// turns of both sides for the game's first player.
func plainValue(t *testing.T, game *mancala.Game, turns int, claim bool) int {
	player, mover := game.Start().Turn(), game.Position().Turn()
	switch finished := turns == 0 || game.Over(); {
	case claim && hasClaim(game.Position(), player):
		return 1
	case claim && finished:
		return 0
	case finished:
		return game.Position().Lead(player) - game.Start().Lead(player)
	}
	lowest, highest := math.MaxInt, math.MinInt
	for _, move := range game.Legal() {
		value := plainValueOf(t, game, move, turns, claim)
		lowest, highest = min(lowest, value), max(highest, value)
	}
	if mover == player {
		return highest
	}
	return lowest
}

func plainValueOf(t *testing.T, game *mancala.Game, move mancala.Move, turns int, claim bool) int {
	testkit.Play(t, game, move)
	defer game.Undo()
	if game.Position().Turn() != move.Side() {
		turns--
	}
	return plainValue(t, game, turns, claim)
}

func TestForcedValuesMatchThePlainRules(t *testing.T) {
	random, claims := testkit.NewRandom(t, 1), map[int]int{}
	compare := func(game *mancala.Game, turns int, claim bool) {
		options := forcingSearch{t.Context(), turns, claim}.options(game)
		if len(options) != len(game.Legal()) {
			t.Fatalf("%s %s has the options %v", game.Rules(), game.Position(), options)
		}
		for _, o := range options {
			if want := plainValueOf(t, game, o.Move, 2*turns, claim); o.Lower != want || o.Upper != want {
				t.Errorf("%s %s in %d turns: got %+v, want %d", game.Rules(), game.Position(), turns, o, want)
			} else if claim {
				claims[want]++
			}
		}
	}
	for _, rules := range testkit.TwoRowGames() {
		for i := range 6 {
			compare(random.Game(rules, 14), 1+i%2, false)
		}
	}
	for i := range 60 {
		compare(random.Game(random.Rules(3), 8), 1+i%maxTacticTurns, false)
		if game := random.Game(testkit.Rules(t, "toguz:pits=4,seeds=4"), 20); mayClaim(game) {
			compare(game, 1+i%maxTacticTurns, true)
		}
	}
	if claims[0] == 0 || claims[1] == 0 {
		t.Errorf("the values of claims were %v", claims)
	}
}
