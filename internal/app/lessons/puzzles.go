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
// theme is used only where the earlier ones have too few puzzles that are easy enough. The first
// lessons on four rows have none, since no puzzle can be solved with what they teach.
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
	"fours":       {puzzles.Fours},
	"rounds":      {analysis.Capture},
	"entering":    {analysis.Multiple},
	"plain-turns": {analysis.ForcedCapture, analysis.Defence},
	"winning":     {analysis.Capture},
	"reserve":     {analysis.Capture},
	"ends":        {analysis.Multiple},
	"house":       {puzzles.House},
	"tax":         {analysis.Defence},
	"safari":      {puzzles.Safari},
	"blocking":    {analysis.ForcedCapture, analysis.Starving},
}

// suitsFourRows reports whether a puzzle is of the phase that a lesson is about, and has no house
// before that has been taught.
func suitsFourRows(lesson string, puzzle puzzles.Sheet) bool {
	south, north := puzzle.Board.South, puzzle.Board.North
	hasReserve, hasHouse := puzzle.Position.Reserve(puzzle.Position.Turn()) > 0, south.House != "" || north.House != ""
	switch lesson {
	case "reserve", "ends":
		return hasReserve && !hasHouse
	case "house", "tax", "safari":
		return hasReserve && hasHouse
	}
	return !hasReserve && !hasHouse && (puzzle.Goal == puzzles.Win) == (lesson == "winning")
}

// PuzzlesAfter returns the puzzles that follow a lesson: the lowest rated of its theme that follow
// no earlier lesson. It takes all the puzzles of the game, the lowest rated first, and returns
// nil if there is no such lesson.
func PuzzlesAfter(game, name string, all []puzzles.Sheet) []puzzles.Sheet {
	used := make([]bool, len(all))
	for _, lesson := range lessonsOf(game) {
		chosen := []puzzles.Sheet{}
		for _, theme := range themes[lesson.name] {
			for i := 0; i < len(all) && len(chosen) < PuzzleCount; i++ {
				suits := !all[i].Rules.FourRows() || suitsFourRows(lesson.name, all[i])
				if !used[i] && suits && isEasyEnough(all[i]) && slices.Contains(all[i].Themes, theme) && isWorthAdding(all[i], chosen) {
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
