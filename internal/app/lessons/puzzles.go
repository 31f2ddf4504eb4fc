package lessons

import (
	"slices"

	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/app/puzzles"
	"github.com/sower/sower/mancala"
)

// PuzzleCount is how many puzzles follow a lesson.
const PuzzleCount = 3

// themes lists, for each lesson, the themes of its puzzles, the most fitting first. A later
// theme is used only where the earlier ones have too few puzzles that are easy enough.
var themes = map[string][]analysis.Theme{
	"first-moves": {analysis.Capture},
	"captures":    {analysis.Capture},
	"counting":    {analysis.Capture},
	"chains":      {analysis.Chain},
	"relays":      {analysis.Chain},
	"tuzdyk":      {analysis.Claim},
	"defence":     {analysis.Defence, analysis.Capture},
	"feeding":     {analysis.Starving},
	"big-pits":    {analysis.Lap, analysis.Multiple, analysis.Capture},
	"traps":       {analysis.Trap, analysis.ForcedCapture, analysis.Sacrifice, analysis.Capture},
	"endings":     {analysis.Hoarding, analysis.Starving},
}

// PuzzlesAfter returns the puzzles that follow a lesson: the lowest rated of its theme that follow
// no earlier lesson. It takes all the puzzles of the game, the lowest rated first, and returns
// nil if there is no such lesson.
func PuzzlesAfter(game, name string, all []puzzles.Sheet) []puzzles.Sheet {
	used := make([]bool, len(all))
	for _, lesson := range courses[game].lessons {
		chosen := []puzzles.Sheet{}
		for _, theme := range themes[lesson.name] {
			for i := 0; i < len(all) && len(chosen) < PuzzleCount; i++ {
				if !used[i] && isEasyEnough(all[i]) && slices.Contains(all[i].Themes, theme) && isWorthAdding(all[i], chosen) {
					chosen, used[i] = append(chosen, all[i]), true
				}
			}
		}
		if lesson.name == name {
			return chosen
		}
	}
	return nil
}

// isWorthAdding reports whether a puzzle asks for its whole last turn, and begins with another pit
// than those chosen so far, so that one tap does not solve them all.
func isWorthAdding(puzzle puzzles.Sheet, chosen []puzzles.Sheet) bool {
	first := func(line string) (move mancala.Move) {
		if moves, _ := mancala.ParseMoves(line); len(moves) > 0 {
			move = moves[0]
		}
		return move
	}
	solution, next := first(puzzle.Line), first(puzzle.Continuation)
	return (puzzle.Continuation == "" || next.Side() != solution.Side()) &&
		!slices.ContainsFunc(chosen, func(other puzzles.Sheet) bool { return first(other.Line).Pit() == solution.Pit() })
}

func isEasyEnough(puzzle puzzles.Sheet) bool {
	return puzzle.Difficulty == "easy" || puzzle.Difficulty == "medium"
}
