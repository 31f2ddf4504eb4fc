package bao

import "math/bits"

const (
	maxNumber = 1 << 30
	// maxProofPlies is where the search of one line gives up.
	maxProofPlies = 400
)

// firstNumber guesses the work of proving a win from an estimate. It doubles for each unit of log
// odds against, in whole numbers so that a proof is the same on every machine.
func firstNumber(score int) uint32 {
	const reach, even = 10, 8
	against := reach*logOdds - max(-reach*logOdds, min(score, reach*logOdds))
	return uint32(1 + even*(logOdds+against%logOdds)/(logOdds/4)<<(against/logOdds)>>(reach+2))
}

// proofFrame is a position whose moves the prover is trying.
type proofFrame struct {
	children
	facts [maxMoves]fact
}

func (p *Prover) frame(ply int) *proofFrame {
	for len(p.frames) <= ply {
		p.frames = append(p.frames, new(proofFrame))
	}
	return p.frames[ply]
}

// recallChildren fills in what is known of each child, or else numbers from the net's estimate.
func (p *Prover) recallChildren(f *proofFrame) {
	for i := range f.count {
		f.facts[i] = blankFact(&f.positions[i])
		p.table.prefetch(&f.facts[i])
	}
	for i := range f.count {
		child, known := &f.positions[i], &f.facts[i]
		if p.table.recall(known); p.draws(child, child.hash()) {
			known.numbers = numbers{}
		}
		if known.numbers == (numbers{}) {
			score, _ := p.estimate(child)
			known.numbers = numbers{firstNumber(score), firstNumber(-score)}
		}
	}
}

// pursue is depth-first proof-number search (df-pn). It works on the last position of the history
// until that is proven or one of its numbers reaches its limit.
//
// A win or a loss is proven only from others that take fewer plies, so no proof depends on the
// path to it. A line that repeats just looks harder each time that it is tried.
func (p *Prover) pursue(ply int, at *position, known *fact, limit numbers) {
	f, started := p.frame(ply), p.counted()
	lost := at.expand(&f.children)
	if p.count(f.count); lost >= 0 {
		known.numbers = provenIn(1)
		p.remember(known, started)
		return
	}
	p.recallChildren(f)
	for {
		var best int
		var second uint32
		if known.numbers, best, second = f.combine(); known.plies() > 0 || known.win >= limit.win || known.loss >= limit.loss || p.paused() {
			break
		}
		child, next := &f.positions[best], &f.facts[best]
		hash := child.hash()
		if p.draws(child, hash) || ply >= maxProofPlies {
			next.numbers = numbers{min(2*next.win, maxNumber), min(2*next.loss, maxNumber)}
			p.count(1)
			continue
		}
		p.push(child, hash)
		// Going a little beyond the second best saves switching to and fro.
		p.pursue(ply+1, child, next, numbers{limit.loss - known.loss + next.win, min(limit.win, second+second/4+1)})
		p.pop()
	}
	p.remember(known, started)
}

// combine returns a position's numbers, its child that looks easiest to prove lost, and the
// number of the next easiest.
func (f *proofFrame) combine() (n numbers, best int, second uint32) {
	n.win, second = maxNumber+1, maxNumber
	quickest, longest := 0, 0
	for i := range f.count {
		switch child := f.facts[i].numbers; {
		case child.loss == 0 && (quickest == 0 || child.plies() < quickest):
			quickest = child.plies()
		case child.win == 0:
			longest = max(longest, child.plies())
		case child.loss != 0:
			n.loss, second = min(n.loss+child.win, maxNumber), min(second, max(child.loss, n.win))
			if child.loss < n.win {
				n.win, best = child.loss, i
			}
		}
	}
	switch {
	case quickest > 0:
		n = provenIn(quickest + 1)
	case n.loss == 0:
		n = provenIn(longest + 1)
	}
	return n, best, second
}

// remember stores a fact whose search began at the given count of nodes.
func (p *Prover) remember(known *fact, started uint64) {
	known.work = max(known.work, uint8(bits.Len64(p.counted()-started)), 1)
	p.table.store(known)
	if err := p.table.growIfFull(); err != nil {
		p.failure, p.stopped = err, true
	}
}
