package dataset

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/solve"
)

type keeper struct {
	rows []Row
	room int // for rows, if it is limited
}

var errFull = errors.New("the disk is full")

func (k *keeper) Flush() error { return nil }

func (k *keeper) Write(row Row) error {
	if k.room > 0 && len(k.rows) == k.room {
		return errFull
	}
	k.rows = append(k.rows, row)
	return nil
}

func jobOf(t *testing.T, rules string, most, count int) Job {
	return Job{From: testkit.Game(t, rules, "start"), MinSeeds: 2, MaxSeeds: most, Count: count, Seed: 1, Solver: solve.Options{Threads: 1, Memory: 64 << 20}}
}

func rowsOf(t *testing.T, job Job) []Row {
	t.Helper()
	var kept keeper
	if summary, err := job.Run(t.Context(), &kept); err != nil || summary.Rows != job.Count || len(kept.rows) != job.Count {
		t.Fatalf("got %+v, %v", summary, err)
	}
	return kept.rows
}

func TestRowsAreDistinctAndAgreeWithTheOracle(t *testing.T) {
	for _, rules := range []string{"kalah:pits=4", "awele:pits=3", "mangala:pits=3", "bestemshe:pits=3,majority=no"} {
		job, seen := jobOf(t, rules, 6, testkit.Fewer(100)), map[string]bool{}
		oracle := testkit.NewOracle(t, job.From.Rules())
		for _, row := range rowsOf(t, job) {
			game := testkit.GameFrom(t, job.From.Rules(), row.Position)
			own, opponent, _ := viewOf(row.Position)
			pits := fmt.Sprint(own, opponent)
			if seeds := SeedsOf(row.Position); seen[pits] || seeds < 2 || seeds > 6 || row.Value != oracle.Value(row.Position) ||
				len(row.Moves) != len(game.Legal()) || fieldsOf(rules, row).Best == "" {
				t.Fatalf("%s: got %+v", rules, row)
			}
			seen[pits] = true
			for _, move := range row.Moves {
				testkit.Play(t, game, move.Move)
				want := game.Position().Lead(move.Move.Side())
				if !game.Over() {
					if want = oracle.Value(game.Position()); game.Position().Turn() != move.Move.Side() {
						want = -want
					}
				}
				if game.Undo(); move.Lower != want {
					t.Fatalf("%s: %s in %s is worth %d, not %d", rules, move.Move, row.Position, want, move.Lower)
				}
			}
		}
	}
}

func TestASeedGivesTheSameRowsWhateverTheThreadsAndTheCount(t *testing.T) {
	same := func(a, b Row) bool { return a.Position == b.Position && slices.Equal(a.Moves, b.Moves) }
	for rules, most := range map[string]int{"kalah": 10, "oware:pits=4,seeds=2": 6} {
		job := jobOf(t, rules, most, 20)
		job.Level = engine.Easy()
		first := rowsOf(t, job)
		job.Count, job.Solver = 25, solve.Options{Threads: 3, Memory: 50 << 20, TableUpTo: solve.NoTable}
		if again := rowsOf(t, job); !slices.EqualFunc(first, again[:20], same) {
			t.Errorf("%s: got %v, then %v", rules, first, again)
		}
		if job.Seed++; slices.EqualFunc(first, rowsOf(t, job)[:20], same) {
			t.Errorf("%s: another seed gave the same", rules)
		}
	}
}

func TestAJobThatCannotEndSaysWhy(t *testing.T) {
	var kept keeper
	summary, err := jobOf(t, "kalah:pits=2,seeds=1", 4, 1000).Run(t.Context(), &kept)
	if err == nil || !strings.Contains(err.Error(), "no more than") || summary.Rows == 0 || summary.Rows != len(kept.rows) {
		t.Errorf("got %+v, %v", summary, err)
	}
	if summary, err := jobOf(t, "kalah", 8, 1e6).Run(t.Context(), &keeper{room: 3}); !errors.Is(err, errFull) || summary.Rows != 3 {
		t.Errorf("got %+v, %v", summary, err)
	}
}

func TestTheSchema(t *testing.T) {
	game := testkit.Game(t, "toguz:pits=3", "1-X-3-4-0-6-7-8-N")
	worth := func(pit, value int) solve.MoveValue {
		return solve.MoveValue{Move: mancala.NewMove(mancala.North, pit), Bounds: solve.Bounds{Lower: value, Upper: value}}
	}
	var text bytes.Buffer
	row, table := Row{game.Position(), 5, []solve.MoveValue{worth(0, -1), worth(2, 5)}}, CSV(&text, game.Rules())
	const line = `1,"toguz:pits=3,majority=no",1-X-3-4-0-6-7-8-N,14,5,c,-1,,5,4,0,6,1,-1,3,8,7` + "\n"
	const want = "version,rules,position,seeds,value,best,move_1,move_2,move_3,own_1,own_2,own_3,opponent_1,opponent_2,opponent_3,own_store,opponent_store\n" + line + line +
		`{"version":1,"rules":"toguz:pits=3,majority=no","position":"1-X-3-4-0-6-7-8-N","seeds":14,"value":5,"best":"c","moves":{"a":-1,"c":5},"own":[4,0,6],"opponent":[1,-1,3],"stores":[8,7]}` + "\n"
	if err := errors.Join(table(row), table(row), JSONLines(&text, game.Rules())(row)); err != nil || text.String() != want {
		t.Errorf("got %v and:\n%s", err, &text)
	}
}

func TestAMirrorImageOrOtherStoresIsTheSameProblem(t *testing.T) {
	digest := func(text string) uint64 { return digestOf(testkit.Game(t, "kalah:pits=2", text).Position()) }
	if south := digest("1-2-3-4-5-6-S"); south != digest("3-4-1-2-6-5-N") || south != digest("1-2-3-4-0-11-S") || south == digest("1-2-3-4-5-6-N") {
		t.Error("the digests do not follow the mover")
	}
}
