package arena_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/sower/sower/internal/match/arena"
)

// standingOf makes a standing in which a pair that scored one point was a win and a loss.
func standingOf(pairs [5]int) arena.Standing {
	return arena.Standing{
		Wins: pairs[2] + pairs[3] + 2*pairs[4], Draws: pairs[1] + pairs[3], Losses: 2*pairs[0] + pairs[1] + pairs[2], Pairs: pairs,
	}
}

// In the first example, 100 pairs average 0.5375 with a variance of 0.06422. The
// margin is 1.96 × √(0.06422/100) = 0.0497, and 400 × log10(s/(1−s)) turns 0.5375,
// 0.4878 and 0.5872 into the three figures.
func TestWorkedExamples(t *testing.T) {
	for pairs, want := range map[[5]int][4]float64{ // Elo, low, high, and the LLR of 0 against 10
		{5, 20, 40, 25, 10}:          {26.11, -8.46, 61.2, 0.661},
		{0, 0, 8, 0, 12}:             {240.82, 141.15, 396.38, 1.151},
		{100, 2000, 5000, 1800, 100}: {-3.86, -6.43, -1.3, -51.704},
	} {
		s := standingOf(pairs)
		elo, low, high := s.Elo()
		for i, got := range [4]float64{elo, low, high, arena.SPRT{Elo0: 0, Elo1: 10}.LLR(s)} {
			if math.Abs(got-want[i]) > 0.006 {
				t.Errorf("%v: figure %d is %.3f, want %v", pairs, i+1, got, want[i])
			}
		}
	}
}

func TestMatchesWithNoSpreadStillHaveAnInterval(t *testing.T) {
	for s, want := range map[arena.Standing][3]float64{
		standingOf([5]int{4: 50}): {1200, 483.76, 1200},
		standingOf([5]int{0: 50}): {-1200, -1200, -483.76},
		standingOf([5]int{2: 50}): {0, -20.23, 20.23},
		{Wins: 1}:                 {1200, -1200, 1200},
		{}:                        {0, -1200, 1200},
	} {
		elo, low, high := s.Elo()
		if off := math.Abs(elo-want[0]) + math.Abs(low-want[1]) + math.Abs(high-want[2]); math.IsNaN(off) || off > 0.02 {
			t.Errorf("%+v: got %.2f, %.2f, %.2f, want %v", s, elo, low, high, want)
		}
	}
}

// drawPair returns the half points of a pair between players so far apart, in a
// game where one opening in three decides both games.
func drawPair(random *rand.Rand, elo float64) (halfPoints int) {
	if random.IntN(3) == 0 {
		return 2
	}
	chance := 0.5 + 1.5*(1/(1+math.Pow(10, -elo/400))-0.5)
	for range 2 {
		if random.Float64() < chance {
			halfPoints += 2
		}
	}
	return halfPoints
}

func TestSimulatedMatchesErrAboutOnceInTwenty(t *testing.T) {
	const matches = 2000
	random, test := rand.New(rand.NewPCG(1, 2)), arena.SPRT{Elo0: 0, Elo1: 30}
	errors := map[string]int{}
	for range matches {
		var pairs [5]int
		for range 100 {
			pairs[drawPair(random, 50)]++
		}
		if _, low, high := standingOf(pairs).Elo(); low > 50 || high < 50 {
			errors["interval"]++
		}
		for elo, right := range []arena.Verdict{arena.H0, arena.H1} {
			for pairs = [5]int{}; test.Verdict(standingOf(pairs)) == ""; {
				pairs[drawPair(random, 30*float64(elo))]++
			}
			if test.Verdict(standingOf(pairs)) != right {
				errors[string(right)]++
			}
		}
	}
	for _, name := range []string{"interval", "H0", "H1"} {
		if rate := float64(errors[name]) / matches; rate < 0.03 || rate > 0.07 {
			t.Errorf("%s: wrong in %.1f%% of the matches", name, 100*rate)
		}
	}
}
