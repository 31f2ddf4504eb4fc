package main

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/sower/sower/internal/app/chances"
)

func TestAFitFindsTheModelThatMadeTheSamples(t *testing.T) {
	truth, random := chances.Model{Base: 1.5, PerSeed: 0.1}, rand.New(rand.NewPCG(1, 2))
	var samples []sample
	for range 40_000 {
		s := sample{Lead: float64(random.IntN(21) - 10), Left: 4 + 8*random.IntN(6)}
		if random.Float64() < truth.Of(s.Lead, s.Left) {
			s.Score = 1
		}
		samples = append(samples, s)
	}
	m := fit(samples)
	for _, left := range []int{4, 20, 44} {
		if got, want := leadFor75(m, left), leadFor75(truth, left); math.Abs(got/want-1) > 0.1 {
			t.Errorf("with %d seeds left, 75%% takes a lead of %.2f, want %.2f", left, got, want)
		}
	}
	for _, b := range calibrate(m, samples, []float64{0.7, 0.9, 1}) {
		if b.count == 0 || math.Abs(b.predicted-b.scored) > 0.02*b.count {
			t.Errorf("got %+v", b)
		}
	}
}
