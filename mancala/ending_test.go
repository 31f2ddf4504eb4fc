package mancala_test

import (
	"context"
	"errors"
	"testing"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/mancala"
)

func TestPlayersEndTheGame(t *testing.T) {
	const start = "1-2-0-9-5-0-S"
	for _, c := range []struct {
		end      func(*mancala.Game) error
		ending   mancala.Ending
		winner   mancala.Winner
		position string
	}{
		{func(g *mancala.Game) error { return g.Resign(mancala.South) }, mancala.Resignation, mancala.NorthWins, start},
		{func(g *mancala.Game) error { return g.Resign(mancala.North) }, mancala.Resignation, mancala.SouthWins, start},
		{func(g *mancala.Game) error { return g.Forfeit(mancala.South) }, mancala.Forfeit, mancala.NorthWins, start},
		{(*mancala.Game).Agree, mancala.Agreement, mancala.NorthWins, "0-0-0-0-8-9-S"},
	} {
		game := testkit.Game(t, "awele:pits=2", start)
		if err := c.end(game); err != nil {
			t.Fatal(err)
		}
		wantError(t, c.end(game), "already-over", "already over")
		wantError(t, game.PlayMoves("B"), "game-over", "move 1 (B)")
		if game.Ending() != c.ending || game.Winner() != c.winner || game.Position().String() != c.position || game.Legal() != nil {
			t.Errorf("%s: got %s, won by %s, at %s", c.ending, game.Ending(), game.Winner(), game.Position())
		}
		if !game.Undo() || game.Over() || game.Position().String() != start {
			t.Errorf("%s was not taken back", c.ending)
		}
	}
}

func TestUndoTakesBackAResignationBeforeAMove(t *testing.T) {
	game := testkit.Game(t, "awari", "start")
	if err := errors.Join(game.PlayMoves("CF"), game.Resign(mancala.North)); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"CF", "C", ""} {
		if game.Undo(); game.Over() || mancala.FormatMoves(game.Moves()) != want {
			t.Errorf("got %s, want %q", game.Moves(), want)
		}
	}
}

func TestTheLastMoveAllowedEndsTheGame(t *testing.T) {
	random := testkit.NewRandom(t, 1)
	game := testkit.Game(t, "oware:pits=12,seeds=40,majority=no", "start")
	// Captures are taken back most of the time, so that the seeds last.
	for played, tries := 0, 0; played < mancala.MaxMoves; tries++ {
		if tries > 10*mancala.MaxMoves {
			t.Fatalf("the game is stuck after %d moves", played)
		}
		before := game.Position()
		testkit.Play(t, game, random.Move(game))
		captured := game.Position().Store(before.Turn()) > before.Store(before.Turn())
		if game.Ending() != mancala.Limit && (game.Over() || captured && random.IntN(20) > 0) {
			game.Undo()
		} else {
			played++
		}
	}
	final := game.Position()
	if game.Ending() != mancala.Limit || final.Store(mancala.South)+final.Store(mancala.North) != 960 {
		t.Errorf("got the ending %q at %s, want the limit and a sweep", game.Ending(), final)
	}
	if game.Undo(); game.Over() {
		t.Errorf("the game was over a move sooner, by %s", game.Ending())
	}
}

func TestPerftStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := testkit.Game(t, "awari", "start").Perft(ctx, 40); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
