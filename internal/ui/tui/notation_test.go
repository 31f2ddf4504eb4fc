package tui

import (
	"testing"
	"time"

	"github.com/sower/sower/internal/dev/testkit"
)

func TestTheLandingNotationCanBeTypedOnTheBoard(t *testing.T) {
	b := newTable(t, "toguz", human, human)
	b.keys("7 6 ( 1 0 ) 9 8 2").hasMoves("GiB")
	b.keys("1").hasMoves("GiBa") // the 2 ended in pit 2, so this is North's move

	b = newTable(t, "toguz", human, human).keys("7")
	b.typedAt = b.typedAt.Add(-time.Minute)
	b.keys("6").shows("empty") // North's own choice of the pit that was just captured
}

func TestTheXOfAClaimDoesNotResign(t *testing.T) {
	b := newTable(t, "toguz", human, "1", func(config *Config) {
		config.Game = testkit.Game(t, "toguz", "3-1-4-2-3-8-1-2-3-6-4-4-2-8-6-4-6-5-45-45-S")
	})
	b.keys("6 4").settle().keys("X")
	if b.game.Over() || len(b.game.Moves()) != 2 {
		t.Fatalf("64X gave %v:\n%s", b.game.Moves(), b.text())
	}
	if !b.keys("x").game.Over() {
		t.Error("the next x does not resign")
	}
}
