package analysis

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

const (
	// beforeEndlessTurn is de Voogt's position, in which A3L would never end.
	beforeEndlessTurn = "1-6-3-1-0-5-4-0-2-1-0-5-0-3-0-1-1-0-0-9-0-0-0-0-0-0-0-0-0-0-0-0-11-11-S"
	withBlockedPit    = "1-5-3-8-0-10-0-4x-4-5-1-0-1-5-0-1-1-1-0-0-0-0-0-0-5-1-3-0-0-0-2-3-0-0-S"
	// maxViewSize is in bytes of JSON.
	maxViewSize = 24 << 10
)

func viewSize(t *testing.T, view View) int {
	t.Helper()
	text, err := json.Marshal(view)
	if err != nil {
		t.Fatal(err)
	}
	return len(text)
}

func TestViewsOfRandomFourRowGamesAreTrue(t *testing.T) {
	random := testkit.NewRandom(t, 29)
	questions, largest := 0, 0
	for i := range testkit.Fewer(16) {
		lang := i18n.Languages()[i/2%len(i18n.Languages())]
		game := testkit.Game(t, []string{"bao", "kujifunza"}[i%2], "start")
		for before := NamedView(lang, Names{}, game); !game.Over(); {
			questions += checkChoices(t, game, before)
			move := random.Move(game)
			testkit.Play(t, game, move)
			after := NamedView(lang, Names{}, game)
			checkTexts(t, after)
			if !reflect.DeepEqual(after.Last.Before, before.Board) || !reflect.DeepEqual(replay(t, after.Last), counts(after.Board)) {
				t.Fatalf("%+v does not lead from %s to %s", after.Last, before.Position, after.Position)
			}
			if (after.Forced == "") != game.Over() || game.Over() && after.Last.Cues[len(after.Last.Cues)-1].Kind != "end" {
				t.Fatalf("%s is forced by %q, after %+v", after.Position, after.Forced, after.Last.Cues)
			}
			laps := slices.DeleteFunc(slices.Clone(after.Last.Events), func(event Event) bool { return event.Drops == nil })
			first, last, preview := laps[0].Drops, laps[len(laps)-1].Drops, before.Previews[move.String()]
			if !slices.Equal(preview.Route, first[:min(len(first), mancala.FourRowPits)]) || preview.Lands != last[len(last)-1] {
				t.Fatalf("%s %s: foretold %+v, and sowed %+v", before.Position, move, preview, laps)
			}
			before, largest = after, max(largest, viewSize(t, after))
		}
	}
	t.Logf("%d questions, and the largest view has %d bytes", questions, largest)
	if questions == 0 || largest > maxViewSize {
		t.Error("want some questions, and no large view")
	}
}

// checkChoices checks that the pits, their directions and their questions lead to exactly the
// legal moves, and that a question shows the board of its moment. It returns how many there are.
func checkChoices(t *testing.T, game *mancala.Game, view View) (questions int) {
	t.Helper()
	var reached []string
	for pit := range mancala.FourRowPits {
		for _, move := range view.Previews[PitName(game.Position(), game.Position().Turn(), pit)].Moves {
			reached = append(reached, move)
			question := view.Previews[move].Question
			if question == nil {
				continue
			}
			questions, reached = questions+1, append(reached, question.GoOn)
			stopped := game.Clone()
			if err := stopped.PlayMoves(move); err != nil {
				t.Fatal(err)
			}
			if got := replay(t, &Step{Side: view.Turn, Before: view.Board, Events: question.Events}); !reflect.DeepEqual(got, counts(BoardOf(stopped.Position()))) {
				t.Fatalf("%s %s asks at %v", view.Position, move, got)
			}
		}
	}
	if strings.Join(reached, " ") != view.Legal {
		t.Fatalf("%s: the choices lead to %v, and not to %s", view.Position, reached, view.Legal)
	}
	return questions
}

