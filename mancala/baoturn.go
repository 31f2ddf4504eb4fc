package mancala

const (
	// taxSeeds are lifted from a working house that must be played.
	taxSeeds = 2
	// endPits is how many at each end of the front row have their captures enter at that end.
	endPits = 2
)

// baoTurn is a board that a move is changing.
type baoTurn struct {
	baoBoard
	record func(Event)
}

func (b baoBoard) after(m Move, record func(Event)) fourRowBoard {
	t, captures := baoTurn{b, record}, b.isCapture(m)
	t.sow(m, captures)
	t.turn, t.blocked = t.turn.Other(), 0
	if !captures {
		t.blocked = t.pitToBlock()
	}
	if t.blocked != 0 {
		t.note(Block, t.turn, int(t.blocked)-1, 0)
	}
	return t.baoBoard
}

func (t *baoTurn) note(kind EventKind, side Side, at, seeds int) {
	event := Event{Kind: kind, Side: side, Pit: inRing(at), Seeds: seeds}
	if kind == CaptureToHand {
		event.To = t.turn
	}
	t.record(event)
}

// lift empties a pit into the hand, and returns its seeds.
func (t *baoTurn) lift(kind EventKind, side Side, at int) int {
	half := &t.halves[side]
	seeds := int(half.ring[at])
	half.ring[at], half.ownsHouse = 0, half.ownsHouse && at != housePit
	t.note(kind, side, at, seeds)
	return seeds
}

// enteringStep returns the way round the ring in which a reserve seed's capture is sown.
func enteringStep(m Move) int {
	if m.direction == Right {
		return -1
	}
	return 1
}

// stepAfterCapture returns the way in which the seeds are sown that a front pit has captured.
func stepAfterCapture(at, step int) int {
	switch {
	case at < endPits:
		return 1
	case at >= RowPits-endPits:
		return -1
	}
	return step
}

// lap is some seeds in the hand, which are to be sown from the pit after another.
type lap struct{ seeds, from, step int }

// capture takes the seeds across from a front pit, to be entered at an end of the row.
func (t *baoTurn) capture(at, step int) lap {
	entering := lap{seeds: t.lift(CaptureToHand, t.turn.Other(), across(at)), from: RowPits, step: stepAfterCapture(at, step)}
	if entering.step > 0 {
		entering.from = FourRowPits - 1
	}
	return entering
}

func (t *baoTurn) firstLap(m Move, captures bool) lap {
	own, at := t.mover(), inRing(m.Pit())
	if own.reserve > 0 {
		isTaxed := at == housePit && own.houseWorks()
		own.reserve--
		own.ring[at]++
		t.note(FromReserve, t.turn, at, 1)
		if captures {
			return t.capture(at, enteringStep(m))
		} else if isTaxed {
			own.ring[at] -= taxSeeds
			t.note(Tax, t.turn, at, taxSeeds)
			return lap{taxSeeds, at, ringStep(m)}
		}
	}
	return lap{t.lift(Lift, t.turn, at), at, ringStep(m)}
}

// sow plays all the laps of a turn. It reports whether the player has stopped at their house, and
// could have gone on.
func (t *baoTurn) sow(m Move, captures bool) (hadChoice bool) {
	own, hadReserve := t.mover(), t.mover().reserve > 0
	next := t.firstLap(m, captures)
	for laps := 1; ; laps++ {
		at := next.from
		for range next.seeds {
			at = alongRing(at, next.step)
			own.ring[at]++
			t.note(Drop, t.turn, at, 1)
		}
		switch {
		case own.ring[at] == 1:
			return false
		case laps == MaxLaps:
			t.note(LapLimit, t.turn, at, 0)
			return false
		case !captures && t.isBlocked(at):
			t.note(StopAtBlock, t.turn, at, 0)
			return false
		case captures && t.facesSeeds(at):
			next = t.capture(at, next.step)
		case hadReserve && at == housePit && own.houseWorks() && !m.safari:
			t.note(StopAtHouse, t.turn, at, 0)
			return captures
		default:
			next = lap{t.lift(Relay, t.turn, at), at, next.step}
		}
	}
}

// pitToBlock returns the number of the front pit that the side to move may not lift after the
// other's plain turn, or 0.
func (b *baoBoard) pitToBlock() uint8 {
	own, again := b.mover(), *b
	if own.reserve > 0 || b.opponent().reserve > 0 || len(b.starts(b.isCapture)) > 0 {
		return 0
	}
	again.turn = b.turn.Other()
	threatened := -1
	for _, threat := range again.starts(again.isCapture) {
		at := across(again.endOfFirstLap(threat))
		if threatened >= 0 && at != threatened {
			return 0
		}
		threatened = at
	}
	if threatened < 0 || own.ring[threatened] == 1 || threatened == housePit && own.houseWorks() || own.frontPitsWith(2) == 1 {
		return 0
	}
	return uint8(threatened + 1)
}
