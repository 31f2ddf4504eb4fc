package endgame

import (
	"slices"
	"testing"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/internal/search/packed"
	"github.com/sower/sower/mancala"
)

// Few pits and many seeds make laps, which the patterns do not count.
func TestSureSeedsNeverExceedATablesValue(t *testing.T) {
	for _, capture := range []string{"facing", "both", "always"} {
		for pits, seeds := range map[string]int{"1": 30, "2": 40, "3": 28, "4": 17, "6": 11} {
			rules := testkit.Rules(t, "kalah:capture="+capture+",pits="+pits)
			table, sure := grown(t, rules, seeds, 1), GuaranteedSeedsFor(packed.NewNarrow(rules))
			tight := 0
			for own := range seeds + 1 {
				for _, row := range table.index.rows(own) {
					for _, opp := range table.index.rows(seeds - own) {
						value, _ := table.Value(packed.NarrowPosition{Own: row, Opp: opp})
						lower, upper := 2*sure.Moving(row)-seeds, seeds-2*sure.Waiting(opp)
						if value < lower || value > upper {
							t.Fatalf("%s: %x against %x is worth %d, not from %d to %d", rules, row, opp, value, lower, upper)
						}
						if value == lower && lower > -seeds {
							tight++
						}
					}
				}
			}
			if tight == 0 {
				t.Errorf("%s: no bound is ever reached", rules)
			}
		}
	}
}

func TestSureSeedsServeOnlyGamesWhereARowIsItsOwners(t *testing.T) {
	for _, name := range []string{"kalah:leftovers=finisher", "kalah:leftovers=nobody", "kalah:leftovers=surrendered",
		"kalah:end=no-move", "kalah:origin=skipped", "kalah:must=feed", "kalah:pits=7", "avalanche", "mangala", "oware"} {
		if GuaranteedSeedsFor(packed.NewNarrow(testkit.Rules(t, name))) != nil {
			t.Errorf("%s has sure seeds", name)
		}
	}
}

func BenchmarkSureSeeds(b *testing.B) {
	for b.Loop() {
		newGuaranteedSeeds(relaxedRules{6, mancala.FacingBoth})
	}
}

func TestSiftingQuicklyAgreesWithSifting(t *testing.T) {
	random := testkit.NewRandom(t, 7)
	undecided := func(children *packed.Children[packed.NarrowPosition], moves uint) (list []packed.Child[packed.NarrowPosition]) {
		for i, child := range children {
			if moves>>i&1 != 0 {
				list = append(list, packed.Child[packed.NarrowPosition]{Position: child.Position, Gain: child.Gain, Again: child.Again})
			}
		}
		return list
	}
	for _, name := range []string{"kalah", "awari", "kalah:capture=always", "kalah:pits=5", "awari:pits=1", "kalah:pits=2,leftovers=opponent"} {
		rules := testkit.Rules(t, name)
		s := NewMoveClassifier(packed.NewNarrow(rules))
		for range testkit.Fewer(5000) {
			seeds := 2 + random.IntN(1+random.IntN(maxSeeds-1))
			game := random.Game(rules, seeds)
			if game.Over() {
				continue
			}
			var plain, quick packed.Children[packed.NarrowPosition]
			p, threshold, tableSeeds := s.Board.Load(game.Start()), random.IntN(2*seeds+1)-seeds, seeds-random.IntN(4)
			want, wantInTable, wantOpen := s.Classify(p, seeds, threshold, tableSeeds, &plain)
			got, inTable, open := s.ClassifyVectorized(p, seeds, threshold, tableSeeds, &quick)
			if got != want || want < threshold && (!slices.Equal(undecided(&quick, inTable), undecided(&plain, wantInTable)) ||
				!slices.Equal(undecided(&quick, open), undecided(&plain, wantOpen))) {
				t.Fatalf("%s %s, threshold %d: got %d, %b, %b; want %d, %b, %b", name, game.Start(), threshold, got, inTable, open, want, wantInTable, wantOpen)
			}
		}
	}
}
