package events

import (
	"cmp"
	"slices"

	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/pairing"
	"github.com/sower/sower/internal/text/i18n"
)

// Kind says what a step does.
type Kind string

// The kinds of step, and the fields that each reads.
const (
	SetUp    Kind = "setup"    // Setup
	Add      Kind = "add"      // Entries
	Edit     Kind = "edit"     // Player, and one of Entries
	Remove   Kind = "remove"   // Player, who must have had no board
	Withdraw Kind = "withdraw" // Player
	Leave    Kind = "leave"    // Player, who has withdrawn themselves or missed an online game of Round, and may come back
	Reenter  Kind = "reenter"  // Player
	Pair     Kind = "pair"     // Round, Boards, Byes and Relaxed
	Seat     Kind = "seat"     // Round, Player as South and Opponent as North
	GiveBye  Kind = "bye"      // Round, Player and Bye
	Start    Kind = "start"    // Round, whose online games begin; it may pair the round too
	Record   Kind = "result"   // Round, Player as South, Opponent, Game and Result
	Replay   Kind = "replay"   // Round, Player as South and Opponent, whose online board begins again
	Delete   Kind = "delete"
)

// Step is one thing that was done to an event.
type Step struct {
	Key  string `json:"key"` // that of its request
	Kind Kind   `json:"kind"`
	Target
	Setup   *Setup  `json:"setup,omitzero"`
	Entries []Entry `json:"entries,omitzero"`
	// Order fixes the starting numbers. It has each player's ID.
	Order   []int                   `json:"order,omitzero"`
	Boards  []Board                 `json:"boards,omitzero"`
	Byes    map[int]pairing.Outcome `json:"byes,omitzero"`
	Relaxed []pairing.Rule          `json:"relaxed,omitzero"`
}

// Target is the fields that a step shares with its request.
type Target struct {
	Round    int `json:"round,omitzero"`
	Player   int `json:"player,omitzero"`
	Opponent int `json:"opponent,omitzero"`
	// Game counts from 1, and is 0 for the result of the whole board.
	Game   int             `json:"game,omitzero"`
	Result Result          `json:"result,omitzero" enum:""`
	Bye    pairing.Outcome `json:"bye,omitzero" enum:""`
}

// Entry is an entrant and, in an online event, their account.
type Entry struct {
	pairing.Entrant
	Person string `json:"person,omitzero"`
}

// Board is a pair as it was made, with any result that it came with.
type Board struct {
	South  int    `json:"south"`
	North  int    `json:"north"`
	Result Result `json:"result,omitzero"`
}

var byeOutcomes = []pairing.Outcome{pairing.Bye, pairing.FullBye, pairing.HalfBye, pairing.Absent}

// apply takes a step, or says why it cannot be taken. The state is of no use after that.
func (s *state) apply(step *Step) error {
	needsPlayer := slices.Contains([]Kind{Edit, Remove, Withdraw, Leave, Reenter, Seat, GiveBye, Record, Replay}, step.Kind)
	if s.deleted || needsPlayer && (!s.hasPlayer(step.Player) || s.players[step.Player-1].Name == "") {
		return errStale
	}
	var err error
	switch step.Kind {
	case SetUp:
		err = s.setUp(step.Setup)
	case Add:
		err = s.add(step.Entries)
	case Edit:
		err = s.edit(step.Player, step.Entries)
	case Remove:
		err = s.remove(step.Player)
	case Withdraw, Leave, Reenter:
		p := &s.players[step.Player-1]
		p.withdrawn, p.barred, p.missed = step.Kind != Reenter, step.Kind == Withdraw, step.Round
	case Pair, Start:
		err = s.pairOrStart(step)
	case Seat:
		err = s.seat(step.Round, step.Player, step.Opponent)
	case GiveBye:
		err = s.giveBye(step.Round, step.Player, step.Bye)
	case Record:
		err = s.record(step.Target)
	case Replay:
		err = s.playAgain(step)
	case Delete:
		s.deleted = true
	default:
		err = model.BadField("kind")
	}
	if err == nil && step.Order != nil {
		err = s.fixOrder(step.Order)
	}
	if err == nil && (step.Kind == SetUp || step.Kind == Add) {
		err = s.checkSize()
	}
	return err
}

func (s *state) checkSize() error {
	most := MaxPlayers
	if s.setup.Online != nil {
		most = MaxOnlinePlayers
	}
	switch {
	case s.entered() > most:
		return i18n.NewError("event-full", i18n.Values{"max": most})
	case s.plannedRounds() > pairing.MaxRounds:
		return i18n.NewError("round-robin-too-long", i18n.Values{"rounds": s.plannedRounds(), "max": pairing.MaxRounds})
	}
	return nil
}

func (s *state) setUp(setup *Setup) error {
	if setup == nil {
		return model.BadField("setup")
	}
	old, paired := s.setup, len(s.rounds)
	switch err := setup.check(); {
	case err != nil:
		return err
	case paired > 0 && (setup.System != old.System || setup.Online != nil && old.Online == nil),
		setup.Games != old.Games && s.hasGames():
		return i18n.NewError("event-begun", nil)
	case setup.System == pairing.Swiss && setup.Rounds < paired:
		return CheckRange("rounds", setup.Rounds, paired, pairing.MaxRounds)
	}
	if s.setup = *setup; s.byes == nil {
		s.byes, s.removed = map[slot]pairing.Outcome{}, map[string]bool{}
	}
	for i := 0; i < paired && setup.Games != old.Games; i++ {
		for at, b := range s.rounds[i].boards {
			s.rounds[i].boards[at].entered = slices.Concat(b.entered[:1], make([]Result, setup.Games))
		}
	}
	return nil
}

