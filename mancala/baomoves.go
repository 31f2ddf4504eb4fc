package mancala

// ringStep returns the way round the ring in which a lifted pit is sown.
func ringStep(m Move) int {
	if (m.direction == Right) == (m.Pit() < RowPits) {
		return 1
	}
	return -1
}

func (b baoBoard) legal() []Move {
	captures := b.starts(b.isCapture)
	if len(captures) == 0 {
		return b.starts(b.isPlain)
	}
	var moves []Move
	for _, move := range captures {
		moves = append(moves, move)
		if b.offersSafari(move) {
			move.safari = true
			moves = append(moves, move)
		}
	}
	return moves
}

// offersSafari reports whether a capturing turn comes to the choice at the house.
func (b baoBoard) offersSafari(m Move) bool {
	m.safari = false
	trial := baoTurn{baoBoard: b, record: func(Event) {}}
	return trial.sow(m, true)
}

// starts returns the ways to begin a turn that pass a test.
func (b *baoBoard) starts(passes func(Move) bool) (moves []Move) {
	for pit := range FourRowPits {
		for _, direction := range []Direction{Left, Right} {
			if move := NewFourRowMove(b.turn, pit, direction, false); passes(move) {
				moves = append(moves, move)
			}
		}
	}
	return moves
}

// isCapture reports whether a move begins a capturing turn.
func (b *baoBoard) isCapture(m Move) bool {
	own, at := b.mover(), inRing(m.Pit())
	if own.reserve > 0 {
		step := enteringStep(m)
		return own.ring[at] > 0 && b.facesSeeds(at) && stepAfterCapture(at, step) == step
	}
	last := b.endOfFirstLap(m)
	return own.ring[at] >= 2 && own.ring[at] < FourRowPits && own.ring[last] > 0 && b.facesSeeds(last)
}

// endOfFirstLap is for a move with no reserve.
func (b *baoBoard) endOfFirstLap(m Move) int {
	at := inRing(m.Pit())
	return alongRing(at, ringStep(m)*int(b.mover().ring[at]))
}

// isPlain reports whether a move begins a plain turn, given that there is no capturing one.
func (b *baoBoard) isPlain(m Move) bool {
	return b.unplayablePit(m) == "" && b.notPlainBecause(m) == ""
}

// unplayablePit returns why no turn of either kind starts from a move's pit, or "".
func (b *baoBoard) unplayablePit(m Move) string {
	own, at := b.mover(), inRing(m.Pit())
	switch {
	case own.reserve > 0 && at >= RowPits:
		return "bao-reserve-front"
	case own.ring[at] == 0:
		return "empty-pit"
	case own.reserve == 0 && own.ring[at] == 1:
		return "bao-single"
	}
	return ""
}

// notPlainBecause returns the rule that forbids a plain turn from a playable pit, or "".
func (b *baoBoard) notPlainBecause(m Move) string {
	own, at := b.mover(), inRing(m.Pit())
	inFront, isAlone, hasSeveral := at < RowPits, own.frontPitsWith(1) == 1, own.frontPitsWith(2) > 0
	switch {
	case inFront && isAlone && alongRing(at, ringStep(m)) >= RowPits:
		return "bao-lone-end"
	case own.reserve == 0 && !inFront && hasSeveral:
		return "bao-front-first"
	case b.isBlocked(at):
		return "bao-pit-blocked"
	case own.reserve > 0 && own.houseWorks() && at == housePit && !isAlone:
		return "bao-house-rests"
	case own.reserve > 0 && !own.houseWorks() && own.ring[at] == 1 && hasSeveral:
		return "bao-larger-first"
	}
	return ""
}

func (b baoBoard) illegalReason(m Move) string {
	if code := b.unplayablePit(m); code != "" {
		return code
	}
	captures := b.isCapture(m)
	switch {
	case captures:
	case b.mover().reserve > 0 && b.facesSeeds(m.Pit()):
		return "bao-entry-end"
	case len(b.starts(b.isCapture)) > 0:
		return "bao-must-capture"
	case !b.isPlain(m):
		return b.notPlainBecause(m)
	}
	if m.safari && (!captures || !b.offersSafari(m)) {
		return "bao-no-safari"
	}
	return ""
}
