package tui

import (
	"testing"
	"time"

	"github.com/sower/sower/mancala"
)

func TestTheLevelCanBeRaisedToExpertAndKeptForANewGame(t *testing.T) {
	b := newTable(t, "oware", human, "12", func(c *Config) { c.Time[mancala.North] = time.Millisecond })
	b.keys("+ +").shows("North (Expert)")
	for range 2 {
		b.keys("f").settle().shows("North plays")
		if moves := b.game.Moves(); len(moves) != 2 {
			t.Errorf("the game went %v", moves)
		}
		b.keys("n enter").shows("North (Expert)")
	}
}
