package eval

import (
	"math"
	"math/rand/v2"

	"github.com/sower/sower/internal/search/packed"
)

type floats = [hidden]float32

// trainer is a net in floating point, which learns by stochastic gradient descent.
type trainer struct {
	shape
	rows []floats
	bank []bank[floats]
	last []trace // of each bank
}

// trace is what a forward pass keeps for the backward pass. The assembly depends on its
// layout.
type trace struct {
	units   floats
	on      [maxGroups]*floats
	count   int // of those in use, which is even
	outputs *[2]floats
}

func blankTrainer(netShape shape) *trainer {
	s := &trainer{shape: netShape, rows: make([]floats, netShape.banks*netShape.bankRows()), last: make([]trace, netShape.banks)}
	s.bank = banksOf(netShape, s.rows)
	return s
}

// newTrainer starts a six-pit net, given the length of each one-hot group of extra inputs.
func newTrainer(random *rand.Rand, netShape shape, scales ...int) *trainer {
	s := blankTrainer(netShape)
	for _, b := range s.bank {
		for pit := range 2 * NetPits {
			initGroup(random, b.pits[pit*counts:][:counts], 3)
		}
		for _, length := range scales {
			initGroup(random, b.extras[:length], length/2)
			b.extras = b.extras[length:]
		}
		initOutputs(b.outputs)
	}
	return s
}

func newGeneralTrainer(random *rand.Rand, netShape shape) *trainer {
	s := blankTrainer(netShape)
	for _, b := range s.bank {
		for g := range netShape.groups() {
			group := b.inputs[g*netShape.group:][:netShape.group]
			if g >= 2*netShape.pits {
				initGroup(random, group, netShape.group/2)
				continue
			}
			initGroup(random, group, netShape.group/8)
			group[netShape.group-1] = group[0] // a claimed pit is empty
		}
		initOutputs(b.outputs)
	}
	return s
}

// initGroup gives neighbouring inputs similar weights, as some are seldom seen in training.
func initGroup(random *rand.Rand, group []floats, usual int) {
	for u := range hidden {
		slope := random.NormFloat64() * 0.04 * min(1, 4/float64(usual))
		for i := range group {
			group[i][u] = float32(slope*float64(i-usual) + random.NormFloat64()*0.05)
		}
	}
}

func initOutputs(outputs []floats) {
	for i := range outputs {
		for u := range hidden {
			outputs[i][u] = 0.3 - 0.6*float32(u>>(i%2)&1)
		}
	}
}

func (s *trainer) forward(p packed.NarrowPosition, q extraInputs) (x, y float32) {
	inputs := inputsOf(capped(p.Own), capped(p.Opp))
	for i := range s.bank {
		b, t := &s.bank[i], &s.last[i]
		for j, input := range &inputs {
			t.on[j] = &b.pits[input]
		}
		t.on[2*NetPits], t.on[2*NetPits+1], t.outputs = &b.extras[q.extraA], &b.extras[q.extraB], (*[2]floats)(b.outputs[2*q.head:])
		t.count = 2*NetPits + 2
	}
	return s.forwardTraces()
}

func (s *trainer) forwardGroups(in *groupInputs) (x, y float32) {
	for i := range s.bank {
		b, t := &s.bank[i], &s.last[i]
		t.count, t.outputs = s.groups(), (*[2]floats)(b.outputs[2*in.head:])
		for g, on := range in.on[:t.count] {
			t.on[g] = &b.inputs[g*s.group+int(on)]
		}
	}
	return s.forwardTraces()
}

func (s *trainer) forwardTraces() (x, y float32) {
	forward := forwardPortable
	if vectors {
		forward = forwardVectors
	}
	for i := range s.last {
		dx, dy := forward(&s.last[i])
		x, y = x+dx, y+dy
	}
	return x, y
}

// backward takes one step of gradient descent for each output of the last forward pass.
func (s *trainer) backward(stepX, stepY float32) {
	const slower = 16 // the output weights are updated by every sample
	backward := backwardPortable
	if vectors {
		backward = backwardVectors
	}
	for i := range s.last {
		backward(&s.last[i], stepX, stepY, stepX/slower, stepY/slower)
	}
}

func forwardPortable(t *trace) (x, y float32) {
	t.units = floats{}
	for i := 0; i < t.count; i += 2 {
		a, b := t.on[i], t.on[i+1]
		for u := range t.units {
			t.units[u] += a[u] + b[u]
		}
	}
	for u := range t.units {
		t.units[u] = max(t.units[u], 0)
		x, y = x+t.units[u]*t.outputs[0][u], y+t.units[u]*t.outputs[1][u]
	}
	return x, y
}

func backwardPortable(t *trace, stepX, stepY, outerX, outerY float32) {
	for u, unit := range &t.units {
		if unit == 0 {
			continue
		}
		change := stepX*t.outputs[0][u] + stepY*t.outputs[1][u]
		for _, row := range t.on[:t.count] {
			row[u] += change
		}
		t.outputs[0][u] += outerX * unit
		t.outputs[1][u] += outerY * unit
	}
}

func (s *trainer) rounded() *Net {
	net := newNet(s.shape)
	for i := range net.rows {
		for u, weight := range &s.rows[i] {
			net.rows[i][u] = int16(math.RoundToEven(float64(weight) * weightScale))
		}
	}
	return net
}
