package bao

import (
	"math"
	"testing"
	"time"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/mancala"
)

func prove(t testing.TB, game *mancala.Game, memory int64, goal Goal) Proof {
	t.Helper()
	prover := NewProver(memory)
	defer prover.Close()
	proof, err := prover.Prove(t.Context(), game, goal)
	if err != nil {
		t.Fatal(err)
	}
	return proof
}

// checkLine checks that a line ends in the win that is claimed.
func checkLine(t *testing.T, game *mancala.Game, line []mancala.Move, winIn int, exact bool) {
	t.Helper()
	winner, plies := game.Position().Turn(), 2*winIn-1
	if winIn < 0 {
		winner, plies = winner.Other(), -2*winIn
	}
	if after := afterLine(t, game, line); after.Winner() != mancala.Winner(winner.String()) || exact && len(line) != plies {
		t.Fatalf("%s: %v is no win in %d", game.Position(), line, winIn)
	}
}

func TestTheProverFindsTheQuickestWinsOfEachMove(t *testing.T) {
	const moves = 3
	wins := 0
	eachPosition(t, 30, func(game *mancala.Game) {
		counted, _ := Count(t.Context(), game, CountRequest{Turns: 2 * moves, Each: true})
		proof := prove(t, game, 1<<20, Goal{Each: true, Line: true, Within: moves})
		want := map[mancala.Move]int{}
		for _, m := range counted.Moves {
			want[m.Line[0]] = m.WinIn
		}
		for _, m := range proof.Moves {
			if m.WinIn != want[m.Move] || m.Quickest != (m.WinIn != 0) {
				t.Fatalf("%s: got %+v, want %v", game.Position(), proof, want)
			}
		}
		if proof.WinIn != counted.Moves[0].WinIn || len(proof.Moves) != len(want) {
			t.Fatalf("%s: got %+v, want %v", game.Position(), proof, want)
		}
		if proof.Known() {
			wins++
			checkLine(t, game, proof.Line, proof.WinIn, true)
		}
	})
	if wins < 50 {
		t.Errorf("only %d positions were won or lost", wins)
	}
}

// The least memory makes the prover lose facts, and prove them again for its line.
func TestLongProofsAgreeWithExhaustiveSearch(t *testing.T) {
	const turns = 10
	long := 0
	eachPosition(t, 10, func(game *mancala.Game) {
		proof := prove(t, game, 0, Goal{MaxNodes: 20_000})
		if !proof.Known() {
			return
		}
		counted, _ := Count(t.Context(), game, CountRequest{Turns: turns})
		quickest := counted.Moves[0].WinIn
		if quickest*proof.WinIn < 0 || quickest*quickest > proof.WinIn*proof.WinIn || quickest == 0 && 4*proof.WinIn*proof.WinIn <= turns*turns {
			t.Fatalf("%s: got %+v, and the quickest is %d", game.Position(), proof, quickest)
		}
		if quickest == 0 {
			long++
			checkLine(t, game, prove(t, game, 0, Goal{Line: true}).Line, proof.WinIn, false)
		} else if full := prove(t, game, 1<<20, Goal{Quickest: true, Line: true}); full.WinIn != quickest || !full.Quickest {
			t.Fatalf("%s: got %+v, and the quickest is %d", game.Position(), full, quickest)
		} else {
			checkLine(t, game, full.Line, quickest, true)
		}
	})
	if long == 0 {
		t.Error("no long win was proven")
	}
}

func TestAProverThatIsStoppedClaimsNothing(t *testing.T) {
	game := testkit.Game(t, "bao", "start")
	proof, err := NewProver(1<<20).Prove(testkit.SilentDeadline(5*time.Millisecond), game, Goal{Each: true, Line: true, Quickest: true})
	if err != nil || proof.Known() || proof.Line != nil || game.Check(proof.Move) != nil || len(proof.Moves) != len(game.Legal()) {
		t.Errorf("got %+v, %v", proof, err)
	}
}

func TestFactsTellPositionsApart(t *testing.T) {
	seen := map[fact]position{}
	eachPosition(t, 300, func(game *mancala.Game) {
		p := load(game.Position())
		if other, found := seen[blankFact(&p)]; found && other != p {
			t.Fatalf("%x and %x are packed alike", p, other)
		}
		seen[blankFact(&p)] = p
	})
	a, b := position{own: half{0x1121, 0}}, position{own: half{0x2111, 0}}
	if blankFact(&a) == blankFact(&b) {
		t.Error("large pits are packed alike")
	}
}

// The prover only chooses South's moves. Package mancala plays them, and every reply.
func TestSouthWinsKujifunzaByThePlainRules(t *testing.T) {
	if !testkit.Deep() {
		t.Skip("it takes several seconds")
	}
	const moves = 11
	game, p, lines := testkit.Game(t, "kujifunza", "start"), &Prover{clock: newClock(newLimits(t.Context(), 0, 0), nil), pauseAt: math.MaxUint64}, 0
	if err := p.table.reset(64 << 20); err != nil {
		t.Fatal(err)
	}
	defer p.table.release()
	p.evaluator = *builtInEvaluator()
	var follow func(plies int)
	follow = func(plies int) {
		tried := game.Legal()
		if game.Over() || plies == 0 {
			if lines++; game.Winner() != mancala.SouthWins {
				t.Fatalf("South has not won after %v", game.Moves())
			}
			return
		}
		if at := load(game.Position()); plies%2 == 1 {
			for quicker := 1; quicker < plies; quicker += 2 {
				if p.within(0, &at, quicker) {
					plies = quicker
				}
			}
			child, _, _ := p.nextInLine(0, &at, plies, true)
			tried = at.notation(mancala.South, p.frame(0).moves[child:child+1])
		}
		for _, m := range tried {
			testkit.Play(t, game, m)
			follow(plies - 1)
			game.Undo()
		}
	}
	follow(2*moves - 1)
	t.Logf("South wins all %d lines", lines)
}
