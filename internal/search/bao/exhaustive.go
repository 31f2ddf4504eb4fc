package bao

// within reports whether the mover wins in at most an odd number of plies, or loses in at most an
// even number. It is false if the search is paused.
//
// The quickest win never repeats a position, so only those of the game itself count as draws, and
// no answer depends on the path.
func (p *Prover) within(ply int, at *position, plies int) bool {
	const leastStored, leastEstimated = 3, 6
	wins, started := plies%2 == 1, p.counted()
	var known fact
	if plies >= leastStored {
		known = blankFact(at)
		p.table.recall(&known)
		if proven := known.plies(); proven > 0 && (proven <= plies || proven%2 != plies%2) {
			return proven%2 == plies%2
		} else if int(known.ruledOut[plies%2]) >= plies {
			return false
		}
	}
	f := p.frame(ply)
	lost := at.expand(&f.children)
	if p.count(f.count); lost >= 0 || plies == 1 {
		return wins && lost >= 0
	}
	var order ranking
	for i := range f.count {
		score := f.positions[i].seeds()
		if plies >= leastEstimated && f.count > 1 {
			score, _ = p.estimate(&f.positions[i])
		}
		order.add(i, -score)
	}
	holds := !wins
	for rank := 0; rank < f.count && holds != wins; rank++ {
		child := &f.positions[order.child(rank)]
		if holds = !p.wasPlayed(ply+1, child) && p.within(ply+1, child, plies-1); p.paused() {
			return false
		}
	}
	if plies >= leastStored {
		if holds {
			known.numbers = provenIn(plies)
		} else {
			known.ruledOut[plies%2] = uint8(min(plies, 255))
		}
		p.remember(&known, started)
	}
	return holds
}

// wasPlayed reports whether a position at a ply is one of the game's own.
func (p *Prover) wasPlayed(ply int, at *position) bool {
	hash := at.hash()
	return p.filter[hash>>54] > 0 && p.has(at, hash, p.rootIndex-ply%2)
}
