package bot

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/internal/search/lookahead"
	"github.com/sower/sower/internal/search/packed"
	"github.com/sower/sower/mancala"
)

func seeded(seed uint64) Request { return Request{Random: rand.New(rand.NewPCG(seed, 0))} }

func mustChoose(t *testing.T, b Bot, game *mancala.Game, request Request) Result {
	t.Helper()
	result, err := b.Choose(t.Context(), game, request)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestEveryNamedGameHasRisingSkills(t *testing.T) {
	for _, rules := range mancala.Games() {
		if !strings.Contains("\n"+skillTable, "\n"+rules.Name()+" ") {
			t.Errorf("%s is not calibrated", rules)
		}
		for rung := 2; rung <= Count; rung++ {
			if skill := For(rules, rung).Skill; skill <= For(rules, rung-1).Skill || skill > 1 {
				t.Errorf("%s: rung %d has the skill %v", rules, rung, skill)
			}
		}
	}
	if For(testkit.Rules(t, "awari:capture=both"), 5) != For(testkit.Rules(t, "kalah"), 5) {
		t.Error("equal rules have different bots")
	}
}

func TestGamesAreLegalRepeatableAndWithinTheNodes(t *testing.T) {
	for _, rules := range []string{"awele", "oware", "toguz", "mangala", "avalanche", "kalah:pits=1", "oware:pits=11,seeds=3", "avalanche:pits=9,seeds=15", "congkak", "pallanguzhi", "kujifunza", "bao"} {
		for _, rung := range []int{1, 4, Count} {
			var games [2]string
			for i := range games {
				game, request := testkit.Game(t, rules, "start"), seeded(uint64(rung))
				for !game.Over() && len(game.Moves()) < 300/rung/rung+8 {
					result := mustChoose(t, For(game.Rules(), rung), game, request)
					if testkit.Play(t, game, result.Move); result.Nodes > MaxNodes+pollEvery {
						t.Errorf("%s: rung %d used %d nodes", rules, rung, result.Nodes)
					}
				}
				games[i] = mancala.FormatMoves(game.Moves())
			}
			if games[0] != games[1] {
				t.Errorf("%s: rung %d played %s, and then %s", rules, rung, games[0], games[1])
			}
		}
	}
}

// Without errors and judgement, and where there are no extra moves, a bot is a numbered level that
// prefers a finished win to a larger lead.
func TestTheSearchAgreesWithTheNumberedLevels(t *testing.T) {
	const turns = 4
	for seed := range uint64(40) {
		game := testkit.Game(t, "oware", "start")
		testkit.NewRandom(t, seed).PlayOn(game, 12)
		flawless := style{chain: 1, nodes: 1e9}
		s := newSearch(t.Context(), packed.NewNarrow(game.Rules()), game, flawless)
		got := s.deepen(s.perceive(game, flawless, NoTrait, seeded(seed).Random), turns)
		want, err := lookahead.Search(t.Context(), game, lookahead.Request{Turns: turns, Time: 1 << 60})
		isBest := slices.ContainsFunc(want.Lines, func(line []mancala.Move) bool { return line[0] == got.Move })
		if err != nil || !isBest || got.Estimate != float64(want.Score) {
			t.Errorf("%s: got %+v, want %+v (%v)", game.Position(), got, want, err)
		}
	}
}

func TestNoBotIgnoresAFreeLargeCapture(t *testing.T) {
	for _, c := range []struct{ rules, position, move string }{
		{"kalah", "1-0-3-2-2-2-2-2-2-2-12-0-9-9-S", "A"},
		{"awari", "1-0-3-2-2-2-2-2-2-2-13-0-8-9-S", "A"},
		{"toguz", "2-2-2-2-2-2-2-2-9-4-4-4-4-4-4-4-13-4-46-46-S", "I"},
	} {
		game, request := testkit.Game(t, c.rules, c.position), seeded(1)
		for rung := 1; rung <= Count; rung++ {
			for range 200 / rung / rung {
				if move := mustChoose(t, For(game.Rules(), rung), game, request).Move; move.String() != c.move {
					t.Fatalf("%s: rung %d played %s, not %s", c.rules, rung, move, c.move)
				}
			}
		}
	}
}

func TestNoBotMissesAWinAtOnceOnFourRows(t *testing.T) {
	random, tried := testkit.NewRandom(t, 1), 0
	for i := range 40 {
		game := testkit.Game(t, []string{"bao", "kujifunza"}[i%2], "start")
		random.PlayOn(game, mancala.MaxMoves)
		winner := game.Winner()
		if game.Undo(); len(game.Legal()) < 3 || winner == mancala.Draw {
			continue
		}
		tried++
		for rung := 1; rung <= Count; rung++ {
			move := mustChoose(t, For(game.Rules(), rung), game, seeded(uint64(i))).Move
			if testkit.Play(t, game, move); game.Winner() != winner {
				t.Errorf("rung %d played %s, to %s", rung, move, game.Position())
			}
			game.Undo()
		}
	}
	if tried < 10 {
		t.Errorf("only %d positions had a choice", tried)
	}
}

func TestOnlyLongSowingsAreMiscounted(t *testing.T) {
	game, random := testkit.Game(t, "oware", "2-3-14-0-0-0-4-4-4-4-4-4-2-3-S"), seeded(1).Random
	s := newSearch(t.Context(), packed.NewNarrow(game.Rules()), game, styleAt(0))
	var truth packed.Children[packed.NarrowPosition]
	s.board.Expand(s.path[0], &truth)
	var wrong [3]int
	for range 100 {
		for _, seen := range s.perceive(game, styleAt(0), NoTrait, random) {
			if !slices.Contains(truth[:], seen.Child) {
				wrong[seen.Pit]++
			}
		}
	}
	if wrong[0]+wrong[1] > 0 || wrong[2] < 70 {
		t.Errorf("the sowings of 2, 3 and 14 seeds were miscounted %v times in 100", wrong)
	}
}

func TestTraitsShowInPlay(t *testing.T) {
	game := testkit.Game(t, "oware", "1-0-0-0-3-0-4-4-4-4-4-4-10-10-S")
	share := func(trait Trait) (long int) {
		for request, i := seeded(1), 0; i < 1000; i++ {
			if mustChoose(t, Bot{0, trait}, game, request).Move.String() == "E" {
				long++
			}
		}
		return long
	}
	for _, trait := range []Trait{LongSowings, FrontPits} {
		if got := share(trait); got < share(NoTrait)+100 {
			t.Errorf("trait %d played E %d times in 1000", trait, got)
		}
	}
	for _, trait := range []Trait{ShortSowings, Hoarding} {
		if got := share(trait); got > share(NoTrait)-100 {
			t.Errorf("trait %d played E %d times in 1000", trait, got)
		}
	}
}

func TestACancelledSearchFails(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if result, err := (Bot{Skill: 1}).Choose(ctx, testkit.Game(t, "toguz", "start"), seeded(1)); err == nil || result.Nodes > 100 {
		t.Errorf("got %+v, %v", result, err)
	}
}
