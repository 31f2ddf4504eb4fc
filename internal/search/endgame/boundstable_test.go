package endgame

import (
	"testing"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/mancala"
)

func TestRangesHoldTheValueAndTheirStrategyAttainsThem(t *testing.T) {
	random := testkit.NewRandom(t, 6)
	meet, apart := 0, 0
	for checked := 0; checked < testkit.Fewer(40); {
		rules, _ := RulesOf(covered(random, 4)).With("repetition", "owner")
		if rules.Option("store") == "sown" {
			continue
		}
		checked++
		ranges := NewBoundsTable(rules)
		if err := ranges.Grow(t.Context(), 6); err != nil {
			t.Fatal(err)
		}
		rangeOf := func(p mancala.Position) GainBounds {
			return ranges.Of(ranges.board.Load(p), p.Row(mancala.South)+p.Row(mancala.North))
		}
		for range 20 {
			game := random.OpenGame(rules, 1+random.IntN(6))
			start, mover := game.Start(), game.Start().Turn()
			r, lead := rangeOf(start), start.Lead(mover)
			if value, ok := testkit.Minimax(t, game, 2000); ok && (value < lead+int(r.Lower) || value > lead+int(r.Upper)) {
				t.Fatalf("%s %s is worth %d, outside %+v", rules, start, value, r)
			}
			for !game.Over() {
				move := random.Move(game)
				if p := game.Position(); p.Turn() == mover {
					move = mancala.NewMove(mover, int(rangeOf(p).Pit))
				}
				testkit.Play(t, game, move)
			}
			if got := game.Position().Lead(mover); got < lead+int(r.Lower) {
				t.Fatalf("%s %s: %s ends at %d, under %+v", rules, start, mancala.FormatMoves(game.Moves()), got, r)
			}
			if r.Lower == r.Upper {
				meet++
			} else {
				apart++
			}
		}
	}
	if meet < apart || apart == 0 {
		t.Errorf("the bounds meet in %d positions, and not in %d", meet, apart)
	}
}
