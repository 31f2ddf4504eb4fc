package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"time"

	"github.com/sower/sower/internal/disk"
	"github.com/sower/sower/internal/match/arena"
	"github.com/sower/sower/internal/search/bot"
	"github.com/sower/sower/mancala"
)

// maxStep is the most Elo to aim for between two rungs. It leaves room below 250 for the errors
// of the calibration and of a later match.
const maxStep = 190

// rounds give the games for each pair of rungs, and how much of the way the skills then move to
// where that round's results put them. The later rounds thus average out each other's errors.
var rounds = []struct {
	games int
	gain  float64
}{{60, 1}, {160, 1}, {400, 0.75}, {800, 0.55}}

type skills [bot.Count]float64

// progress is what the journal has for one game.
type progress struct {
	Rounds int
	Skills skills
}

// calibrate goes on from the last round that the journal has.
func calibrate(ctx context.Context, out io.Writer, journalPath string, games []mancala.Rules) error {
	journal := map[string]progress{}
	text, err := os.ReadFile(journalPath)
	if err == nil {
		err = json.Unmarshal(text, &journal)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for _, rules := range games {
		state := journal[rules.Name()]
		for state.Rounds < len(rounds) {
			if state, err = playRound(ctx, rules, state); err != nil {
				return err
			}
			journal[rules.Name()] = state
			text, _ = json.Marshal(journal) // it holds only numbers
			if err := disk.Save(journalPath, text); err != nil {
				return err
			}
		}
		fmt.Fprint(out, rules.Name())
		for _, skill := range state.Skills {
			fmt.Fprintf(out, " %.3f", skill)
		}
		fmt.Fprintln(out)
	}
	return nil
}

func playRound(ctx context.Context, rules mancala.Rules, state progress) (progress, error) {
	if state.Rounds == 0 {
		for i := range state.Skills {
			state.Skills[i] = float64(i) / (bot.Count - 1)
		}
	}
	round, started := rounds[state.Rounds], time.Now()
	var steps [bot.Count - 1]float64
	for i := range steps {
		pair := [2]bot.Bot{bot.WithSkill(i+2, state.Skills[i+1]), bot.WithSkill(i+1, state.Skills[i])}
		standing, err := playPair(ctx, rules, pair, round.games, rand.New(rand.NewPCG(uint64(state.Rounds), math.MaxUint64-uint64(i))))
		if err != nil {
			return state, err
		}
		steps[i], _, _ = standing.Elo()
	}
	log.Printf("%s, round %d, %.0f s: skills %.3f, steps %.0f", rules, state.Rounds+1, time.Since(started).Seconds(), state.Skills, steps)
	for i, even := range evenlySpaced(state.Skills, steps) {
		state.Skills[i] += round.gain * (even - state.Skills[i])
	}
	state.Rounds++
	return state, nil
}

// evenlySpaced returns the skills that would be equal steps apart, if strength were linear in skill
// between those that were measured. They start at 0, and reach 1 unless that needs more than maxStep.
func evenlySpaced(measured skills, steps [bot.Count - 1]float64) (even skills) {
	const leastStep, mostStep = 20, 600 // a short match can give any figure
	at, elo := measured[:], []float64{0}
	for i, step := range steps {
		elo = append(elo, elo[i]+min(max(step, leastStep), mostStep))
	}
	if top := bot.Count - 1; at[top] < 1 { // go on at the slope of the last three steps
		slope := (elo[top] - elo[top-3]) / (at[top] - at[top-3])
		at, elo = append(at, 1), append(elo, elo[top]+slope*(1-at[top]))
	}
	step, upper := min(elo[len(elo)-1]/(bot.Count-1), maxStep), 1
	for i := range even {
		wanted := step * float64(i)
		for upper < len(elo)-1 && elo[upper] < wanted {
			upper++
		}
		even[i] = min(1, at[upper-1]+(at[upper]-at[upper-1])*(wanted-elo[upper-1])/(elo[upper]-elo[upper-1]))
	}
	return even
}

// openingMoves is the default of sower match, but for the short games that four random moves
// usually decide. The bots' own errors vary those enough.
func openingMoves(rules mancala.Rules) int {
	if rules.Name() == "pallanguzhi" || rules.Name() == "kujifunza" {
		return 0
	}
	return 4
}

// playPair is a match between bots whose skills are not yet in the table.
func playPair(ctx context.Context, rules mancala.Rules, pair [2]bot.Bot, games int, random *rand.Rand) (standing arena.Standing, err error) {
	unpaired := arena.UnpairedGames{}
	for opening := range arena.RandomOpenings(mancala.NewGame(rules), openingMoves(rules), random) {
		for _, first := range []mancala.Side{mancala.South, mancala.North} {
			game := opening.Clone()
			for !game.Over() {
				result, err := pair[game.Position().Turn()^first].Choose(ctx, game, bot.Request{Random: random})
				if err == nil {
					err = game.Play(result.Move)
				}
				if err != nil {
					return standing, err
				}
			}
			standing.Count(unpaired, 0, arena.HalfPoints(game.Winner(), first))
		}
		if standing.Games() >= games {
			break
		}
	}
	return standing, nil
}
