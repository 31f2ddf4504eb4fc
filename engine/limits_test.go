package engine_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"reflect"
	"testing"
	"time"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/mancala"
)

func chooseInOware(t *testing.T, name string, options engine.Options) engine.Choice {
	t.Helper()
	level, err := engine.ParseLevel(name)
	if err != nil {
		t.Fatal(err)
	}
	options.Random = rand.New(rand.NewPCG(1, 2))
	choice, err := engine.Choose(t.Context(), mancala.NewGame(testkit.Rules(t, "oware")), level, options)
	if err != nil {
		t.Fatal(err)
	}
	return choice
}

func TestANodeLimitStopsTheSearchAtTheSamePlace(t *testing.T) {
	for _, limit := range []uint64{1, 100, 5000} {
		first, second := chooseInOware(t, "12", engine.Options{Nodes: limit}), chooseInOware(t, "12", engine.Options{Nodes: limit})
		if !first.TimedOut || first.Nodes < limit || first.Nodes > limit+50 || !reflect.DeepEqual(first, second) {
			t.Errorf("with %d nodes: %+v, then %+v", limit, first, second)
		}
	}
}

func TestADepthLimitLowersALevelAndEveryLookIsReported(t *testing.T) {
	var depths []int
	got := chooseInOware(t, "12", engine.Options{Depth: 4, Report: func(c engine.Choice) { depths = append(depths, c.Depth) }})
	if want := chooseInOware(t, "4", engine.Options{Depth: 9}); !reflect.DeepEqual(got, want) || !reflect.DeepEqual(depths, []int{1, 2, 3, 4}) {
		t.Errorf("got %+v after the depths %v, want %+v", got, depths, want)
	}
}

func TestEveryLevelSeesADeadlineThatNoTimerAnnounces(t *testing.T) {
	for _, name := range []string{"1", "12", "expert"} {
		for _, options := range []engine.Options{{Time: time.Hour}, {Time: time.Hour, Nodes: 1 << 60}} {
			level, err := engine.ParseLevel(name)
			if err != nil {
				t.Fatal(err)
			}
			game := testkit.Game(t, "avalanche:pits=12,seeds=40", "start") // even one turn is too long to search
			if _, err := engine.Choose(testkit.SilentDeadline(10*time.Millisecond), game, level, options); !errors.Is(err, context.DeadlineExceeded) {
				t.Errorf("%s: got %v", name, err)
			}
		}
	}
}
