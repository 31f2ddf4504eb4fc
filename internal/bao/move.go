package bao

import "github.com/sower/sower/mancala"

// Move is a whole turn.
type Move struct {
	Side mancala.Side
	// Pit is 0 to 7 in the front row and 8 to 15 in the back, each from the owner's left.
	Pit int
	// Right is the way that the first seed travels along its row or, for a capture with a reserve seed, the end at which the seeds enter.
	Right bool
	// Safari says that the player goes on from their house.
	Safari bool
}

// step returns the way round the ring in which a lifted pit is sown.
func (m Move) step() int {
	if m.Right == (m.Pit < rowPits) {
		return 1
	}
	return -1
}

// moves returns what the side to move may play, in order of pit, with left before right.
func (p *Position) moves() []Move {
	if p.mover().frontPitsWith(1) == 0 {
		return nil
	}
	captures := p.starts(p.isCapture)
	if len(captures) == 0 {
		return p.starts(p.isPlain)
	}
	var moves []Move
	for _, move := range captures {
		moves = append(moves, move)
		if trial := *p; trial.sow(move, true) {
			move.Safari = true
			moves = append(moves, move)
		}
	}
	return moves
}

// starts returns the ways to begin a turn that pass a test.
func (p *Position) starts(passes func(Move) bool) (moves []Move) {
	for pit := range ringPits {
		for _, right := range []bool{false, true} {
			if move := (Move{Side: p.turn, Pit: pit, Right: right}); passes(move) {
				moves = append(moves, move)
			}
		}
	}
	return moves
}

// isCapture reports whether a move begins a capturing turn.
func (p *Position) isCapture(m Move) bool {
	own, at := p.mover(), inRing(m.Pit)
	if own.reserve > 0 {
		step := enteringStep(m)
		return own.ring[at] > 0 && p.facesSeeds(at) && stepAfterCapture(at, step) == step
	}
	last := p.endOfFirstLap(m)
	return own.ring[at] >= 2 && own.ring[at] < ringPits && own.ring[last] > 0 && p.facesSeeds(last)
}

// endOfFirstLap is for a move with no reserve.
func (p *Position) endOfFirstLap(m Move) int {
	at := inRing(m.Pit)
	return along(at, m.step()*int(p.mover().ring[at]))
}

// isPlain reports whether a move begins a plain turn, given that there is no capturing one.
func (p *Position) isPlain(m Move) bool {
	own, at := p.mover(), inRing(m.Pit)
	seeds, inFront := own.ring[at], at < rowPits
	isAlone, hasSeveral := own.frontPitsWith(1) == 1, own.frontPitsWith(2) > 0
	switch {
	case seeds == 0, inFront && isAlone && along(at, m.step()) >= rowPits:
		return false
	case own.reserve == 0:
		return seeds >= 2 && (inFront || !hasSeveral) && !p.isBlocked(at)
	case own.houseWorks():
		return inFront && (at != house || isAlone)
	default:
		return inFront && (seeds >= 2 || !hasSeveral)
	}
}
