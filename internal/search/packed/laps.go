package packed

import (
	"math/bits"

	"github.com/sower/sower/mancala"
)

// laps is a move on a [Narrow] board once its last seed has fallen.
type laps struct {
	NarrowPosition
	gain, given int     // seeds put in the mover's store and in the opponent's
	last        *Sowing // the last lap
	crosses     bool
	cutShort    bool // by the limit on laps, so it captures nothing
}

const wholeFours = 0xfc * everySlot

// placeMasks has, for each place but the store, a position with that pit's bits set.
var placeMasks = func() (masks [Store]NarrowPosition) {
	for slot := range NarrowPits {
		masks[slot].Own, masks[OppSlots+slot].Opp = 0xff*Seed(slot), 0xff*Seed(slot)
	}
	return masks
}()

// seedsAt returns the seeds at a place other than the store.
func seedsAt(own, opp Row, place int) int {
	mask := &placeMasks[place&(Store-1)]
	return (own&mask.Own | opp&mask.Opp).At(place)
}

// fromFour returns a mask of the slots that hold four seeds or more, without their two low bits.
func (r Row) fromFour() Row {
	high := r.slotsAtLeast(4 * everySlot)
	return high | (high - high>>5)
}

// sowLaps sows from a slot under any rules.
//
// Fours are taken a lap at a time. A pit that had fewer than four seeds is emptied each time that it
// reaches four, so it ends with the two low bits of its count. Any other pit never has four.
func (b *Narrow) sowLaps(p NarrowPosition, place int, move *laps) {
	own, opp, seeds := p.Own, p.Opp, p.Own.At(place)
	var ownFours, oppFours Row
	var s *Sowing
	for lap := 1; seeds > 0; lap++ {
		s = &b.sowings[uint8(seeds)][place&(Store-1)]
		lifted := &placeMasks[place&(Store-1)]
		fromOwn := (own + s.Own) & (b.fours &^ (own &^ lifted.Own).fromFour())
		fromOpp := (opp + s.Opp) & (b.fours &^ (opp &^ lifted.Opp).fromFour())
		own, opp, ownFours, oppFours = own+s.Own-fromOwn, opp+s.Opp-fromOpp, ownFours+fromOwn, oppFours+fromOpp
		move.gain, move.crosses = move.gain+int(s.Banked), move.crosses || s.Crosses
		switch seeds = 0; {
		case b.RelayNext && lap == mancala.MaxLaps:
			move.cutShort = true
		case b.RelayNext:
			place = int(s.Following)
			seeds = seedsAt(own, opp, place)
		case b.Relay && s.Last != Store && seedsAt(own, opp, int(s.Last)) > 1:
			place = int(s.Last)
			seeds = seedsAt(own, opp, place)
		}
	}
	if b.Fours == mancala.FoursSower {
		ownFours, oppFours = ownFours+oppFours, 0
	}
	move.NarrowPosition, move.last = NarrowPosition{own, opp}, s
	move.gain, move.given = move.gain+ownFours.Sum(), oppFours.Sum()
}

// capture applies the capture, if any, that ends a move, and reports whether it is a grand slam.
func (b *Narrow) capture(move *laps) (slam bool) {
	taken := 0
	switch last := int(move.last.Last); {
	case move.cutShort || last == Store:
	case b.Beyond:
		beyond := int(b.Sowing(int(move.last.Following), 1).Last)
		mask := &placeMasks[beyond&(Store-1)]
		taken = seedsAt(move.Own, move.Opp, beyond)
		move.Own, move.Opp = move.Own&^mask.Own, move.Opp&^mask.Opp
	case last < OppSlots && move.Own.At(last) == 1:
		move.Own, move.Opp, taken = b.CaptureFacing(move.Own, move.Opp, last)
	case last >= OppSlots && b.CapturesInOpponentRow():
		move.Opp, taken = b.CaptureInOpponentRow(move.Opp, last-OppSlots)
		slam = taken > 0 && move.Opp == 0
	}
	move.gain += taken
	return slam
}

// expandLaps is Expand for rules that pass [Traits.LapByLap], such as Pallanguzhi.
func (b *Narrow) expandLaps(p NarrowPosition, children *Children[NarrowPosition]) int {
	mustCross := b.mustCross(p)
	count, slams := 0, uint(0)
	for occupied := p.Own.slotsAtLeast(everySlot); occupied != 0; occupied &= occupied - 1 {
		slot := bits.TrailingZeros64(uint64(occupied)) >> 3
		var move laps
		if b.sowLaps(p, slot, &move); mustCross && !move.crosses {
			continue
		}
		if b.capture(&move) {
			slams |= 1 << count
		}
		child := &children[count&(NarrowPits-1)]
		child.Position, child.Again = NarrowPosition{move.Opp, move.Own}, move.last.Last == Store
		if child.Again {
			child.Position = move.NarrowPosition
		}
		child.Gain, child.Banked, child.Sweep = int16(move.gain-move.given), int16(move.gain+move.given), 0
		child.Pit, child.Over = uint8(b.Pits-1-slot), false
		if (move.Own == 0 || move.Opp == 0 || b.MustCross) && b.Over(child.Position) {
			markOver(child, &b.Traits, child.Position.Own.Sum(), child.Position.Opp.Sum())
		}
		count++
	}
	if b.ForbidSlam && slams != 0 {
		return withoutSlams(children, count, slams)
	}
	return count
}
