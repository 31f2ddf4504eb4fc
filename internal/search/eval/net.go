package eval

import (
	"slices"

	"github.com/sower/sower/internal/search/packed"
)

// The shape of a six-pit net's bank. The assembly depends on each of these.
const (
	NetPits   = 6  // a side, at most
	counts    = 32 // a fuller pit is read as the fullest
	pitInputs = 2 * NetPits * counts
	hidden    = 128
)

// weightScale is the fixed-point unit of the weights.
const weightScale = 256

type weights = [hidden]int16

// Net has one-hot inputs, a layer of ReLU units, and two outputs. A forward pass adds up a
// row of weights for each input that is on, and takes two dot products. A six-pit net reads
// the count of each pit of a narrow board, and two extra inputs. The other kind is the
// general net, in general.go.
type Net struct {
	shape
	rows []weights
	bank []bank[weights]
}

// shape is what differs between nets.
type shape struct {
	banks  int // of hidden units; a bank's sums fill the processor's registers
	heads  int // sets of output weights, of which a pass uses one
	extras int // of a six-pit net
	// Of a general net: the pits a side, and the inputs of each group.
	pits, group int
}

// bank is a view of the rows of one bank, which are in this order.
type bank[R any] struct {
	inputs  []R
	outputs []R // two for each head
	// The parts of a six-pit net's inputs.
	pits   *[pitInputs]R
	extras []R
}

func (s *shape) bankRows() int {
	if s.general() {
		return s.groups()*s.group + 2*s.heads
	}
	return pitInputs + s.extras + 2*s.heads
}

func banksOf[R any](s shape, rows []R) (banks []bank[R]) {
	for own := range slices.Chunk(rows, s.bankRows()) {
		b := bank[R]{inputs: own[:len(own)-2*s.heads], outputs: own[len(own)-2*s.heads:]}
		if !s.general() {
			b.pits, b.extras = (*[pitInputs]R)(b.inputs), b.inputs[pitInputs:]
		}
		banks = append(banks, b)
	}
	return banks
}

func newNet(s shape) *Net {
	rows := make([]weights, s.banks*s.bankRows())
	return &Net{s, rows, banksOf(s, rows)}
}

// extraInputs are a net's inputs besides the pits, and the output head to use.
type extraInputs struct{ head, extraA, extraB int }

// forward returns the outputs, in units of 1/weightScale².
func (n *Net) forward(p packed.NarrowPosition, q extraInputs) (x, y int32) {
	if (p.Own|p.Opp)&^((counts-1)*0x010101010101) != 0 {
		p = packed.NarrowPosition{Own: capped(p.Own), Opp: capped(p.Opp)}
	}
	for i := range n.bank {
		var dx, dy int32
		b := &n.bank[i]
		if extraA, extraB, outputs := &b.extras[q.extraA], &b.extras[q.extraB], (*[2]weights)(b.outputs[2*q.head:]); vectors {
			dx, dy = inferVectors(b.pits, p.Own, p.Opp, extraA, extraB, outputs)
		} else {
			dx, dy = inferPortable(b.pits, p.Own, p.Opp, extraA, extraB, outputs)
		}
		x, y = x+dx, y+dy
	}
	return x, y
}

func capped(row packed.Row) (fitting packed.Row) {
	for slot := range NetPits {
		fitting += packed.Row(min(row.At(slot), counts-1)) * packed.Seed(slot)
	}
	return fitting
}

// inputsOf returns the inputs that are on, for rows that are capped.
func inputsOf(own, opp packed.Row) (on [2 * NetPits]int) {
	for slot := range NetPits {
		on[slot] = slot*counts + own.At(slot)
		on[NetPits+slot] = (NetPits+slot)*counts + opp.At(slot)
	}
	return on
}

func inferPortable(pits *[pitInputs]weights, own, opp packed.Row, extraA, extraB *weights, outputs *[2]weights) (x, y int32) {
	units := *extraA
	on := inputsOf(own, opp)
	for i := 0; i < len(on); i += 4 {
		a, b, c, d := &pits[on[i]], &pits[on[i+1]], &pits[on[i+2]], &pits[on[i+3]]
		for u := range units {
			units[u] += a[u] + b[u] + c[u] + d[u]
		}
	}
	for u := range units {
		unit := int32(max(units[u]+extraB[u], 0))
		x, y = x+unit*int32(outputs[0][u]), y+unit*int32(outputs[1][u])
	}
	return x, y
}
