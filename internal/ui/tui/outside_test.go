package tui

import (
	"os"
	"testing"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/match/outside/mock"
	"github.com/sower/sower/internal/match/player"
	"github.com/sower/sower/internal/match/uci"
	"github.com/sower/sower/mancala"
)

func TestMain(m *testing.M) {
	mock.Intercept()
	os.Exit(m.Run())
}

func TestAnOutsideEngineThatFailsCanBeAskedAgain(t *testing.T) {
	outside, err := player.Start(t.Context(), player.Spec{Program: uci.Program{Command: mock.Command("crash", "2")}}, engine.Resources{})
	if err != nil {
		t.Fatal(err)
	}
	defer outside.Close()
	b := newTable(t, "oware", human, model.Outside, func(c *Config) { c.Given[mancala.North] = outside })
	b.keys("f").settle().shows("North (Mock")
	b.keys("+").shows("none of Sower’s levels")
	b.keys("e").settle().shows("the engine crashed")
	b.keys("enter").settle()
	if got := mancala.FormatMoves(b.game.Moves()); got != "FaEa" {
		t.Errorf("the game went %s", got)
	}
	b.keys("n down down down down right").shows("‹ Person ›")
	b.keys("left").shows("‹ Outside engine ›")
	b.keys("enter").shows("North (Mock")
}

func TestAnEnterAfterARefusedLabelLeavesTheReason(t *testing.T) {
	newTable(t, "awele", human, human).keys("2 enter").shows("must reach the opponent's row")
}
