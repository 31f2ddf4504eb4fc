package expert

import (
	"context"
	"errors"
	"testing"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/internal/search/lookahead"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/solve"
)

// afterTurn returns the game at the end of a line's first turn, which must be whole.
func afterTurn(t *testing.T, game *mancala.Game, line []mancala.Move) *mancala.Game {
	t.Helper()
	after, side := game.Clone(), game.Position().Turn()
	for i := 0; !after.Over() && after.Position().Turn() == side; i++ {
		if i == len(line) {
			t.Fatalf("%s %s: %s ends within the turn", game.Rules(), game.Position(), mancala.FormatMoves(line))
		}
		testkit.Play(t, after, line[i])
	}
	return after
}

// playedTurn has the expert search afresh for each move of a turn, as it does in a game.
func playedTurn(t *testing.T, w *Workspace, game *mancala.Game, request Request) *mancala.Game {
	t.Helper()
	after := game.Clone()
	for !after.Over() && after.Position().Turn() == game.Position().Turn() {
		testkit.Play(t, after, searched(t, w, after, request).move())
	}
	return after
}

func greedy(t *testing.T, game *mancala.Game) lookahead.Result {
	t.Helper()
	result, err := lookahead.Search(t.Context(), game, lookahead.Request{Turns: 1, Time: ample})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// avalancheBoards are the start, a board that was reported, and boards like GamePigeon's
// random ones, whose rows are alike.
func avalancheBoards(t *testing.T, count int) []*mancala.Game {
	games := []*mancala.Game{testkit.Game(t, "avalanche", "start"), testkit.Game(t, "avalanche", "6-4-3-6-2-5-6-4-3-6-2-5")}
	for random, rules := testkit.NewRandom(t, 7), games[0].Rules(); len(games) < count; {
		counts := make([]int, 14)
		for pit := range 6 {
			counts[pit] = 1 + random.IntN(6)
			counts[6+pit] = counts[pit]
		}
		position, err := rules.NewPosition(counts, mancala.South)
		if err != nil {
			t.Fatal(err)
		}
		games = append(games, testkit.GameFrom(t, rules, position))
	}
	return games
}

func TestWithNoTimeItsTurnBanksAsMuchAsGreedys(t *testing.T) {
	random, games := testkit.NewRandom(t, 8), avalancheBoards(t, 10)
	games = append(games, testkit.Game(t, "kalah:pits=8", "8-6-4-2-3-1-1-1-4-4-4-4-4-4-4-4"), testkit.Game(t, "kalah", "6-4-2-3-1-1-12-12-12-12-12-12"))
	for len(games) < testkit.Fewer(100) {
		rules, err := withOption(t, withOption(t, random.Rules(10), "claim", "no"), "majority", "no").With("store", "sown")
		if err != nil { // as under relay=next
			continue
		}
		seeds := 30
		if rules.Option("relay") == "no" {
			seeds = 80
		}
		if game := random.Game(rules, seeds); !game.Over() {
			games = append(games, game)
		}
	}
	w := newWorkspace(t, 1, noTables)
	for _, game := range games {
		side, want := game.Position().Turn(), greedy(t, game).Score
		for _, request := range []Request{{Nodes: 1}, {Depth: 1, Each: true}} {
			line := searched(t, w, game, request).Moves[0].Line
			if got := afterTurn(t, game, line).Position().Lead(side); got != want {
				t.Errorf("%s %s: %s leads by %d, and Greedy by %d", game.Rules(), game.Position(), mancala.FormatMoves(line), got, want)
			}
		}
	}
}

func TestItsTurnIsWorthAsMuchAsGreedys(t *testing.T) {
	w, better := newWorkspace(t, 1, 4<<20), 0
	solver, err := solve.New(testkit.Rules(t, "avalanche"), solve.Options{Threads: 1, Memory: 32 << 20})
	if err != nil {
		t.Fatal(err)
	}
	defer solver.Close()
	worth := func(after *mancala.Game) int {
		if after.Over() {
			return after.Position().Lead(mancala.South)
		}
		result, err := solver.Solve(t.Context(), after.Position(), solve.Request{SkipLine: true})
		if err != nil {
			t.Fatal(err)
		}
		return -result.Lower
	}
	for i, game := range avalancheBoards(t, testkit.Fewer(6)) {
		want := -mancala.MaxTotalSeeds
		for _, line := range greedy(t, game).Lines {
			want = max(want, worth(afterTurn(t, game, line)))
		}
		if got := worth(afterTurn(t, game, searched(t, w, game, Request{Nodes: 1}).Moves[0].Line)); i < 2 && got < want {
			t.Errorf("%s: with no time its turn is worth %d, not %d", game.Position(), got, want)
		}
		if i == 0 {
			want = 42 // the solver proves it after FCBEAAEE
		}
		request := Request{Nodes: 100_000}
		for _, after := range []*mancala.Game{afterTurn(t, game, searched(t, w, game, request).Moves[0].Line), playedTurn(t, w, game, request)} {
			got := worth(after)
			if got < want {
				t.Errorf("%s: %s is worth %d, not %d", game.Position(), mancala.FormatMoves(after.Moves()), got, want)
			} else if got > want {
				better++
			}
		}
	}
	if better == 0 {
		t.Error("it never did better than Greedy")
	}
}

func TestWhereChainsAreTooManyItBanksWhatGreedyFindsInTheSameNodes(t *testing.T) {
	const nodes = 15_000
	w := newWorkspace(t, 1, noTables)
	for _, rules := range []string{"avalanche:seeds=6", "avalanche:pits=12", "avalanche:pits=8,seeds=13", "avalanche:seeds=40"} {
		game := testkit.Game(t, rules, "start")
		want, err := lookahead.Search(t.Context(), game, lookahead.Request{Turns: 1, Time: ample, Nodes: nodes})
		line := searched(t, w, game, Request{Nodes: nodes}).Moves[0].Line
		if got := afterTurn(t, game, line).Position().Lead(mancala.South); got < want.Score || err != nil {
			t.Errorf("%s: it leads by %d, and Greedy by %d (%v)", rules, got, want.Score, err)
		}
	}
}

func TestATurnWithEndlessChainsIsReportedEarly(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	game := testkit.Game(t, "avalanche:seeds=13", "start")
	_, err := newWorkspace(t, 1, noTables).Search(ctx, game, Request{Time: ample, Report: func(r Result) {
		afterTurn(t, game, r.Moves[0].Line)
		cancel()
	}})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
