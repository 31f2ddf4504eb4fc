package packed

import (
	"math/bits"

	"github.com/sower/sower/mancala"
)

// NarrowPosition is a position of a [Narrow] board. It is two words, to stay in registers.
type NarrowPosition struct {
	Own, Opp Row
}

// Narrow is the board for up to [NarrowPits] pits and [NarrowSeeds] seeds, without claims or
// closed pits. A sowing is one look-up in the sowing table and two additions.
type Narrow struct {
	Traits
	sowings      *sowingTable
	seedsToCross Row // the seeds that each slot needs to reach the opponent's row

	kalahLike, takesRuns, lapByLap bool
	// All ones if a capture takes the last seed too, and if it does so even when the facing
	// pit is empty; otherwise zero.
	takesLast, takesAlone Row
	// fours has, in every slot, the bits of a count that the fours option takes, or else is zero.
	fours Row
}

// NewNarrow returns the board for rules that pass [Traits.FitsNarrow].
func NewNarrow(rules mancala.Rules) *Narrow {
	b := &Narrow{Traits: TraitsOf(rules)}
	b.sowings = cached(&sowingTables, b.routeRules(), newSowingTable)
	for slot := range NarrowPits {
		seeds := 1
		for slot < b.Pits && !b.Sowing(slot, seeds).Crosses {
			seeds++
		}
		b.seedsToCross += Row(seeds) * Seed(slot)
	}
	b.lapByLap = b.LapByLap()
	b.kalahLike = !b.lapByLap && b.SownStore && !b.Relay && !b.MustCross && !b.MustFeed && b.Facing != mancala.FacingNone && !b.CapturesInOpponentRow()
	b.takesRuns = !b.lapByLap && !b.SownStore && b.RunFrom > 0 && !b.ForbidSlam
	if b.Facing != mancala.FacingOnly {
		b.takesLast = ^Row(0)
	}
	if b.Facing == mancala.FacingAlways {
		b.takesAlone = ^Row(0)
	}
	if b.Fours != mancala.FoursNo {
		b.fours = wholeFours
	}
	return b
}

// KalahLike reports whether the store is sown, captures are of the facing pit, any pit may be
// played and there are no relays or fours.
func (b *Narrow) KalahLike() bool { return b.kalahLike }

// Load implements [Board].
func (b *Narrow) Load(position mancala.Position) NarrowPosition {
	var p NarrowPosition
	for pit := range b.Pits {
		p.Own = p.Own<<8 | Row(position.Seeds(position.Turn(), pit))
		p.Opp = p.Opp<<8 | Row(position.Seeds(position.Turn().Other(), pit))
	}
	return p
}

// RowSums implements [Board].
func (b *Narrow) RowSums(p NarrowPosition) (own, opp int) { return p.Own.Sum(), p.Opp.Sum() }

// Sowing returns the effect of lifting the given number of seeds from a place.
func (b *Narrow) Sowing(place, seeds int) *Sowing { return &b.sowings[uint8(seeds)][place%Store] }

// Expand implements [Board].
func (b *Narrow) Expand(p NarrowPosition, children *Children[NarrowPosition]) int {
	if b.kalahLike {
		return b.expandKalah(p, children)
	}
	if b.takesRuns {
		return b.expandRuns(p, children)
	}
	if b.lapByLap {
		return b.expandLaps(p, children)
	}
	mustCross := b.mustCross(p)
	count, slams := 0, uint(0)
	for occupied := p.Own.slotsAtLeast(everySlot); occupied != 0; occupied &= occupied - 1 {
		slot := bits.TrailingZeros64(uint64(occupied)) >> 3
		s := b.Sowing(slot, p.Own.At(slot))
		own, opp, gain, last, crosses := p.Own+s.Own, p.Opp+s.Opp, int(s.Banked), int(s.Last), s.Crosses
		if b.Relay {
			own, opp, gain, last, crosses = b.SowRelay(p, slot)
		}
		if mustCross && !crosses {
			continue
		}
		taken := 0
		if last < OppSlots {
			if own.At(last) == 1 {
				own, opp, taken = b.CaptureFacing(own, opp, last)
			}
		} else if b.CapturesInOpponentRow() && last != Store {
			if opp, taken = b.CaptureInOpponentRow(opp, last-OppSlots); opp == 0 {
				slams |= 1 << count
			}
		}
		next := NarrowPosition{opp, own}
		if last == Store {
			next = NarrowPosition{own, opp}
		}
		child := &children[count]
		banked := int16(gain + taken)
		*child = Child[NarrowPosition]{Position: next, Gain: banked, Banked: banked, Pit: uint8(b.Pits - 1 - slot), Again: last == Store}
		if (own == 0 || opp == 0 || b.MustCross) && b.Over(next) {
			markOver(child, &b.Traits, next.Own.Sum(), next.Opp.Sum())
		}
		count++
	}
	if b.ForbidSlam && slams != 0 {
		return withoutSlams(children, count, slams)
	}
	return count
}

