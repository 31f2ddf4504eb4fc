package mancala_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/mancala"
)

// eachGame checks random games under random rules: the same ones on every run.
func eachGame(t *testing.T, check func(random testkit.Random, game *mancala.Game)) {
	t.Helper()
	random := testkit.NewRandom(t, 1)
	for i := range 400 {
		rules := random.Rules(mancala.MaxPits)
		game := mancala.NewGame(rules)
		if i%4 > 0 {
			game = random.Game(rules, random.IntN(8*rules.Pits()))
		}
		if check(random, game); t.Failed() {
			t.Fatalf("under %s from %s after %q", rules, game.Start(), mancala.FormatMoves(game.Moves()))
		}
	}
}

// eachMove checks the moves of random games. The check plays the move.
func eachMove(t *testing.T, check func(game *mancala.Game, move mancala.Move)) {
	t.Helper()
	eachGame(t, func(random testkit.Random, game *mancala.Game) {
		for range 80 {
			if game.Over() || t.Failed() {
				return
			}
			check(game, random.Move(game))
		}
	})
}

func TestSeedsAreConservedAndStoresNeverShrink(t *testing.T) {
	eachMove(t, func(game *mancala.Game, move mancala.Move) {
		before := game.Position()
		testkit.Play(t, game, move)
		after := game.Position()
		if after.Total() != game.Start().Total() ||
			after.Store(mancala.South) < before.Store(mancala.South) || after.Store(mancala.North) < before.Store(mancala.North) {
			t.Errorf("%s led from %s to %s", move, before, after)
		}
	})
}

// counts lists a position's seeds in the order of the notation.
func counts(p mancala.Position) []int {
	var all []int
	for i := range 2 * p.Pits() {
		all = append(all, p.Seeds(mancala.Side(i/p.Pits()), i%p.Pits()))
	}
	return append(all, p.Store(mancala.South), p.Store(mancala.North))
}

// replay applies events as an animation would, and fails if one makes no sense.
func replay(t *testing.T, before mancala.Position, events []mancala.Event) []int {
	t.Helper()
	board, hand := counts(before), 0
	seedsAt := func(side mancala.Side, pit int) *int {
		if pit == mancala.StorePit {
			return &board[2*before.Pits()+int(side)]
		}
		return &board[int(side)*before.Pits()+pit]
	}
	for i, event := range events {
		seeds := seedsAt(event.Side, event.Pit)
		if event.Kind != mancala.Four && (event.Kind == mancala.Drop) != (hand > 0) || (event.Kind == mancala.Lift) != (i == 0) {
			t.Errorf("event %d is %+v with %d in hand", i, event, hand)
		}
		switch event.Kind {
		case mancala.Drop:
			*seeds += event.Seeds
			hand -= event.Seeds
		case mancala.Lift, mancala.Relay, mancala.Capture, mancala.Four, mancala.Claim, mancala.Collect, mancala.Sweep:
			if event.Seeds != *seeds || event.Seeds == 0 {
				t.Errorf("event %d is %+v in a pit of %d", i, event, *seeds)
			}
			*seeds = 0
			if event.Kind == mancala.Lift || event.Kind == mancala.Relay {
				hand = event.Seeds
			} else {
				*seedsAt(event.To, mancala.StorePit) += event.Seeds
			}
		}
	}
	return board
}

func TestEventsReplayToThePositionReached(t *testing.T) {
	kinds := map[mancala.EventKind]bool{}
	eachMove(t, func(game *mancala.Game, move mancala.Move) {
		before := game.Position()
		events, err := game.Events(move)
		if err != nil || game.Position() != before {
			t.Fatalf("the events of %s changed the game, or failed: %v", move, err)
		}
		testkit.Play(t, game, move)
		if got := replay(t, before, events); !slices.Equal(got, counts(game.Position())) {
			t.Errorf("the events of %s give %v, but the move gives %s", move, got, game.Position())
		}
		again := !game.Over() && game.Position().Turn() == move.Side()
		if announced := events[len(events)-1].Kind == mancala.ExtraMove; announced != again {
			t.Errorf("%s: extra move announced %t, earned %t", move, announced, again)
		}
		for _, event := range events {
			kinds[event.Kind] = true
		}
	})
	if len(kinds) < 10 {
		t.Errorf("the games had only these kinds of event: %v", kinds)
	}
}

