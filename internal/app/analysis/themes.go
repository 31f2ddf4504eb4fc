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
	// These are found by [TacticalThemesOf] only.
	Multiple      Theme = "multiple"
	ForcedCapture Theme = "threat"
	Trap          Theme = "trap"
	Defence       Theme = "defence"
)

// Themes returns them all.
func Themes() []Theme {
	return []Theme{Chain, Capture, Multiple, ForcedCapture, Trap, Defence, Sacrifice, Starving, Hoarding, Lap, Claim}
}

// ThemesOf returns the themes of the first player's moves in a line, as far as it is legal, by
// the rules alone.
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

// moveOutcome is what a move does, and what choices it leaves to the opponent.
type moveOutcome struct {
	moveEffect
	endsTurn            bool // the turn passes to the opponent, or would if they had a move
	replies             int
	largestReplyCapture int  // the most that a reply captures
	staysInOwnRow       bool // every seed falls in the mover's own row
}

func moveOutcomeOf(game *mancala.Game, move mancala.Move) moveOutcome {
	e, _ := moveEffectOf(game, move) // it is legal
	a, side := moveOutcome{moveEffect: e}, move.Side()
	a.staysInOwnRow = !slices.ContainsFunc(e.events, func(event mancala.Event) bool {
		return event.Kind == mancala.Drop && (event.Side != side || event.Pit == mancala.StorePit)
	})
	_ = game.Play(move)
	defer game.Undo()
	switch game.Ending() {
	case "":
		if a.endsTurn = game.Position().Turn() != side; a.endsTurn {
			a.replies, a.largestReplyCapture = len(game.Legal()), largestCapture(game.Rules(), game.Position())
		}
	case mancala.NoMove:
		a.endsTurn = game.Position().Turn() != side
	case mancala.EmptyRow:
		a.endsTurn = slices.ContainsFunc(e.events, func(event mancala.Event) bool { return event.Kind == mancala.Sweep && event.Side == side })
	default:
	}
	return a
}

func markThemes(game *mancala.Game, move mancala.Move, rest []mancala.Move, shown map[Theme]bool) {
	played, position, side := moveOutcomeOf(game, move), game.Position(), move.Side()
	mark := func(theme Theme, holds bool) { shown[theme] = shown[theme] || holds }
	mark(Claim, played.claims)
	mark(Capture, played.capturedSeeds() > 0 && !played.claims)
	mark(Lap, played.lap)
	for _, rival := range game.Legal() {
		other := moveOutcomeOf(game, rival)
		if played.endsTurn && other.endsTurn {
			mark(Starving, played.replies <= 1 && other.replies > played.replies)
			mark(Sacrifice, played.largestReplyCapture >= 2 && played.largestReplyCapture > played.capturedSeeds() && other.largestReplyCapture == 0 && other.replies > 0 && isSacrificeAccepted(game, move, rest))
		}
		mark(Hoarding, played.staysInOwnRow && played.capturedSeeds() == 0 && !other.staysInOwnRow && position.Seeds(side, rival.Pit()) > position.Seeds(side, move.Pit()))
	}
}

// isSacrificeAccepted reports whether the reply to a move captures, or the line ends before it.
func isSacrificeAccepted(game *mancala.Game, move mancala.Move, rest []mancala.Move) bool {
	if len(rest) == 0 {
		return true
	}
	after := game.Clone()
	_ = after.Play(move) // it is legal
	for _, reply := range firstTurnOf(rest) {
		if e, _ := moveEffectOf(after, reply); e.capturedSeeds() > 0 {
			return true
		}
		_ = after.Play(reply)
	}
	return false
}
