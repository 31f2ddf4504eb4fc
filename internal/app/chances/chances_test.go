package chances

import (
	"math"
	"testing"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/mancala"
)

func TestExpIsCloseToTheLibrarys(t *testing.T) {
	for x := -20.0; x <= 20; x += 0.37 {
		if got := Exp(x); math.Abs(got/math.Exp(x)-1) > 1e-4 {
			t.Errorf("Exp(%v) = %v", x, got)
		}
	}
}

func TestALeadCountsForMoreAsTheBoardEmpties(t *testing.T) {
	all, random := testkit.TwoRowGames(), testkit.NewRandom(t, 1)
	for range 50 {
		all = append(all, random.Rules(mancala.MaxPits))
	}
	for _, rules := range all {
		m := For(rules)
		early, late := m.Of(4, 48), m.Of(4, 10)
		if m.Of(0, 0) != 0.5 || early <= 0.5 || late <= early || math.Abs(early+m.Of(-4, 48)-1) > 1e-6 || m.Of(-mancala.MaxTotalSeeds, 1) > 1e-9 {
			t.Errorf("%s: %+v gives %v at the start and %v later", rules, m, early, late)
		}
	}
}