func TestCheckAgreesWithLegal(t *testing.T) {
	eachGame(t, func(random testkit.Random, game *mancala.Game) {
		random.PlayOn(game, random.IntN(30))
		legal, before := game.Legal(), game.Position()
		if (len(legal) == 0) != game.Over() {
			t.Errorf("%d legal moves, and the ending is %q", len(legal), game.Ending())
		}
		for i := range 2 * mancala.MaxPits {
			move := mancala.NewMove(mancala.Side(i%2), i/2)
			if slices.Contains(legal, move) {
				if err := game.Check(move); err != nil {
					t.Error(err)
				}
			} else if game.Play(move) == nil || game.Position() != before {
				t.Errorf("the illegal %s was played", move)
			}
		}
	})
}

func TestUndoRestoresEveryEarlierState(t *testing.T) {
	state := func(game *mancala.Game) string {
		return strings.Join([]string{
			game.Position().String(), mancala.FormatMoves(game.Moves()), mancala.FormatMoves(game.Legal()),
			string(game.Ending()), string(game.Winner()),
		}, " ")
	}
	eachGame(t, func(random testkit.Random, game *mancala.Game) {
		var states []string
		for len(states) < 60 && !game.Over() {
			states = append(states, state(game))
			random.PlayOn(game, 1)
		}
		clone, final := game.Clone(), state(game)
		for _, want := range slices.Backward(states) {
			if !game.Undo() || state(game) != want {
				t.Errorf("undo gave %s, want %s", state(game), want)
			}
		}
		if game.Undo() {
			t.Error("undo went back past the start")
		}
		if random.PlayOn(game, 5); state(clone) != final {
			t.Errorf("the clone changed to %s", state(clone))
		}
	})
}

func TestNotationRoundTrips(t *testing.T) {
	eachGame(t, func(random testkit.Random, game *mancala.Game) {
		random.PlayOn(game, random.IntN(60))
		rules := game.Rules()
		spelledOut := rules.Name() + ":"
		for _, name := range slices.Backward(mancala.OptionNames()) {
			spelledOut += name + " = " + rules.Option(name) + ", "
		}
		for _, text := range []string{rules.String(), strings.ToUpper(spelledOut)} {
			if parsed, err := mancala.ParseRules(text); err != nil || parsed != rules {
				t.Errorf("%s is read as %s (%v)", text, parsed, err)
			}
		}

		for _, separator := range []string{"-", " ", ", "} {
			text := strings.ReplaceAll(game.Position().String(), "-", separator)
			if parsed, err := rules.ParsePosition(text); err != nil || parsed != game.Position() {
				t.Errorf("%s is read as %s (%v)", text, parsed, err)
			}
		}

		letters, numbers := mancala.FormatMoves(game.Moves()), ""
		for _, move := range game.Moves() {
			numbers += strconv.Itoa(int(move.Side())*rules.Pits()+move.Pit()+1) + " "
		}
		spaced := strings.Join(strings.Split(letters, ""), " ")
		for _, list := range []string{letters, spaced, strings.ToLower(letters), strings.ToUpper(spaced), numbers} {
			again := testkit.GameFrom(t, rules, game.Start())
			if err := again.PlayList(list, mancala.ListOptions{Numbering: mancala.Around}); err != nil || !slices.Equal(again.Moves(), game.Moves()) ||
				!slices.Equal(again.History(), game.History()) || again.Position() != game.Position() {
				t.Errorf("%q leads to %s (%v)", list, again.Position(), err)
			}
		}
	})
}

func TestShuffledStartsAreFair(t *testing.T) {
	random, uneven := testkit.NewRandom(t, 2), 0
	for range 200 {
		rules := random.Rules(mancala.MaxPits)
		start := rules.ShuffledStart(random.Rand)
		south, north := counts(start)[:rules.Pits()], counts(start)[rules.Pits():2*rules.Pits()]
		if !slices.Equal(south, north) || start.Row(mancala.South) != rules.Pits()*rules.Seeds() ||
			rules.Seeds() > 1 && slices.Contains(south, 0) {
			t.Errorf("%s: %s", rules, start)
		}
		if start != rules.Start() {
			uneven++
		}
	}
	if uneven < 150 {
		t.Errorf("only %d of 200 starts were shuffled", uneven)
	}
}
