package mancala_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/mancala"
)

func faultCode(err error) string {
	if fault, ok := errors.AsType[*mancala.Error](err); ok {
		return fault.Code()
	}
	return ""
}

func TestAnImpossibleClaimNamesItsCause(t *testing.T) {
	rules := testkit.Rules(t, "toguz:pits=3")
	for text, want := range map[string]string{
		"X-X-1-1-1-1-0-0-S": "claim-has-claimed", "1-1-1-1-1-X-0-0-S": "claim-last-pit",
		"1-X-1-1-X-1-0-0-S": "claim-same-number", "1-1-1-1-1-1-X-0-S": "claim-store", "1-x-1-Х-1-1-0-0-S": "",
	} {
		if _, err := rules.ParsePosition(text); faultCode(err) != want {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
	plain, claimed := testkit.Rules(t, "bestemshe:pits=3"), testkit.Game(t, rules.String(), "X-1-1-1-1-1-0-0-S").Position()
	_, parsing := plain.ParsePosition(claimed.String())
	if _, starting := mancala.NewGameFrom(plain, claimed); faultCode(parsing) != "claim-rules" || faultCode(starting) != "claim-rules" {
		t.Errorf("without claims: got %v and %v", parsing, starting)
	}
	for text, want := range map[string]string{
		"avalanche:origin=kept": "kept-relay", "mangala:claim=yes": "claim-needs", "toguz:capture=2-3": "claim-needs", "Toğyzqūmalaq": "", "Toguz kumalak": "",
	} {
		if _, err := mancala.ParseRules(text); faultCode(err) != want {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestABarredClaimSaysWhy(t *testing.T) {
	for position, want := range map[string]mancala.ClaimBar{
		"1-1-2-2-X-1-9-9-S": mancala.HasClaimed, "1-1-4-1-1-2-9-9-S": mancala.LastPit, "X-1-2-2-1-1-9-9-S": mancala.SameNumber,
	} {
		events, err := testkit.Game(t, "toguz:pits=3", position).Events(mancala.NewMove(mancala.South, 2))
		if err != nil || events[len(events)-1].Kind != mancala.BarredClaim || events[len(events)-1].Bar != want {
			t.Errorf("%s: got %+v (%v), want %s", position, events, err, want)
		}
	}
}

func TestClaimsAreReadInEveryForm(t *testing.T) {
	const want = "1-X-3-X-5-6-7-8-N"
	rules := testkit.Rules(t, "toguz:pits=3")
	for _, text := range []string{"6S,5S,t/1S,t,3S 7 8 N 1", "    6 5 X\n8         7\n    1 X 3\nNorth to move", "Toguz\nPosition: " + want} {
		if got, err := rules.ParsePosition(text); err != nil || got.String() != want {
			t.Errorf("%q is read as %s (%v)", text, got, err)
		}
	}
	var position mancala.Position
	if err := position.UnmarshalText([]byte(want)); err != nil || position.String() != want {
		t.Errorf("got %s (%v)", position, err)
	}
}

func TestTheLandingNotation(t *testing.T) {
	const played = "87(10) 66(10) 55 34 34 13(12) 78 92 83 28(14) 69 91 16(16) 83 36 91X"
	for _, list := range []string{played, "1. 87 66 2. 55 34 3. 34 13, 78 92 83 28 69 91 16 83 36 91x"} {
		game := testkit.Game(t, "toguz", "start")
		if err := game.PlayMoves(list); err != nil || strings.Join(game.Notation(), " ") != played {
			t.Errorf("%q gives %v (%v)", list, game.Notation(), err)
		}
	}
	for list, want := range map[string]string{"87 65": "move-landing", "87(12)": "move-landing", "87X": "move-landing", "87 77": "empty-pit"} {
		game := testkit.Game(t, "toguz", "start")
		if err := game.PlayMoves(list); faultCode(err) != want || len(game.Moves()) > 0 {
			t.Errorf("%q: got %v after %v, want %s", list, err, game.Moves(), want)
		}
	}
	random := testkit.NewRandom(t, 3)
	for _, rules := range []string{"toguz", "bestemshe", "bestemshe:claim=yes", "toguz:pits=10", "mangala"} {
		game, again := testkit.Game(t, rules, "start"), testkit.Game(t, rules, "start")
		random.PlayOn(game, 300)
		if err := again.PlayMoves(strings.Join(game.Notation(), " ")); err != nil || !slices.Equal(again.Moves(), game.Moves()) {
			t.Errorf("%s: %v does not read back (%v)", rules, game.Notation(), err)
		}
	}
}
