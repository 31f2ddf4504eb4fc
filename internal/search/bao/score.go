package bao

import (
	"math"

	"github.com/sower/sower/internal/search/eval"
)

// A score is for the side to move. A win is worth less for each move, of either side, that it takes.
const (
	won      = 30_000
	infinity = won + 1
	// decided is less than any win, and more than any estimate.
	decided = 20_000
	// logOdds is the estimate of a position that is won e times as often as it is lost.
	logOdds = eval.LogOdds
)

func isDecided(score int) bool { return score > decided || score < -decided }

// winIn returns the WinIn of a score at the root.
func winIn(score int) int {
	switch {
	case score > decided:
		return (won - score + 1) / 2
	case score < -decided:
		return -(won + score) / 2
	}
	return 0
}

func chanceOf(score int) float64 {
	switch {
	case score > decided:
		return 1
	case score < -decided:
		return 0
	}
	return 1 / (1 + math.Exp(-float64(score)/logOdds))
}
