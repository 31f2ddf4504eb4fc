package endgame

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/internal/search/packed"
	"github.com/sower/sower/mancala"
)

func grown(t testing.TB, rules mancala.Rules, seeds, threads int) *Table {
	t.Helper()
	table := New(rules)
	t.Cleanup(table.Close)
	if err := table.Grow(t.Context(), seeds, Work{Threads: threads}); err != nil {
		t.Fatal(err)
	}
	return table
}

// covered draws rules that can have a table.
func covered(random testkit.Random, maxPits int) mancala.Rules {
	rules, _ := random.Rules(maxPits).With("claim", "no") // that goes with any option
	return rules
}

// seedsFor returns the most seeds whose table has no more than so many cells.
func seedsFor(pits int, cells int64) int {
	seeds := 0
	for seeds < MaxSeeds(pits) && Size(pits, seeds+1) <= cells {
		seeds++
	}
	return seeds
}

func TestRanksCountUpFromZero(t *testing.T) {
	for pits := 1; pits <= MaxPits; pits++ {
		index := NewIndex(pits)
		for sum := range 9 {
			rows := index.rows(sum)
			for rank, row := range rows {
				if index.Rank(row) != rank || row.Sum() != sum || int64(len(rows)) != Distributions(sum, pits) {
					t.Fatalf("%d pits: row %x is number %d of %d, with rank %d", pits, row, rank, len(rows), index.Rank(row))
				}
			}
		}
	}
	if got := Size(6, 20); got != 225_792_840 {
		t.Errorf("got %d positions of up to 20 seeds", got)
	}
}

func TestRandomRulesAgreeWithTheirSuccessors(t *testing.T) {
	random := testkit.NewRandom(t, 1)
	for range testkit.Fewer(150) {
		rules := covered(random, MaxPits)
		if err := grown(t, rules, seedsFor(rules.Pits(), int64(testkit.More(3000))), 1).Verify(t.Context(), Work{Threads: 2}, true); err != nil {
			t.Fatalf("%s: %v", rules, err)
		}
	}
}

// Large layers reach the vector loops, the strips and the threads.
func TestLargeLayersAgreeWithTheirSuccessors(t *testing.T) {
	random := testkit.NewRandom(t, 2)
	all := append(slices.DeleteFunc(mancala.Games(), func(rules mancala.Rules) bool { return !Covers(rules) }), testkit.Rules(t, "kalah:capture=always"), testkit.Rules(t, "oware:slam=forbidden"),
		testkit.Rules(t, "avalanche:capture=both"), testkit.Rules(t, "avalanche:pits=3,capture=1-2,origin=skipped"), testkit.Rules(t, "congkak:fours=owner"))
	for range testkit.Fewer(10) {
		all = append(all, covered(random, MaxPits))
	}
	for _, rules := range all {
		seeds := seedsFor(rules.Pits(), int64(testkit.More(400_000)))
		table, board := grown(t, rules, seeds, 3), packed.NewNarrow(rules)
		for range testkit.Fewer(2000) {
			if err := table.verifyByPlainRules(board, board.Load(random.OpenGame(rules, max(1, seeds-random.IntN(3))).Start())); err != nil {
				t.Fatalf("%s: %v", rules, err)
			}
		}
		if err := table.Verify(t.Context(), Work{Threads: 2}, false); err != nil {
			t.Fatalf("%s: %v", rules, err)
		}
		if !bytes.Equal(table.layers[seeds].cells, grown(t, rules, seeds, 1).layers[seeds].cells) {
			t.Fatalf("%s: one thread and three differ", rules)
		}
	}
}

// Agreeing with its successors does not make a cycle right, so a second method checks those.
func TestCyclicTablesAgreeWithAttractors(t *testing.T) {
	random := testkit.NewRandom(t, 3)
	all := []mancala.Rules{testkit.Rules(t, "awele"), testkit.Rules(t, "oware"), testkit.Rules(t, "oware:slam=forbidden"), testkit.Rules(t, "pallanguzhi:pits=3")}
	for len(all) < 4+testkit.Fewer(40) {
		if rules := covered(random, 4); rules.Option("store") == "unsown" {
			all = append(all, rules)
		}
	}
	for _, rules := range all {
		seeds := min(20, seedsFor(rules.Pits(), int64(testkit.More(4000))))
		table, board := grown(t, rules, seeds, 2), packed.NewNarrow(rules)
		oracle := testkit.NewOracle(t, table.rules)
		for own := range seeds + 1 {
			for _, ownRow := range table.index.rows(own) {
				for _, oppRow := range table.index.rows(seeds - own) {
					position, err := table.positionOf(packed.NarrowPosition{Own: ownRow, Opp: oppRow})
					if err != nil {
						t.Fatal(err)
					}
					if got, _ := table.Value(board.Load(position)); got != oracle.Value(position) {
						t.Fatalf("%s %s: got %d, want %d", rules, position, got, oracle.Value(position))
					}
				}
			}
		}
	}
}

