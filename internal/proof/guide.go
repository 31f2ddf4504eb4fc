package proof

import (
	"github.com/sower/sower/internal/eval"
	"github.com/sower/sower/internal/packed"
)

var T = struct {
	Gain, Again, Moves, Near, From, Step, Window, Cap, OppSeeds, Blend, Shift, Risk, Big, BigStep, Effort int
	Cells, Refund, Fuel, Split, Outer                                                                     int
}{Gain: 96, Again: 64, Moves: 16, Near: 64, From: 14, Step: 4, Window: 4 * 64, Cap: 6 * 64, Blend: 8, Risk: 20, Big: 9999, BigStep: 128, Effort: 1, Cells: 300, Refund: 100, Fuel: 4, Split: 5, Outer: 32}

// guide ranks the moves of a narrow board for one thread. The best move to try is
// not the strongest but the one with the smallest proof: strong enough, and quick to
// clear the board.
type guide struct {
	eval.Looker
	forecaster eval.Forecaster
	foresees   bool
}

func (g *guide) promise(child *packed.Child[packed.Rows], need, tableSeeds int) int {
	if g.foresees {
		odds, nodes := g.forecaster.Foresee(child.Position, needAfter(child, need), tableSeeds)
		if !child.Again {
			odds = -odds
		}
		return eval.LogChance(odds)*T.Risk/8 - nodes
	}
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
	if g.foresees {
		size := -f.open[0].promise() - T.Big
		if size < 0 {
			return
		}
		g.forecaster.TableSeeds = f.seeds - height
		open, count := f.open, f.count
		f.count = 0
		for _, c := range open[:count] {
			promise := c.promise()
			if open[0].promise()-promise < T.Window {
				promise = g.forecaster.Move(&f.children[c.child()], f.need, 1+size/T.BigStep).Promise()
			} else {
				promise -= 2 * T.Window
			}
			f.offer(newChoice(c.child(), promise))
		}
		g.Nodes, g.forecaster.Nodes = g.Nodes+g.forecaster.Nodes, 0
		return
	}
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
