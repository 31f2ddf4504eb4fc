package eval

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/sower/sower/internal/endgame"
	"github.com/sower/sower/internal/packed"
	"github.com/sower/sower/mancala"
)

const (
	batchSize   = 100_000 // positions played before the net learns from them
	targetDepth = 3       // of the look whose result the net learns to give at once
	lastSeeds   = 10      // a game is left there, since any table has the rest
	longestGame = 150
	strayShare  = 0.35 // of the moves are random, as half of a proof's moves are any at all
	firstRate   = 0.004
	worstError  = 3 // seeds; a larger error pulls no harder
)

// Fit learns a net for rules of six pits from so many batches of self-play, with the
// table as ground truth. It reports the mean error in seeds on each batch before
// learning from it.
func Fit(ctx context.Context, rules mancala.Rules, table *endgame.Table, batches int, random *rand.Rand, report func(batch int, meanError float64)) (*Net, error) {
	student := newStudent(random)
	looker := Looker{Board: packed.NewNarrow(rules), Table: table}
	var samples []sample
	for batch := range batches {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		looker.net = student.rounded()
		for samples = samples[:0]; len(samples) < batchSize; {
			samples = looker.playOut(randomStart(random), random, samples)
		}
		random.Shuffle(len(samples), func(i, j int) { samples[i], samples[j] = samples[j], samples[i] })
		rate, total := firstRate*float32(batches-batch)/float32(batches), 0.0
		for _, s := range samples {
			total += math.Abs(float64(student.learn(s, rate)))
		}
		report(batch, total/float64(len(samples)))
	}
	return student.rounded(), nil
}

type sample struct {
	position packed.Rows
	value    float32
}

// randomStart returns an even board of 3 to 6 seeds a pit with some of them moved.
func randomStart(random *rand.Rand) packed.Rows {
	each := packed.Row([...]int{3, 4, 4, 4, 5, 5, 6}[random.IntN(7)]) * 0x010101010101
	rows := [2]packed.Row{each, each}
	for range 2 + random.IntN(12) {
		if side, slot := random.IntN(2), random.IntN(netPits); rows[side].At(slot) > 1 {
			rows[side] -= packed.Seed(slot)
			rows[random.IntN(2)] += packed.Seed(random.IntN(netPits))
		}
	}
	return packed.Rows{Own: rows[0], Opp: rows[1]}
}

// playOut plays a game and adds its positions to the samples.
func (l *Looker) playOut(p packed.Rows, random *rand.Rand, samples []sample) []sample {
	var children packed.Children[packed.Rows]
	for range longestGame {
		seeds := p.Own.Sum() + p.Opp.Sum()
		count, chosen, best := l.Board.Expand(p, &children), 0, -Infinity
		for i := range count {
			if worth := l.Worth(&children[i], targetDepth-1, best, Infinity); worth > best {
				chosen, best = i, worth
			}
		}
		if seeds > l.Table.Seeds() || random.IntN(4) == 0 { // small positions matter less
			samples = append(samples, sample{p, float32(best) / Seed})
		}
		if random.Float64() < strayShare {
			chosen = random.IntN(count)
		}
		if children[chosen].Over || seeds <= lastSeeds {
			break
		}
		p = children[chosen].Position
	}
	return samples
}

// student is a net in floating point.
type student struct {
	input  [features][hidden]float32
	output [hidden]float32
}

func newStudent(random *rand.Rand) *student {
	s := new(student)
	for u := range hidden {
		s.output[u] = 0.5 - float32(u%2)
		for pit := range 2 * netPits {
			slope := random.NormFloat64() * 0.04 // so that counts that are seldom seen start near their neighbours
			for count := range counts {
				s.input[pit*counts+count][u] = float32(slope*float64(count-3) + random.NormFloat64()*0.05)
			}
		}
	}
	return s
}

// learn takes one step of gradient descent, and returns the error before it.
func (s *student) learn(from sample, rate float32) float32 {
	on := inputsOf(capped(from.position.Own), capped(from.position.Opp))
	var units [hidden]float32
	for i := 0; i < len(on); i += 4 {
		a, b, c, d := &s.input[on[i]], &s.input[on[i+1]], &s.input[on[i+2]], &s.input[on[i+3]]
		for u := range units {
			units[u] += (a[u] + b[u]) + (c[u] + d[u])
		}
	}
	var active [hidden]uint8
	count := 0
	for u, unit := range &units {
		active[count%hidden] = uint8(u)
		count += int(^math.Float32bits(unit) >> 31)
	}
	miss := from.value
	for _, u := range active[:count] {
		miss -= units[u%hidden] * s.output[u%hidden]
	}
	step := rate * max(-worstError, min(miss, worstError))
	for i := 0; i < len(on); i += 4 {
		a, b, c, d := &s.input[on[i]], &s.input[on[i+1]], &s.input[on[i+2]], &s.input[on[i+3]]
		for _, u := range active[:count] {
			u %= hidden
			change := step * s.output[u]
			a[u], b[u], c[u], d[u] = a[u]+change, b[u]+change, c[u]+change, d[u]+change
		}
	}
	for _, u := range active[:count] {
		s.output[u%hidden] += step * units[u%hidden] / 16 // these are in every sample, so they learn more slowly
	}
	return miss
}

func (s *student) rounded() *Net {
	round := func(weight float32) int16 { return int16(math.Round(float64(weight) * weightScale)) }
	n := new(Net)
	for u := range hidden {
		n.Output[u] = round(s.output[u])
		for i := range features {
			n.Input[i][u] = round(s.input[i][u])
		}
	}
	return n
}
