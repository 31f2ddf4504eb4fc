package bao

// maxRefuge is the most positions that the search for a draw keeps, in about 2 MiB.
const maxRefuge = 20_000

// refuge is a search for positions that one side can keep the game within, whatever the other does.
// It takes each position that it meets again to be safe, and starts over if one was not.
type refuge struct {
	*Prover
	safe    map[refugeKey]bool // false for those that are not, or are too hard to tell
	changed bool
}

type refugeKey struct {
	position
	isMover bool // the side that seeks the draw
}

// cannotLose reports whether it has proven that of the mover, or of the opponent. A move keeps it so.
func (p *Prover) cannotLose(q *question, isMover bool) (by move, holds bool) {
	r := refuge{Prover: p, safe: map[refugeKey]bool{}}
	for {
		r.changed = false
		if by, holds = r.search(q.ply, refugeKey{q.position, isMover}); !holds || !r.changed {
			return by, holds
		}
		for key, safe := range r.safe {
			if safe {
				delete(r.safe, key)
			}
		}
	}
}

func (r *refuge) search(ply int, at refugeKey) (by move, holds bool) {
	if safe, seen := r.safe[at]; seen || r.paused() || ply >= maxProofPlies || len(r.safe) >= maxRefuge {
		return 0, safe
	}
	r.safe[at] = true
	if by, holds = r.tryMoves(ply, at); !holds {
		r.safe[at], r.changed = false, true
	}
	return by, holds
}

func (r *refuge) tryMoves(ply int, at refugeKey) (by move, holds bool) {
	f := r.frame(ply)
	lost := at.expand(&f.children)
	if r.count(f.count); lost >= 0 {
		return f.moves[lost], at.isMover
	}
	for i := range f.count {
		child := &f.positions[i]
		known := blankFact(child)
		switch r.table.recall(&known); {
		case r.wasPlayed(ply+1, child) || ply == 0 && !r.endsInTime(2):
			holds = true
		case known.plies() > 0:
			holds = (known.loss == 0) == at.isMover
		default:
			_, holds = r.search(ply+1, refugeKey{*child, !at.isMover})
		}
		if holds == at.isMover {
			return f.moves[i], holds
		}
	}
	return 0, !at.isMover
}
