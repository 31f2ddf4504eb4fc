package expert

import (
	"slices"
	"testing"

	"github.com/sower/sower/internal/dev/testkit"
)

func TestAComparisonScoresItsMoveAndTheBestAsEachDoes(t *testing.T) {
	game := testkit.Game(t, "kalah", "1-0-2-1-0-2-0-1-2-0-1-1-3-4-S")
	each := searched(t, newWorkspace(t, 1, noTables), game, Request{Each: true, Nodes: 1_000_000})
	for _, want := range each.Moves {
		got := searched(t, newWorkspace(t, 1, noTables), game, Request{Each: true, Compare: &want.Line[0], Nodes: 1_000_000})
		compared := got.Moves[slices.IndexFunc(got.Moves, func(m Move) bool { return m.Line[0] == want.Line[0] })]
		if got.Moves[0].Estimate != each.Moves[0].Estimate || compared.Estimate != want.Estimate {
			t.Errorf("%s: got %+v, want %+v", want.Line[0], got, each)
		}
	}
	if worst := each.Moves[len(each.Moves)-1]; worst.Estimate == each.Moves[0].Estimate {
		t.Error("every move is as good as the best")
	}
}
