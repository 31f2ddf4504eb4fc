package bao

import (
	"slices"
	"testing"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/mancala"
)

// eachPosition visits the positions of some random games of both kinds, but for the final ones.
func eachPosition(t testing.TB, games int, visit func(*mancala.Game)) {
	random := testkit.NewRandom(t, 1)
	for i := range games {
		for game := testkit.Game(t, []string{"bao", "kujifunza"}[i%2], "start"); !game.Over(); {
			visit(game)
			testkit.Play(t, game, random.Move(game))
		}
	}
}

func checkMoves(t *testing.T, game *mancala.Game) {
	t.Helper()
	p, legal := load(game.Position()), game.Legal()
	var c children
	if p.expand(&c); c.count != len(legal) {
		t.Fatalf("%s has %d moves, not %v", game.Position(), c.count, legal)
	}
	for i, m := range c.moves[:c.count] {
		played := p.notation(game.Position().Turn(), []move{m})[0]
		if !slices.Contains(legal, played) || slices.Index(c.moves[:], m) != i {
			t.Fatalf("%s has the move %s", game.Position(), played)
		}
		testkit.Play(t, game, played)
		child, after := &c.positions[i], game.Position()
		lost := game.Ending() == mancala.EmptyRow || game.Ending() == mancala.NoMove
		if *child != load(after) || child.lost() != lost || child.lead() != after.Lead(after.Turn()) {
			t.Fatalf("%s leads to %x, not to %s", played, *child, after)
		}
		game.Undo()
	}
}

func TestTheBoardPlaysAsThePlainRulesDo(t *testing.T) {
	blocks, safaris := 0, 0
	eachPosition(t, 600, func(game *mancala.Game) {
		checkMoves(t, game)
		blocks += int(min(load(game.Position()).marks.blocked(), 1))
		if slices.ContainsFunc(game.Legal(), mancala.Move.Safari) {
			safaris++
		}
	})
	if blocks < 10 || safaris < 10 {
		t.Errorf("the games had only %d blocked pits and %d safaris", blocks, safaris)
	}
}

func TestAnEndlessTurnStopsAtTheSameLap(t *testing.T) {
	checkMoves(t, testkit.Game(t, "bao", "1-6-3-1-0-5-4-0-2-1-0-5-0-3-0-1-1-0-0-9-0-0-0-0-0-0-0-0-0-0-0-0-11-11-S"))
}

func perft(p *position, h *history, depth int) (leaves int) {
	var c children
	if p.expand(&c); depth == 1 {
		return c.count
	}
	for _, child := range c.positions[:c.count] {
		if hash := child.hash(); !child.lost() && !h.draws(&child, hash) {
			h.push(&child, hash)
			leaves += perft(&child, h, depth-1)
			h.pop()
		}
	}
	return leaves
}

func TestPerftVectors(t *testing.T) {
	for _, vector := range testkit.Vectors(t, "bao/perft.tsv") {
		var h history
		h.begin(vector.Game(t))
		if got := perft(&newRoot(vector.Game(t)).position, &h, vector.Int(t, "depth")); got != vector.Int(t, "leaves") {
			t.Errorf("%s has %d leaves, not %s", vector.Name(), got, vector["leaves"])
		}
	}
}

func TestGameVectors(t *testing.T) {
	for _, vector := range testkit.Vectors(t, "bao/games.tsv") {
		moves, err := mancala.ParseMoves(vector["moves"])
		if err != nil {
			t.Fatal(err)
		}
		game := vector.Game(t)
		for _, m := range moves {
			checkMoves(t, game)
			testkit.Play(t, game, m)
		}
	}
}

func BenchmarkPerft(b *testing.B) {
	game := testkit.Game(b, "bao", "start")
	var h history
	h.begin(game)
	for b.Loop() {
		perft(&newRoot(game).position, &h, 10)
	}
}
