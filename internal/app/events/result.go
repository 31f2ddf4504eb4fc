package events

import (
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/pairing"
)

// Result is that of a board, or of one game of its match. The sides are those of the board's first game.
type Result string

// The results. One that is still open is "".
const (
	SouthWins    Result = "south"
	Draw         Result = "draw"
	NorthWins    Result = "north"
	NorthAbsent  Result = "north-absent" // South wins by forfeit
	SouthAbsent  Result = "south-absent"
	NeitherThere Result = "both-absent"
)

var results = []Result{SouthWins, Draw, NorthWins, NorthAbsent, SouthAbsent, NeitherThere}

// outcomes returns what the result is to South and to North.
func (r Result) outcomes() [2]pairing.Outcome {
	switch r {
	case SouthWins:
		return [2]pairing.Outcome{pairing.Win, pairing.Loss}
	case Draw:
		return [2]pairing.Outcome{pairing.Draw, pairing.Draw}
	case NorthWins:
		return [2]pairing.Outcome{pairing.Loss, pairing.Win}
	case NorthAbsent:
		return [2]pairing.Outcome{pairing.ForfeitWin, pairing.ForfeitLoss}
	case SouthAbsent:
		return [2]pairing.Outcome{pairing.ForfeitLoss, pairing.ForfeitWin}
	case NeitherThere:
		return [2]pairing.Outcome{pairing.ForfeitLoss, pairing.ForfeitLoss}
	}
	return [2]pairing.Outcome{pairing.Pending, pairing.Pending}
}

// resultOf is the inverse of outcomes, or "" for two that no board can have.
func resultOf(south, north pairing.Outcome) Result {
	for _, r := range results {
		if r.outcomes() == [2]pairing.Outcome{south, north} {
			return r
		}
	}
	return ""
}

func (r Result) isPlayed() bool  { return r.outcomes()[0].IsPlayed() }
func (r Result) isForfeit() bool { return r != "" && !r.isPlayed() }

// reversed returns the result as it is with the sides exchanged.
func (r Result) reversed() Result { return resultOf(r.outcomes()[1], r.outcomes()[0]) }

// forfeit returns the result of a game that some of its players did not come to.
func forfeit(came [2]bool) Result {
	switch {
	case came[0]:
		return NorthAbsent
	case came[1]:
		return SouthAbsent
	}
	return NeitherThere
}

// board is one pair of a round. Players are named by their place in the order of entry, from 1.
type board struct {
	south, north int
	entered      []Result // by the arbiter: that of the whole match, and then those of its games
	online       []Game
}

// game returns the result of one of the match's games, which count from 1.
func (b *board) game(number int) Result {
	if number <= len(b.online) && b.entered[number] == "" {
		return b.online[number-1].Result
	}
	return b.entered[number]
}

// score returns each side's half points from the match's games, and how many of those are still open.
// Whoever misses a game loses the rest of the match too.
func (b *board) score() (halves [2]int, open int) {
	var result Result
	for number := 1; number < len(b.entered); number++ {
		if !result.isForfeit() {
			result = b.game(number)
		}
		if result == "" {
			open++
		}
		for side, outcome := range result.outcomes() {
			halves[side] += outcome.HalfPoints()
		}
	}
	return halves, open
}

// result returns that of the match, as soon as the open games cannot change it.
func (b *board) result() Result {
	switch {
	case b.entered[0] != "":
		return b.entered[0]
	case b.game(1).isForfeit():
		return b.game(1)
	}
	return Result(model.SetsWinner(b.score())) // whose values are those of the played results
}

// hasPlayed reports whether the arbiter has entered a result that was played for.
func (b *board) hasPlayed() bool {
	for _, result := range b.entered {
		if result.isPlayed() {
			return true
		}
	}
	return false
}
