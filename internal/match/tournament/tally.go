package tournament

import (
	"github.com/sower/sower/internal/match/arena"
)

// tally adds up the results. The totals do not depend on the order of the games.
type tally struct {
	schedule
	played   map[int]bool     // by number
	matches  []arena.Standing // by pair, for its first player
	unpaired arena.UnpairedGames
	forfeits []map[string]forfeits // by player and code
}

// forfeits are one player's faults of one kind.
type forfeits struct {
	count int
	game  int // the first
	fault *fault
}

func newTally(players, games int) tally {
	t := tally{schedule: newSchedule(players, games), played: map[int]bool{}, unpaired: arena.UnpairedGames{}}
	t.matches = make([]arena.Standing, len(t.pairs))
	for range players {
		t.forfeits = append(t.forfeits, map[string]forfeits{})
	}
	return t
}

func (t *tally) add(e entry) {
	at := t.slotOf(e.Game)
	t.played[e.Game] = true
	t.matches[at.pair].Count(t.unpaired, at.opening*len(t.pairs)+at.pair, arena.HalfPoints(e.Winner, at.first))
	if e.Fault == nil {
		return
	}
	kinds := t.forfeits[t.playersOf(e.Game)[arena.Outcome{Winner: e.Winner}.Loser()]]
	kind := kinds[e.Fault.Code]
	if kind.count++; kind.count == 1 || e.Game < kind.game {
		kind.game, kind.fault = e.Game, e.Fault
	}
	kinds[e.Fault.Code] = kind
}
