package analysis

import (
	"slices"

	"github.com/sower/sower/mancala"
)

// Theme is an idea that a line of play shows. docs/guide/puzzles.md defines each.
type Theme string

// The themes.
const (
	Chain     Theme = "chain"
	Capture   Theme = "capture"
	Sacrifice Theme = "sacrifice"
	Starving  Theme = "starving"
	Hoarding  Theme = "hoarding"
	Lap       Theme = "lap"
	Claim     Theme = "claim"
)

// Themes returns them all.
func Themes() []Theme { return []Theme{Chain, Capture, Sacrifice, Starving, Hoarding, Lap, Claim} }

// ThemesOf returns the themes of the first player's moves in a line, as far as it is legal, by the rules alone.
func ThemesOf(game *mancala.Game, line []mancala.Move) []Theme {
	game = game.Clone()
	shown := map[Theme]bool{}
	for i, move := range line {
		if game.Check(move) != nil {
			break
		}
		if move.Side() == line[0].Side() {
			shown[Chain] = shown[Chain] || i > 0 && line[i-1].Side() == move.Side()
			markThemes(game, move, line[i+1:], shown)
		}
		_ = game.Play(move) // it is legal
	}
	return slices.DeleteFunc(Themes(), func(theme Theme) bool { return !shown[theme] })
}

// aftermath is what a move does, and what it leaves to the opponent.
type aftermath struct {
	effect
	passes  bool // the turn, or would have if the opponent were not out
	replies int
	offers  int  // the most that a reply captures
	keeps   bool // every seed in the mover's row
}

func aftermathOf(game *mancala.Game, move mancala.Move) aftermath {
	e, _ := effectOf(game, move) // it is legal
	a, side := aftermath{effect: e}, move.Side()
	a.keeps = !slices.ContainsFunc(e.events, func(event mancala.Event) bool {
		return event.Kind == mancala.Drop && (event.Side != side || event.Pit == mancala.StorePit)
	})
	_ = game.Play(move)
	defer game.Undo()
	switch game.Ending() {
	case "":
		if a.passes = game.Position().Turn() != side; a.passes {
			a.replies, a.offers = len(game.Legal()), largestCapture(game.Rules(), game.Position())
		}
	case mancala.NoMove:
		a.passes = game.Position().Turn() != side
	case mancala.EmptyRow:
		a.passes = slices.ContainsFunc(e.events, func(event mancala.Event) bool { return event.Kind == mancala.Sweep && event.Side == side })
	default:
	}
	return a
}

func markThemes(game *mancala.Game, move mancala.Move, rest []mancala.Move, shown map[Theme]bool) {
	played, position, side := aftermathOf(game, move), game.Position(), move.Side()
	mark := func(theme Theme, holds bool) { shown[theme] = shown[theme] || holds }
	mark(Claim, played.claims)
	mark(Capture, played.takes() > 0 && !played.claims)
	mark(Lap, played.lap)
	for _, rival := range game.Legal() {
		other := aftermathOf(game, rival)
		if played.passes && other.passes {
			mark(Starving, played.replies <= 1 && other.replies > played.replies)
			mark(Sacrifice, played.offers >= 2 && played.offers > played.takes() && other.offers == 0 && other.replies > 0 && isTakenUp(game, move, rest))
		}
		mark(Hoarding, played.keeps && played.takes() == 0 && !other.keeps && position.Seeds(side, rival.Pit()) > position.Seeds(side, move.Pit()))
	}
}

// isTakenUp reports whether the reply to a move captures, or the line ends before it.
func isTakenUp(game *mancala.Game, move mancala.Move, rest []mancala.Move) bool {
	if len(rest) == 0 {
		return true
	}
	after := game.Clone()
	_ = after.Play(move) // it is legal
	for _, reply := range chainOf(rest) {
		if e, _ := effectOf(after, reply); e.takes() > 0 {
			return true
		}
		_ = after.Play(reply)
	}
	return false
}
