package puzzles

import (
	"encoding/json"
	"os"
	"reflect"
	"slices"
	"strings"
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

func TestMistakesAreFoundInTheMiddleGame(t *testing.T) {
	rules, random, goals := testkit.Rules(t, "toguz"), testkit.NewRandom(t, 1), map[Goal]int{}
	prover, progress := NewTimedProver(rules, solverFor(t, rules)), NewProgress()
	for range 4 {
		game := mancala.NewGame(rules)
		random.PlayOn(game, 16)
		for _, m := range prover.Mistakes(t.Context(), game, []mancala.Side{mancala.North}) {
			number := slices.Index(game.History(), m.Position)
			if goals[m.Goal]++; m.Played != game.Moves()[number] || m.Played.Side() != mancala.North || m.Played == m.moves()[0] {
				t.Errorf("%s is called a mistake in %+v", m.Played, m.Puzzle)
			}
			if progress.AddMistake(m); goals[m.Goal] == 1 {
				check(t, verify(t, nil, &m.Puzzle))
				if linked := prover.At(t.Context(), m.Position); !reflect.DeepEqual(linked, &m.Puzzle) {
					t.Errorf("its link opens %+v, want %+v", linked, m.Puzzle)
				}
			}
		}
	}
	if goals[Gain] == 0 || goals[Best] == 0 || progress.Version != 2 {
		t.Errorf("the goals are %v, in version %d", goals, progress.Version)
	}
}

func TestKeptMistakesFromTheMiddleGameOpenWhole(t *testing.T) {
	kept, err := os.ReadFile("testdata/v2/progress.json")
	check(t, err)
	p, err := ReadProgress(kept)
	check(t, err)
	if again, _ := json.Marshal(p); string(again) != strings.TrimSpace(string(kept)) {
		t.Errorf("it is read as %s", again)
	}
}
