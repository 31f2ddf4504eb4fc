package bao

const (
	// maxLaps ends a turn that might never end.
	maxLaps = 500
	// taxSeeds are lifted from a working house that must be played.
	taxSeeds = 2
	// endPits is how many at each end of the front row have their captures enter at that end.
	endPits = 2
)

// after returns the position after a legal move.
func (p Position) after(m Move) Position {
	captures := p.isCapture(m)
	p.sow(m, captures)
	p.turn, p.blocked = p.turn.Other(), 0
	if !captures {
		p.blocked = p.pitToBlock()
	}
	return p
}

// enteringStep returns the way round the ring in which a reserve seed's capture is sown.
func enteringStep(m Move) int {
	if m.Right {
		return -1
	}
	return 1
}

// stepAfterCapture returns the way in which the seeds are sown that a front pit has captured.
func stepAfterCapture(at, step int) int {
	switch {
	case at < endPits:
		return 1
	case at >= rowPits-endPits:
		return -1
	}
	return step
}

// lap is some seeds in the hand, which are to be sown from the pit after another.
type lap struct{ seeds, from, step int }

// capture takes the seeds across from a front pit, to be entered at an end of the row.
func (p *Position) capture(at, step int) lap {
	entering := lap{seeds: p.opponent().lift(facing(at)), from: rowPits, step: stepAfterCapture(at, step)}
	if entering.step > 0 {
		entering.from = ringPits - 1
	}
	return entering
}

func (p *Position) firstLap(m Move, captures bool) lap {
	own, at := p.mover(), inRing(m.Pit)
	if own.reserve > 0 {
		isTaxed := at == house && own.houseWorks()
		own.reserve--
		own.ring[at]++
		if captures {
			return p.capture(at, enteringStep(m))
		} else if isTaxed {
			own.ring[at] -= taxSeeds
			return lap{taxSeeds, at, m.step()}
		}
	}
	return lap{own.lift(at), at, m.step()}
}

// sow plays all the laps of a turn. It reports whether the player has stopped at their house, and could have gone on.
func (p *Position) sow(m Move, captures bool) (hadChoice bool) {
	own, hadReserve := p.mover(), p.mover().reserve > 0
	next := p.firstLap(m, captures)
	for laps := 1; ; laps++ {
		at := next.from
		for range next.seeds {
			at = along(at, next.step)
			own.ring[at]++
		}
		switch {
		case own.ring[at] == 1, laps == maxLaps, !captures && p.isBlocked(at):
			return false
		case captures && p.facesSeeds(at):
			next = p.capture(at, next.step)
		case hadReserve && at == house && own.houseWorks() && !m.Safari:
			return captures
		default:
			next = lap{own.lift(at), at, next.step}
		}
	}
}

// pitToBlock returns the number of the front pit that the side to move may not lift after the other's plain turn, or 0.
func (p *Position) pitToBlock() uint8 {
	own, again := p.mover(), *p
	if own.reserve > 0 || p.opponent().reserve > 0 || len(p.starts(p.isCapture)) > 0 {
		return 0
	}
	again.turn = p.turn.Other()
	threatened := -1
	for _, threat := range again.starts(again.isCapture) {
		at := facing(again.endOfFirstLap(threat))
		if threatened >= 0 && at != threatened {
			return 0
		}
		threatened = at
	}
	if threatened < 0 || own.ring[threatened] == 1 || threatened == house && own.houseWorks() || own.frontPitsWith(2) == 1 {
		return 0
	}
	return uint8(threatened + 1)
}
