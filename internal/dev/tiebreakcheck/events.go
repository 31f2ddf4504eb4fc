package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"

	"github.com/sower/sower/internal/pairing"
	"github.com/sower/sower/internal/pairing/trf"
)

// noValidPairing is the generator's exit status when an event runs out of pairings.
const noValidPairing = 1

// swiss has the generator play an event of 6 to 200 players. Small ones are the more likely, since
// unplayed rounds and direct encounters decide more in them.
func (c *comparison) swiss(ctx context.Context) ([]byte, error) {
	const attempts = 20
	config, out := filepath.Join(c.dir, "config"), filepath.Join(c.dir, "generated.trf")
	for attempt := 1; ; attempt++ {
		players := int(6 * math.Pow(201.0/6, c.random.Float64()))
		settings := fmt.Appendf(nil, "PlayersNumber=%d\nRoundsNumber=%d\nDrawPercentage=%d\nForfeitRate=%d\nRetiredRate=%d\nHalfPointByeRate=%d\n",
			players, 3+c.random.IntN(min(players/2-2, 9)), 5+c.random.IntN(40), 4+c.random.IntN(20), 4+c.random.IntN(12), 3+c.random.IntN(12))
		if err := os.WriteFile(config, settings, 0o600); err != nil {
			return nil, err
		}
		_, err := runCommand(ctx, c.generator, "--dutch", "-g", config, "-o", out, "-s", strconv.Itoa(c.random.IntN(math.MaxInt32)))
		if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() == noValidPairing && attempt < attempts {
			c.unpairable++
			continue
		}
		if err != nil {
			return nil, err
		}
		return os.ReadFile(out)
	}
}

// roundRobin plays one or two cycles among 3 to 16 players, with forfeits and withdrawals.
func (c *comparison) roundRobin(context.Context) ([]byte, error) {
	t := &pairing.Tournament{System: pairing.RoundRobin, Players: make([]pairing.Player, 3+c.random.IntN(14))}
	t.Rounds = pairing.CycleRounds(len(t.Players)) * (1 + c.random.IntN(2))
	for i := range t.Players {
		t.Players[i].Name = "Player " + strconv.Itoa(i+1)
	}
	results := [][2]pairing.Outcome{
		{pairing.Win, pairing.Loss}, {pairing.Loss, pairing.Win}, {pairing.Draw, pairing.Draw},
		{pairing.ForfeitWin, pairing.ForfeitLoss}, {pairing.ForfeitLoss, pairing.ForfeitWin}, {pairing.ForfeitLoss, pairing.ForfeitLoss},
	}
	event := &trf.File{Tournament: t}
	leaver, leavesIn := 1+c.random.IntN(len(t.Players)), 2+c.random.IntN(2*t.Rounds)
	for number := 1; number <= t.Rounds; number++ {
		if number >= leavesIn {
			event.SetBye(trf.Slot{Player: leaver, Round: number}, pairing.Absent)
		}
		round, err := t.Pair()
		if err != nil {
			return nil, err
		}
		event.AddRound(round)
		for _, pair := range round.Pairs {
			south, north := &t.Players[pair.South-1].Results[number-1], &t.Players[pair.North-1].Results[number-1]
			result := results[c.random.IntN(3)]
			if c.random.IntN(8) == 0 {
				result = results[3+c.random.IntN(3)]
			}
			if south.Outcome == pairing.Pending {
				south.Outcome, north.Outcome = result[0], result[1]
			}
		}
	}
	var text bytes.Buffer
	err := event.Write(&text)
	return text.Bytes(), err
}
