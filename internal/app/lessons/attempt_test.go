package lessons

import (
	"slices"
	"testing"

	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// attempt is something a learner can play: a turn of South's, the first part of one, or several
// turns with North's replies.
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
	if game.Rules().FourRows() { // the claims about four rows read the events
		return analysis.Preview{}
	}
	return analysis.PreviewOf(i18n.English, game, move)
}

// laps reports whether the last of the moves goes all the way round.
func (a attempt) laps() bool {
	return slices.ContainsFunc(analysis.NamedView(i18n.English, analysis.Names{}, a.after).Last.Cues, func(cue analysis.Cue) bool { return cue.Kind == "lap" })
}

// relays counts how often the last of the moves is picked up again.
func (a attempt) relays() int { return len(a.eventsOf(mancala.Relay)) }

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

// taken returns how many seeds a move captures.
func taken(game *mancala.Game, move mancala.Move) (seeds int) {
	events, _ := game.Events(move)
	for _, event := range events {
		if event.Kind == mancala.Capture || event.Kind == mancala.Claim || event.Kind == mancala.CaptureToHand {
			seeds += event.Seeds
		}
	}
	return seeds
}

// mostTaken returns the largest capture that the side to move can make in its turn.
func mostTaken(game *mancala.Game) (most int) {
	for _, move := range game.Legal() {
		most = max(most, taken(game, move))
		if _ = game.Play(move); game.Position().Turn() == move.Side() {
			most = max(most, mostTaken(game))
		}
		game.Undo()
	}
	return most
}

// capturesOf previews the captures that a side could make with one move, if it were their turn.
func (a attempt) capturesOf(side mancala.Side, game *mancala.Game) map[string]analysis.Preview {
	found := map[string]analysis.Preview{}
	game = testkit.GameFrom(a.t, game.Rules(), game.Position().WithTurn(side))
	for _, move := range game.Legal() {
		if taken(game, move) > 0 {
			found[move.String()] = preview(game, move)
		}
	}
	return found
}

// attack returns North's move that threatens to capture at the start, if there is just one.
func (a attempt) attack() (attacker string, effect analysis.Preview, found bool) {
	attacks := a.capturesOf(north, a.before)
	for attacker, effect = range attacks {
		found = len(attacks) == 1
	}
	return attacker, effect, found
}

func (a attempt) grows(pit string) bool   { return a.seedsAfter(pit) == a.seedsAt(pit)+1 }
func (a attempt) ignores(pit string) bool { return a.seedsAfter(pit) == a.seedsAt(pit) }

// upTo returns the attempt with only its first moves.
func (a attempt) upTo(count int) attempt { return attemptOf(a.t, a.before, a.after.Moves()[:count]) }

func attemptOf(t *testing.T, start *mancala.Game, moves []mancala.Move) attempt {
	t.Helper()
	a := attempt{t: t, before: start, after: start.Clone(), moves: mancala.FormatMoves(moves)}
	for _, move := range moves {
		a.last = preview(a.after, move)
		testkit.Play(t, a.after, move)
	}
	return a
}

// ownMoves returns the attempt that ends with each of South's moves.
func (a attempt) ownMoves() (found []attempt) {
	for i, move := range a.after.Moves() {
		if move.Side() == south {
			found = append(found, a.upTo(i+1))
		}
	}
	return found
}

// crosses reports whether the last of the moves sows a seed in North's row.
func (a attempt) crosses() bool {
	return slices.ContainsFunc(a.events(), func(e mancala.Event) bool { return e.Kind == mancala.Drop && e.Side == north })
}

// events returns those of the last of the moves.
func (a attempt) events() []mancala.Event {
	game := a.after.Clone()
	game.Undo()
	events, _ := game.Events(a.after.Moves()[len(game.Moves())])
	return events
}

// eventsOf returns those of one kind.
func (a attempt) eventsOf(kind mancala.EventKind) []mancala.Event {
	return slices.DeleteFunc(a.events(), func(e mancala.Event) bool { return e.Kind != kind })
}

func (a attempt) has(kind mancala.EventKind) bool { return len(a.eventsOf(kind)) > 0 }

// lastDrop returns where the last seed of the moves fell.
func (a attempt) lastDrop() mancala.Event {
	drops := a.eventsOf(mancala.Drop)
	return drops[len(drops)-1]
}

// rivals returns the attempts of South's other first moves.
func (a attempt) rivals() (found []attempt) {
	for _, move := range a.before.Legal() {
		if move != a.after.Moves()[0] {
			found = append(found, attemptOf(a.t, a.before, []mancala.Move{move}))
		}
	}
	return found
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