func TestVerifyFindsAWrongCell(t *testing.T) {
	random := testkit.NewRandom(t, 4)
	for _, name := range []string{"awari", "awele", "avalanche"} {
		table := grown(t, testkit.Rules(t, name), 5, 1)
		cells := table.layers[5].cells
		for _, at := range []int{0, random.IntN(len(cells)), random.IntN(len(cells)), len(cells) - 1} {
			cells[at] ^= 2
			if err := table.Verify(t.Context(), Work{Threads: 2}, false); codeOf(err) != "table-wrong" {
				t.Errorf("%s, cell %d: got %v", name, at, err)
			}
			cells[at] ^= 2
		}
	}
}

func TestVerifyFindsACycleThatAgreesOnAWrongValue(t *testing.T) {
	rules := testkit.Rules(t, "oware:pits=2")
	table, board := grown(t, rules, 2, 1), packed.NewNarrow(rules)
	cells, honest := table.layers[2].cells, slices.Clone(table.layers[2].cells)
	random, circular := testkit.NewRandom(t, 5), 0
	for range 200 {
		for i, cell := range honest { // try wrong values wherever the true one is a draw
			if cells[i] = cell; cell == 2 {
				cells[i] = byte(1 + random.IntN(3))
			}
		}
		for range 20 { // and let them settle
			for own := range 3 {
				for _, row := range table.index.rows(own) {
					for _, opp := range table.index.rows(2 - own) {
						p := packed.NarrowPosition{Own: row, Opp: opp}
						*table.Cell(p, 2) = 4 - (&builder{Table: table, board: board, seeds: 2}).cost(p)
					}
				}
			}
		}
		err := table.Verify(t.Context(), Work{Threads: 1}, false)
		if (err == nil) != bytes.Equal(cells, honest) {
			t.Fatalf("got %v for %v, and the true cells are %v", err, cells, honest)
		}
		if codeOf(err) == "table-circular" {
			circular++
		}
	}
	if circular == 0 {
		t.Error("no wrong table agreed with itself")
	}
}

func TestCancellingKeepsWholeLayers(t *testing.T) {
	for _, name := range []string{"awari", "awele", "avalanche"} {
		ctx, cancel := context.WithCancel(t.Context())
		table, last := New(testkit.Rules(t, name)), 0.0
		err := table.Grow(ctx, 8, Work{Threads: 1, Progress: func(seeds int, fraction float64) {
			if fraction < last || fraction > 1 {
				t.Errorf("%s: progress went from %f to %f", name, last, fraction)
			}
			if last = fraction; seeds == 6 {
				cancel()
			}
		}})
		if cancel(); !errors.Is(err, context.Canceled) || table.Seeds() != 5 {
			t.Errorf("%s: got %d seeds, %v", name, table.Seeds(), err)
		}
	}
}

func TestBuildingAndVerifyingSeeADeadlineThatNoTimerAnnounces(t *testing.T) {
	for _, name := range []string{"awari", "awele", "avalanche"} {
		table := grown(t, testkit.Rules(t, name), 3, 1)
		verifying := table.Verify(testkit.SilentDeadline(0), Work{Threads: 2}, false)
		growing := table.Grow(testkit.SilentDeadline(5*time.Millisecond), 22, Work{Threads: 2})
		if !errors.Is(verifying, context.DeadlineExceeded) || !errors.Is(growing, context.DeadlineExceeded) {
			t.Errorf("%s: got %v and %v", name, verifying, growing)
		}
	}
}

func BenchmarkGrow(b *testing.B) {
	for _, c := range []struct {
		rules string
		seeds int
	}{{"kalah:capture=always", 20}, {"kalah", 20}, {"awele", 18}, {"oware", 16}, {"avalanche", 14}} {
		b.Run(fmt.Sprintf("%s/%d", c.rules, c.seeds), func(b *testing.B) {
			b.SetBytes(Size(6, c.seeds))
			for b.Loop() {
				grown(b, testkit.Rules(b, c.rules), c.seeds, 1).Close()
			}
		})
	}
}
