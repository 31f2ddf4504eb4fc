package puzzles

import (
	"bytes"
	"math/rand/v2"
	"os"
	"reflect"
	"testing"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/internal/text/i18n"
)

func TestAFileOfTacticsOpensWhole(t *testing.T) {
	const path = "testdata/v2/toguz.puzzles"
	kept, err := os.ReadFile(path)
	check(t, err)
	all, err := ReadFile(path)
	if check(t, err); len(all) != 5 || !bytes.Equal(Encode(all), kept) {
		t.Fatalf("it has %+v", all)
	}
	for i, want := range []string{
		"South to play and win 12 seeds in 1 turn.",
		"North to play and win a tuzdyk in 1 turn.",
		"North to play and win 14 seeds in 2 turns.",
	} {
		if got := all[i].Task(i18n.English); got != want || all[i].Proof() != BySearch {
			t.Errorf("got %q by %s, want %q", got, all[i].Proof(), want)
		}
	}
}

func madeTactics(t *testing.T, rules string, seed uint64, count int, known []Puzzle) []Puzzle {
	all, err := TacticMaker{
		From: testkit.Game(t, rules, "start"), Count: count, Random: rand.New(rand.NewPCG(seed, 0)), Known: known, Progress: func(int) {},
	}.Run(t.Context())
	check(t, err)
	return all
}

func TestASeedGivesTheSameTacticsAndKnownOnesAreNotRepeated(t *testing.T) {
	first := madeTactics(t, "kalah", 7, 2, nil)
	if longer := madeTactics(t, "kalah", 7, 3, nil); !reflect.DeepEqual(first, longer[:2]) {
		t.Errorf("%+v\n%+v", first, longer)
	}
	if more := madeTactics(t, "kalah", 7, 1, first); more[0].Position == first[0].Position || more[0].Position == first[1].Position {
		t.Errorf("%s was made again", more[0].Position)
	}
}

func TestOnlyTheSolutionOfATacticReachesItsTargetByThePlainRules(t *testing.T) {
	for _, rules := range []string{"kalah:pits=4,seeds=3", "oware:pits=4,seeds=3", "toguz:pits=4,seeds=4"} {
		for _, p := range madeTactics(t, rules, 1, 3, nil) {
			game, turns := p.Start(), 2*p.Turns
			for _, move := range p.moves() {
				for _, legal := range game.Legal() {
					value, isPlayer := plainValueOf(t, game, legal, turns, p.Claim), move.Side() == p.Position.Turn()
					if legal == move && value != p.value() || legal != move && isPlayer == (value >= p.value()) {
						t.Errorf("%s %s %s: %s is worth %d, and the target is %+v", rules, p.Position, p.Line, legal, value, p.Target)
					}
				}
				if testkit.Play(t, game, move); game.Position().Turn() != move.Side() {
					turns--
				}
			}
		}
	}
}

func TestRulesWithNoTacticsAreGivenUp(t *testing.T) {
	_, err := TacticMaker{From: testkit.Game(t, "kalah:pits=1,seeds=1", "start"), Count: 1, Random: rand.New(rand.NewPCG(1, 0))}.Run(t.Context())
	wantCode(t, err, "puzzles-too-few")
}

func TestATamperedTacticIsRefused(t *testing.T) {
	const forSeeds, forClaim = 2, 4 // in the file
	for name, c := range map[string]struct {
		puzzle     int
		wellFormed bool
		tamper     func(p *Puzzle)
	}{
		"nothing":              {forSeeds, true, func(*Puzzle) {}},
		"the gain":             {forSeeds, false, func(p *Puzzle) { p.Gain++ }},
		"no turns":             {forSeeds, false, func(p *Puzzle) { p.Turns = 0 }},
		"the goal":             {forSeeds, false, func(p *Puzzle) { p.Goal = Win }},
		"an illegal move":      {forSeeds, false, func(p *Puzzle) { p.Continuation += "LL" }},
		"a claim that is not":  {forSeeds, false, func(p *Puzzle) { p.Target = Target{Claim: true, Turns: 2} }},
		"more turns":           {forSeeds, true, func(p *Puzzle) { p.Turns++ }},
		"a value":              {forSeeds, true, func(p *Puzzle) { p.Steps[0][0].Lower, p.Steps[0][0].Upper = -5, -5 }},
		"a short refutation":   {forSeeds, true, func(p *Puzzle) { p.Steps[0][0].Refutation = "A" }},
		"a claim in less time": {forClaim, true, func(p *Puzzle) { p.Turns-- }},
		"no reply to a claim":  {forClaim, true, func(p *Puzzle) { p.Steps[0][1].Refutation = "" }},
	} {
		all, err := ReadFile("testdata/v2/toguz.puzzles")
		check(t, err)
		p := &all[c.puzzle]
		if c.tamper(p); p.Valid() != c.wellFormed {
			t.Errorf("with %s, it is well formed: %t", name, p.Valid())
		} else if c.wellFormed && (verify(t, nil, p) == nil) != (name == "nothing") {
			t.Errorf("with %s, the proof says otherwise", name)
		}
	}
}
