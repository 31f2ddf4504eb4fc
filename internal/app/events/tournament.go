package events

import (
	"cmp"

	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/pairing"
	"github.com/sower/sower/internal/pairing/trf"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// This file converts between an event and package pairing, which names players by their starting numbers.

// tournament returns the rounds so far, with the byes and withdrawals that are known for the next.
func (s *state) tournament() *pairing.Tournament {
	first, _ := game.ParseSide("first", s.setup.First) // the setup has been checked
	t := &pairing.Tournament{
		Name: s.setup.Name, Place: s.setup.Place, Arbiter: s.setup.Arbiter, Date: s.setup.Date,
		System: s.setup.System, Rounds: s.plannedRounds(), FirstSide: first,
	}
	numbers, next := make([]int, len(s.players)+1), len(s.rounds)+1
	for i, id := range s.seeding() {
		numbers[id] = i + 1
		results := make([]pairing.Result, len(s.rounds), next)
		for r := range results {
			results[r].Outcome = s.byeOf(r+1, id)
		}
		if s.setup.System == pairing.Swiss && next <= t.Rounds && !s.playsIn(next, id) {
			results = append(results, pairing.Result{Outcome: s.byeOf(next, id)})
		}
		t.Players = append(t.Players, pairing.Player{Entrant: s.players[id-1].Entrant, Results: results})
	}
	for r, paired := range s.rounds {
		for _, b := range paired.boards {
			south, north, outcomes := numbers[b.south], numbers[b.north], b.result().outcomes()
			t.Players[south-1].Results[r] = pairing.Result{Opponent: north, Side: mancala.South, Outcome: outcomes[0]}
			t.Players[north-1].Results[r] = pairing.Result{Opponent: south, Side: mancala.North, Outcome: outcomes[1]}
		}
	}
	return t
}

// playsIn reports whether a player is to be paired in a round that is still to come.
func (s *state) playsIn(round, id int) bool { return s.isActive(id) && s.byes[slot{round, id}] == "" }

// pairNext fills in a step with the pairing of its round, which must be the next.
func (s *state) pairNext(step *Step) error {
	t, ids, present := s.tournament(), s.seeding(), 0
	for _, id := range ids {
		if s.playsIn(step.Round, id) {
			present++
		}
	}
	if step.Round != len(s.rounds)+1 {
		return errStale
	} else if present < 2 && step.Round <= t.Rounds {
		return i18n.NewError("too-few-players", nil)
	}
	paired, err := t.Pair()
	if err != nil && t.System == pairing.RoundRobin { // pairings by hand have left the tables, so find who has yet to meet
		t.System = pairing.Swiss
		paired, err = t.Pair()
	}
	if err != nil {
		return err
	}
	if step.Relaxed = paired.Relaxed; s.order == nil {
		step.Order = ids
	}
	for _, pair := range paired.Pairs {
		b := Board{South: ids[pair.South-1], North: ids[pair.North-1]}
		if came := [2]bool{s.playsIn(step.Round, b.South), s.playsIn(step.Round, b.North)}; !came[0] || !came[1] {
			b.Result = forfeit(came)
		}
		step.Boards = append(step.Boards, b)
	}
	if paired.Bye != 0 && s.setup.System == pairing.Swiss {
		step.Byes = map[int]pairing.Outcome{ids[paired.Bye-1]: pairing.Bye}
	}
	return nil
}

// stepsOf returns the steps that lead to a file's tournament. The setup has what TRF does not say.
func stepsOf(file *trf.File, setup Setup) []Step {
	t, paired := file.Tournament, file.Tournament.PairedRounds()
	setup.Name, setup.Place, setup.Arbiter, setup.Date = cmp.Or(t.Name, setup.Name), t.Place, t.Arbiter, t.Date
	setup.System, setup.Rounds = t.System, t.Rounds
	if cycle := pairing.CycleRounds(len(t.Players)); t.System == pairing.RoundRobin && cycle > 0 {
		setup.Cycles = (t.Rounds + cycle - 1) / cycle
	} else if !file.RoundsStated {
		setup.Rounds = min(max(paired+1, 5), pairing.MaxRounds) // so that the event can go on
	}
	steps := []Step{{Kind: SetUp, Setup: new(setup.withDefaults(t.FirstSide.String()))}, {Kind: Add}}
	for i, p := range t.Players {
		steps[1].Entries, steps[1].Order = append(steps[1].Entries, Entry{Entrant: p.Entrant}), append(steps[1].Order, i+1)
	}
	for number := 1; number <= paired; number++ {
		steps = append(steps, roundOf(t, number))
	}
	for i, p := range t.Players {
		for number := paired + 1; number <= setup.Rounds; number++ {
			bye := file.LaterByes[trf.Slot{Player: i + 1, Round: number}]
			if number <= len(p.Results) {
				bye = p.Results[number-1].Outcome
			}
			if bye != "" {
				steps = append(steps, Step{Kind: GiveBye, Target: Target{Round: number, Player: i + 1, Bye: bye}})
			}
		}
	}
	for i := range steps {
		steps[i].Key = model.NewShortID()
	}
	return steps
}

func roundOf(t *pairing.Tournament, number int) Step {
	step := Step{Kind: Pair, Target: Target{Round: number}, Byes: map[int]pairing.Outcome{}}
	for i, p := range t.Players {
		if own := p.ResultIn(number); own.Opponent == 0 && own.Outcome != pairing.Absent {
			step.Byes[i+1] = own.Outcome
		}
	}
	for _, pair := range t.Boards(number).Pairs {
		south, north := t.Players[pair.South-1].ResultIn(number), t.Players[pair.North-1].ResultIn(number)
		step.Boards = append(step.Boards, Board{pair.South, pair.North, resultOf(south.Outcome, north.Outcome)})
	}
	return step
}
