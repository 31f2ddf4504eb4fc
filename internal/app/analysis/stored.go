package analysis

import (
	"slices"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// Matches reports whether this is a review of exactly a game's moves.
func (r *Review) Matches(game *mancala.Game) bool {
	return len(r.Advantage) == len(r.Moves)+1 &&
		slices.EqualFunc(r.Moves, game.Moves(), func(j Judgement, move mancala.Move) bool { return j.Move == move.String() })
}

// Restore makes a review that was decoded from JSON ready for use, with its sentences and reasons
// written again in a language. It reports whether the review is valid and is of this game.
func (r *Review) Restore(lang i18n.Language, game *mancala.Game) bool {
	if len(r.Moves) == 0 || !r.Matches(game) || r.Version > ReviewVersion {
		return false
	}
	fourRows := game.Rules().FourRows()
	isMisfit := func(v Value) bool { return (v.Chance != nil) != fourRows || fourRows && !isPercent(*v.Chance) }
	if slices.ContainsFunc(r.Advantage, isMisfit) || fourRows && r.Version < ReviewVersion {
		return false
	}
	for i, move := range game.Moves() {
		j := &r.Moves[i]
		var err error
		j.line, err = mancala.ParseMoves(j.Line)
		if err != nil || len(j.line) == 0 || j.Best != j.line[0].String() || !slices.Contains([]Verdict{Best, Inaccuracy, Mistake, Blunder}, j.Verdict) {
			return false
		}
		if j.before = r.Advantage[i].forSouth(move.Side()); fourRows {
			if j.Loss < 0 || j.Loss > *j.before.Chance {
				return false
			}
			j.after = chanceValue(*j.before.Chance-j.Loss, j.Exact, 0)
			continue
		}
		j.after = Value{Seeds: j.before.Seeds - j.Loss, Lower: -mancala.MaxTotalSeeds, Upper: j.before.Upper}
		if j.Exact {
			j.after.Lower, j.after.Upper = j.after.Seeds, j.after.Seeds
		}
	}
	if r.Version < ReviewVersion {
		r.completeVersion1(game)
	}
	isInvalid := func(j Judgement) bool {
		return !isPercent(j.ChanceLost) || j.IsMistake() && !beginsWith(j.PlayedLine, j.Move)
	}
	return len(r.Chances) == len(r.Advantage) && !slices.ContainsFunc(r.Chances, func(n int) bool { return !isPercent(n) }) &&
		!slices.ContainsFunc(r.Moves, isInvalid) && r.explain(lang, game) == nil
}

func beginsWith(line, move string) bool {
	moves := mancala.SplitMoves(line)
	return len(moves) > 0 && moves[0] == move
}

func isPercent(n int) bool { return 0 <= n && n <= 100 }

// completeVersion1 works out the chances and the played lines, which version 1 did not store. Its
// verdicts stay as they are.
func (r *Review) completeVersion1(game *mancala.Game) {
	r.Version, r.Chances = 1, southsChances(game, r.Advantage)
	for i, position := range game.History() {
		j := &r.Moves[i]
		if j.ChanceLost = j.chanceLost(oddsIn(game.Rules(), position), 0); !j.IsMistake() {
			continue
		}
		if j.PlayedLine = j.Move; i+1 < len(r.Moves) {
			j.PlayedLine += r.Moves[i+1].Line
		}
	}
}
