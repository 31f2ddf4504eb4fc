package puzzles

import (
	"testing"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/mancala"
)

func TestOwnMistakesFollowTheRulesInForce(t *testing.T) {
	random := testkit.NewRandom(t, 1)
	for _, text := range []string{"kalah:pits=3,seeds=2", "kalah:pits=3,seeds=2,majority=yes"} {
		rules, goals := testkit.Rules(t, text), map[Goal]int{}
		prover := NewTimedProver(rules, solverFor(t, rules))
		for range 60 {
			game := random.Game(rules, 12)
			random.PlayOn(game, 100)
			for _, m := range prover.Mistakes(t.Context(), game, []mancala.Side{mancala.South, mancala.North}) {
				goals[m.Goal]++
				after := m.Start()
				if testkit.Play(t, after, m.Played); string(after.Winner()) == m.Played.Side().String() {
					t.Errorf("%s %s: %s wins the game, and is called a mistake", rules, m.Position, m.Played)
				}
			}
		}
		if goals[Win] == 0 || (goals[Most] == 0) != rules.Options().Majority {
			t.Errorf("%s: the goals are %v", rules, goals)
		}
	}
}
