package puzzles

import (
	"fmt"
	"hash/crc32"
	"reflect"
	"slices"
	"testing"

	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/mancala"
)

func builtInWith(t testing.TB, rules mancala.Rules, proof Proof) []Puzzle {
	return slices.DeleteFunc(builtIn(t, rules), func(p Puzzle) bool { return p.Proof() != proof })
}

func TestEachGameShipsAVariedSet(t *testing.T) {
	everywhere := map[analysis.Theme]int{}
	for _, rules := range mancala.Games() {
		all := builtIn(t, rules)
		var middleGames, claims int
		difficulties := map[Difficulty]int{}
		for _, p := range all {
			if difficulties[p.Difficulty()]++; len(p.Themes) == 0 {
				t.Errorf("%s %s has no theme", rules, p.Position)
			}
			for _, theme := range p.Themes {
				everywhere[theme]++
			}
			if isMiddleGame(rules, p.Position) {
				middleGames++
			}
			if p.Claim {
				claims++
			}
		}
		if len(Merge(rules, all, nil)) < max(1000, len(all)) || 2*middleGames < len(all) || rules.Options().Claims && claims < 100 {
			t.Errorf("%s has %d puzzles, %d in the middle game and %d on claims", rules, len(all), middleGames, claims)
		}
		if difficulties["easy"] < 250 || difficulties["medium"] < 366 || difficulties["hard"] < 100 || difficulties["expert"] < 10 {
			t.Errorf("%s has the difficulties %v", rules, difficulties)
		}
		if size := len(Encode(all)); size > 450_000 {
			t.Errorf("the file of %s has %d bytes", rules, size)
		}
	}
	for _, theme := range Themes() {
		if everywhere[theme] < 50 || everywhere[theme] < 100 && slices.Contains(analysis.Themes(), theme) {
			t.Errorf("%d puzzles have the theme %s", everywhere[theme], theme)
		}
	}
}

func TestNoBlindHabitSolvesMuchOfASet(t *testing.T) {
	for _, rules := range mancala.Games() {
		all := builtIn(t, rules)
		for habit, solved := range countHabits(t.Context(), all) {
			if 100*solved > 30*len(all) {
				t.Errorf("%v solves %d of the %d puzzles of %s", habit, solved, len(all), rules)
			}
		}
	}
}

func TestBlindHabitsChooseTheirMoves(t *testing.T) {
	// A is first, B is fullest, E captures 2 and F is last.
	game := testkit.Game(t, "oware", "1-3-0-0-2-2-1-4-4-4-4-4-9-10-S")
	for habit, want := range map[blindHabit]string{
		{"any pit", "first"}: "A", {"any pit", "last"}: "F", {"any pit", "last fullest"}: "B",
		{"greediest move", "last"}: "E", {"greediest turn", "first"}: "E", {"always the same pit", "B"}: "B",
	} {
		for _, move := range game.Legal() {
			if got := slices.Contains(solvingHabits(t.Context(), game, move), habit); got != (move.String() == want) {
				t.Errorf("%v plays %s: %t", habit, move, got)
			}
		}
	}
}

func TestEachShippedLineShowsItsPoint(t *testing.T) {
	for _, rules := range testkit.TwoRowGames() {
		for _, p := range builtInWith(t, rules, BySolver) { // no other puzzle is valid unless it shows its target
			game, line := p.Start(), p.WholeLine()
			playAll(game, line[:len(line)-1])
			last := line[len(line)-1]
			endsWithCapture := last.Side() == p.Position.Turn() && captures(game, last)
			if testkit.Play(t, game, last); isSettled(game, p.Goal) && !p.Goal.isMetBy(game) || !isSettled(game, p.Goal) && !endsWithCapture {
				t.Errorf("%s %s stops at %s", rules, p.Position, game.Position())
			}
		}
	}
}

// People's progress and links refer to the endings of the first release.
func TestTheReleasedEndingsAreStillShipped(t *testing.T) {
	sum := crc32.NewIEEE()
	for _, rules := range mancala.Games() {
		if neededVersion(Ref{Rules: rules}) > 1 {
			continue
		}
		for _, p := range builtIn(t, rules)[:365] {
			fmt.Fprintln(sum, p.Position, p.Line, p.Goal, p.Rating)
		}
	}
	if sum.Sum32() != 0x52254191 {
		t.Errorf("their checksum is %#x", sum.Sum32())
	}
}

func TestASampleOfEndingsIsProvenAgain(t *testing.T) {
	count := 2
	if testkit.Deep() {
		count = 40
	}
	for _, rules := range mancala.Games() {
		t.Run(rules.String(), func(t *testing.T) {
			t.Parallel()
			all, solver := builtInWith(t, rules, BySolver), solverFor(t, rules)
			if !testkit.Deep() { // the smallest boards need no large endgame table
				slices.SortStableFunc(all, func(a, b Puzzle) int { return seedsOnBoard(a.Position) - seedsOnBoard(b.Position) })
				all = all[:10]
			}
			for _, i := range testkit.NewRandom(t, 1).Perm(len(all))[:count] {
				check(t, verify(t, solver, &all[i]))
			}
		})
	}
}

func TestASampleOfTacticsIsProvenAgainAndOpensByLink(t *testing.T) {
	count := 2
	if testkit.Deep() {
		count = 20
	}
	for _, rules := range mancala.Games() {
		all, solver := builtInWith(t, rules, BySearch), solverFor(t, rules)
		for _, i := range testkit.NewRandom(t, 1).Perm(len(all))[:count] {
			check(t, verify(t, solver, &all[i]))
			if got := NewTimedProver(rules, solver).At(t.Context(), all[i].Position); !reflect.DeepEqual(got, &all[i]) {
				t.Errorf("got  %+v\nwant %+v", got, all[i])
			}
		}
	}
}

func BenchmarkLoadingAGamesPuzzles(b *testing.B) {
	for b.Loop() {
		builtIn(b, testkit.Rules(b, "toguz"))
	}
}
