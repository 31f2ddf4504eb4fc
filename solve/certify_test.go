package solve

import (
	"bytes"
	"testing"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/mancala"
)

func TestEveryValueHasACertificateAndNoOtherDoes(t *testing.T) {
	random := testkit.NewRandom(t, 4)
	for checked := range testkit.Fewer(testkit.More(150)) {
		rules := withoutMajority(t, random.Rules(6))
		seeds := 4 + random.IntN(10)
		if rules.Option("store") == "unsown" {
			rules, _ = rules.With("pits", []string{"2", "3"}[checked%2])
			seeds = 2 + random.IntN(4)
		}
		position := random.Game(rules, seeds).Start()
		solver := setups[[]string{"tables", "no table", "wide board"}[checked%3]](t, rules)
		value := solved(t, solver, position, Request{}).Lower
		var file bytes.Buffer
		for _, want := range []Bounds{{value, value}, {value - 3, value + 1}} {
			if err := solver.Certify(t.Context(), &file, position, want, nil); err != nil {
				t.Fatalf("%s %s: %v", rules, position, err)
			}
			if got, err := Verify(t.Context(), &file, nil); err != nil || got.Bounds != want || got.Position != position || got.Rules != rules {
				t.Fatalf("%s %s: got %+v, %v; want %v", rules, position, got, err, want)
			}
		}
		for _, wrong := range []Bounds{{value + 1, mancala.MaxTotalSeeds}, {value - 2, value - 1}} {
			if solver.Certify(t.Context(), &file, position, wrong, nil) == nil {
				t.Fatalf("%s %s is worth %d, but %v was certified", rules, position, value, wrong)
			}
		}
		solver.Close()
	}
}

func TestAClaimedPitDoesNotLiftTheFormatsRuleForOwnerRepetitions(t *testing.T) {
	game := testkit.Game(t, "toguz:pits=3,leftovers=surrendered,majority=no,repetition=owner", "0-X-2-0-1-1-0-2-N")
	var file bytes.Buffer
	if err := newSolver(t, game.Rules(), Options{Threads: 1, Memory: 16 << 20}).Certify(t.Context(), &file, game.Start(), Bounds{4, 4}, nil); err != nil {
		t.Fatal(err)
	}
	if _, err := Verify(t.Context(), &file, nil); err != nil {
		t.Error(err)
	}
}

func TestAtLeastSettlesEachThreshold(t *testing.T) {
	rules := testkit.Rules(t, "kalah:seeds=2")
	solver := newSolver(t, rules, Options{Threads: 1, Memory: 16 << 20})
	for _, least := range []int{-1 << 30, -30, -1, 0, 5, 6, 7, 8, 24, 25, 1 << 30} {
		got, err := solver.Solve(t.Context(), rules.Start(), Request{AtLeast: &least})
		if holds, known := got.Reaches(least); err != nil || !known || holds != (least <= 6) || len(got.Line) > 0 {
			t.Errorf("at least %d: got %+v, %v", least, got, err)
		}
	}
}

// The table of two bounds and the search among its circles are held to the search without them.
func TestOwareEndingsAreProvenMoveByMove(t *testing.T) {
	random := testkit.NewRandom(t, 5)
	for _, name := range []string{"oware:pits=3", "oware:pits=4,slam=captures", "awele:pits=3,repetition=owner", "oware"} {
		rules := withoutMajority(t, testkit.Rules(t, name))
		solver := newSolver(t, rules, Options{Threads: 2, Memory: 64 << 20})
		for range testkit.Fewer(25) {
			game := random.Game(rules, 2+random.IntN(4))
			got := solved(t, solver, game.Start(), Request{Each: true})
			if want, ok := naiveValues(t, game); ok && formatValues(got.Moves) != formatValues(want) {
				t.Fatalf("%s %s: got %s, want %s", rules, game.Start(), formatValues(got.Moves), formatValues(want))
			}
		}
	}
}
