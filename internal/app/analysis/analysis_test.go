package analysis

import (
	"reflect"
	"slices"
	"testing"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

func TestPreviews(t *testing.T) {
	for _, c := range []struct {
		rules, position, pit string
		want                 Preview
	}{
		{"awari", "start", "A", Preview{Lands: "E", Text: "The last seed lands in its own row."}},
		{"awari", "start", "F", Preview{Lands: "c", Text: "The last seed lands in the opponent’s row."}},
		{"awari", "start", "C", Preview{Lands: "south", Extra: true, Text: "Ends in the store and earns another move."}},
		{"awari", "13 1 1 1 1 1 1 1 1 1 1 4", "A", Preview{
			Lands: "A", Captures: []string{"f"}, Takes: 5, Text: "Goes all the way round. Captures 5 seeds.",
		}},
		{"kalah", "1 0 0 0 0 2 1 0 0 0 3 0", "A", Preview{Lands: "B", Captures: []string{"e", "B"}, Takes: 4, Text: "Captures 4 seeds."}},
		{"kalah:leftovers=finisher", "0 0 0 0 0 1 1 0 0 0 3 0", "F", Preview{
			Lands: "south", Text: "The last seed lands in the store. This ends the game.",
		}},
		{"oware", "1 0 0 0 0 2 1 2 0 0 0 0", "F", Preview{Lands: "b", Text: "Would take the whole row, so it takes nothing."}},
		{"avalanche", "1 1 0 0 0 0 1 1 1 1 1 1", "A", Preview{
			Lands: "D", Text: "Picks up and sows on 1 more time. The last seed lands in its own row.",
		}},
		{"awari", "start", "a", Preview{Illegal: "wrong-side", Text: "That pit belongs to the side that is not on move."}},
		{"awari", "0 1 1 1 1 1 1 1 1 1 1 1", "A", Preview{Illegal: "empty-pit", Text: "That pit is empty."}},
		{"awele", "start", "B", Preview{Illegal: "must-cross", Text: "Too few seeds: a move must reach the opponent’s row."}},
		{"oware", "1 0 0 0 0 1 0 0 0 0 0 0", "A", Preview{Illegal: "must-feed", Text: "The opponent has no seeds, so the move must give them some."}},
		{"oware:slam=forbidden", "1 0 0 0 0 2 1 2 0 0 0 0", "F", Preview{
			Illegal: "slam-forbidden", Text: "That would capture all the opponent’s seeds, which these rules forbid.",
		}},
		{"awari", "1 0 0 0 0 0 0 0 0 0 0 0", "A", Preview{Illegal: "game-over", Text: "The game is over."}},
	} {
		c.want.Captures = append([]string{}, c.want.Captures...)
		got := NamedView(i18n.English, Names{}, testkit.Game(t, c.rules, c.position)).Previews[c.pit]
		if !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s %s %s\n got %+v\nwant %+v", c.rules, c.position, c.pit, got, c.want)
		}
	}
}

func TestThreats(t *testing.T) {
	for _, c := range []struct {
		rules, position string
		want            []Threat
	}{
		{"awari", "start", nil},
		{"kalah", "1 2 1 8 0 0 2 5 0 6 4 3", []Threat{{"D", 8}}},
		{"awari", "1 1 1 1 1 1 1 1 1 1 1 13", []Threat{{"A", 2}}},
		{"oware", "1 2 5 5 5 5 0 0 0 0 0 2", []Threat{{"A", 2}, {"B", 3}}},
		{"oware", "1 2 0 0 0 0 0 0 0 0 0 2", nil},
		{"awele", "4 4 4 4 4 1 0 5 5 5 5 5 0 0 N", []Threat{{"a", 1}}},
	} {
		if got := threatsIn(testkit.Game(t, c.rules, c.position)); !slices.Equal(got, c.want) {
			t.Errorf("%s %s: got %v, want %v", c.rules, c.position, got, c.want)
		}
	}
}

func TestDecided(t *testing.T) {
	for position, want := range map[string]string{
		"1 1 1 1 1 1 1 1 1 1 1 1 24 12 S": "",
		"1 1 1 1 1 1 1 1 1 1 1 1 25 11 S": "south",
		"1 1 1 1 1 1 1 1 1 1 1 1 0 13 S":  "north",
		"1 1 1 1 1 1 0 0 0 0 0 0 25 11 S": "", // over
	} {
		if got := NamedView(i18n.English, Names{}, testkit.Game(t, "awari", position)).Decided; got != want {
			t.Errorf("%s is decided for %q, want %q", position, got, want)
		}
	}
}

