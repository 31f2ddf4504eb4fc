package testkit

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/sower/sower/mancala"
)

// Random draws rules, positions and moves from a fixed seed.
type Random struct {
	*rand.Rand
	t testing.TB
}

// NewRandom returns a source that gives the same cases on every run.
func NewRandom(t testing.TB, seed uint64) Random {
	return Random{rand.New(rand.NewPCG(seed, 0)), t}
}

// TwoRowGames returns the named games that have options.
func TwoRowGames() []mancala.Rules { return slices.DeleteFunc(mancala.Games(), mancala.Rules.FourRows) }

// Rules returns a named two-row game with up to maxPits pits and, three times in four,
// any mix of the other options.
func (r Random) Rules(maxPits int) mancala.Rules {
	games := TwoRowGames()
	return r.Variant(games[r.IntN(len(games))], maxPits)
}

// Variant is like Rules, given the named game.
func (r Random) Variant(rules mancala.Rules, maxPits int) mancala.Rules {
	change := func(name, value string) {
		if changed, err := rules.With(name, value); err == nil { // a few mixes are refused
			rules = changed
		}
	}
	if r.IntN(4) > 0 {
		for _, name := range mancala.OptionNames() {
			if values := mancala.OptionValues(name); r.IntN(2) == 0 {
				change(name, values[r.IntN(len(values))])
			}
		}
	}
	change("pits", strconv.Itoa(1+r.IntN(maxPits)))
	return rules
}

// Game returns a game with the given number of seeds spread unevenly over the
// pits, a few more in the stores, and any claims or closed pits. It may be over already.
func (r Random) Game(rules mancala.Rules, seeds int) *mancala.Game {
	return r.game(rules, seeds, rules.HasRounds())
}

// OpenGame is like Game, but closes no pit.
func (r Random) OpenGame(rules mancala.Rules, seeds int) *mancala.Game {
	return r.game(rules, seeds, false)
}

func (r Random) game(rules mancala.Rules, seeds int, mayClose bool) *mancala.Game {
	pits := 2 * rules.Pits()
	counts := make([]int, pits+2)
	for left := seeds; left > 0; {
		handful := 1 + r.IntN(min(left, 1+seeds/pits))
		counts[r.IntN(pits)] += handful
		left -= handful
	}
	spare := min(6, (mancala.MaxTotalSeeds-seeds)/2)
	counts[pits], counts[pits+1] = r.IntN(spare+1), r.IntN(spare+1)
	for _, first := range []int{0, rules.Pits()} {
		if rules.Options().Claims && rules.Pits() > 1 && r.IntN(2) == 0 {
			if pit := r.IntN(rules.Pits() - 1); counts[pit] != mancala.ClaimedPit {
				counts[first+pit+1] += counts[first+pit]
				counts[first+pit] = mancala.ClaimedPit
			}
		}
	}
	if mayClose && r.IntN(3) == 0 {
		r.closePits(counts[:rules.Pits()])
		r.closePits(counts[rules.Pits():pits])
	}
	start, err := rules.NewPosition(counts, mancala.Side(r.IntN(2)))
	if err != nil {
		r.t.Fatal(err)
	}
	return GameFrom(r.t, rules, start)
}

// closePits closes up to half of a row's pits, and moves their seeds to one that stays open.
func (r Random) closePits(row []int) {
	order := r.Perm(len(row))
	for _, pit := range order[1:][:r.IntN(len(row)/2+1)] {
		row[order[0]] += row[pit]
		row[pit] = mancala.ClosedPit
	}
}

// Move returns one of the legal moves of a game that is not over.
func (r Random) Move(game *mancala.Game) mancala.Move {
	legal := game.Legal()
	return legal[r.IntN(len(legal))]
}

// PlayOn plays up to count random moves.
func (r Random) PlayOn(game *mancala.Game, count int) {
	for ; count > 0 && !game.Over(); count-- {
		Play(r.t, game, r.Move(game))
	}
}
