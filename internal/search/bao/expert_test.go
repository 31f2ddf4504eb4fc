package bao

import (
	"context"
	"errors"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/internal/search/eval"
	"github.com/sower/sower/mancala"
)

func newWorkspace(t testing.TB, config Config) *Workspace {
	config.Memory = 4 << 20
	w := NewWorkspace(config)
	t.Cleanup(w.Close)
	return w
}

func think(t testing.TB, w *Workspace, game *mancala.Game, request Request) Result {
	t.Helper()
	result, err := w.Search(t.Context(), game, request)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestTheExpertClaimsOnlyWinsThatExist(t *testing.T) {
	const checked = 5
	w, positions, claims := newWorkspace(t, Config{Threads: 2}), 0, 0
	eachPosition(t, 16, func(game *mancala.Game) {
		legal := game.Legal()
		positions++
		request := Request{Nodes: 1000, Each: positions%3 > 0}
		if positions%3 == 2 {
			request.Compare = &legal[positions%len(legal)]
		}
		result := think(t, w, game, request)
		if request.Each && len(result.Moves) != len(legal) {
			t.Fatalf("%s: got %+v", game.Position(), result)
		}
		for _, m := range result.Moves {
			afterLine(t, game, m.Line)
			if m.WinIn == 0 || max(m.WinIn, -m.WinIn) > checked {
				continue
			}
			proof := prove(t, game, 1<<20, Goal{Each: true, Only: m.Line[:1], Within: max(m.WinIn, -m.WinIn)})
			if claims++; proof.Moves[slices.Index(legal, m.Line[0])].WinIn*m.WinIn <= 0 || m.Chance != float64(max(0, min(m.WinIn, 1))) {
				t.Fatalf("%s: got %+v, but %+v is proven", game.Position(), m, proof)
			}
		}
	})
	if claims < 100 {
		t.Errorf("it claimed only %d", claims)
	}
}

func TestTheExpertBeatsADeeperLevelWithFewerNodes(t *testing.T) {
	const games = 40
	w, random, wins := newWorkspace(t, Config{}), testkit.NewRandom(t, 1), 0
	for i := range games {
		game, side := testkit.Game(t, "bao", "start"), mancala.Side(i%2)
		for random.PlayOn(game, 6); !game.Over(); {
			if game.Position().Turn() == side {
				testkit.Play(t, game, think(t, w, game, Request{Nodes: 500}).Moves[0].Line[0])
			} else {
				counted, _ := Count(t.Context(), game, CountRequest{Turns: 6})
				testkit.Play(t, game, counted.Moves[0].Line[0])
			}
		}
		if game.Winner() == mancala.Winner(side.String()) {
			wins++
		}
	}
	if wins < games*7/10 {
		t.Errorf("it won %d of %d", wins, games)
	}
}

func TestAMoveThatLooksPoorIsSearchedInTheEnd(t *testing.T) {
	game := testkit.Game(t, "bao", "start")
	if err := game.PlayMoves("A7L a5L A6L a5R A3L> a5R A8R a8R A6R a7R A7R a8R A3L a5R A2L a6L A8R a5L A5R a1L A7R a3R A2L a8R> A7R a4R A7R"); err != nil {
		t.Fatal(err)
	}
	if result := think(t, newWorkspace(t, Config{}), game, Request{Nodes: 20_000}); result.Moves[0].WinIn != 2 {
		t.Errorf("got %+v", result)
	}
}

func TestASearchByNodesRepeats(t *testing.T) {
	w, game, request := newWorkspace(t, Config{}), testkit.Game(t, "bao", "start"), Request{Nodes: 30_000, Each: true}
	first := think(t, w, game, request)
	w.Forget()
	if again := think(t, w, game, request); !reflect.DeepEqual(first, again) || first.Nodes > request.Nodes+2*pollEvery {
		t.Errorf("got %+v, and then %+v", first, again)
	}
}

func TestTheExpertStopsWithNoTimer(t *testing.T) {
	w, game := newWorkspace(t, Config{Threads: 2}), testkit.Game(t, "bao", "start")
	if _, err := w.Search(testkit.SilentDeadline(2*time.Millisecond), game, Request{}); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
	for _, request := range []Request{{Time: time.Nanosecond}, {Nodes: 1}, {Depth: 1}, {Time: time.Hour, Usual: time.Millisecond}} {
		if result := think(t, w, game, request); game.Check(result.Moves[0].Line[0]) != nil || result.Depth == MaxDepth {
			t.Errorf("%+v gives %+v", request, result)
		}
	}
}

func TestTrainedWeightsAreUsedUnlessDamaged(t *testing.T) {
	game, data := testkit.Game(t, "bao", "start"), t.TempDir()
	training := eval.Training{Rules: game.Rules(), Batches: 1, Threads: 2, Seed: 1, Report: func(float64, int, float64) {}}
	net, err := Train(t.Context(), training)
	if err != nil {
		t.Fatal(err)
	}
	path, request := eval.TrainedPath(data, game.Rules()), Request{Depth: 1, Each: true}
	builtIn := think(t, newWorkspace(t, Config{}), game, request)
	for damaged, file := range map[bool][]byte{false: net.Encode(), true: net.Encode()[:100]} {
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, file, 0o666)); err != nil {
			t.Fatal(err)
		}
		warned := false
		result := think(t, newWorkspace(t, Config{Data: data, Warn: func(error) { warned = true }}), game, request)
		if warned != damaged || reflect.DeepEqual(result, builtIn) != damaged {
			t.Errorf("damaged %t: warned %t, and got %+v", damaged, warned, result)
		}
	}
}

func TestEstimatesForetellWhoWins(t *testing.T) {
	var misses [2]float64 // of the net, and of the count that stands in for it
	w, random, positions := newWorkspace(t, Config{}), testkit.NewRandom(t, 1), 0.0
	for range 60 {
		game := testkit.Game(t, "bao", "start")
		for random.PlayOn(game, 12); !game.Over(); {
			testkit.Play(t, game, think(t, w, game, Request{Depth: 3}).Moves[0].Line[0])
		}
		for _, past := range game.History() {
			result, p := 0.0, load(past)
			if game.Winner() == mancala.Winner(past.Turn().String()) {
				result = 1
			}
			counted, _ := new(evaluator).estimate(&p)
			misses[0] += math.Pow(result-Chance(past), 2)
			misses[1] += math.Pow(result-chanceOf(counted), 2)
			positions++
		}
	}
	if blind := positions / 4; misses[0] > 0.95*misses[1] || misses[1] > blind {
		t.Errorf("the squared errors are %.0f, and %.0f for even odds", misses, blind)
	}
}

func BenchmarkExpert(b *testing.B) {
	w, game := newWorkspace(b, Config{}), testkit.Game(b, "bao", "start")
	for b.Loop() {
		w.Forget()
		think(b, w, game, Request{Nodes: 100_000})
	}
}
