package proof

import (
	"github.com/sower/sower/internal/eval"
	"github.com/sower/sower/internal/packed"
)

var T = struct {
	Gain, Again, Moves, Near, From, Step, Window, Cap, OppSeeds, Blend, Shift int
	Cells, Refund, Fuel, Split, Outer                                         int
}{Gain: 32, Again: 64, Moves: 16, Near: 64, From: 10, Step: 4, Window: 4 * 64, Cap: 6 * 64, Blend: 8, Cells: 300, Refund: 100, Fuel: 4, Split: 5, Outer: 32}

// guide ranks the moves of a narrow board for one thread. The best move to try is
// not the strongest but the one with the smallest proof: strong enough, and quick to
// clear the board.
type guide struct {
	eval.Looker
}

func (g *guide) promise(child *packed.Child[packed.Rows]) int {
	value := g.Value(child.Position)
	if !child.Again {
		value = -value
	}
	return int(child.Gain)*eval.Seed + value + brevity(child)
}

// brevity is the bonus for a move that leaves little to prove.
func brevity(child *packed.Child[packed.Rows]) int {
	bonus := int(child.Gain) * T.Gain
	if child.Again {
		return bonus + T.Again - child.Position.Opp.Sum()*T.OppSeeds
	}
	return bonus - child.Position.Own.Occupied()*T.Moves - child.Position.Own.Sum()*T.OppSeeds
}

// reconsider ranks the open moves by a look ahead, where so many seeds are to be
// cleared that a wrong choice would cost more than the look.
func (g *guide) reconsider(f *frame[packed.Rows], height int) {
	if height < T.From {
		return
	}
	need := f.need * eval.Seed
	margin := f.open[0].promise() - brevity(&f.children[f.open[0].child()]) - need
	depth := 1 + (height-T.From-max(margin, -margin)*T.Shift/eval.Seed/8)/T.Step
	if height-T.From-max(margin, -margin)*T.Shift/eval.Seed/8 < 0 {
		return
	}
	open := f.open
	count, top := f.count, -eval.Infinity
	f.count = 0
	for _, c := range open[:count] {
		child := &f.children[c.child()]
		bonus := brevity(child)
		floor := top - bonus
		worth := g.Worth(child, depth, floor, eval.Infinity)
		promise := (worth+bonus)*T.Blend/8 + c.promise()*(8-T.Blend)/8
		top = max(top, worth+bonus)
		f.offer(newChoice(c.child(), promise))
	}
}
