package events

import (
	"cmp"
	"slices"

	"github.com/sower/sower/internal/order"
	"github.com/sower/sower/internal/pairing"
	"github.com/sower/sower/internal/text/i18n"
)

// state is what an event's steps add up to.
type state struct {
	setup   Setup
	players []player // in the order of entry; a player's ID is their place here, from 1
	order   []int    // their IDs by starting number, once those are fixed
	rounds  []round
	// byes has the outcome of a player who has no board in a round, or has asked for none. It is Absent if there is none.
	byes    map[slot]pairing.Outcome
	removed map[string]bool // the people whom the arbiter has taken off the list
	deleted bool
}

type slot struct{ round, player int }

type player struct {
	Entry
	withdrawn bool
	barred    bool // it was the arbiter who withdrew them, so they cannot come back by themselves
	missed    int  // the round whose online game they were withdrawn for missing, or 0
}

type round struct {
	boards  []board
	relaxed []pairing.Rule
	start   string // the key of the step that started its online games, or ""
	// entrants counts the players who had been entered when it was paired, and away has why some of those were not paired.
	entrants int
	away     map[int]Reason
	// restarts has, by South and North, the key of the last step that had a board played again.
	restarts map[[2]int]string
}

// startOf returns the key of the step to which a board's online games belong.
func (r *round) startOf(b *board) string {
	return cmp.Or(r.restarts[[2]int{b.south, b.north}], r.start)
}

// find returns the place of a player's board, or -1.
func (r *round) find(id int) int {
	return slices.IndexFunc(r.boards, func(b board) bool { return b.south == id || b.north == id })
}

func (r *round) isFinished() bool {
	return !slices.ContainsFunc(r.boards, func(b board) bool { return b.result() == "" })
}

// hasGames reports whether a single game has been entered, or a round started online.
func (s *state) hasGames() bool {
	isEntered := func(b board) bool { return cmp.Or(b.entered[1:]...) != "" }
	return slices.ContainsFunc(s.rounds, func(r round) bool { return r.start != "" || slices.ContainsFunc(r.boards, isEntered) })
}

func (s *state) hasPlayer(id int) bool { return id >= 1 && id <= len(s.players) }

func (s *state) nameOf(id int) string {
	if !s.hasPlayer(id) {
		return ""
	}
	return s.players[id-1].Name
}

// playerOf returns the ID of a person who is in the event, or 0.
func (s *state) playerOf(person string) int {
	return 1 + slices.IndexFunc(s.players, func(p player) bool { return person != "" && p.Person == person })
}

// isActive reports whether a player is to be paired, unless they have asked for a bye.
func (s *state) isActive(id int) bool {
	p := &s.players[id-1]
	return !p.withdrawn && (s.setup.Online == nil || p.Person != "")
}

func (s *state) byeOf(round, id int) pairing.Outcome {
	return cmp.Or(s.byes[slot{round, id}], pairing.Absent)
}

// reasonOf returns why a player has no board in a paired round, or "" if they were given a bye or an absence.
func (s *state) reasonOf(number, id int) Reason {
	switch r := &s.rounds[number-1]; {
	case s.byes[slot{number, id}] != "":
		return ""
	case id > r.entrants:
		return NotYetIn
	case r.away[id] == "" && s.setup.System == pairing.RoundRobin:
		return Resting
	default:
		return r.away[id]
	}
}

// entered counts the players who have not been removed.
func (s *state) entered() (count int) {
	for i := range s.players {
		if s.players[i].Name != "" {
			count++
		}
	}
	return count
}

// plannedRounds returns how many the event is to have.
func (s *state) plannedRounds() int {
	if s.setup.System == pairing.RoundRobin {
		return max(s.setup.Cycles*pairing.CycleRounds(s.entered()), len(s.rounds))
	}
	return s.setup.Rounds
}

// seeding returns the players' IDs by starting number. Until the first round is paired, they go by rating and then by name.
func (s *state) seeding() []int {
	if s.order != nil {
		return s.order
	}
	ids, names := []int{}, make([]string, len(s.players)+1)
	for i, p := range s.players {
		if p.Name != "" {
			ids, names[i+1] = append(ids, i+1), i18n.Fold(p.Name)
		}
	}
	order.Stable(ids, func(a, b int) int {
		return cmp.Or(s.players[b-1].Rating-s.players[a-1].Rating, cmp.Compare(names[a], names[b]))
	})
	return ids
}

// addGames puts the online games on their boards. One whose board has been undone or changed is left out.
func (s *state) addGames(games []Game) error {
	type key struct {
		start        string
		south, north int
	}
	byBoard := map[key][]Game{}
	for _, g := range games {
		if g.Start == "" || g.Result != "" && !slices.Contains(results, g.Result) {
			return errStale
		}
		k := key{g.Start, g.South, g.North}
		byBoard[k] = append(byBoard[k], g)
	}
	for _, r := range s.rounds {
		for i := range r.boards {
			b := &r.boards[i]
			b.online = byBoard[key{r.startOf(b), b.south, b.north}]
		}
	}
	return nil
}