func TestCues(t *testing.T) {
	type cues = []struct {
		kind  mancala.EventKind
		event int
		text  string
	}
	for _, c := range []struct {
		rules, position, moves string
		want                   cues
	}{
		{"awari", "start", "", nil},
		{"awari", "start", "A", nil},
		{"awari", "start", "Ac", cues{{"extra-move", 1, "The last seed fell in the store, so North moves again."}}},
		{"awari", "13 1 1 1 1 1 1 1 1 1 1 4", "A", cues{
			{"lap", 0, "A full lap: the pit that the seeds came from is sown too."},
			{"capture", 1, "South captures 5 seeds: the last seed fell in an empty pit of its own row, and takes the facing pit."},
		}},
		{"kalah", "1 0 0 0 0 9 1 0 0 0 3 0", "A", cues{
			{"capture", 1, "South captures 4 seeds: the last seed fell in an empty pit of its own row, and goes to the store with the facing pit."},
		}},
		{"kalah:capture=always", "1 0 0 0 0 9 1 0 0 0 0 0", "A", cues{
			{"capture", 1, "South captures 1 seed: the last seed fell in an empty pit of its own row, and scores by itself."},
		}},
		{"awele", "0 0 0 0 0 1 1 9 9 9 9 9", "F", cues{{"capture", 1, "South captures 2 seeds: the last seed made 2 in an opponent’s pit."}}},
		{"oware", "0 0 0 0 0 13 0 1 9 9 9 9", "F", cues{
			{"lap", 0, "A full lap: the pit that the seeds came from is skipped."},
			{"capture", 1, "South captures 5 seeds: the last pits sown in the opponent’s row each held 2 or 3."},
		}},
		{"oware", "1 0 0 0 0 2 1 2 0 0 0 0", "F", cues{{"void-slam", 1, "Nothing is captured, because that would take all the opponent’s seeds."}}},
		{"avalanche", "1 1 0 1 0 0 1 1 1 1 1 1", "A", cues{
			{"relay", 1, "The last seed fell in an occupied pit, so the sowing goes on from there, 2 times over."},
		}},
		{"awari", "0 0 0 0 0 2 3 0 0 0 0 0", "F", cues{{"sweep", 1, "South’s row is empty, so the game ends. North collects 4 seeds."}}},
		{"awari", "1 0 0 0 0 2 0 0 0 0 1 0", "A", cues{
			{"capture", 1, "South captures 1 seed: the last seed fell in an empty pit of its own row, and takes the facing pit."},
			{"sweep", 2, "North’s row is empty, so the game ends. South collects 3 seeds."},
		}},
		{"awele:leftovers=surrendered", "1 0 0 0 0 1 3 0 0 0 0 0", "F", cues{
			{"sweep", 1, "North has no legal move, so the game ends. South collects 4 seeds. The 1 seed left counts for no one."},
		}},
		{"oware:repetition=nobody", "0 0 0 0 0 1 0 0 0 0 0 1", "FfAaBbCcDdEe", cues{
			{"sweep", 1, "The position has come up before, so the game ends. The 2 seeds left count for no one."},
		}},
		{"awari", "1 1 1 1 1 2 1 1 1 1 1 1 13 0 S", "F", cues{
			{"decided", 1, "South has more than half of the seeds and cannot be caught. Play goes on for the margin."},
		}},
		{"awari", "1 1 1 1 1 2 1 1 1 1 1 1 14 0 S", "F", nil},
	} {
		game := testkit.Game(t, c.rules, c.position)
		if err := game.PlayMoves(c.moves); err != nil {
			t.Fatal(err)
		}
		var got cues
		if last := NamedView(i18n.English, Names{}, game).Last; last != nil {
			for _, cue := range last.Cues {
				got = append(got, cues{{cue.Kind, cue.Event, cue.Text}}...)
			}
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s %s %s\n got %v\nwant %v", c.rules, c.position, c.moves, got, c.want)
		}
	}
}

func TestAResignationNamesWhoResigned(t *testing.T) {
	for _, side := range []mancala.Side{mancala.South, mancala.North} {
		game := testkit.Game(t, "awari", "start")
		testkit.Play(t, game, game.Legal()[0])
		if err := game.Resign(side); err != nil {
			t.Fatal(err)
		}
		step := NamedView(i18n.English, Names{}, game).Last
		if step.Side != side.String() || step.Move != "" || len(step.Events)+len(step.Cues) > 0 {
			t.Errorf("%s resigned, but the step is %+v", side, step)
		}
	}
}
