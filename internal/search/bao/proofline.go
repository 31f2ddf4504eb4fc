package bao

import "math"

// conclude fills in a proof's verdict, move and line. It leaves an earlier win as it is if there is
// no time to find the move for a quicker one.
func (p *Prover) conclude(r *root, q *question, proof *Proof) {
	p.pauseAt = math.MaxUint64
	var line []move
	at, plies := q.position, q.known.plies()
	for plies > 0 && (line == nil || p.goal.Line) {
		child, childPlies, found := p.nextInLine(len(line), &at, plies, q.isQuickest())
		if !found {
			break
		}
		f := p.frame(len(line))
		line, at, plies = append(line, f.moves[child]), f.positions[child], childPlies
		p.push(&at, at.hash())
	}
	for range line {
		p.pop()
	}
	switch {
	case line != nil:
		moves := r.notation(line)
		if proof.Verdict, proof.Move, proof.Line = q.verdict(), moves[0], nil; plies == 0 && p.goal.Line {
			proof.Line = moves
		}
	case !proof.Known():
		proof.Draw, proof.Move = q.draw, r.notation([]move{p.promisingMove(q)})[0]
	}
}

// nextInLine returns the child that wins soonest or loses latest, in a position that is proven to
// take at most so many plies, or exactly so many. It proves again what the table has lost.
func (p *Prover) nextInLine(ply int, at *position, plies int, exact bool) (child, childPlies int, found bool) {
	f := p.frame(ply)
	if lost := at.expand(&f.children); lost >= 0 {
		return lost, 0, true
	}
	if exact {
		for i := range f.count {
			next := &f.positions[i]
			if plies%2 == 1 && !p.wasPlayed(ply+1, next) && p.within(ply+1, next, plies-1) ||
				plies%2 == 0 && (plies == 2 || !p.within(ply+1, next, plies-3) && !p.stopped) {
				return i, plies - 1, true
			}
		}
		return 0, 0, false
	}
	known := blankFact(at)
	p.pursue(ply, at, &known, numbers{maxNumber + 1, maxNumber + 1})
	for i := range f.count {
		if known.plies() > 1 && f.facts[i].plies() == known.plies()-1 {
			return i, known.plies() - 1, true
		}
	}
	return 0, 0, false
}

// promisingMove returns a move that keeps a draw or, with no verdict, looks best.
func (p *Prover) promisingMove(q *question) move {
	f := p.frame(0)
	if lost := q.position.expand(&f.children); lost >= 0 {
		return f.moves[lost]
	}
	if q.draw {
		return q.drawn
	}
	p.recallChildren(f)
	_, best, _ := f.combine()
	return f.moves[best]
}
