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
	Sure       *endgame.GuaranteedSeeds // may be nil
	Table      *endgame.Table
	TableSeeds int // the last layer to use
	NodeCounter
	batch Batch
}

// Move predicts whether a move is worth at least threshold, by a search depth moves beyond it. It
// returns the logarithms of the chance and of the nodes.
func (f *Forecaster) Move(child *packed.Child[packed.NarrowPosition], threshold, depth int) (chance, nodes int) {
	const leastChance = 1e-9
	seen := f.move(child, threshold, depth)
	return int(Nat * math.Log(float64(max(seen.chance, leastChance)))), int(Nat * math.Log(float64(max(seen.nodes, 1))))
}

// Position predicts whether the mover gains at least threshold, by a search depth moves deep.
func (f *Forecaster) Position(p packed.NarrowPosition, threshold, depth int) (chance, nodes float64) {
	seen := f.position(p, threshold, depth)
	return float64(seen.chance), float64(seen.nodes)
}

// moveForecast is a move's forecast, with the chance that a search gets as far as trying
// it.
type moveForecast struct {
	forecast
	child     int
	tryChance float32
}

// move forecasts whether a move is worth at least threshold, by a search depth moves beyond it.
func (f *Forecaster) move(child *packed.Child[packed.NarrowPosition], threshold, depth int) forecast {
	if child.Over {
		return certain(int(child.Gain+child.Sweep) >= threshold)
	}
	return f.position(child.Position, child.Threshold(threshold), depth).forParent(child)
}

// forParent turns the forecast of a position into that of the move that leads to it.
func (seen forecast) forParent(child *packed.Child[packed.NarrowPosition]) forecast {
	if !child.Again {
		seen.chance = 1 - seen.chance
	}
	return seen
}

func certain(yes bool) forecast {
	if yes {
		return forecast{chance: 1}
	}
	return forecast{}
}

// knownWithoutSearch tells whether a threshold is reached, if that takes no search.
func (f *Forecaster) knownWithoutSearch(p packed.NarrowPosition, seeds, threshold int) (reached, known bool) {
	value, known := f.Sure.Bound(p, seeds, threshold)
	if !known && seeds <= f.TableSeeds {
		value, known = f.Table.Value(p)
	}
	return value >= threshold, known
}

func predicted(odds, nodes int) forecast { return forecast{1 / (1 + exp(-odds)), 1 + exp(nodes)} }

func (f *Forecaster) position(p packed.NarrowPosition, threshold, depth int) forecast {
	if reached, known := f.knownWithoutSearch(p, p.Own.Sum()+p.Opp.Sum(), threshold); known {
		return certain(reached)
	}
	if depth <= 0 || f.Stopped {
		return predicted(f.Predict(p, threshold, f.TableSeeds))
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
	f.batch.Reset()
	var open [packed.NarrowPits]int
	for i := range f.Board.Expand(p, children) {
		child := &children[i]
		seeds, next := p.Own.Sum()+p.Opp.Sum()-int(child.Gain), child.Threshold(threshold)
		if child.Over {
			if int(child.Gain+child.Sweep) >= threshold {
				return forecast{1, 1}, nil
			}
		} else if reached, known := f.knownWithoutSearch(child.Position, seeds, next); !known {
			open[f.batch.count] = i
			f.batch.Add(child.Position, seeds, next, f.TableSeeds)
		} else if reached == child.Again {
			return forecast{1, 1}, nil
		}
	}
	f.PredictAll(&f.batch)
	for j, i := range open[:f.batch.count] {
		options = insert(options, moveForecast{forecast: predicted(f.batch.Answer(j)).forParent(&children[i]), child: i})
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
	// case. The conversions forbid fused multiply-adds, so that every processor searches the same nodes.
	nodes, independent, same := float32(1), float32(1), float32(1)
	for i := range options {
		o := &options[i]
		o.tryChance = float32((independent + same) / 2)
		nodes += float32(o.tryChance * o.nodes)
		independent, same = float32(independent*(1-o.chance)), min(same, 1-o.chance)
	}
	return forecast{1 - float32((independent+same)/2), nodes}, options
}

func insert(options []moveForecast, o moveForecast) []moveForecast {
	at := len(options)
	for options = append(options, o); at > 0 && options[at-1].chance*o.nodes < o.chance*options[at-1].nodes; at-- {
		options[at] = options[at-1]
	}
	options[at] = o
	return options
}
