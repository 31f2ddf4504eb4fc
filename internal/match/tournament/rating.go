package tournament

import (
	"math"

	"github.com/sower/sower/internal/match/arena"
)

// eloPerUnit turns a logarithm of odds into Elo.
const eloPerUnit = 400 / math.Ln10

// rate returns the ratings under which the results are likeliest, with a mean of 0, and half
// the width of each one's 95% interval. Each player is also given one draw, spread over its
// opponents, so that a clean sweep has a finite rating.
func rate(players int, pairs [][2]int, matches []arena.Standing) (elo, margins []float64) {
	prior, strength := 1/float64(players-1), make([]float64, players)
	expected := func(pair [2]int) float64 { return 1 / (1 + math.Exp(strength[pair[1]]-strength[pair[0]])) }
	var inverse [][]float64
	for range 100 { // Newton's method, which needs about ten
		// The likelihood sees only differences. A constant in every cell holds the mean at 0.
		gradient, information := make([]float64, players), filled(players, 1)
		for i, pair := range pairs {
			a, b, share, games := pair[0], pair[1], expected(pair), float64(matches[i].Games())
			residual := games*(matches[i].Score()-share) + prior*(0.5-share)
			gradient[a], gradient[b] = gradient[a]+residual, gradient[b]-residual
			weight := (games + prior) * share * (1 - share)
			information[a][a] += weight
			information[b][b] += weight
			information[a][b] -= weight
			information[b][a] -= weight
		}
		inverse = invert(information)
		steps, longest := make([]float64, players), 0.0
		for a, row := range inverse {
			for b, cell := range row {
				steps[a] += cell * gradient[b]
			}
			longest = max(longest, math.Abs(steps[a]))
		}
		for a, step := range steps {
			strength[a] += step / max(longest/2, 1) // a long step could overshoot
		}
		if longest < 1e-7 {
			break
		}
	}

	// The two games of an opening are not independent, so the variance is the sandwich
	// estimate, from how far the openings' scores fell from those expected.
	elo, margins = make([]float64, players), make([]float64, players)
	for i, pair := range pairs {
		spread := prior + sumSquaredResiduals(matches[i], expected(pair))
		for a, row := range inverse {
			influence := row[pair[0]] - row[pair[1]]
			margins[a] += spread * influence * influence
		}
	}
	for a := range players {
		elo[a], margins[a] = eloPerUnit*strength[a], eloPerUnit*arena.Z95*math.Sqrt(margins[a])
	}
	return elo, margins
}

// sumSquaredResiduals sums the squared differences between the pairs' scores and their expected
// scores. An unpaired game adds the variance that its odds imply.
func sumSquaredResiduals(match arena.Standing, share float64) (sum float64) {
	single := match.Games()
	for halfPoints, count := range match.Pairs {
		residual := float64(halfPoints)/2 - 2*share
		sum, single = sum+float64(count)*residual*residual, single-2*count
	}
	return sum + float64(single)*share*(1-share)
}

func filled(size int, value float64) [][]float64 {
	matrix := make([][]float64, size)
	for a := range matrix {
		for range size {
			matrix[a] = append(matrix[a], value)
		}
	}
	return matrix
}

// invert is Gauss-Jordan elimination in place. A positive definite matrix needs no pivoting.
func invert(matrix [][]float64) [][]float64 {
	for k, pivotRow := range matrix {
		pivot := pivotRow[k]
		pivotRow[k] = 1
		for b := range pivotRow {
			pivotRow[b] /= pivot
		}
		for a, row := range matrix {
			if factor := row[k]; a != k {
				row[k] = 0
				for b := range row {
					row[b] -= factor * pivotRow[b]
				}
			}
		}
	}
	return matrix
}
