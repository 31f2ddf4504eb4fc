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
	student := newStudent(random, 1, 1)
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
			value, _ := student.pass(s.position, 0, 1)
			student.nudge(rate*max(-worstError, min(s.value-value, worstError)), 0)
			total += math.Abs(float64(s.value - value))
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
