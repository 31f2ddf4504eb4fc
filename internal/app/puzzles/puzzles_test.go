package puzzles

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/solve"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantCode(t testing.TB, err error, code string) {
	t.Helper()
	if coded, ok := errors.AsType[i18n.Coded](err); !ok || coded.Code() != code {
		t.Errorf("got the error %v, want %s", err, code)
	}
}

func builtIn(t testing.TB, rules mancala.Rules) []Puzzle {
	all, err := BuiltIn(rules)
	check(t, err)
	return all
}

func solverFor(t *testing.T, rules mancala.Rules) *solve.Solver {
	solver, err := solve.New(rules, solve.Options{Threads: 1, Memory: 512 << 20})
	check(t, err)
	t.Cleanup(solver.Close)
	return solver
}

func made(t *testing.T, rules string, seed uint64, threads, count int, refuted bool) []Puzzle {
	all, err := Maker{
		From: testkit.Game(t, rules, "start"), Count: count, Random: rand.New(rand.NewPCG(seed, 0)), Refuted: refuted,
		Solver: solve.Options{Threads: threads}, Progress: func(int) {},
	}.Run(t.Context())
	check(t, err)
	return all
}

func TestASeedGivesTheSamePuzzles(t *testing.T) {
	cards := func(some []Puzzle) (all []Sheet) {
		for _, p := range some {
			all = append(all, p.Card(i18n.English))
		}
		return all
	}
	for _, rules := range []string{"kalah", "kalah:pits=9,seeds=1"} { // the second has no endgame table
		first := cards(made(t, rules, 7, 1, 3, false))
		if longer := cards(made(t, rules, 7, 2, 4, true)); !reflect.DeepEqual(first, longer[:3]) {
			t.Errorf("%s:\n%+v\n%+v", rules, first, longer)
		}
		if other := made(t, rules, 8, 1, 1, false); other[0].Position == first[0].Position {
			t.Errorf("%s: another seed gave %s too", rules, other[0].Position)
		}
	}
}

// The oracle shares nothing with the solver.
func TestEachStepAndReplyIsBestByTheOracle(t *testing.T) {
	for _, text := range []string{"kalah:pits=3,seeds=3", "awele:pits=3,seeds=2,must=none"} {
		rules := testkit.Rules(t, text)
		oracle := testkit.NewOracle(t, rules)
		for _, p := range made(t, text, 1, 1, 4, true) {
			game := p.Start()
			for _, move := range p.moves() {
				best := oracle.Value(game.Position())
				for _, legal := range game.Legal() {
					testkit.Play(t, game, legal)
					value := game.Position().Lead(legal.Side())
					if !game.Over() {
						if value = oracle.Value(game.Position()); game.Position().Turn() != legal.Side() {
							value = -value
						}
					}
					if game.Undo(); legal == move && value != best || legal != move && move.Side() == p.Position.Turn() && min(value, 1) >= min(best, 1) {
						t.Errorf("%s %s: %s is worth %d, and the best move %d", p.Position, p.Line, legal, value, best)
					}
				}
				testkit.Play(t, game, move)
			}
		}
	}
}

func TestRulesWithNoPuzzlesAreGivenUp(t *testing.T) {
	_, err := Maker{From: testkit.Game(t, "kalah:pits=1,seeds=1", "start"), Count: 1, Random: rand.New(rand.NewPCG(1, 0))}.Run(t.Context())
	wantCode(t, err, "puzzles-too-few")
}

func TestATamperedPuzzleFailsItsProof(t *testing.T) {
	rules := testkit.Rules(t, "kalah")
	solver := solverFor(t, rules)
	for name, tamper := range map[string]func(p *Puzzle, wrong *Option){
		"a value":          func(_ *Puzzle, wrong *Option) { wrong.Lower, wrong.Upper = wrong.Lower-2, wrong.Upper-2 },
		"a refutation":     func(_ *Puzzle, wrong *Option) { wrong.Refutation = "LL" },
		"the continuation": func(p *Puzzle, _ *Option) { p.Continuation = losingContinuation(t, p) },
		"the rating":       func(p *Puzzle, _ *Option) { p.Rating += ratingPerLevel },
		"the themes":       func(p *Puzzle, _ *Option) { p.Themes = p.Themes[1:] },
	} {
		p := builtIn(t, rules)[0]
		tamper(&p, &p.Steps[0][slices.IndexFunc(p.Steps[0], func(o Option) bool { return o.Move != p.moves()[0] })])
		t.Run(name, func(t *testing.T) { wantCode(t, verify(t, solver, &p), "puzzles-wrong") })
	}
	v, game := endingVerifier{ctx: t.Context(), solvers: []*solve.Solver{solver}}, testkit.Game(t, "kalah", "0-0-0-0-2-1-1-0-0-0-0-3-20-21-S")
	if v.isBest(game, game.Legal()[0]) == v.isBest(game, game.Legal()[1]) {
		t.Error("a defence passes whichever it is")
	}
}