func TestALongTurnIsAbridged(t *testing.T) {
	games := []*mancala.Game{played(t, "bao", beforeEndlessTurn, "A3L")}
	// With no fours, nothing leaves the board until the turn ends.
	random, endless := testkit.NewRandom(t, 1), testkit.Rules(t, "pallanguzhi:fours=no,seeds=9")
	for len(games) < 2 {
		game := testkit.GameFrom(t, endless, endless.ShuffledStart(random.Rand))
		move := random.Move(game)
		if e, _ := moveEffectOf(game, move); e.relays > 100 {
			testkit.Play(t, game, move)
			games = append(games, game)
		}
	}
	for i, game := range games {
		view := NamedView(i18n.Russian, Names{}, game) // the longest texts in bytes
		laps := 0
		for _, event := range view.Last.Events {
			if laps += event.Laps; fillsHand(event.Kind) {
				laps++
			}
		}
		if size := viewSize(t, view); size > maxViewSize || len(view.Last.Events) > maxStepLaps+3 || laps <= 100 || i == 0 && laps != mancala.MaxLaps {
			t.Errorf("%s: %d laps take %d events and %d bytes", view.Rules, laps, len(view.Last.Events), size)
		}
		if !reflect.DeepEqual(replay(t, view.Last), counts(view.Board)) {
			t.Errorf("%s: the events do not lead to %s", view.Rules, view.Position)
		}
	}
	if size := viewSize(t, NamedView(i18n.Russian, Names{}, testkit.Game(t, "bao", beforeEndlessTurn))); size > maxViewSize {
		t.Errorf("the previews of an endless turn take %d bytes", size)
	}
}

func TestAViewSaysWhyAMoveIsForcedOrRefused(t *testing.T) {
	for _, c := range []struct{ position, moves, forced, pit, refusal string }{
		{"start", "", "nothing to capture, so just sow. The house must rest.", "A5", "The house rests"},
		{"start", "", "", "B1", "goes into the front row"},
		{"start", "A6L a6R A4R a6R A5L a3R", "You can capture, so you must.", "A8L", "come in at that end"},
		{withBlockedPit, "", "One pit is blocked.", "A8", "blocked for this turn"},
		{withBlockedPit, "", "Start in the front row.", "A1", "One seed is not enough"},
	} {
		view := NamedView(i18n.English, Names{}, played(t, "bao", c.position, c.moves))
		if refusal := view.Previews[c.pit].Text; !strings.Contains(view.Forced, c.forced) || !strings.Contains(refusal, c.refusal) {
			t.Errorf("%s is forced by %q, and %s has %q", view.Position, view.Forced, c.pit, refusal)
		}
	}
}

func TestABoardHasItsMarks(t *testing.T) {
	start, blocked := BoardOf(testkit.Game(t, "bao", "start").Position()), BoardOf(testkit.Game(t, "bao", withBlockedPit).Position())
	if start.North.House != "a5" || start.North.Reserve != 22 || blocked.South.Blocked != "A8" || blocked.South.House != "" {
		t.Errorf("got %+v and %+v", start, blocked)
	}
	round := NamedView(i18n.English, Names{}, testkit.Game(t, "congkak", "7-7-7-7-7-7-7-C-C-C-7-7-7-7-15-6-N"))
	if round.Board.North.Closed != "abc" || !strings.Contains(round.Previews["a"].Text, "closed") {
		t.Errorf("got %+v, and the preview %+v", round.Board, round.Previews["a"])
	}
}

func TestAFourInterruptsALap(t *testing.T) {
	view := NamedView(i18n.English, Names{}, played(t, "pallanguzhi:pits=3", "2-3-0-0-5-1-0-0-S", "A"))
	if text := NamedView(i18n.English, Names{}, testkit.Game(t, "pallanguzhi:pits=3", "2-3-0-0-5-1-0-0-S")).Previews["A"].Text; text != "Captures 5 seeds. Banks 4 more." {
		t.Errorf("the preview says %q", text)
	}
	want := []Event{
		{Kind: mancala.Lift, At: "A", Seeds: 2, Drops: []string{"B"}},
		{Kind: mancala.Four, At: "B", Seeds: 4, To: "south"},
		{Kind: SowOn, At: "B", Drops: []string{"C"}},
		{Kind: mancala.Capture, At: "b", Seeds: 5, To: "south"},
	}
	if !reflect.DeepEqual(view.Last.Events, want) {
		t.Errorf("got %+v", view.Last.Events)
	}
	if cues := view.Last.Cues; cues[0].Text != "South gets 4 seeds in fours." || !strings.Contains(cues[1].Text, "the next pit was empty") {
		t.Errorf("got %+v", cues)
	}
}
