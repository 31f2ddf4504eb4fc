package eval

import (
	"encoding/binary"
	"math"

	"github.com/sower/sower/internal/search/packed"
	"github.com/sower/sower/mancala"
)

// A general net serves any number of pits, with or without claims, on any board. Its inputs
// are one-hot groups of the same length, in this order:
//
//	the mover's pits, from the store back; the opponent's, likewise; the two rows' sums
//
// The last input of a pit's group stands for a claim or a closed pit. The outputs are the value,
// and how far off that tends to be.
const maxGroups = 2*mancala.MaxPits + 2

// The lengths of a group, for games that start with few seeds and with many.
const (
	shortGroup = 32
	longGroup  = 48
)

// generalShape returns the shape of a general net for the given rules.
func generalShape(rules mancala.Rules, banks int) shape {
	const many = 100
	s, seeds := shape{banks: banks, pits: rules.Pits(), group: shortGroup}, 2*rules.Pits()*rules.Seeds()
	if seeds > many {
		s.group = longGroup
	}
	s.heads = int(stageOf[min(seeds, len(stageOf)-1)]) + 1
	return s
}

// withClosedPits returns the shape of a net that learns closed pits too. Its groups have one input
// more, which tells its file from those that never saw a closed pit.
func (s *shape) withClosedPits() shape {
	longer := *s
	longer.group |= 1
	return longer
}

func (s *shape) knowsClosedPits() bool { return s.group&1 != 0 }

func (s *shape) general() bool { return s.pits > 0 }
func (s *shape) groups() int   { return 2*s.pits + 2 }

// stageOf picks the output head by the seeds on the board. The stages are shortest in the ending.
var stageOf = func() (stages [256]uint8) {
	for seeds := range stages {
		stages[seeds] = uint8(math.Sqrt(2 * float64(seeds)))
	}
	return stages
}()

// groupInputs says which input of each group is on. It has room to write a word at any group.
type groupInputs struct {
	on   [maxGroups + 6]uint8
	head int
}

// readGroups fills in the inputs for a position of any board.
func readGroups[P comparable](s *shape, position P, in *groupInputs) {
	switch p := any(&position).(type) {
	case *packed.NarrowPosition:
		s.readNarrow(*p, in)
	case *packed.ToguzPosition:
		s.readToguz(*p, in)
	case *packed.WidePosition:
		s.readWide(p, in)
	}
}

// mayOverflowGroup reports whether a byte of a word may be too much for a group.
func mayOverflowGroup(word packed.Row) bool {
	const each = 0x0101010101010101
	return (word|word&(0x7f*each)+(0x80-(shortGroup-1))*each)&(0x80*each) != 0
}

func (s *shape) readNarrow(p packed.NarrowPosition, in *groupInputs) {
	binary.LittleEndian.PutUint64(in.on[:], uint64(p.Own))
	binary.LittleEndian.PutUint64(in.on[s.pits:], uint64(p.Opp))
	if mayOverflowGroup(p.Own) || mayOverflowGroup(p.Opp) {
		s.reduceAllByLaps(in)
	}
	s.readSums(p.Own.Sum(), p.Opp.Sum(), in)
}

func (s *shape) readToguz(p packed.ToguzPosition, in *groupInputs) {
	in.on[0] = uint8(p.OwnEnd)
	binary.LittleEndian.PutUint64(in.on[1:], uint64(p.Own))
	in.on[s.pits] = uint8(p.OppEnd)
	binary.LittleEndian.PutUint64(in.on[s.pits+1:], uint64(p.Opp))
	if mayOverflowGroup(p.Own) || mayOverflowGroup(p.Opp) || max(p.OwnEnd.Seeds(), p.OppEnd.Seeds()) >= shortGroup-1 {
		s.reduceAllByLaps(in)
	}
	if slot := p.OwnEnd.Claim(); slot != 0 {
		in.on[slot] = uint8(s.group - 1)
	}
	if slot := p.OppEnd.Claim(); slot != 0 {
		in.on[s.pits+slot] = uint8(s.group - 1)
	}
	own, opp := p.RowSums()
	s.readSums(own, opp, in)
}

func (s *shape) readWide(p *packed.WidePosition, in *groupInputs) {
	var sums [2]int
	for row := range sums {
		for pit, count := range p[row*s.pits:][:s.pits] {
			on := uint8(s.group - 1)
			if count != packed.WideClaim {
				on, sums[row] = s.reduceByLaps(int(count)), sums[row]+int(count)
			}
			in.on[(row+1)*s.pits-1-pit] = on
		}
	}
	s.readSums(sums[0], sums[1], in)
}

// reduceByLaps takes whole laps off a count that its group has no input for. That keeps its
// parity and, with an unsown store, where its last seed falls.
func (s *shape) reduceByLaps(count int) uint8 {
	for count >= s.group-1 {
		count -= 2 * s.pits
	}
	return uint8(count)
}

func (s *shape) reduceAllByLaps(in *groupInputs) {
	for i, count := range in.on[:2*s.pits] {
		in.on[i] = s.reduceByLaps(int(count))
	}
}

func (s *shape) readSums(own, opp int, in *groupInputs) {
	in.on[2*s.pits], in.on[2*s.pits+1] = s.sumInput(own), s.sumInput(opp)
	in.head = min(int(stageOf[min(own+opp, len(stageOf)-1)]), s.heads-1)
}

// sumInput has an input for each small sum, and one for every three of the rest.
func (s *shape) sumInput(sum int) uint8 {
	const exact = 16
	return uint8(min(sum, int(uint(sum+2*exact)/3), s.group-1))
}

// forwardGroups returns the outputs of a general net, in units of 1/weightScale².
func (n *Net) forwardGroups(in *groupInputs) (x, y int32) {
	for i := range n.bank {
		b := &n.bank[i]
		dx, dy := inferGroups(b.inputs, in, n.groups(), n.group, (*[2]weights)(b.outputs[2*in.head:]))
		x, y = x+dx, y+dy
	}
	return x, y
}

func inferGroupsPortable(inputs []weights, in *groupInputs, groups, length int, outputs *[2]weights) (x, y int32) {
	var units weights
	for g := 0; g < groups; g += 2 {
		a, b := &inputs[g*length+int(in.on[g])], &inputs[(g+1)*length+int(in.on[g+1])]
		for u := range units {
			units[u] += a[u] + b[u]
		}
	}
	for u := range units {
		unit := int32(max(units[u], 0))
		x, y = x+unit*int32(outputs[0][u]), y+unit*int32(outputs[1][u])
	}
	return x, y
}
