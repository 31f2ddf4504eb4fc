package pairing

import (
	"cmp"
	"slices"

	"github.com/sower/sower/internal/order"
)

// DefaultTieBreaks returns the usual order of the tie-breaks. A round robin does without Buchholz,
// which is the same there for all players with equal points.
func DefaultTieBreaks(system System) []TieBreak {
	if system == RoundRobin {
		return []TieBreak{DirectEncounter, Wins, SonnebornBerger}
	}
	return []TieBreak{BuchholzCut1, Buchholz, SonnebornBerger, DirectEncounter, Wins}
}

// Value returns the column of a tie-break. More is better, except in the direct encounter.
func (s Standing) Value(tieBreak TieBreak) float64 {
	switch tieBreak {
	case BuchholzCut1:
		return s.BuchholzCut1
	case Buchholz:
		return s.Buchholz
	case SonnebornBerger:
		return s.SonnebornBerger
	case DirectEncounter:
		return float64(s.DirectEncounter)
	case Wins:
		return float64(s.Wins)
	}
	return 0
}

// Standings ranks the players after the rounds that have been paired, by points and then by the
// tie-breaks in order. Players who share a rank are in the order of their starting numbers. If the
// order lacks the direct encounter, its column compares the players with equal points.
func Standings(t *Tournament, order []TieBreak) []Standing {
	rounds := t.PairedRounds()
	rows := scoreRows(t, rounds)
	groups := splitRows(rows, func(row Standing) float64 { return row.Points })
	if !slices.Contains(order, DirectEncounter) {
		for _, group := range groups {
			fillDirectEncounter(t, rounds, group)
		}
	}
	for _, tieBreak := range order {
		var finer [][]Standing
		for _, group := range groups {
			sign := 1.0
			if tieBreak == DirectEncounter {
				fillDirectEncounter(t, rounds, group)
				sign = -1
			}
			finer = append(finer, splitRows(group, func(row Standing) float64 { return sign * row.Value(tieBreak) })...)
		}
		groups = finer
	}
	rank := 1
	for _, group := range groups {
		for i := range group {
			group[i].Rank = rank
		}
		rank += len(group)
	}
	return rows
}

// splitRows sorts rows in place by falling value, and returns the runs of equal value. Each run
// keeps the order that its rows had.
func splitRows[Row any, Value cmp.Ordered](rows []Row, value func(Row) Value) (runs [][]Row) {
	order.Stable(rows, func(a, b Row) int { return cmp.Compare(value(b), value(a)) })
	for start, end := 0, 1; end <= len(rows); end++ {
		if end == len(rows) || value(rows[end]) != value(rows[start]) {
			runs, start = append(runs, rows[start:end]), end
		}
	}
	return runs
}
