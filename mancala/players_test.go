package mancala_test

import (
	"testing"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/mancala"
)

func TestPlayGoesOnPastARepetitionOnlyWhenAsked(t *testing.T) {
	const start, lap = "0-0-0-0-0-0-1-0-0-0-0-1-23-23-N", "fAaBbCcDdEeF"
	game := testkit.Game(t, "oware", start)
	wantError(t, game.PlayMoves(lap+"f"), "game-over", "move 13")
	if err := game.PlayMoves(lap); err != nil || game.Ending() != mancala.Repetition {
		t.Fatalf("one lap ends by %q (%v)", game.Ending(), err)
	}
	swept := game.Position()
	wantError(t, game.PlayOn(mancala.NewMove(mancala.North, 2)), "empty-pit", "move 13")
	wantError(t, game.PlayList("fc", mancala.ListOptions{PlayOn: true}), "empty-pit", "move 14")
	if game.Position() != swept || game.Ending() != mancala.Repetition {
		t.Errorf("refused moves left the game at %s, %q", game.Position(), game.Ending())
	}
	if err := game.PlayOn(mancala.NewMove(mancala.North, 5)); err != nil || game.Ending() != mancala.Repetition {
		t.Fatalf("one more move ends by %q (%v)", game.Ending(), err)
	}
	if game.Undo(); game.Position().String() != start || game.Over() || game.Resume() {
		t.Errorf("taking it back gave %s, %q", game.Position(), game.Ending())
	}
}

func TestOutrightEndingsIgnoreTheStores(t *testing.T) {
	game := testkit.Game(t, "kalah", "1-1-1-1-1-1-1-1-1-1-1-1-30-6-S")
	for _, c := range []struct {
		end    func() bool
		ending mancala.Ending
		winner mancala.Winner
	}{
		{func() bool { return game.LoseOnTime(mancala.South) == nil }, mancala.Timeout, mancala.NorthWins},
		{func() bool { return game.AgreeDraw() == nil }, mancala.DrawAgreed, mancala.Draw},
		{game.ClaimMajority, mancala.Majority, mancala.SouthWins},
	} {
		if !c.end() || game.Ending() != c.ending || game.Winner() != c.winner || c.end() || !game.Undo() || game.Over() {
			t.Errorf("%s went wrong at %q, %q", c.ending, game.Ending(), game.Winner())
		}
	}
	if testkit.Game(t, "kalah", "1-1-1-1-1-1-1-1-1-1-1-1-24-12-S").ClaimMajority() {
		t.Error("half of the seeds passed for a majority")
	}
}