// add gives a late entrant to a Swiss the starting number that their rating calls for. A round
// robin that has begun has room only for the player whom an odd number left out.
func (s *state) add(entries []Entry) error {
	isFixed := s.setup.System == pairing.RoundRobin && len(s.rounds) > 0
	if len(entries) == 0 {
		return model.BadField("players")
	} else if isFixed && len(entries) > s.entered()%2 {
		return i18n.NewError("round-robin-begun", nil)
	}
	for _, entry := range entries {
		if err := checkEntrant(entry.Entrant); err != nil {
			return err
		}
		if s.players = append(s.players, player{Entry: entry}); s.order == nil {
			continue
		}
		place := len(s.order)
		for !isFixed && place > 0 && s.players[s.order[place-1]-1].Rating < entry.Rating {
			place--
		}
		s.order = slices.Insert(s.order, place, len(s.players))
	}
	return nil
}

func (s *state) edit(id int, entries []Entry) error {
	if len(entries) != 1 {
		return model.BadField("entrant")
	}
	s.players[id-1].Entry = entries[0]
	return checkEntrant(entries[0].Entrant)
}

// remove leaves a gap with no name, so that the other players keep their IDs.
func (s *state) remove(id int) error {
	if slices.ContainsFunc(s.rounds, func(r round) bool { return r.find(id) >= 0 || s.setup.System == pairing.RoundRobin }) {
		return i18n.NewError("player-has-played", i18n.Values{"name": i18n.Quote(s.nameOf(id))})
	}
	s.removed[s.players[id-1].Person], s.players[id-1] = true, player{withdrawn: true}
	s.order = slices.DeleteFunc(s.order, func(other int) bool { return other == id })
	return nil
}

func (s *state) fixOrder(order []int) error {
	if !slices.Equal(slices.Sorted(slices.Values(order)), slices.Sorted(slices.Values(s.seeding()))) {
		return errStale
	}
	s.order = slices.Clone(order)
	return nil
}

func (s *state) newBoard(south, north int) board {
	return board{south: south, north: north, entered: make([]Result, 1+s.setup.Games)}
}

func (s *state) pairOrStart(step *Step) error {
	if step.Round == len(s.rounds)+1 {
		if err := s.pair(step); err != nil || step.Kind == Pair {
			return err
		}
	}
	if step.Kind == Pair || step.Round < 1 || step.Round != len(s.rounds) || s.rounds[step.Round-1].start != "" {
		return errStale
	}
	s.rounds[step.Round-1].start = step.Key
	return nil
}

func (s *state) pair(step *Step) error {
	next, seated := round{relaxed: step.Relaxed, entrants: len(s.players), away: map[int]Reason{}}, map[int]bool{}
	for i := range s.players {
		if s.players[i].withdrawn {
			next.away[i+1] = Withdrawn
		} else if !s.isActive(i + 1) {
			next.away[i+1] = NotYetIn
		}
	}
	for _, pair := range step.Boards {
		for _, id := range []int{pair.South, pair.North} {
			if s.nameOf(id) == "" || seated[id] {
				return errStale
			}
			seated[id] = true
		}
		b := s.newBoard(pair.South, pair.North)
		if b.entered[0] = pair.Result; model.CheckChoice("result", pair.Result, results) != nil {
			return errStale
		}
		next.boards = append(next.boards, b)
	}
	for id, bye := range step.Byes {
		if s.byes[slot{step.Round, id}] = bye; !slices.Contains(byeOutcomes, bye) {
			return errStale
		}
	}
	if s.rounds = append(s.rounds, next); step.Round > pairing.MaxRounds || s.setup.System == pairing.Swiss && step.Round > s.setup.Rounds {
		return errStale
	}
	return nil
}

// pairedRound returns a round that has been paired.
func (s *state) pairedRound(number int) (*round, error) {
	if number < 1 || number > len(s.rounds) {
		return nil, errStale
	}
	return &s.rounds[number-1], nil
}

// boardOf returns the board at which a target's players sit in its round, and its number, or nil.
func (s *state) boardOf(t Target) (*board, int) {
	r, err := s.pairedRound(t.Round)
	if err != nil {
		return nil, 0
	}
	at := r.find(t.Player)
	if at < 0 || r.boards[at].south != t.Player || r.boards[at].north != t.Opponent {
		return nil, 0
	}
	return &r.boards[at], at + 1
}

// record enters a result, or for "" clears one. That of a game takes the place of one for the whole board.
func (s *state) record(t Target) error {
	b, _ := s.boardOf(t)
	if b == nil {
		return errStale
	} else if err := cmp.Or(model.CheckChoice("result", t.Result, results), CheckRange("game", t.Game, 0, s.setup.Games)); err != nil {
		return err
	}
	if b.entered[0] = ""; t.Game == 0 {
		clear(b.entered)
	}
	b.entered[t.Game] = t.Result
	return nil
}

// playAgain sets a board's results and online games aside, and brings back whoever was left out for missing one of those.
func (s *state) playAgain(step *Step) error {
	b, _ := s.boardOf(step.Target)
	if b == nil || step.Round != len(s.rounds) || s.rounds[step.Round-1].start == "" {
		return errStale
	}
	r := &s.rounds[step.Round-1]
	if r.restarts == nil {
		r.restarts = map[[2]int]string{}
	}
	r.restarts[[2]int{b.south, b.north}] = step.Key
	clear(b.entered)
	for _, id := range []int{b.south, b.north} {
		if p := &s.players[id-1]; p.missed == step.Round && !p.barred {
			p.withdrawn, p.missed = false, 0
		}
	}
	return nil
}
