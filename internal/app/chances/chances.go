// Package chances turns a lead in seeds into winning chances, by a logistic model that is fitted
// for each game on self-play. docs/guide/analysis.md has its method and its calibration.
//
// Its results are the same on every processor. It uses only the operations that IEEE 754 rounds
// exactly, and converts each product to float64, which forbids a fused multiply-add.
package chances

import (
	"math"

	"github.com/sower/sower/mancala"
)

// Model says how large a lead must be to count, by the seeds that are left to play for. A lead of
// Base + PerRoot × √left + PerSeed × left seeds multiplies the odds of winning by e.
type Model struct{ Base, PerRoot, PerSeed float64 }

// For returns the model of the named game that some rules are a variant of. Since a model depends
// on the seeds that are left, it also suits boards of other sizes. A four-row game has no
// leads, and no model: its expert gives the chances.
func For(rules mancala.Rules) Model { return fitted[rules.Base().String()] }

// Of returns the expected score, from 0 to 1 with a draw as a half, of a player whose best play
// ends the given number of seeds ahead, while left seeds are still on the board.
func (m Model) Of(lead float64, left int) float64 {
	scale := m.Base + float64(m.PerRoot*math.Sqrt(float64(left))) + float64(m.PerSeed*float64(left))
	return 1 / (1 + Exp(-lead/scale))
}

// Exp is close to [math.Exp], whose last digits depend on the processor. It computes (1 + x/n)ⁿ
// for a large n, by squaring.
func Exp(x float64) float64 {
	const squarings, limit = 24, 100
	y := 1 + float64(max(-limit, min(x, limit))/(1<<squarings))
	for range squarings {
		y = float64(y * y)
	}
	return y
}
