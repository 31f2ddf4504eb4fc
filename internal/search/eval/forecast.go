package eval

import (
	"math"

	"github.com/sower/sower/internal/search/endgame"
	"github.com/sower/sower/internal/search/packed"
)

// forecast is the chance that a question's answer is yes, and the nodes it will take.
type forecast struct{ chance, nodes float32 }

// Ahead forecasts whether a move is worth need, by a look so many moves beyond it. It
// returns the logarithms of the chance and of the nodes, and the positions it expanded.
func (e Effort) Ahead(board *packed.Narrow, table *endgame.Table, child *packed.Child[packed.Rows], need, depth int) (chance, nodes, expanded int) {
	const leastChance = 1e-9
	f := forecaster{Effort: e, board: board, table: table, tableSeeds: table.Seeds()}
	seen := f.move(child, need, depth)
	return int(Nat * math.Log(float64(max(seen.chance, leastChance)))), int(Nat * math.Log(float64(max(seen.nodes, 1)))), f.expanded
}

// forecaster sharpens an Effort by looking ahead.
type forecaster struct {
	Effort
	board      *packed.Narrow
	table      *endgame.Table
	tableSeeds int // the last layer to use
	expanded   int
}

// option is a move, and the share of searches that get as far as to try it.
type option struct {
	forecast
	child int
	reach float32
}

// move forecasts whether a move is worth need, by a look so many moves beyond it.
func (f *forecaster) move(child *packed.Child[packed.Rows], need, depth int) forecast {
	need -= int(child.Gain)
	switch {
	case child.Over:
		return certain(int(child.Sweep) >= need)
	case child.Again:
		return f.position(child.Position, need, depth)
	}
	reply := f.position(child.Position, 1-need, depth)
	return forecast{1 - reply.chance, reply.nodes}
}

func certain(yes bool) forecast {
	if yes {
		return forecast{chance: 1}
	}
	return forecast{}
}

func (f *forecaster) position(p packed.Rows, need, depth int) forecast {
	seeds := p.Own.Sum() + p.Opp.Sum()
	if need > seeds || need <= -seeds {
		return certain(need <= seeds)
	}
	if seeds <= f.tableSeeds {
		if value, found := f.table.Value(p); found {
			return certain(value >= need)
		}
	}
	if depth <= 0 {
		odds, nodes := f.Foresee(p, need, f.tableSeeds)
		return forecast{1 / (1 + exp(-odds)), 1 + exp(nodes)}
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
func (f *forecaster) weigh(p packed.Rows, need, depth int, children *packed.Children[packed.Rows], options []option) (forecast, []option) {
	f.expanded++
	for i := range f.board.Expand(p, children) {
		first := f.move(&children[i], need, 0)
		if first.nodes > 0 {
			options = insert(options, option{forecast: first, child: i})
		} else if first.chance == 1 {
			return forecast{1, 1}, nil
		}
	}
	if depth > 1 {
		// A move that is seldom tried gets no look, and one that seldom decides a shorter one.
		const unlikely, minor = 0.1, 0.15
		reach, sorted := float32(1), options[:0]
		for _, o := range options {
			if reach > unlikely {
				rest := depth - 1
				if depth > 2 && len(sorted) > 0 && o.chance*reach < minor {
					rest -= 2
				}
				o.forecast = f.move(&children[o.child], need, rest)
			}
			reach *= 1 - o.chance
			sorted = insert(sorted, o)
		}
	}
	// The moves' chances are neither independent nor all the same one: take the middle.
	nodes, independent, same := float32(1), float32(1), float32(1)
	for i := range options {
		o := &options[i]
		o.reach = (independent + same) / 2
		nodes += o.reach * o.nodes
		independent, same = independent*(1-o.chance), min(same, 1-o.chance)
	}
	return forecast{1 - (independent+same)/2, nodes}, options
}

func insert(options []option, o option) []option {
	at := len(options)
	for options = append(options, o); at > 0 && options[at-1].chance*o.nodes < o.chance*options[at-1].nodes; at-- {
		options[at] = options[at-1]
	}
	options[at] = o
	return options
}
