package openings

import (
	"strconv"
	"testing"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/mancala"
)

func TestTheIndexFindsEachPositionOfEachGame(t *testing.T) {
	random := testkit.NewRandom(t, 1)
	for _, rules := range mancala.Games() {
		index, games := NewIndex[int](), make([]*mancala.Game, 12)
		for i := range games {
			if games[i] = mancala.NewGame(rules); rules.HasRounds() && i%2 == 0 {
				games[i] = random.Game(rules, 30) // which may have closed pits
			}
			random.PlayOn(games[i], 20)
			index.Put(strconv.Itoa(i), i, rules, games[i].Start(), games[i].Moves())
		}
		for i, game := range games {
			for _, position := range game.History() {
				found := false
				for other, at := range index.Through(testkit.GameFrom(t, rules, position)) {
					if found = found || *other == i; games[*other].History()[at] != position {
						t.Fatalf("%s: %s was taken for %s", rules, games[*other].History()[at], position)
					}
				}
				if !found {
					t.Fatalf("%s: %s was not found", rules, position)
				}
			}
		}
	}
}
