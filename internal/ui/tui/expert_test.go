package tui

import (
	"testing"
	"time"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/mancala"
)

func TestTheLevelCanBeRaisedToExpertAndKeptForANewGame(t *testing.T) {
	workspace := engine.NewWorkspace(engine.Resources{Threads: 1, Memory: 8 << 20})
	defer workspace.Close()
	b := newTable(t, "oware", human, "12", func(c *Config) { c.Workspace, c.Time[mancala.North] = workspace, time.Millisecond })
	b.keys("+ +").shows("North (Expert)")
	for range 2 {
		b.keys("f").settle().shows("North plays")
		if moves := b.game.Moves(); len(moves) != 2 {
			t.Errorf("the game went %v", moves)
		}
		b.keys("n enter").shows("North (Expert)")
	}
}
