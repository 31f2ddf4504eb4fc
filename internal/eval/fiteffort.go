package eval

import (
	"context"
	"math"
"os"
"strconv"
	"math/rand/v2"

	"github.com/sower/sower/internal/endgame"
	"github.com/sower/sower/internal/packed"
	"github.com/sower/sower/mancala"
)

func knob(name string, def float64) float64 {
	if v, err := strconv.ParseFloat(os.Getenv(name), 64); err == nil {
		return v
	}
	return def
}

var (
	effortDepth = int(knob("DEPTH", 2))
	effortRate  = float32(knob("RATE", 0.008))
	pWeight = float32(knob("PW", 4))
	mix = float32(knob("MIX", 0.5))
	stray = int(knob("STRAY", 5))
	risk = float32(knob("RISK", 0))
)

type effortSample struct {
	position         packed.Rows
	need, tableSeeds int
	Forecast
}

// FitEffort is like Fit.
func FitEffort(ctx context.Context, rules mancala.Rules, table *endgame.Table, batches int, random *rand.Rand, report func(batch int, meanError float64)) (*Net, error) {
	student := newStudent(random, needs, heights)
	f := Forecaster{Board: packed.NewNarrow(rules), Table: table}
	values := For(rules)
	var samples []effortSample
	for batch := range batches {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		f.net = student.rounded()
		for samples = samples[:0]; len(samples) < batchSize; {
			start := randomStart(random)
			f.TableSeeds = table.Seeds() - random.IntN(6)
			samples = f.descend(start, values.Value(start)/Seed+random.IntN(9)-4, random, samples)
		}
		random.Shuffle(len(samples), func(i, j int) { samples[i], samples[j] = samples[j], samples[i] })
		rate, total := effortRate*float32(batches-batch)/float32(batches), 0.0
		for _, s := range samples {
			a, b := effortInputs(s.position, s.need, s.tableSeeds)
			odds, nodes := student.pass(s.position, a, b)
			miss := float32(math.Log(float64(max(s.Nodes-1, 0.3)))) - nodes
			student.nudge(rate*pWeight*(s.Chance-1/(1+exp(int(-odds*Nat)))), rate*max(-2, min(miss, 2)))
			total += math.Abs(float64(miss))
		}
		report(batch, total/float64(len(samples)))
	}
	return student.rounded(), nil
}

// descend follows one branch of a proof, and adds its questions to the samples.
func (f *Forecaster) descend(p packed.Rows, need int, random *rand.Rand, samples []effortSample) []effortSample {
	var children packed.Children[packed.Rows]
	var room [packed.NarrowPits]option
	for range longestGame {
		whole, options := f.weigh(p, need, effortDepth, &children, room[:0])
		samples = append(samples, effortSample{p, need, f.TableSeeds, whole})
		if len(options) == 0 {
			return samples
		}
		// Mostly go where the nodes are; but a search also has to judge the moves it skips.
		chosen, share := options[random.IntN(len(options))], random.Float32()*(whole.Nodes-1)
		for _, o := range options[:len(options)*min(1, random.IntN(stray))] {
			if chosen, share = o, share-o.reach*o.Nodes; share <= 0 {
				break
			}
		}
		child := &children[chosen.child]
		if p, need = child.Position, need-int(child.Gain); !child.Again {
			need = 1 - need
		}
	}
	return samples
}
