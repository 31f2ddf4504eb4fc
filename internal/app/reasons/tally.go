package reasons

import (
	"cmp"
	"slices"

	"github.com/sower/sower/internal/order"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// tallyTurns is how far seeds that are lost a few at a time are added up, in turns of either side.
const tallyTurns = 20

// tally adds up what happens to the player's seeds in the first turns of a line.
type tally struct {
	won, lost         int // by captures
	wonPits, lostPits []mancala.Move
	collected, fed    int // by the player's claimed pit, and by the opponent's
	fours, lostFours  int // the seeds that fours give to the player, and to the opponent
	end               mancala.Position
}

func (l line) tally(turns int) tally {
	sum := tally{end: l.at(turns - 1).after}
	for index := range turns {
		t := l.at(index)
		if index%2 == 0 {
			sum.won, sum.wonPits = sum.won+t.captured, withPits(sum.wonPits, t.capturedPits)
			sum.collected, sum.fed = sum.collected+t.collected, sum.fed+t.fed
			sum.fours, sum.lostFours = sum.fours+t.fours, sum.lostFours+t.givenFours
		} else {
			sum.lost, sum.lostPits = sum.lost+t.captured, withPits(sum.lostPits, t.capturedPits)
			sum.collected, sum.fed = sum.collected+t.fed, sum.fed+t.collected
			sum.fours, sum.lostFours = sum.fours+t.givenFours, sum.lostFours+t.fours
		}
	}
	return sum
}

// withPits adds pits to others, in order and once each.
func withPits(pits, more []mancala.Move) []mancala.Move {
	pits = slices.Concat(pits, more)
	order.Sort(pits, func(a, b mancala.Move) int { return cmp.Or(cmp.Compare(a.Side(), b.Side()), a.Pit()-b.Pit()) })
	return slices.Compact(pits)
}

// slowLoss finds where the seeds go when no single turn explains a mistake. It compares the lines
// as far as both go, and only if the player is then worse off in the one that was played.
func (m *mistake) slowLoss() finding {
	turns, player := min(m.window(), tallyTurns)/2*2, m.played.player
	if turns < lastingTurns {
		return finding{}
	}
	played, better := m.played.tally(turns), m.better.tally(turns)
	gap, home := m.gap(turns-1), 0
	if swept := m.played.endsWithin(turns) || m.better.endsWithin(turns); seedsAtHomeCount(m.rules) && !swept {
		home = rowLead(better.end, player) - rowLead(played.end, player)
	}
	// Each finding says how many seeds it accounts for, which line shows it, and its own values.
	found := func(seeds int, kind Kind, key string, shown line, values func() i18n.Values) finding {
		if seeds < max(m.least-1, 2) || gap+home <= 0 {
			return finding{}
		}
		return finding{float64(seeds), func() Reason {
			m.say(key, values(), i18n.Values{"turns": m.lang.Count("reason.next-turns", turns/2), "better": m.name(m.better.first())})
			return m.reason(kind, shown.through(turns-1))
		}}
	}
	return weightiest(
		found(min(played.lost-better.lost, gap), LeaksSeeds, "leaks-seeds", m.played, func() i18n.Values {
			return i18n.Values{"seeds": m.seeds(played.lost), "from": m.lostFrom(played.lostPits), "fewer": better.lost}
		}),
		found(min(better.won-played.won, gap), GainsLess, "captures-less", m.better, func() i18n.Values {
			return i18n.Values{"seeds": m.seeds(better.won), "from": m.from(better.wonPits), "fewer": played.won}
		}),
		found(min(played.fed-better.fed, gap), FeedsClaim, "feeds-claim", m.played, func() i18n.Values {
			return i18n.Values{"seeds": m.seeds(played.fed), "pit": m.name(claimedPit(played.end, player)), "fewer": better.fed}
		}),
		found(min(better.collected-played.collected, gap), GainsLess, "collects-less", m.better, func() i18n.Values {
			return i18n.Values{"seeds": m.seeds(better.collected), "pit": m.name(claimedPit(better.end, player.Other())), "fewer": played.collected}
		}),
		found(min(played.lostFours-better.lostFours, gap), AllowsFours, "leaks-fours", m.played, func() i18n.Values {
			return i18n.Values{"seeds": m.seeds(played.lostFours), "fewer": better.lostFours}
		}),
		found(min(better.fours-played.fours, gap), MissesFours, "fewer-fours", m.better, func() i18n.Values {
			return i18n.Values{"seeds": m.seeds(better.fours), "fewer": played.fours}
		}),
		found(min(home/2, better.end.Row(player)-played.end.Row(player)), GivesSeeds, "drifts", m.better, func() i18n.Values {
			return i18n.Values{"seeds": m.seeds(better.end.Row(player)), "fewer": played.end.Row(player)}
		}),
	)
}

// rowLead is how many more seeds a side has in its row than the other.
func rowLead(position mancala.Position, side mancala.Side) int {
	return position.Row(side) - position.Row(side.Other())
}

// claimedPit returns the pit of a row that the other side has claimed.
func claimedPit(position mancala.Position, row mancala.Side) mancala.Move {
	for pit := range position.Pits() {
		if position.Claimed(row, pit) {
			return mancala.NewMove(row, pit)
		}
	}
	return mancala.Move{}
}
