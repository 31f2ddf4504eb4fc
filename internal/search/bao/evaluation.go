package bao

import (
	"encoding/binary"
	"math/bits"

	"github.com/sower/sower/internal/search/eval"
	"github.com/sower/sower/mancala"
)

// evaluator estimates scores. It serves one thread.
type evaluator struct {
	net    *eval.Net // nil if the site could not fetch it
	inputs eval.ChanceInputs
}

func builtInEvaluator() *evaluator { return &evaluator{net: eval.BuiltInChances()} }

// Chance returns the chance, from 0 to 1, that the side to move wins, by the built-in net and no
// search.
func Chance(position mancala.Position) float64 {
	p := load(position)
	if p.lost() {
		return 0
	}
	score, _ := builtInEvaluator().estimate(&p)
	return chanceOf(score)
}

const leastSwing = logOdds / 8

// estimate scores a position that is not lost, and says how far a short search tends to move that.
func (e *evaluator) estimate(p *position) (score, swing int) {
	if e.net == nil {
		occupied := bits.OnesCount32(p.own.front.holding(1)) - bits.OnesCount32(p.opp.front.holding(1))
		return (p.lead() + 2*occupied + 4) * logOdds / 12, logOdds
	}
	p.read(&e.inputs)
	score, swing = e.net.Chance(&e.inputs)
	return max(-decided, min(score, decided)), max(swing, leastSwing)
}

// read sets a net's inputs. The groups are:
//
//	 0 to 15  each front pit: its seeds, whether a first capture could take them, and whether it
//	          faces seeds or, for the house, is owned
//	16 to 23  each pair of back pits: their seeds
//	24        the mover's seeds
//	25        the reserves or, with none, the blocked pit
//
// The head depends on the reserve, and on whether the mover must capture.
func (p *position) read(inputs *eval.ChanceInputs) {
	on, own, opp := inputs.On(), p.marks, p.marks.swapped()
	ownCaptures := capturePits(&p.own, p.opp.front, own.reserve() > 0)
	oppCaptures := capturePits(&p.opp, p.own.front, opp.reserve() > 0)
	binary.LittleEndian.PutUint64(on[0:], uint64(frontInputs(p.own.front, p.opp.front, oppCaptures, own)))
	binary.LittleEndian.PutUint64(on[8:], uint64(frontInputs(p.opp.front, p.own.front, ownCaptures, opp)))
	binary.LittleEndian.PutUint32(on[16:], backInputs(p.own.back))
	binary.LittleEndian.PutUint32(on[20:], backInputs(p.opp.back))
	on[24] = uint8(min(p.seeds(), eval.ChanceGroup-1))
	on[25] = uint8(own.blocked())
	if own.reserve() > 0 {
		on[25] = uint8(rowPits + own.reserve() + min(own.reserve(), opp.reserve()))
	}
	inputs.SetHead(2*min((own.reserve()+6)/7, eval.ChanceHeads/2-1) + int(min(ownCaptures, 1)))
}

// frontInputs takes the pits at which the other side could capture.
func frontInputs(front, other row, captures uint32, m marks) row {
	const house = 1 << (8 * housePit)
	attacked := row(captures) * 0x8040201008040201 >> 7 & eachPit
	faces := (row(bits.ReverseBytes64(uint64(other))) + 0x7f*eachPit) >> 7 & eachPit
	return front.compressed(10, 15) | attacked<<4 | (faces&^house|row(m&ownsHouse/ownsHouse)*house)<<5
}

func backInputs(back row) uint32 {
	back = back.compressed(4, 7)
	back = (back | back>>5) & 0x003f003f003f003f
	back = (back | back>>8) & 0x0000ffff0000ffff
	return uint32(back | back>>16)
}

// compressed keeps each pit's seeds up to exact, and counts the rest in twos up to most.
func (r row) compressed(exact, most row) row {
	low := r.capped(exact)
	return (low + (r-low+eachPit)>>1&(0x7f*eachPit)).capped(most)
}

func (r row) capped(most row) row {
	over := (r + (0x80-most)*eachPit) >> 7 & eachPit * 0xff
	return r&^over | most*eachPit&over
}
