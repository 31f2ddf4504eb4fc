// Package train learns the weights of an NNUE-style evaluation by TD(λ) self-play, and tries
// them in a match against those in use.
package train

import (
	"context"
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"time"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/internal/disk"
	"github.com/sower/sower/internal/match/arena"
	"github.com/sower/sower/internal/match/player"
	"github.com/sower/sower/internal/match/uci"
	"github.com/sower/sower/internal/search/bao"
	"github.com/sower/sower/internal/search/endgame"
	"github.com/sower/sower/internal/search/eval"
	"github.com/sower/sower/internal/search/expert"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// Job is one training. Without a Time, what it learns
// depends on the seed and the memory but not on the threads.
type Job struct {
	Rules     mancala.Rules
	Positions int
	Time      time.Duration // unless zero, ends the training sooner
	Threads   int
	Memory    int64
	Seed      uint64
	// Checkpoint, unless empty, is a file that keeps the progress, and from which the same
	// job carries on.
	Checkpoint string
}

// Progress is how far the learning has come.
type Progress struct {
	Fraction  float64
	Left      time.Duration
	Positions int
	MeanError float64 // on the latest positions: in seeds or, with four rows, in percentage points
}

// Learn returns the contents of a weights file.
func (j Job) Learn(ctx context.Context, report func(Progress)) ([]byte, error) {
	const tableBytes = 96 << 20 // a larger endgame table gives no better weights
	started, tableTime := time.Now(), 10*time.Second
	if j.Time > 0 {
		tableTime = min(tableTime, j.Time/10)
	}
	training := eval.Training{Rules: j.Rules, Batches: max(1, j.Positions/eval.BatchSize), Threads: j.Threads, Seed: j.Seed}
	if err := j.useCheckpoint(&training); err != nil {
		return nil, err
	}
	if endgame.Covers(j.Rules) {
		training.Table = endgame.New(j.Rules)
		defer training.Table.Close()
		seeds := expert.SeedsWithin(j.Rules, min(tableBytes, j.Memory/2), tableTime)
		if err := training.Table.Grow(ctx, seeds, endgame.Work{Threads: j.Threads}); err != nil {
			return nil, err
		}
	}
	tableBuilt, before := time.Now(), -1.0
	training.Report = func(fraction float64, positions int, meanError float64) {
		if before < 0 { // a checkpoint may have given a start
			before = 0
			if training.Resume != nil {
				before = fraction - 1/float64(training.Batches)
			}
		}
		report(Progress{fraction, time.Duration(float64(time.Since(tableBuilt)) * (1 - fraction) / (fraction - before)), positions, meanError})
	}
	if j.Time > 0 {
		training.Time = max(1, j.Time-time.Since(started))
	}
	learn := training.Value
	if j.Rules.FourRows() {
		learn = func(ctx context.Context) (*eval.Net, error) { return bao.Train(ctx, training) }
	}
	net, err := learn(ctx)
	if errors.Is(err, eval.ErrCheckpoint) {
		err = i18n.NewError("train-checkpoint", i18n.Values{"path": j.Checkpoint})
	}
	if err != nil {
		return nil, err
	}
	return net.Encode(), nil
}

func (j Job) useCheckpoint(training *eval.Training) (err error) {
	if j.Checkpoint == "" {
		return nil
	}
	training.Save = func(checkpoint []byte) error { return disk.Save(j.Checkpoint, checkpoint) }
	if training.Resume, err = os.ReadFile(j.Checkpoint); errors.Is(err, fs.ErrNotExist) {
		return disk.CanSave(j.Checkpoint)
	}
	return err
}

// The trial match is short enough to follow any training, and detects a gain of some 30
// Elo.
const (
	trialGames   = 400
	trialNodes   = 2000
	openingMoves = 6
)

// Try plays the expert with new weights against the expert with those of a data folder.
func (j Job) Try(ctx context.Context, weights []byte, data string, progress func(fraction float64)) (arena.Standing, error) {
	inUse, err := os.ReadFile(eval.TrainedPath(data, j.Rules))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return arena.Standing{}, err
	}
	match := arena.Match{
		Games: trialGames, Threads: j.Threads, Seed: j.Seed,
		Openings: arena.RandomOpenings(mancala.NewGame(j.Rules), openingMoves, rand.New(rand.NewPCG(j.Seed, 0))),
		Finished: func(game arena.Game) error {
			progress(float64(game.Standing.Games()) / trialGames)
			return nil
		},
	}
	// Each player has a data folder of its own, so that neither has endgame tables on disk.
	for i, file := range [][]byte{weights, inUse} {
		folder, err := os.MkdirTemp("", "sower-trial-")
		if err != nil {
			return arena.Standing{}, err
		}
		defer os.RemoveAll(folder)
		if file != nil {
			if err := disk.Save(eval.TrainedPath(folder, j.Rules), file); err != nil {
				return arena.Standing{}, err
			}
		}
		match.Players[i] = player.Of(engine.Expert()).Within(uci.Limits{Nodes: trialNodes})
		match.Players[i].Data = folder
	}
	match.Resources.Memory = min(j.Memory/int64(match.Experts()), 32<<20)
	result, err := arena.Play(ctx, match)
	return result.Standing, err
}