// expandKalah is Expand for a sown store and facing captures. Whether a move captures
// or earns another cannot be predicted, so it is written to compile without branches.
func (b *Narrow) expandKalah(p NarrowPosition, children *Children[NarrowPosition]) int {
	count := 0
	for occupied := p.Own.slotsAtLeast(everySlot); occupied != 0; occupied &= occupied - 1 {
		slot := bits.TrailingZeros64(uint64(occupied)) >> 3 & (NarrowPits - 1)
		s := &b.sowings[uint8(p.Own.At(slot))][slot]
		own, opp := p.Own+s.Own, p.Opp+s.Opp
		last, facing := s.lastSeed, opp&s.facing
		if own&(last*0xff) != last {
			last, facing = 0, 0
		}
		takes, takesAlone := b.takesLast, b.takesAlone
		if facing == 0 {
			takes = takesAlone
		}
		last &= takes
		own, opp = own-last, opp-facing
		again := s.Last == Store
		swap := own ^ opp
		if again {
			swap = 0
		}
		child := &children[count&(NarrowPits-1)]
		child.Position = NarrowPosition{own ^ swap, opp ^ swap}
		banked := int16(s.Banked) + int16((last + facing).Sum())
		child.Gain, child.Banked, child.Sweep = banked, banked, 0
		child.Pit, child.Again, child.Over = uint8(b.Pits-1-slot), again, false
		if (own == 0 || opp == 0) && b.Over(child.Position) {
			markOver(child, &b.Traits, child.Position.Own.Sum(), child.Position.Opp.Sum())
		}
		count++
	}
	return count
}

// expandRuns is Expand for an unsown store and captures of runs, as in Awele and Oware. It too is
// written to compile with few branches.
func (b *Narrow) expandRuns(p NarrowPosition, children *Children[NarrowPosition]) int {
	least, count := Row(everySlot), 0
	if b.mustCross(p) {
		least = b.seedsToCross
	}
	fewest := Row(b.RunFrom) * everySlot
	for legal := p.Own.slotsAtLeast(least); legal != 0; legal &= legal - 1 {
		slot := bits.TrailingZeros64(uint64(legal)) >> 3 & (NarrowPits - 1)
		s := &b.sowings[uint8(p.Own.At(slot))][slot]
		own, opp := p.Own+s.Own, p.Opp+s.Opp
		// Adding the last seed's slot carries through the run of slots that can be taken, and clears them.
		capturable := (opp.slotsAtLeast(fewest) &^ opp.slotsAtLeast(fewest+2*everySlot)) >> 7 * 0xff
		taken := opp & capturable &^ (capturable + s.lastOpposite)
		if taken == opp && b.VoidSlam {
			taken = 0
		}
		opp -= taken
		child := &children[count&(NarrowPits-1)]
		gain := int16(taken.Sum())
		*child = Child[NarrowPosition]{Position: NarrowPosition{opp, own}, Gain: gain, Banked: gain, Pit: uint8(b.Pits - 1 - slot)}
		if (own == 0 || opp.slotsAtLeast(b.seedsToCross) == 0 && (opp == 0 || b.MustCross)) && b.Over(child.Position) {
			markOver(child, &b.Traits, opp.Sum(), own.Sum())
		}
		count++
	}
	return count
}

// Over reports whether a position ends the game by empty-row or no-move.
func (b *Narrow) Over(p NarrowPosition) bool {
	switch {
	case p.Own == 0, p.Opp == 0 && b.EndOnEmptyRow:
		return true
	case !b.mustCross(p), p.Own.slotsAtLeast(b.seedsToCross) != 0:
		return false
	}
	for slot := 0; b.Relays() && slot < b.Pits; slot++ {
		if p.Own.At(slot) > 0 {
			var move laps
			if b.sowLaps(p, slot, &move); move.crosses {
				return false
			}
		}
	}
	return true
}

func (b *Narrow) mustCross(p NarrowPosition) bool { return b.MustCross || b.MustFeed && p.Opp == 0 }

// SowRelay sows from a slot until a last seed falls in an empty pit or the store.
func (b *Narrow) SowRelay(p NarrowPosition, slot int) (own, opp Row, gain, last int, crosses bool) {
	own, opp, last = p.Own, p.Opp, slot
	for seeds := own.At(slot); ; {
		s := b.Sowing(last, seeds)
		own, opp, gain, last, crosses = own+s.Own, opp+s.Opp, gain+int(s.Banked), int(s.Last), crosses || s.Crosses
		if seeds = own.At(last); last >= OppSlots {
			seeds = opp.At(last - OppSlots)
		}
		if last == Store || seeds == 1 {
			return own, opp, gain, last, crosses
		}
	}
}

// CaptureFacing applies the capture, if any, of a last seed that is alone in one of
// the mover's slots.
func (t *Traits) CaptureFacing(own, opp Row, slot int) (ownAfter, oppAfter Row, taken int) {
	facing := t.Pits - 1 - slot
	taken = opp.At(facing)
	if t.Facing == mancala.FacingAlways || t.Facing == mancala.FacingBoth && taken > 0 {
		own -= Seed(slot)
		taken++
	} else if t.Facing != mancala.FacingOnly {
		return own, opp, 0
	}
	return own, opp.Without(facing), taken
}

// CaptureInOpponentRow applies the capture, if any, of a last seed in one of the opponent's
// slots, under rules that pass [Traits.CapturesInOpponentRow].
func (t *Traits) CaptureInOpponentRow(opp Row, slot int) (after Row, taken int) {
	if t.Even {
		taken = opp.At(slot) & (opp.At(slot)&1 - 1)
		return opp - Row(taken)*Seed(slot), taken
	}
	after = opp
	for ; slot < t.Pits && uint(opp.At(slot)-t.RunFrom) < 2; slot++ {
		after = after.Without(slot)
	}
	if after == 0 && t.VoidSlam {
		return opp, 0
	}
	return after, (opp - after).Sum()
}
