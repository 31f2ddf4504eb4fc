package trf

import (
	"github.com/sower/sower/internal/pairing"
	"github.com/sower/sower/mancala"
)

// SetBye gives a player a bye in a round that has not been paired. An empty outcome takes it back.
func (f *File) SetBye(slot Slot, outcome pairing.Outcome) {
	player, paired := &f.Tournament.Players[slot.Player-1], f.Tournament.PairedRounds()
	switch {
	case slot.Round == paired+1:
		if player.Results = player.Results[:paired]; outcome != "" {
			player.Results = append(player.Results, pairing.Result{Outcome: outcome})
		}
	case outcome == "":
		delete(f.LaterByes, slot)
	default:
		f.LaterByes[slot] = outcome
	}
}

// AddRound records the pairing of the next round, with its games pending. In a round robin, the
// player who is left over scores nothing, and one who has withdrawn loses by forfeit.
func (f *File) AddRound(round pairing.Round) {
	t := f.Tournament
	misses := func(number int) bool { return len(t.Players[number-1].Results) >= round.Number }
	set := func(number int, result pairing.Result) {
		player := &t.Players[number-1]
		player.Results = append(player.Results[:round.Number-1], result)
	}
	outcome := func(own, other int) pairing.Outcome {
		switch {
		case misses(own):
			return pairing.ForfeitLoss
		case misses(other):
			return pairing.ForfeitWin
		}
		return pairing.Pending
	}
	for _, pair := range round.Pairs {
		south, north := outcome(pair.South, pair.North), outcome(pair.North, pair.South)
		set(pair.South, pairing.Result{Opponent: pair.North, Side: mancala.South, Outcome: south})
		set(pair.North, pairing.Result{Opponent: pair.South, Side: mancala.North, Outcome: north})
	}
	if round.Bye != 0 && t.System == pairing.RoundRobin {
		set(round.Bye, pairing.Result{Outcome: pairing.Absent})
	} else if round.Bye != 0 {
		set(round.Bye, pairing.Result{Outcome: pairing.Bye})
	}
	f.advanceByes()
}

// RemoveRound takes back the last pairing of a Swiss. The byes that were given for it stay.
func (f *File) RemoveRound() {
	t := f.Tournament
	last := t.PairedRounds()
	for i := range t.Players {
		player := &t.Players[i]
		for round := last; round <= len(player.Results); round++ {
			if result := player.Results[round-1]; result.Opponent == 0 && result.Outcome != pairing.Bye {
				f.LaterByes[Slot{i + 1, round}] = result.Outcome
			}
		}
		player.Results = player.Results[:last-1]
	}
	f.advanceByes()
}

// advanceByes moves the next round's byes from LaterByes to the players.
func (f *File) advanceByes() {
	t := f.Tournament
	paired := t.PairedRounds()
	for i := range t.Players {
		next := Slot{i + 1, paired + 1}
		if outcome, ok := f.LaterByes[next]; ok && paired < pairing.MaxRounds {
			t.Players[i].Results = append(t.Players[i].Results[:paired], pairing.Result{Outcome: outcome})
		}
		delete(f.LaterByes, next)
	}
}
