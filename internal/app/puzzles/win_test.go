package puzzles

import (
	"encoding/json"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// plainWin reports, by the plain rules, whether a legal move wins within some of its player's turns.
func plainWin(t *testing.T, game *mancala.Game, move mancala.Move, turns int) bool {
	testkit.Play(t, game, move)
	defer game.Undo()
	if game.Over() || turns == 1 {
		return hasWon(game, move.Side())
	}
	return !slices.ContainsFunc(game.Legal(), func(reply mancala.Move) bool {
		testkit.Play(t, game, reply)
		defer game.Undo()
		return !slices.ContainsFunc(game.Legal(), func(next mancala.Move) bool { return plainWin(t, game, next, turns-1) })
	})
}

// plainGain returns, by the plain rules, the seeds that the game's first player has won after a legal
// move and some more turns of best play.
func plainGain(t *testing.T, game *mancala.Game, move mancala.Move, turns int) int {
	testkit.Play(t, game, move)
	defer game.Undo()
	player := game.Start().Turn()
	if game.Over() {
		return seedsWon(game)
	} else if now, start := game.Position(), game.Start(); turns == 0 {
		return now.Row(player) + now.Reserve(player) - start.Row(player) - start.Reserve(player)
	}
	var gains []int
	for _, next := range game.Legal() {
		gains = append(gains, plainGain(t, game, next, turns-1))
	}
	if game.Position().Turn() == player {
		return slices.Max(gains)
	}
	return slices.Min(gains)
}

// sampleOnFourRows returns some of the shipped puzzles of a kind that have at most so many turns.
func sampleOnFourRows(t *testing.T, proof Proof, turns, count int) (sample []Puzzle) {
	for _, game := range []string{"bao", "kujifunza"} {
		all := slices.DeleteFunc(builtInWith(t, testkit.Rules(t, game), proof), func(p Puzzle) bool { return p.Turns > turns })
		for _, i := range testkit.NewRandom(t, 1).Perm(len(all))[:count] {
			sample = append(sample, all[i])
		}
	}
	return sample
}

func TestOnlyTheSolutionWinsInTimeByThePlainRules(t *testing.T) {
	for _, p := range sampleOnFourRows(t, BySolver, 3, 15) {
		game := p.Start()
		for i, move := range p.moves() {
			for _, legal := range game.Legal() {
				if turns := p.Turns - i/2; i%2 == 0 && (plainWin(t, game, legal, turns) != (legal == move) || turns > 1 && plainWin(t, game, legal, turns-1)) {
					t.Errorf("%s %s: %s is misjudged with %d turns left", p.Position, p.Line, legal, turns)
				}
			}
			testkit.Play(t, game, move)
		}
	}
}

func TestEachMoveOfAFourRowTacticHasItsValueByThePlainRules(t *testing.T) {
	for _, p := range sampleOnFourRows(t, BySearch, 2, 10) {
		for _, o := range p.Steps[0] {
			if gain := plainGain(t, p.Start(), o.Move, 2*p.Turns-1); gain != o.Lower || (gain == p.Gain) != (o.Move == p.moves()[0]) {
				t.Errorf("%s: %s wins %d seeds, and the puzzle says %d of %d", p.Position, o.Move, gain, o.Lower, p.Gain)
			}
		}
	}
}

func TestASeedGivesTheSameWinsAndTheirLinksOpenThem(t *testing.T) {
	first := made(t, "kujifunza", 7, 1, 2, true)
	if longer := made(t, "kujifunza", 7, 1, 3, false); !reflect.DeepEqual(first, longer[:2]) {
		t.Errorf("%+v\n%+v", first, longer)
	}
	if linked := NewTimedProver(first[0].Rules, nil).At(t.Context(), first[0].Position); !reflect.DeepEqual(linked, &first[0]) {
		t.Errorf("its link opens %+v, want %+v", linked, first[0])
	}
}

// winInTwo returns a puzzle that A7L b2L A1R solves.
func winInTwo(t *testing.T) *Puzzle {
	return findWin(t.Context(), testkit.Game(t, "bao", "3-1-3-0-0-0-4-2-6-1-2-1-4-1-2-0-3-3-5-3-9-1-0-0-0-3-0-2-1-3-1-0-0-0-S")).finish(t.Context())
}

func TestAWinSaysItsTaskAndWhatAWrongMoveCosts(t *testing.T) {
	sheet := winInTwo(t).Sheet(i18n.English)
	if sheet.Task != "South to play and win in 2 moves." || sheet.Line != "A7L b2L A1R" || sheet.Wrong[0]["B5R"].Text != "You can no longer be sure to win in time." {
		t.Errorf("got %+v", sheet)
	}
}

func TestATamperedWinIsRefused(t *testing.T) {
	for name, c := range map[string]struct {
		wellFormed bool
		tamper     func(p *Puzzle)
	}{
		"nothing":        {true, func(*Puzzle) {}},
		"more turns":     {false, func(p *Puzzle) { p.Turns++ }},
		"another goal":   {false, func(p *Puzzle) { p.Goal = Most }},
		"no end":         {false, func(p *Puzzle) { p.Line, p.Steps, p.Turns = "A7L", p.Steps[:1], 1 }},
		"a two-row move": {false, func(p *Puzzle) { p.Line = "A" }},
		"a value":        {true, func(p *Puzzle) { p.Steps[0][1].Lower, p.Steps[0][1].Upper = -1, -1 }},
		"a refutation":   {true, func(p *Puzzle) { p.Steps[0][1].Refutation = "" }},
	} {
		p := winInTwo(t)
		if c.tamper(p); p.Valid() != c.wellFormed {
			t.Errorf("with %s, it is well formed: %t", name, p.Valid())
		} else if c.wellFormed && (verify(t, nil, p) == nil) != (name == "nothing") {
			t.Errorf("with %s, the proof says otherwise", name)
		}
	}
}

func TestMistakesAreFoundOnFourRows(t *testing.T) {
	rules, random, goals := testkit.Rules(t, "bao"), testkit.NewRandom(t, 1), map[Goal]int{}
	prover := NewTimedProver(rules, nil)
	for range 4 {
		game := mancala.NewGame(rules)
		random.PlayOn(game, 60)
		for _, m := range prover.Mistakes(t.Context(), game, []mancala.Side{mancala.North}) {
			if goals[m.Goal]++; m.isInvalid() || m.Played.Side() != mancala.North || m.Played == m.moves()[0] {
				t.Errorf("%s is called a mistake in %+v", m.Played, m.Puzzle)
			}
			if checkExplanations(t, &m.Puzzle, i18n.English); goals[m.Goal] == 1 {
				check(t, verify(t, nil, &m.Puzzle))
			}
		}
	}
	if check(t, prover.Err()); len(goals) == 0 {
		t.Error("random play has no mistake")
	}
}

func TestProgressInTheLaterGamesIsVersion3(t *testing.T) {
	for game, want := range map[string]int{"kalah": 1, "avalanche": 1, "bao": 3, "congkak": 3, "pallanguzhi": 3, "kalah:fours=owner": 3} {
		progress, merged, rules := NewProgress(), NewProgress(), testkit.Rules(t, game)
		progress.Record(Ref{rules, rules.Start()}, 900, true, time.Unix(1, 0))
		if merged.Merge(progress); progress.Version != want || merged.Version != want {
			t.Errorf("%s gives the versions %d and %d", game, progress.Version, merged.Version)
		}
	}
	kept, err := os.ReadFile("testdata/v3/progress.json")
	check(t, err)
	p, err := ReadProgress(kept)
	check(t, err)
	if again, _ := json.Marshal(p); string(again) != strings.TrimSpace(string(kept)) {
		t.Errorf("it is read as %s", again)
	}
}
