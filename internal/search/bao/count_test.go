package bao

import (
	"context"
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/mancala"
)

// plainScores is minimax by package mancala, with the scores of Count.
func plainScores(t testing.TB, game *mancala.Game, ply, turns int) (scores map[mancala.Move]int, best int) {
	scores, best = map[mancala.Move]int{}, -infinity
	for _, m := range game.Legal() {
		testkit.Play(t, game, m)
		switch {
		case game.Winner() == mancala.Draw:
			scores[m] = 0
		case game.Over():
			scores[m] = won - ply - 1
		case turns == 1:
			scores[m] = game.Position().Lead(m.Side())
		default:
			_, reply := plainScores(t, game, ply+1, turns-1)
			scores[m] = -reply
		}
		game.Undo()
		best = max(best, scores[m])
	}
	return scores, best
}

func checkCount(t *testing.T, game *mancala.Game, turns int) (best int) {
	t.Helper()
	scores, best := plainScores(t, game, 0, turns)
	for _, each := range []bool{false, true} {
		result, err := Count(t.Context(), game, CountRequest{Turns: turns, Each: each})
		if err != nil || result.Turns != turns || result.Moves[0].Score != best {
			t.Fatalf("%s at %d: got %+v, %v; want %v", game.Position(), turns, result, err, scores)
		}
		for m, score := range scores {
			i := slices.IndexFunc(result.Moves, func(c Counted) bool { return c.Line[0] == m })
			if (i >= 0) != (each || score == best) || i >= 0 && result.Moves[i].Score != score {
				t.Fatalf("%s at %d: got %+v, want %v", game.Position(), turns, result, scores)
			}
		}
		for _, m := range result.Moves {
			after := afterLine(t, game, m.Line)
			if m.Lead != after.Position().Lead(m.Line[0].Side()) || !after.Over() && (m.Lead != m.Score || len(m.Line) != turns) {
				t.Fatalf("%s at %d: the line of %+v ends in %s", game.Position(), turns, m, after.Position())
			}
		}
	}
	return best
}

func afterLine(t testing.TB, game *mancala.Game, line []mancala.Move) *mancala.Game {
	after := game.Clone()
	for _, m := range line {
		testkit.Play(t, after, m)
	}
	return after
}

func TestCountAgreesWithPlainMinimax(t *testing.T) {
	positions, wins := 0, 0
	eachPosition(t, 12, func(game *mancala.Game) {
		if positions++; isDecided(checkCount(t, game, 1+positions%4)) {
			wins++
		}
	})
	if wins == 0 {
		t.Error("no search reached the end of a game")
	}
}

func TestCountObeysItsLimits(t *testing.T) {
	game := testkit.Game(t, "kujifunza", "start")
	for _, request := range []CountRequest{{Turns: 60, Nodes: 3000}, {Turns: 60, Time: time.Millisecond}} {
		result, err := Count(t.Context(), game, request)
		if err != nil || !result.TimedOut || result.Turns == 0 || result.Turns == 60 || request.Nodes > 0 && result.Nodes > 2*request.Nodes {
			t.Errorf("%+v gives %+v, %v", request, result, err)
		}
	}
	if _, err := Count(testkit.SilentDeadline(time.Millisecond), game, CountRequest{Turns: 60}); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}

// BenchmarkLevel8 gives the mean time of a move in level 8's games against itself.
func BenchmarkLevel8(b *testing.B) {
	random := testkit.NewRandom(b, 1)
	var game *mancala.Game
	for b.Loop() {
		b.StopTimer()
		for game == nil || game.Over() {
			game = testkit.Game(b, "bao", "start")
			random.PlayOn(game, 8)
		}
		b.StartTimer()
		result, _ := Count(b.Context(), game, CountRequest{Turns: 8})
		b.StopTimer()
		testkit.Play(b, game, result.Moves[random.IntN(len(result.Moves))].Line[0])
		b.StartTimer()
	}
}
