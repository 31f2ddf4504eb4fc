// Package rating is the arithmetic of ratings: the Elo scale, and Glickman's Glicko-2 system
// ("Example of the Glicko-2 system", 2013).
package rating

import "math"

// ExpectedScore returns the share of the points that a player wins with some lead in Elo.
func ExpectedScore(lead float64) float64 { return 1 / (1 + math.Pow(10, -lead/400)) }

// Lead is the inverse of [ExpectedScore]. It is infinite for a score of 0 or 1.
func Lead(score float64) float64 { return 400 * math.Log10(score/(1-score)) }

// Rating is what Glicko-2 knows of a player.
type Rating struct {
	Value      float64 // on the Elo scale
	Deviation  float64 // the standard error of Value
	Volatility float64 // how much the player's strength is expected to change in a rating period
}

// New returns the rating of a player of whom nothing is known but a guess.
func New(guess float64) Rating { return Rating{guess, maxDeviation, 0.06} }

// MaxEstablished is the largest deviation of a rating that is not provisional.
const MaxEstablished = 110

// IsProvisional reports whether too few games stand behind the rating to rely on it.
func (r Rating) IsProvisional() bool { return r.Deviation > MaxEstablished }

// Result is one game.
type Result struct {
	Opponent Rating
	Score    float64 // 1, 0.5 or 0
}

const (
	maxDeviation = 500
	// scale converts from the Elo scale to the one that Glicko-2 calculates in.
	scale = 400 / math.Ln10
	// tau limits how fast a volatility can change.
	tau = 0.5
)

// After returns the rating after a rating period. Without games, only the deviation grows.
func (r Rating) After(results ...Result) Rating {
	var information, surprise float64
	for _, result := range results {
		weight := 1 / math.Sqrt(1+3*square(result.Opponent.Deviation/scale/math.Pi))
		expected := ExpectedScore(weight * (r.Value - result.Opponent.Value))
		information += square(weight) * expected * (1 - expected)
		surprise += weight * (result.Score - expected)
	}
	variance := square(r.Deviation / scale)
	if information > 0 {
		r.Volatility = nextVolatility(r.Volatility, variance+1/information, surprise/information)
	}
	variance = 1 / (1/(variance+square(r.Volatility)) + information)
	return Rating{r.Value + scale*variance*surprise, min(scale*math.Sqrt(variance), maxDeviation), r.Volatility}
}

// AfterIdle returns the rating after some rating periods without a game, which need not be whole.
func (r Rating) AfterIdle(periods float64) Rating {
	r.Deviation = min(math.Sqrt(square(r.Deviation)+periods*square(scale*r.Volatility)), maxDeviation)
	return r
}

// nextVolatility solves the paper's step 5 by the Illinois algorithm. The improvement is what the
// games alone suggest, and the variance is that of the rating and of the improvement together.
func nextVolatility(volatility, variance, improvement float64) float64 {
	const tolerance = 1e-6
	start := math.Log(square(volatility))
	f := func(x float64) float64 {
		total := variance + math.Exp(x)
		return math.Exp(x)*(square(improvement)-total)/(2*square(total)) - (x-start)/square(tau)
	}
	a, b := start, start-tau
	if square(improvement) > variance {
		b = math.Log(square(improvement) - variance)
	} else {
		for f(b) < 0 {
			b -= tau
		}
	}
	for fa, fb := f(a), f(b); math.Abs(b-a) > tolerance; {
		c := a + (a-b)*fa/(fb-fa)
		fc := f(c)
		if fc*fb <= 0 {
			a, fa = b, fb
		} else {
			fa /= 2
		}
		b, fb = c, fc
	}
	return math.Exp(a / 2)
}

func square(x float64) float64 { return x * x }
