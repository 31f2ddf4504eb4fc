package lessons

import (
	"slices"
	"testing"

	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// attempt is something a learner can play: a turn of South's, or the first part of one.
type attempt struct {
	t             *testing.T
	before, after *mancala.Game
	moves         string
	last          analysis.Preview // of the last of the moves
}

// attempts visits everything that South can play before North's turn.
func attempts(t *testing.T, start *mancala.Game, visit func(attempt)) {
	t.Helper()
	var extend func(*mancala.Game)
	extend = func(game *mancala.Game) {
		for _, move := range game.Legal() {
			a := attempt{t: t, before: start, after: game.Clone(), last: preview(game, move)}
			testkit.Play(t, a.after, move)
			a.moves = mancala.FormatMoves(a.after.Moves())
			visit(a)
			if a.last.Extra {
				extend(a.after)
			}
		}
	}
	extend(start)
}

func preview(game *mancala.Game, move mancala.Move) analysis.Preview {
	return analysis.PreviewOf(i18n.English, game, move)
}

// laps reports whether the last of the moves goes all the way round.
func (a attempt) laps() bool {
	return slices.ContainsFunc(analysis.NamedView(i18n.English, analysis.Names{}, a.after).Last.Cues, func(cue analysis.Cue) bool { return cue.Kind == "lap" })
}

// relays counts how often the last of the moves is picked up again.
func (a attempt) relays() (count int) {
	for _, event := range analysis.NamedView(i18n.English, analysis.Names{}, a.after).Last.Events {
		if event.Kind == mancala.Relay {
			count++
		}
	}
	return count
}

func (a attempt) ends(game *mancala.Game, move mancala.Move) bool {
	after := game.Clone()
	testkit.Play(a.t, after, move)
	return after.Over()
}

func (a attempt) gain() int {
	return a.after.Position().Store(south) - a.before.Position().Store(south)
}
func (a attempt) lifted() int               { return a.seedsAt(a.moves[:1]) }
func (a attempt) distance() int             { return a.before.Rules().Pits() - a.after.Moves()[0].Pit() }
func (a attempt) seedsAt(pit string) int    { return a.seeds(a.before, pit) }
func (a attempt) seedsAfter(pit string) int { return a.seeds(a.after, pit) }

func (a attempt) seeds(game *mancala.Game, pit string) int {
	move, err := game.ParseMove(pit)
	if err != nil {
		a.t.Fatal(err)
	}
	return game.Position().Seeds(move.Side(), move.Pit())
}

func (a attempt) hasNoEmptyPit() bool {
	return !slices.Contains(analysis.BoardOf(a.before.Position()).South.Pits, 0)
}

// capturable returns the counts that the rules capture.
func (a attempt) capturable() []int { return numbersIn(a.before.Rules().Option("capture")) }

func (a attempt) firstRelay() mancala.Event {
	events, _ := a.before.Events(a.after.Moves()[0])
	return events[slices.IndexFunc(events, func(e mancala.Event) bool { return e.Kind == mancala.Relay })]
}

// mostTaken returns the largest capture that the side to move can make in its turn.
func (a attempt) mostTaken(game *mancala.Game) int {
	most := 0
	attempts(a.t, game, func(reply attempt) { most = max(most, reply.last.Takes) })
	return most
}

// value returns South's final lead when both sides play perfectly.
func (a attempt) value(game *mancala.Game) int {
	var values []int
	for _, move := range game.Legal() {
		testkit.Play(a.t, game, move)
		values = append(values, a.value(game))
		game.Undo()
	}
	switch {
	case game.Over():
		return game.Position().Lead(south)
	case game.Position().Turn() == south:
		return slices.Max(values)
	}
	return slices.Min(values)
}
