package arena

import (
	"fmt"
	"math"

	"github.com/sower/sower/internal/rating"
	"github.com/sower/sower/mancala"
)

const (
	// Z95 is the normal quantile of a two-sided 95% interval.
	Z95 = 1.959963984540054
	// maxElo is the rating difference given to a clean sweep, which has no finite one.
	maxElo = 1200
)

// Standing is a match so far, seen from its first player.
type Standing struct {
	Wins, Draws, Losses int
	// Pairs counts the openings played from both sides, by the half points scored in the two games.
	Pairs    [5]int
	Forfeits [2]int // by player
	// Captured is the seeds that each player took by capture after the openings. Seeds
	// sown into a store or swept up at the end are not captured.
	Captured [2]int
}

// UnpairedGames holds, for each pair of games of which only one has ended, the half points scored in
// that game.
type UnpairedGames map[int]int

// Count adds one game of a pair. halfPoints is the first player's score: 0, 1 or 2.
func (s *Standing) Count(unpaired UnpairedGames, pair, halfPoints int) {
	*[...]*int{&s.Losses, &s.Draws, &s.Wins}[halfPoints]++
	if other, ok := unpaired[pair]; ok {
		s.Pairs[other+halfPoints]++
		delete(unpaired, pair)
	} else {
		unpaired[pair] = halfPoints
	}
}

// HalfPoints returns what a result is worth to a side.
func HalfPoints(winner mancala.Winner, side mancala.Side) int {
	switch {
	case winner == mancala.Draw:
		return 1
	case (winner == mancala.SouthWins) == (side == mancala.South):
		return 2
	}
	return 0
}

// Games returns the number of games finished.
func (s Standing) Games() int { return s.Wins + s.Draws + s.Losses }

// Score returns the share of the points, from 0 to 1.
func (s Standing) Score() float64 {
	if s.Games() == 0 {
		return 0.5
	}
	return (float64(s.Wins) + float64(s.Draws)/2) / float64(s.Games())
}

// Elo returns the rating difference that the score implies, and its 95% interval.
// The two games of an opening are not independent, so the spread is that of the pairs.
func (s Standing) Elo() (elo, low, high float64) {
	score, margin := s.Score(), 1.0
	switch pairs, _, variance := s.moments(0); {
	case variance > 1e-12:
		margin = Z95 * math.Sqrt(variance/pairs)
	case pairs > 0:
		// Every pair had the same score, so the variance is 0. Use the largest shift that results too
		// rare to have been seen, at 95% confidence, could cause.
		margin = (1 - math.Pow(0.05, 1/pairs)) * max(score, 1-score)
	}
	return eloOf(score), eloOf(score - margin), eloOf(score + margin)
}

// moments returns the count, mean and variance of the pairs' scores, after adding prior pairs to each
// possible result.
func (s Standing) moments(prior float64) (pairs, mean, variance float64) {
	var sum, squares float64
	for halfPoints, count := range s.Pairs {
		weight, score := float64(count)+prior, float64(halfPoints)/4
		pairs, sum, squares = pairs+weight, sum+weight*score, squares+weight*score*score
	}
	if pairs == 0 {
		return 0, 0.5, 0
	}
	mean = sum / pairs
	return pairs, mean, squares/pairs - mean*mean
}

func eloOf(score float64) float64 {
	return min(max(rating.Lead(min(max(score, 0), 1)), -maxElo), maxElo)
}

// FormatElo writes a whole number with its sign.
func FormatElo(elo float64) string {
	if math.Round(elo) == 0 {
		return "0"
	}
	return fmt.Sprintf("%+.0f", math.Round(elo))
}

// SPRT is a sequential test of whether the first player leads by Elo1 rather than
// by Elo0. Either mistake has a chance of 5%.
type SPRT struct{ Elo0, Elo1 float64 }

// Verdict is the hypothesis that a test has accepted, or "" while it is open.
type Verdict string

// The verdicts.
const (
	H0 Verdict = "H0"
	H1 Verdict = "H1"
)

// Bound is how far from zero the log-likelihood ratio must go for a verdict: ln(0.95/0.05).
const Bound = 2.9444389791664403

// LLR returns the log-likelihood ratio, in its normal approximation.
func (t SPRT) LLR(s Standing) float64 {
	// Without the prior, the first few pairs could have no spread and decide at once.
	const prior = 0.25
	pairs, mean, variance := s.moments(prior)
	score0, score1 := rating.ExpectedScore(t.Elo0), rating.ExpectedScore(t.Elo1)
	return (pairs - prior*float64(len(s.Pairs))) * (score1 - score0) * (2*mean - score0 - score1) / (2 * variance)
}

// Verdict returns what the standing proves.
func (t SPRT) Verdict(s Standing) Verdict {
	switch llr := t.LLR(s); {
	case llr >= Bound:
		return H1
	case llr <= -Bound:
		return H0
	}
	return ""
}
