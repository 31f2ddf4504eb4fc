package main

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/sower/sower/internal/pairing"
	"github.com/sower/sower/internal/pairing/trf"
	"github.com/sower/sower/mancala"
)

// compareTimes plays one event with random results, and has both programs pair the listed rounds.
func compareTimes(p peer, players int, list string, seed uint64) error {
	var rounds []int
	for field := range strings.SplitSeq(list, ",") {
		number, err := strconv.Atoi(field)
		if err != nil || number < 1 {
			return fmt.Errorf("-rounds: %q is not the number of a round", field)
		}
		rounds = append(rounds, number)
	}
	t := &pairing.Tournament{Name: "Timing", System: pairing.Swiss, Rounds: slices.Max(rounds)}
	for i := range players {
		t.Players = append(t.Players, pairing.Player{Entrant: pairing.Entrant{Name: fmt.Sprint("Player ", i+1)}})
	}
	r := rand.New(rand.NewPCG(seed, 0))
	for number := 1; number <= t.Rounds; number++ {
		ours, ourTime, err := pairFromFile(t)
		if err != nil {
			return err
		}
		if slices.Contains(rounds, number) {
			theirs, theirTime, err := p.pair(t)
			if err != nil {
				return err
			}
			fmt.Printf("%d players, round %d: Sower %.3f s, the other program %.3f s, ratio %.4f\n",
				players, number, ourTime.Seconds(), theirTime.Seconds(), ourTime.Seconds()/theirTime.Seconds())
			if diff := difference(ours, theirs); diff != "" {
				return errors.New(diff)
			}
		}
		play(r, t, ours)
	}
	return nil
}

// pairFromFile pairs the next round. Its time includes reading the event, as the peer's does.
func pairFromFile(t *pairing.Tournament) (pairing.Round, time.Duration, error) {
	var file bytes.Buffer
	if err := trf.Write(&file, t); err != nil {
		return pairing.Round{}, 0, err
	}
	start := time.Now()
	read, err := trf.Read(&file)
	if err != nil {
		return pairing.Round{}, 0, err
	}
	round, err := read.Pair()
	return round, time.Since(start), err
}

// play gives a round random results: a fifth are draws, and one in twenty is a forfeit.
func play(r *rand.Rand, t *pairing.Tournament, round pairing.Round) {
	add := func(number int, result pairing.Result) {
		t.Players[number-1].Results = append(t.Players[number-1].Results, result)
	}
	for _, pair := range round.Pairs {
		south, north := pairing.Win, pairing.Loss
		if chance := r.IntN(20); chance == 0 {
			south, north = pairing.ForfeitWin, pairing.ForfeitLoss
		} else if chance <= 4 {
			south, north = pairing.Draw, pairing.Draw
		}
		if r.IntN(2) == 0 {
			south, north = north, south
		}
		add(pair.South, pairing.Result{Opponent: pair.North, Side: mancala.South, Outcome: south})
		add(pair.North, pairing.Result{Opponent: pair.South, Side: mancala.North, Outcome: north})
	}
	if round.Bye != 0 {
		add(round.Bye, pairing.Result{Outcome: pairing.Bye})
	}
}
