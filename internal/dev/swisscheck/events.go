package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/sower/sower/internal/pairing"
	"github.com/sower/sower/mancala"
)

// mostSkipped is how many events running the peer may fail to generate before it counts as broken.
const mostSkipped = 50

// compareEvents compares every round of so many events that the peer generates.
func compareEvents(p peer, events int, seed uint64) error {
	var compared, skipped, skippedRunning, rounds, differing int
	outcomes := map[pairing.Outcome]int{}
	for ; compared < events; seed++ {
		config, planned := randomConfig(seed)
		event, err := p.generate(config, seed)
		if errors.Is(err, errNoPairing) && skippedRunning < mostSkipped {
			skipped++
			skippedRunning++
			continue
		}
		if err != nil {
			return fmt.Errorf("seed %d: %w", seed, err)
		}
		event.Rounds, skippedRunning = planned, 0
		for number := 1; number <= planned; number++ {
			diff, err := compareRound(p, event, number)
			if err != nil {
				return fmt.Errorf("seed %d, round %d: %w", seed, number, err)
			}
			if rounds++; diff != "" {
				differing++
				fmt.Printf("seed %d, %d players, round %d: %s\n", seed, len(event.Players), number, diff)
			}
		}
		for _, player := range event.Players {
			for _, result := range player.Results {
				outcomes[result.Outcome]++
			}
		}
		if compared++; compared%100 == 0 && compared < events {
			fmt.Printf("%d events, %d rounds, %d differ\n", compared, rounds, differing)
		}
	}
	fmt.Printf("%d events, %d rounds, %d differ; %d more events could not be generated\n", compared, rounds, differing, skipped)
	fmt.Println("results:", outcomes)
	if differing > 0 {
		return errors.New("the pairings differ")
	}
	return nil
}

// randomConfig returns the settings of the peer's generator for a seed, and their number of rounds.
// Half of the events have at most 30 players, since the rarer criteria decide more in those.
func randomConfig(seed uint64) (config string, rounds int) {
	r := rand.New(rand.NewPCG(seed, 0))
	between := func(low, high int) int { return low + r.IntN(high-low+1) }
	players := between(6, 30)
	if r.IntN(2) == 0 {
		players = between(31, 200)
	}
	rounds = between(3, min(15, players*3/4))
	// A rate of N is one game, or one player, in N.
	return fmt.Sprintf("PlayersNumber=%d\nRoundsNumber=%d\nDrawPercentage=%d\nForfeitRate=%d\nRetiredRate=%d\nHalfPointByeRate=%d\n",
		players, rounds, between(0, 60), between(4, 40), between(3, 30), between(3, 30)), rounds
}

// compareRound compares our pairing of a round with the one in the event, and with the one that the
// peer prints, which has the order of the boards too.
func compareRound(p peer, event *pairing.Tournament, number int) (string, error) {
	t := before(event, number)
	ours, err := t.Pair()
	if err != nil {
		return "", err
	}
	theirs, _, err := p.pair(t)
	if err != nil {
		return "", err
	}
	if diff := difference(ours, theirs); diff != "" {
		return diff, nil
	}
	slices.SortFunc(ours.Pairs, func(a, b pairing.Pair) int { return a.South - b.South })
	return difference(ours, played(event, number)), nil
}

// before returns an event as it was when a round was to be paired, with that round's absences.
func before(event *pairing.Tournament, number int) *pairing.Tournament {
	t := *event
	t.Players = slices.Clone(event.Players)
	for i, player := range t.Players {
		known := number
		if result := player.Results[number-1]; result.Opponent != 0 || result.Outcome == pairing.Bye {
			known--
		}
		t.Players[i].Results = player.Results[:known]
	}
	return &t
}

// played returns a round of an event, with its pairs in the order of their South players.
func played(event *pairing.Tournament, number int) (round pairing.Round) {
	for i, player := range event.Players {
		switch result := player.Results[number-1]; {
		case result.Outcome == pairing.Bye:
			round.Bye = i + 1
		case result.Opponent != 0 && result.Side == mancala.South:
			round.Pairs = append(round.Pairs, pairing.Pair{South: i + 1, North: result.Opponent})
		}
	}
	return round
}
