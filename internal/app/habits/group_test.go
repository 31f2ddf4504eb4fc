package habits

import (
	"fmt"
	"slices"
	"testing"

	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/app/reasons"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

type flaw struct {
	kind       reasons.Kind
	chanceLost int
}

// gameWith returns a game of Oware, in which the sides take turns, with mistakes at some moves from 1.
func gameWith(t *testing.T, moves string, side mancala.Side, flaws map[int]flaw) *reviewedGame {
	t.Helper()
	rules, err := mancala.ParseRules("oware")
	if err != nil {
		t.Fatal(err)
	}
	played, err := mancala.ParseMoves(moves)
	if err != nil {
		t.Fatal(err)
	}
	made := &reviewedGame{state: &game.State{Board: mancala.NewGame(rules)}, review: &analysis.Review{}, sides: []mancala.Side{side}}
	for i, move := range played {
		if err := made.state.Board.Play(move); err != nil {
			t.Fatal(err)
		}
		judgement := analysis.Judgement{Move: move.String()}
		if flaw, found := flaws[i+1]; found {
			judgement.Reason, judgement.ChanceLost = &reasons.Reason{Kind: flaw.kind}, flaw.chanceLost
		}
		made.review.Moves = append(made.review.Moves, judgement)
	}
	return made
}

func outline(habits []Habit) (lines []string) {
	for _, habit := range habits {
		line := fmt.Sprint(habit.Kind, " ", habit.Count)
		for _, example := range habit.Examples {
			line += " " + example.Moves
		}
		lines = append(lines, line)
	}
	return lines
}

func TestOnlyThePlayersMistakesAreGroupedAndTheCommonestComeFirst(t *testing.T) {
	habits := group(i18n.Spanish, []*reviewedGame{
		gameWith(t, "AaBbC", mancala.South, map[int]flaw{
			1: {reasons.MissesWin, 100}, 2: {reasons.RunsOut, 90}, 3: {reasons.AllowsCapture, 20}, 5: {reasons.MissesTrap, 15},
		}),
		gameWith(t, "FfEe", mancala.North, map[int]flaw{1: {reasons.RunsOut, 90}, 4: {reasons.AllowsCapture, 40}}),
	})
	want := []string{"allows-capture 2 FfEe AaB", "misses-win 1 A", "misses-trap 1 AaBbC"}
	if got := outline(habits); !slices.Equal(got, want) {
		t.Fatalf("got %q, want %q", got, want)
	}
	if first := habits[0]; first.Title != first.Kind.Title(i18n.Spanish) || first.Advice != first.Kind.Advice(i18n.Spanish) {
		t.Errorf("the first habit says %q and %q", first.Title, first.Advice)
	}
	if example := habits[0].Examples[1]; example.Number != 3 || example.Position != "0-5-5-5-5-4-0-5-5-5-5-4-0-0-S" {
		t.Errorf("AaB is move %d, from %s", example.Number, example.Position)
	}
}

func TestAPracticeSetHasTheCostliestPositionsEachOnce(t *testing.T) {
	var games []*reviewedGame
	for i, opening := range []string{"Aa", "Ab", "Ac", "Ad", "Ae", "Af", "Ba", "Bb", "Bc", "Bd", "Be", "Be"} {
		games = append(games, gameWith(t, opening+"F", mancala.South, map[int]flaw{3: {reasons.GivesSeeds, 20 + i}}))
	}
	want := []string{"gives-seeds 12 BeF BdF BcF BbF BaF AfF AeF AdF AcF AbF"}
	if got := outline(group(i18n.English, games)); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestASwappedTurnIsTheMistakeOfWhoPlayedIt(t *testing.T) {
	for side, want := range map[mancala.Side]string{mancala.North: "misses-win 1 A", mancala.South: "runs-out 1 AaB"} {
		played := gameWith(t, "AaB", side, map[int]flaw{1: {reasons.MissesWin, 100}, 3: {reasons.RunsOut, 90}})
		played.state.Swap = model.SwapTaken
		if got := outline(group(i18n.English, []*reviewedGame{played})); !slices.Equal(got, []string{want}) {
			t.Errorf("the player who ends as %s has %q, want %q", side, got, want)
		}
	}
}
