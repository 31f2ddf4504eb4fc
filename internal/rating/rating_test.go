package rating_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/sower/sower/internal/rating"
)

func against(value, deviation, score float64) rating.Result {
	return rating.Result{Opponent: rating.Rating{Value: value, Deviation: deviation}, Score: score}
}

func TestGlickmansExample(t *testing.T) {
	got := rating.Rating{Value: 1500, Deviation: 200, Volatility: 0.06}.After(against(1400, 30, 1), against(1550, 100, 0), against(1700, 300, 0))
	if math.Abs(got.Value-1464.05) > 0.01 || math.Abs(got.Deviation-151.52) > 0.01 || math.Abs(got.Volatility-0.059996) > 1e-6 {
		t.Errorf("got %+v", got)
	}
}

func TestWithoutGamesOnlyTheDeviationGrows(t *testing.T) {
	got := rating.Rating{Value: 1500, Deviation: 200, Volatility: 0.06}.After()
	if got.Value != 1500 || math.Abs(got.Deviation-200.27) > 0.01 || got.Volatility != 0.06 || rating.New(900).After() != rating.New(900) {
		t.Errorf("got %+v", got)
	}
}

func TestARatingFindsThePlayersStrength(t *testing.T) {
	const strength = 1400
	random, r := rand.New(rand.NewPCG(1, 2)), rating.New(600)
	for range 200 {
		opponent, score := r.Value+200*random.NormFloat64(), 0.0
		if random.Float64() < rating.ExpectedScore(strength-opponent) {
			score = 1
		}
		r = r.After(against(opponent, 50, score))
	}
	if math.Abs(r.Value-strength) > 2*r.Deviation || r.IsProvisional() {
		t.Errorf("got %+v", r)
	}
}

func TestTheEloScale(t *testing.T) {
	if score := rating.ExpectedScore(400); math.Abs(score-10.0/11) > 1e-12 || math.Abs(rating.Lead(score)-400) > 1e-9 {
		t.Errorf("a lead of 400 scores %v, which gives a lead of %v", score, rating.Lead(score))
	}
}

func TestIdlePeriodsAddUpAsEmptyOnesDo(t *testing.T) {
	known := rating.Rating{Value: 1500, Deviation: 50, Volatility: 0.06}
	if got, want := known.AfterIdle(0.5).AfterIdle(1.5), known.After().After(); math.Abs(got.Deviation-want.Deviation) > 1e-9 || got.Deviation <= 52 {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
