// Package train learns an evaluation by self-play, and tries it against the one in use.
package train

import (
	"context"
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"time"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/internal/match/arena"
	"github.com/sower/sower/internal/match/player"
	"github.com/sower/sower/internal/match/uci"
	"github.com/sower/sower/internal/search/endgame"
	"github.com/sower/sower/internal/search/eval"
	"github.com/sower/sower/internal/search/expert"
	"github.com/sower/sower/mancala"
)

// Course is one training, for rules of at most [eval.NetPits] pits. Without a Time, what
// it learns depends on the seed and the memory but not on the threads.
type Course struct {
	Rules     mancala.Rules
	Positions int
	Time      time.Duration // unless zero, shortens the course to fit
	Threads   int
	Memory    int64
	Seed      uint64
}

// Progress is how far the learning has come.
type Progress struct {
	Fraction  float64
	Left      time.Duration
	Positions int
	MeanError float64 // in seeds, on the latest positions
}

// Learn returns the contents of a weights file.
func (c Course) Learn(ctx context.Context, report func(Progress)) ([]byte, error) {
	const tableBytes = 96 << 20 // a larger table is no better a teacher
	started, tableTime := time.Now(), 10*time.Second
	if c.Time > 0 {
		tableTime = min(tableTime, c.Time/10)
	}
	table := endgame.New(c.Rules)
	defer table.Close()
	if err := table.Grow(ctx, expert.SeedsWithin(c.Rules, min(tableBytes, c.Memory/2), tableTime), endgame.Work{Threads: c.Threads}); err != nil {
		return nil, err
	}
	fitting := eval.Fitting{Rules: c.Rules, Table: table, Batches: max(1, c.Positions/eval.BatchSize), Threads: c.Threads, Seed: c.Seed}
	tabled := time.Now()
	fitting.Report = func(fraction float64, positions int, meanError float64) {
		report(Progress{fraction, time.Duration(float64(time.Since(tabled)) * (1/fraction - 1)), positions, meanError})
	}
	if c.Time > 0 {
		fitting.Time = max(1, c.Time-time.Since(started))
	}
	net, err := fitting.Value(ctx)
	if err != nil {
		return nil, err
	}
	return net.Encode(), nil
}

// A trial is short enough to follow any training, and tells a gain of some 30 Elo.
const (
	trialGames   = 400
	trialNodes   = 2000
	openingMoves = 6
)

// Try plays the expert with new weights against the expert with those of a data folder.
func (c Course) Try(ctx context.Context, weights []byte, data string, progress func(fraction float64)) (arena.Standing, error) {
	inUse, err := os.ReadFile(eval.TrainedPath(data, c.Rules))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return arena.Standing{}, err
	}
	match := arena.Match{
		Games: trialGames, Threads: c.Threads, Seed: c.Seed,
		Openings: arena.RandomOpenings(mancala.NewGame(c.Rules), openingMoves, rand.New(rand.NewPCG(c.Seed, 0))),
		Finished: func(game arena.Game) error {
			progress(float64(game.Standing.Games()) / trialGames)
			return nil
		},
	}
	// Each has a folder of its own, so that neither has the larger table.
	for i, file := range [][]byte{weights, inUse} {
		folder, err := os.MkdirTemp("", "sower-trial-")
		if err != nil {
			return arena.Standing{}, err
		}
		defer os.RemoveAll(folder)
		if file != nil {
			if err := Save(eval.TrainedPath(folder, c.Rules), file); err != nil {
				return arena.Standing{}, err
			}
		}
		match.Players[i] = player.Of(engine.Expert()).Within(uci.Limits{Nodes: trialNodes})
		match.Players[i].Data = folder
	}
	match.Resources.Memory = min(c.Memory/int64(match.Experts()), 32<<20)
	result, err := arena.Play(ctx, match)
	return result.Standing, err
}

// CanSave finds out before a training whether [Save] is likely to fail after it.
func CanSave(path string) error {
	file, err := draftOf(path)
	if err != nil {
		return err
	}
	return errors.Join(file.Close(), os.Remove(file.Name()))
}

// Save replaces a file in one step, so that a failure leaves the old one whole.
func Save(path string, weights []byte) error {
	file, err := draftOf(path)
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = file.Write(weights)
	if err = errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}

func draftOf(path string) (*os.File, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, &fs.PathError{Op: "replace", Path: path, Err: errors.New("not a plain file")}
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
		return nil, err
	}
	return os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".*.partial")
}
