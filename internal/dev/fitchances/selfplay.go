package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"time"

	"github.com/sower/sower/internal/disk"
	"github.com/sower/sower/internal/search/expert"
	"github.com/sower/sower/mancala"
)

const (
	gamesInBatch = 50
	nodesPerMove = 400
	// A player misjudges each move by a normal error, whose standard deviation is this many seeds
	// times the square root of the seeds on the board. Between perfect players any lead would win,
	// which says nothing about people.
	misjudgement = 0.3
)

// sample is one position, for the side to move.
type sample struct {
	Lead  float64 // the expert's value, rounded as a review rounds it
	Left  int     // seeds on the board
	Score float64 // 1, 0.5 or 0, as the game ended
}

// cachedBatch plays a batch of games, unless the folder has it.
func cachedBatch(folder string, rules mancala.Rules, batch int) (samples []sample, err error) {
	path := filepath.Join(folder, fmt.Sprintf("%s-%d.json", rules, batch))
	if text, err := os.ReadFile(path); err == nil {
		err = json.Unmarshal(text, &samples)
		return samples, err
	}
	workspace := expert.NewWorkspace(expert.Config{Threads: 1, Memory: 2 << 20, Portable: true, Warn: func(error) {}})
	defer workspace.Close()
	random := rand.New(rand.NewPCG(1, uint64(batch)))
	for range gamesInBatch {
		more, err := playGame(workspace, rules, random)
		if err != nil {
			return nil, err
		}
		samples = append(samples, more...)
	}
	text, err := json.Marshal(samples)
	if err != nil {
		return nil, err
	}
	return samples, disk.Save(path, text)
}

// playGame returns the positions in which the stores had not yet decided the game.
func playGame(workspace *expert.Workspace, rules mancala.Rules, random *rand.Rand) (samples []sample, err error) {
	game := mancala.NewGame(rules)
	if rules.HasRounds() { // the first turn of a relay game all but decides it, so these start at a random stage
		for until := 1 + random.IntN(game.Start().Total()); !game.Over() && seedsOnBoard(game.Position()) > until; {
			legal := game.Legal()
			_ = game.Play(legal[random.IntN(len(legal))]) // it is legal
		}
	}
	var movers []mancala.Side
	for !game.Over() {
		position := game.Position()
		left, lead := seedsOnBoard(position), position.Lead(position.Turn())
		if max(lead, -lead) > left {
			break
		}
		result, err := workspace.Search(context.Background(), game, expert.Request{Time: time.Hour, Nodes: nodesPerMove, Each: true})
		if err != nil {
			return nil, err
		}
		samples, movers = append(samples, sample{Lead: math.Round(result.Moves[0].Estimate), Left: left}), append(movers, position.Turn())
		chosen, seemed := result.Moves[0], math.Inf(-1)
		for _, move := range result.Moves {
			if seems := move.Estimate + random.NormFloat64()*misjudgement*math.Sqrt(float64(left)); seems > seemed {
				chosen, seemed = move, seems
			}
		}
		if err := game.Play(chosen.Line[0]); err != nil {
			return nil, err
		}
	}
	for i, side := range movers {
		samples[i].Score = float64(1+cmp.Compare(game.Position().Lead(side), 0)) / 2
	}
	return samples, nil
}

func seedsOnBoard(position mancala.Position) int {
	return position.Row(mancala.South) + position.Row(mancala.North)
}