// losingContinuation returns random play after a puzzle's line, which the player loses.
func losingContinuation(t *testing.T, p *Puzzle) string {
	random := testkit.NewRandom(t, 1)
	for range 1000 {
		game := p.Start()
		playAll(game, p.moves())
		if random.PlayOn(game, 100); game.Position().Lead(p.Position.Turn()) < 0 {
			return mancala.FormatMoves(game.Moves()[len(p.moves()):])
		}
	}
	t.Fatalf("%s cannot be lost", p.Position)
	return ""
}

func TestAWrongMoveIsToldWhatItCost(t *testing.T) {
	bounds := func(lower, upper int) Option { return Option{Bounds: solve.Bounds{Lower: lower, Upper: upper}} }
	for want, pair := range map[string][2]Option{
		"It costs 6 seeds. The win becomes a loss.":           {bounds(2, 2), bounds(-4, -4)},
		"It costs 1 seed. The win becomes a draw.":            {bounds(1, 1), bounds(0, 0)},
		"It costs at least 2 seeds. The win is gone.":         {bounds(2, 6), bounds(-4, 0)},
		"It costs at least 2 seeds. The draw becomes a loss.": {bounds(0, 0), bounds(-8, -2)},
		"It costs 4 seeds.":                                   {bounds(-2, -2), bounds(-6, -6)},
	} {
		if got := (&Puzzle{Rules: testkit.Rules(t, "kalah")}).costOf(i18n.English, pair[0], pair[1]).Text; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if got := (&Puzzle{Rules: testkit.Rules(t, "oware")}).costOf(i18n.English, bounds(2, 2), bounds(-4, -4)).Text; got != "The win becomes a loss." {
		t.Errorf("a game that stops at a majority got %q", got)
	}
}

func TestAPuzzleFileOpensAsWindowsSavesIt(t *testing.T) {
	want := builtIn(t, mancala.Games()[0])[:3]
	path := filepath.Join(t.TempDir(), "saved.puzzles")
	if err := os.WriteFile(path, []byte("\ufeff"+strings.ReplaceAll(string(Encode(want)), "\n", " \r\n")+"\r\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if got, err := ReadFile(path); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestAKeptFileOpensAndADamagedOneIsLeftOut(t *testing.T) {
	kept, err := os.ReadFile("testdata/v1/kalah.puzzles")
	check(t, err)
	all, err := ReadFile("testdata/v1/kalah.puzzles")
	if check(t, err); len(all) != 3 || !bytes.HasSuffix(Encode(all), kept[bytes.IndexByte(kept, '\n'):]) {
		t.Fatalf("it has %+v", all)
	}
	rules, warned := testkit.Rules(t, "kalah"), 0
	cache := &Cache{Data: t.TempDir(), Warn: func(error) { warned++ }}
	path := Format.Path(cache.Data, rules)
	check(t, errors.Join(os.Mkdir(filepath.Dir(path), 0o700), os.WriteFile(path, kept[:len(kept)-9], 0o600)))
	cache.Open(rules)
	pack := cache.Open(rules)
	if wantCode(t, pack.Err, "puzzles-damaged"); warned != 1 || len(pack.Puzzles) != len(builtIn(t, rules)) {
		t.Errorf("%d warnings, and %d puzzles", warned, len(pack.Puzzles))
	}
}

func FuzzDecode(f *testing.F) {
	for _, path := range []string{"testdata/v1/kalah.puzzles", "testdata/v2/toguz.puzzles"} {
		kept, err := os.ReadFile(path)
		check(f, err)
		for _, line := range strings.Split(string(kept), "\n")[1:] {
			f.Add([]byte(line))
		}
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		all, _ := Decode(body)
		for _, p := range all {
			if sheet := p.Sheet(i18n.English); len(sheet.Wrong) != len(p.Steps) || p.Start().PlayMoves(p.Line) != nil {
				t.Errorf("%+v cannot be played", p)
			}
		}
	})
}
