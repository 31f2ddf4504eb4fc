package analysis

import (
	"slices"

	"github.com/sower/sower/mancala"
)

// TacticalThemesOf is like [ThemesOf] for a legal line in the opening or the middle game. It adds
// the themes of tactics, and leaves out hoarding, which is an idea of endings.
func TacticalThemesOf(game *mancala.Game, line []mancala.Move) []Theme {
	shown := map[Theme]bool{}
	for _, theme := range ThemesOf(game, line) {
		shown[theme] = theme != Hoarding
	}
	shown[Trap], shown[Defence] = avoidsTrap(game.Clone(), line[0]), parriesThreat(game, firstTurnOf(line))
	game = game.Clone()
	var hasCaptured, threatens bool
	for _, move := range line {
		effect, _ := moveEffectOf(game, move)
		if _ = game.Play(move); move.Side() != line[0].Side() { // it is legal
			continue
		}
		captures := effect.capturedSeeds() > 0
		shown[Multiple] = shown[Multiple] || effect.opposingPitsCaptured() > 1
		shown[ForcedCapture] = shown[ForcedCapture] || threatens && captures
		if hasCaptured = hasCaptured || captures; !effect.extra {
			threatens = !hasCaptured && capturesAfterEveryTurn(game, move.Side())
		}
	}
	return slices.DeleteFunc(Themes(), func(theme Theme) bool { return !shown[theme] })
}

func (e moveEffect) opposingPitsCaptured() (pits int) {
	for _, capture := range e.captures {
		if capture.Side != e.mover {
			pits++
		}
	}
	return pits
}

// avoidsTrap reports whether another move captures more than the given one, but lets the opponent
// capture at least the difference back.
func avoidsTrap(game *mancala.Game, move mancala.Move) bool {
	played := moveOutcomeOf(game, move)
	return slices.ContainsFunc(game.Legal(), func(rival mancala.Move) bool {
		greedy := moveOutcomeOf(game, rival)
		bait := greedy.capturedSeeds() - played.capturedSeeds()
		return bait > 0 && greedy.largestReplyCapture-played.largestReplyCapture >= bait
	})
}

// parriesThreat reports whether the opponent could capture at least 2 seeds if it were their move,
// and after a turn can capture at most half as many.
func parriesThreat(game *mancala.Game, turn []mancala.Move) bool {
	after, opponent := game.Clone(), turn[0].Side().Other()
	for _, move := range turn {
		_ = after.Play(move) // it is legal
	}
	if after.Over() || after.Position().Turn() != opponent {
		return false
	}
	threat := largestCapture(game.Rules(), game.Position().WithTurn(opponent))
	return threat >= 2 && 2*largestCapture(game.Rules(), after.Position()) <= threat
}

// capturesAfterEveryTurn reports whether a side has a capture however the opponent, who is to
// move, plays their turn. It gives up on a turn that can be played in very many ways.
func capturesAfterEveryTurn(game *mancala.Game, side mancala.Side) bool {
	tries := 500
	var holds func() bool
	holds = func() bool {
		if tries--; game.Over() || tries < 0 {
			return false
		} else if game.Position().Turn() == side {
			return largestCapture(game.Rules(), game.Position()) > 0
		}
		return !slices.ContainsFunc(game.Legal(), func(reply mancala.Move) bool {
			_ = game.Play(reply) // it is legal
			defer game.Undo()
			return !holds()
		})
	}
	return holds()
}
