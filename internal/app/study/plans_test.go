package study

import (
	"context"
	"testing"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/internal/search/book"
	"github.com/sower/sower/mancala"
)

func TestALevelThatRanOutOfTimeFinishesItsTurnWithNoLongSearch(t *testing.T) {
	line, _ := mancala.ParseMoves("CFa")
	board, longSearches := testkit.Game(t, "kalah", "start"), 0
	s := newSearches(Config{Choose: func(_ context.Context, game *mancala.Game, _ engine.Level, options engine.Options) (engine.Choice, error) {
		if options.Nodes > 0 {
			return engine.Choice{Move: game.Legal()[0], TimedOut: true}, nil
		}
		longSearches++
		rest := line[len(game.Moves()):]
		return engine.Choice{Move: rest[0], Line: rest, TimedOut: true}, nil
	}}, new(book.Cache))
	defer s.close()
	for i, want := range []int{1, 1, 2} {
		choice, err := s.chooseMove(t.Context(), board, "6", ThinkRequest{}, 1, Observer{})
		if err != nil || choice.Move != line[i] || longSearches != want {
			t.Fatalf("move %d is %s, after %d long searches (%v)", i+1, choice.Move, longSearches, err)
		}
		testkit.Play(t, board, choice.Move)
	}
}
