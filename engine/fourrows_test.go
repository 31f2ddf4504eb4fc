package engine_test

import (
	"math/rand/v2"
	"testing"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/mancala"
)

func TestEveryLevelPlaysBaoAndTakesAWin(t *testing.T) {
	workspace := engine.NewWorkspace(engine.Resources{Threads: 1, Memory: 8 << 20})
	defer workspace.Close()
	start := testkit.Game(t, "bao", "start")
	won := testkit.Game(t, "bao", "3-2-1-12-1-2-4-0-10-5-0-8-0-3-0-5-1-0-0-0-1-0-0-1-3-0-0-1-1-0-0-0-0-0-S")
	for _, level := range engine.Levels()[2:] {
		options := engine.Options{Nodes: 2000, Workspace: workspace}
		choice, err := engine.Choose(t.Context(), start, level, options)
		if err != nil || start.Check(choice.Move) != nil || choice.Proven || choice.HasChance != (level == engine.Expert()) {
			t.Errorf("level %s gives %+v, %v", level, choice, err)
		}
		if choice, err = engine.Choose(t.Context(), won, level, options); err != nil || choice.Move.String() != "A2R" || choice.WinIn != 1 || !choice.Proven {
			t.Errorf("level %s gives %+v, %v", level, choice, err)
		}
	}
}

func TestTiesInBaoFallAtRandom(t *testing.T) {
	game, level, chosen := testkit.Game(t, "bao", "start"), engine.Levels()[2], map[mancala.Move]bool{}
	options := engine.Options{Random: rand.New(rand.NewPCG(1, 1))}
	for range 50 {
		choice, _ := engine.Choose(t.Context(), game, level, options)
		chosen[choice.Move] = true
	}
	if len(chosen) != len(game.Legal()) { // no first move captures
		t.Errorf("level %s chose only %v", level, chosen)
	}
}
