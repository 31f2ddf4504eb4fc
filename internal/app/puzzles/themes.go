package puzzles

import (
	"slices"

	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/mancala"
)

// The themes that belong to the rules of one game.
const (
	Fours  analysis.Theme = "fours"
	Safari analysis.Theme = "safari"
	House  analysis.Theme = "house"
)

// Themes returns all that a puzzle can have.
func Themes() []analysis.Theme { return append(analysis.Themes(), Fours, Safari, House) }

// findThemes works out the themes. The point of a tactic, or of a win on four rows, may lie in its
// continuation.
func (p *Puzzle) findThemes() []analysis.Theme {
	line, find := p.moves(), analysis.TacticalThemesOf
	if p.Turns > 0 {
		line = p.WholeLine()
	} else if p.Proof() == BySolver {
		find = analysis.ThemesOf
	}
	return append(find(p.Start(), line), themesOfRules(p.Start(), line)...)
}

// themesOfRules plays a legal line, and returns those of [Fours], [Safari] and [House] that its first
// player's moves show.
func themesOfRules(game *mancala.Game, line []mancala.Move) []analysis.Theme {
	shown, player := map[analysis.Theme]bool{}, game.Position().Turn()
	for _, move := range line {
		if move.Side() == player {
			events, _ := game.Events(move)
			for _, e := range events {
				shown[Fours] = shown[Fours] || e.Kind == mancala.Four && e.To == player
				shown[House] = shown[House] || e.Kind == mancala.CaptureToHand && game.Position().House(e.Side, e.Pit)
			}
			shown[Safari] = shown[Safari] || move.Safari()
		}
		_ = game.Play(move) // it is legal
	}
	return slices.DeleteFunc(Themes(), func(theme analysis.Theme) bool { return !shown[theme] })
}
