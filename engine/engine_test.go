package engine_test

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/mancala"
)

func choose(t *testing.T, game *mancala.Game, name string, options engine.Options) engine.Choice {
	t.Helper()
	level, err := engine.ParseLevel(name)
	if err != nil {
		t.Fatal(err)
	}
	choice, err := engine.Choose(t.Context(), game, level, options)
	if err != nil {
		t.Fatal(err)
	}
	return choice
}

func seeded(seed uint64) engine.Options {
	return engine.Options{Random: rand.New(rand.NewPCG(seed, 0))}
}

func TestEveryBestMoveIsChosenAndNoOther(t *testing.T) {
	options := seeded(1)
	for _, row := range testkit.Vectors(t, "levels.tsv") {
		if row.Int(t, "level") > 4 {
			continue
		}
		var chosen []string
		for range 60 {
			chosen = append(chosen, choose(t, row.Game(t), row["level"], options).Move.String())
		}
		slices.Sort(chosen)
		if got := strings.Join(slices.Compact(chosen), ""); got != row["best"] {
			t.Errorf("%v: chose %s", row, got)
		}
	}
}

func TestLevelZeroIsUniform(t *testing.T) {
	game, options := testkit.Game(t, "awele", "start"), seeded(2)
	counts := map[mancala.Move]int{}
	for range 4000 {
		counts[choose(t, game, "0", options).Move]++
	}
	for _, move := range game.Legal() {
		if counts[move] < 900 || counts[move] > 1100 {
			t.Errorf("%s came %d times in 4000, among four moves", move, counts[move])
		}
	}
}

func TestEachOfTheFirstLevelsBeatsTheOneBefore(t *testing.T) {
	const games = 200
	levels := engine.Levels()
	for _, rules := range []string{"awari", "kalah", "avalanche:seeds=3"} {
		for i, weaker := range levels[:3] {
			options, stronger, lead := seeded(3), levels[i+1], 0
			for n := range games {
				players := [2]engine.Level{weaker, weaker}
				players[n%2] = stronger
				game := testkit.Game(t, rules, "start")
				for testkit.NewRandom(t, uint64(n/2)).PlayOn(game, 4); !game.Over(); {
					testkit.Play(t, game, choose(t, game, players[game.Position().Turn()].String(), options).Move)
				}
				lead += cmp.Compare(game.Position().Lead(mancala.Side(n%2)), 0)
			}
			if lead < games/10 {
				t.Errorf("%s: level %s won %d more of %d games than level %s", rules, stronger, lead, games, weaker)
			}
		}
	}
}

func TestProgressAdvances(t *testing.T) {
	var reports []engine.Progress
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	options := engine.Options{Time: time.Hour, Progress: func(p engine.Progress) {
		if reports = append(reports, p); len(reports) == 3 {
			cancel()
		}
	}}
	if _, err := engine.Choose(ctx, testkit.Game(t, "awari:pits=12,seeds=20", "start"), engine.Expert(), options); err == nil {
		t.Fatal("the search was not cancelled")
	}
	first, last := reports[0], reports[2]
	if last.Fraction <= first.Fraction || last.Fraction >= 1 || last.Nodes <= first.Nodes || last.Depth < first.Depth {
		t.Errorf("got %+v", reports)
	}
}

func TestBadRequests(t *testing.T) {
	for _, name := range []string{"", "13", "-1", "1.5", "hard", "bot0", "bot11"} {
		if _, err := engine.ParseLevel(name); err == nil || !strings.Contains(err.Error(), "0 to 12") {
			t.Errorf("%q: got %v", name, err)
		}
	}
	over := testkit.Game(t, "awari", "0-0-0-0-0-0-1-1-1-1-1-1")
	if _, err := engine.Choose(t.Context(), over, engine.Easy(), engine.Options{}); err == nil || !strings.Contains(err.Error(), "over") {
		t.Errorf("got %v", err)
	}
}

func TestLevelNamesRoundTrip(t *testing.T) {
	for _, level := range append(engine.Levels(), engine.Bots()...) {
		if parsed, err := engine.ParseLevel(level.String()); err != nil || parsed != level {
			t.Errorf("%s: got %s, %v", level, parsed, err)
		}
	}
}

func TestEasyPlaysAsBot2AndNoBotWatchesTheClock(t *testing.T) {
	for seed := range uint64(20) {
		game := testkit.Game(t, "toguz", "start")
		testkit.NewRandom(t, seed).PlayOn(game, 10)
		for name, same := range map[string]string{"easy": "bot2", "bot10": "bot10"} {
			hurried := seeded(seed)
			hurried.Time = time.Nanosecond
			if got, want := choose(t, game, name, hurried), choose(t, game, same, seeded(seed)); got.Move != want.Move || got.Nodes != want.Nodes || got.TimedOut {
				t.Errorf("%s chose %+v in a hurry, and %s %+v", name, got, same, want)
			}
		}
	}
}
