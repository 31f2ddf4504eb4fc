package pairing

import (
	"cmp"

	"github.com/sower/sower/internal/order"
	"github.com/sower/sower/mancala"
)

// Boards returns a round that has been paired, with its pairs in the order in which they were
// announced. That order depends on the points before the round, so correcting an earlier result
// can change it.
func (t *Tournament) Boards(number int) Round {
	round := Round{Number: number, Pairs: []Pair{}, Relaxed: []Rule{}}
	before := make([]int, len(t.Players)+1) // half points, by starting number
	for i, player := range t.Players {
		for earlier := 1; earlier < number; earlier++ {
			before[i+1] += player.ResultIn(earlier).Outcome.HalfPoints()
		}
		if result := player.ResultIn(number); result.Outcome == Bye {
			round.Bye = i + 1
		} else if result.Opponent != 0 && result.Side == mancala.South {
			round.Pairs = append(round.Pairs, Pair{South: i + 1, North: result.Opponent})
		}
	}
	if cycle := CycleRounds(len(t.Players)); t.System == RoundRobin && cycle > 0 {
		board := make([]int, cycle+2)
		table := bergerRound(cycle, (number-1)%cycle)
		for i, pair := range table {
			board[pair.South], board[pair.North] = i, i
		}
		if left := min(table[0].South, table[0].North); cycle == len(t.Players) && t.Players[left-1].ResultIn(number).Opponent == 0 {
			round.Bye = left
		}
		order.Stable(round.Pairs, func(a, b Pair) int { return board[a.South] - board[b.South] })
		return round
	}
	higher := func(pair Pair) int {
		if cmp.Or(before[pair.South]-before[pair.North], pair.North-pair.South) > 0 {
			return pair.South
		}
		return pair.North
	}
	order.Sort(round.Pairs, func(a, b Pair) int {
		return cmp.Or(
			before[higher(b)]-before[higher(a)],
			before[b.South]+before[b.North]-before[a.South]-before[a.North],
			higher(a)-higher(b),
		)
	})
	return round
}
