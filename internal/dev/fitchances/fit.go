package main

import (
	"math"
	"slices"

	"github.com/sower/sower/internal/app/chances"
)

// leastBase keeps a model from being certain of an estimate.
const leastBase = 0.25

// fit finds the model of the greatest likelihood by a pattern search, with no coefficient below 0.
func fit(samples []sample) chances.Model {
	counts := map[sample]float64{}
	var distinct []sample
	for _, s := range samples {
		if counts[s]++; counts[s] == 1 {
			distinct = append(distinct, s)
		}
	}
	logLoss := func(m chances.Model) (sum float64) {
		for _, s := range distinct {
			p := min(max(m.Of(s.Lead, s.Left), 1e-9), 1-1e-9)
			sum -= counts[s] * (s.Score*math.Log(p) + (1-s.Score)*math.Log(1-p))
		}
		return sum
	}
	best := chances.Model{Base: 1, PerRoot: 0.5}
	least := logLoss(best)
	for step := 0.5; step > 0.01; {
		from := best
		for direction := range 27 {
			along := func(digit int) float64 { return step * float64(direction/digit%3-1) }
			next := chances.Model{
				Base: max(leastBase, from.Base+along(1)), PerRoot: max(0, from.PerRoot+along(3)/5), PerSeed: max(0, from.PerSeed+along(9)/25),
			}
			if loss := logLoss(next); loss < least {
				best, least = next, loss
			}
		}
		if best == from {
			step /= 2
		}
	}
	return best
}

// leadFor75 returns the lead that gives chances of 75%.
func leadFor75(m chances.Model, left int) float64 {
	logOdds := func(p float64) float64 { return math.Log(p / (1 - p)) }
	return logOdds(0.75) / logOdds(m.Of(1, left))
}

// bucket sums what the model predicted for the side that was ahead, and what that side scored.
type bucket struct{ count, predicted, scored float64 }

// calibrate sorts samples into buckets by their predictions, given each bucket's upper limit.
func calibrate(m chances.Model, samples []sample, limits []float64) []bucket {
	buckets := make([]bucket, len(limits))
	for _, s := range samples {
		if s.Lead < 0 {
			s.Lead, s.Score = -s.Lead, 1-s.Score
		}
		p := m.Of(s.Lead, s.Left)
		b := &buckets[slices.IndexFunc(limits, func(limit float64) bool { return p <= limit })]
		b.count, b.predicted, b.scored = b.count+1, b.predicted+p, b.scored+s.Score
	}
	return buckets
}
