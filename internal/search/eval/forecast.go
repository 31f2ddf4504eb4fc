package eval

import (
	"math"

	"github.com/sower/sower/internal/search/endgame"
	"github.com/sower/sower/internal/search/packed"
)

// forecast is the chance that a null-window search fails high, and the nodes it takes.
type forecast struct{ chance, nodes float32 }

// Forecaster refines an Effort's predictions by a shallow search. It serves one thread.
type Forecaster struct {
	Effort
	Board      *packed.Narrow
	Table      *endgame.Table
	TableSeeds int // the last layer to use
	Counter
}

// Move predicts whether a move is worth at least threshold, by a search so many moves beyond
// it. It returns the logarithms of the chance and of the nodes.
func (f *Forecaster) Move(child *packed.Child[packed.NarrowPosition], threshold, depth int) (chance, nodes int) {
	const leastChance = 1e-9
	seen := f.move(child, threshold, depth)
	return int(Nat * math.Log(float64(max(seen.chance, leastChance)))), int(Nat * math.Log(float64(max(seen.nodes, 1))))
}

// moveForecast is a move's forecast, with the chance that a search gets as far as trying
// it.
type moveForecast struct {
	forecast
	child int
	reach float32
}

// move forecasts whether a move is worth at least threshold, by a search so many moves
// beyond it.
func (f *Forecaster) move(child *packed.Child[packed.NarrowPosition], threshold, depth int) forecast {
	threshold -= int(child.Gain)
	switch {
	case child.Over:
		return certain(int(child.Sweep) >= threshold)
	case child.Again:
		return f.position(child.Position, threshold, depth)
	}
	reply := f.position(child.Position, 1-threshold, depth)
	return forecast{1 - reply.chance, reply.nodes}
}

func certain(yes bool) forecast {
	if yes {
		return forecast{chance: 1}
	}
	return forecast{}
}

func (f *Forecaster) position(p packed.NarrowPosition, threshold, depth int) forecast {
	seeds := p.Own.Sum() + p.Opp.Sum()
	if threshold > seeds || threshold <= -seeds {
		return certain(threshold <= seeds)
	}
	if seeds <= f.TableSeeds {
		if value, found := f.Table.Value(p); found {
			return certain(value >= threshold)
		}
	}
	if depth <= 0 || f.Stopped {
		odds, nodes := f.Predict(p, threshold, f.TableSeeds)
		return forecast{1 / (1 + exp(-odds)), 1 + exp(nodes)}
	}
	var children packed.Children[packed.NarrowPosition]
	var options [packed.NarrowPits]moveForecast
	whole, _ := f.combineMoves(p, threshold, depth, &children, options[:0])
	return whole
}

// exp approximates e to the power of x/Nat by Schraudolph's method, which writes x into a
// float's exponent.
func exp(x int) float32 {
	const step, one = 189_097, 127<<23 - 366_000 // 2²³/(Nat ln 2); less what centres the error
	return math.Float32frombits(uint32(max(-40*Nat, min(x, 40*Nat))*step + one))
}

// combineMoves forecasts a position from its moves. It returns those that need a search,
// in the order that a search would try them.
func (f *Forecaster) combineMoves(
	p packed.NarrowPosition, threshold, depth int, children *packed.Children[packed.NarrowPosition], options []moveForecast,
) (forecast, []moveForecast) {
	f.addNode()
	for i := range f.Board.Expand(p, children) {
		first := f.move(&children[i], threshold, 0)
		if first.nodes > 0 {
			options = insert(options, moveForecast{forecast: first, child: i})
		} else if first.chance == 1 {
			return forecast{1, 1}, nil
		}
	}
	if depth > 1 {
		// Skip moves that are seldom reached, and reduce those that seldom cause the cutoff.
		const unlikely, minor = 0.1, 0.15
		reach, sorted := float32(1), options[:0]
		for _, o := range options {
			if reach > unlikely {
				rest := depth - 1
				if depth > 2 && len(sorted) > 0 && o.chance*reach < minor {
					rest -= 2
				}
				o.forecast = f.move(&children[o.child], threshold, rest)
			}
			reach *= 1 - o.chance
			sorted = insert(sorted, o)
		}
	}
	// The moves' chances are correlated, so average the independent and the fully dependent
	// case.
	nodes, independent, same := float32(1), float32(1), float32(1)
	for i := range options {
		o := &options[i]
		o.reach = (independent + same) / 2
		nodes += o.reach * o.nodes
		independent, same = independent*(1-o.chance), min(same, 1-o.chance)
	}
	return forecast{1 - (independent+same)/2, nodes}, options
}

func insert(options []moveForecast, o moveForecast) []moveForecast {
	at := len(options)
	for options = append(options, o); at > 0 && options[at-1].chance*o.nodes < o.chance*options[at-1].nodes; at-- {
		options[at] = options[at-1]
	}
	options[at] = o
	return options
}
