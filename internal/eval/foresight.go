package eval

import (
	"math"

	"github.com/sower/sower/internal/endgame"
	"github.com/sower/sower/internal/packed"
)

// Forecast is the chance that a question's answer is yes, and the nodes it will take.
type Forecast struct{ Chance, Nodes float32 }

// Promise ranks a move's forecast, in Nats.
func (f Forecast) Promise() int {
	return int(Nat * math.Log(float64(max(f.Chance, 1e-9)/max(f.Nodes, 0.1))))
}

// Forecaster sharpens an Effort by looking ahead. It serves one thread.
type Forecaster struct {
	Effort
	Board      *packed.Narrow
	Table      *endgame.Table
	TableSeeds int    // the last layer to use
	Nodes      uint64 // positions expanded
}

// option is a move, and the share of searches that get as far as to try it.
type option struct {
	Forecast
	child int
	reach float32
}

// Move forecasts whether a move is worth need, by a look so many moves beyond it.
func (f *Forecaster) Move(child *packed.Child[packed.Rows], need, depth int) Forecast {
	need -= int(child.Gain)
	switch {
	case child.Over:
		return certain(int(child.Sweep) >= need)
	case child.Again:
		return f.position(child.Position, need, depth)
	}
	reply := f.position(child.Position, 1-need, depth)
	return Forecast{1 - reply.Chance, reply.Nodes}
}

func certain(yes bool) Forecast {
	if yes {
		return Forecast{Chance: 1}
	}
	return Forecast{}
}

func (f *Forecaster) position(p packed.Rows, need, depth int) Forecast {
	seeds := p.Own.Sum() + p.Opp.Sum()
	if need > seeds || need <= -seeds {
		return certain(need <= seeds)
	}
	if seeds <= f.TableSeeds {
		if value, found := f.Table.Value(p); found {
			return certain(value >= need)
		}
	}
	if depth <= 0 {
		odds, nodes := f.Foresee(p, need, f.TableSeeds)
		return Forecast{1 / (1 + exp(-odds)), 1 + exp(nodes)}
	}
	var children packed.Children[packed.Rows]
	var options [packed.NarrowPits]option
	whole, _ := f.weigh(p, need, depth, &children, options[:0])
	return whole
}

// exp is close enough to e to the power of x/Nat: it writes x into a float's exponent.
func exp(x int) float32 {
	const step, one = 189_097, 127<<23 - 366_000 // 2²³/(Nat ln 2); less what centres the error
	return math.Float32frombits(uint32(max(-40*Nat, min(x, 40*Nat))*step + one))
}

// weigh forecasts a position from its moves. It returns those that need a search, in
// the order that a search would try them.
func (f *Forecaster) weigh(p packed.Rows, need, depth int, children *packed.Children[packed.Rows], options []option) (Forecast, []option) {
	f.Nodes++
	for i := range f.Board.Expand(p, children) {
		first := f.Move(&children[i], need, 0)
		if first.Nodes > 0 {
			options = insert(options, option{Forecast: first, child: i})
		} else if first.Chance == 1 {
			return Forecast{1, 1}, nil
		}
	}
	if depth > 1 {
		const unlikely = 0.1 // a move that is tried this seldom gets no longer look
		reach, sorted := float32(1), options[:0]
		for _, o := range options {
			if reach > unlikely {
				o.Forecast = f.Move(&children[o.child], need, depth-1)
			}
			reach *= 1 - o.Chance
			sorted = insert(sorted, o)
		}
	}
	// The moves' chances are neither independent nor all the same one: take the middle.
	nodes, independent, same := float32(1), float32(1), float32(1)
	for i := range options {
		o := &options[i]
		o.reach = mix*independent + (1-mix)*same
		nodes += o.reach * o.Nodes
		independent, same = independent*(1-o.Chance), min(same, 1-o.Chance)
	}
	return Forecast{1 - (mix*independent + (1-mix)*same), nodes}, options
}

func insert(options []option, o option) []option {
	at := len(options)
	for options = append(options, o); at > 0 && options[at-1].Chance*o.Nodes < o.Chance*options[at-1].Nodes; at-- {
		options[at] = options[at-1]
	}
	options[at] = o
	return options
}
