package analysis

import (
	"slices"
	"testing"

	"github.com/sower/sower/internal/app/chances"
)

func TestAMoveIsSearchedAgainWhileItsVerdictIsInDoubt(t *testing.T) {
	forced := choice(0, 0, false)
	forced.Forced = true
	for name, c := range map[string]struct {
		move Judgement
		want []uint64
	}{
		"the best move of an even game":   {choice(0, 0, false), []uint64{1, 4}},
		"the best move of a decided game": {choice(20, 20, false), []uint64{1}},
		"a loss in a decided game":        {choice(20, 30, false), []uint64{1}},
		"a forced move":                   {forced, []uint64{1}},
		"a proven best move":              {choice(0, 0, true), []uint64{1}},
		"a small loss":                    {choice(0, 1, false), []uint64{1, 4, 24}},
		"nearly a mistake":                {choice(-1, 1, false), []uint64{1, 4, 24, 160}},
		"a mistake":                       {choice(0, 5, false), []uint64{1, 4, 24, 160}},
		"a clear blunder":                 {choice(-9, 9, false), []uint64{1, 4, 24}},
	} {
		var got []uint64
		for _, r := range rounds {
			if r.takes(c.move, odds{chances.Model{Base: 5}, 24}) {
				got = append(got, r.nodesFactor)
			}
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s is searched with %v times the effort, want %v", name, got, c.want)
		}
	}
}

func TestALimitedRoundKeepsTheMovesClosestToAMistake(t *testing.T) {
	lost := []int{30, mistakeFrom + 2, 5, mistakeFrom - 1, mistakeFrom + 3}
	if got := (round{closest: 2}).limit([]int{0, 1, 2, 3, 4}, lost); !slices.Equal(got, []int{3, 1}) {
		t.Errorf("got %v", got)
	}
}
