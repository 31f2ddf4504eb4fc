package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/sower/sower/internal/disk"
	"github.com/sower/sower/internal/match/arena"
	"github.com/sower/sower/internal/match/train"
	"github.com/sower/sower/internal/search/eval"
	"github.com/sower/sower/internal/text/i18n"
)

const defaultPositions = 100_000_000

// training is one run of "sower train".
type training struct {
	*program
	job train.Job
	out string

	learned  train.Progress
	took     time.Duration
	standing arena.Standing
	path     string // where the weights were written, if they were
}

type trainResult struct {
	Rules     string  `json:"rules"`
	Positions int     `json:"positions"`
	MeanError float64 `json:"meanError"`
	Wins      int     `json:"wins"`
	Draws     int     `json:"draws"`
	Losses    int     `json:"losses"`
	Elo       float64 `json:"elo"`
	Error     float64 `json:"error"`
	File      string  `json:"file"`
}

func (p *program) trainCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "train [RULES]",
		Short: "Learn an evaluation by self-play",
		Long: "Learn an evaluation by self-play, and play it against the one in use.\n\n" +
			"If it scores more than half, it is saved in the data folder and the expert uses it for these rules.",
		Example: "  sower train kalah:seeds=6\n  sower train awele:pits=5 --time 1m",
	}
	t := &training{program: p, job: train.Job{Positions: defaultPositions}}
	rules, limits, asJSON := addRulesFlags(command), addSearchFlags(command), addJSONFlag(command)
	command.Flag("time").Usage = "shorten the learning to fit `DURATION`, such as 2m"
	numberFlag(command, &t.job.Positions, "positions", eval.BatchSize, 2e9, "learn from about `N` positions (default: 100000000)")
	command.Flags().StringVar(&t.out, "out", "", "write the weights to `FILE`, however they score, and leave the expert as it is")
	command.Flags().StringVar(&t.job.Checkpoint, "checkpoint", "", "keep the progress in `FILE`, from which the same command carries on")
	command.RunE = func(command *cobra.Command, args []string) (err error) {
		if t.job.Rules, err = rules.rules(args); err != nil {
			return err
		}
		t.job.Time, t.job.Threads, t.job.Seed = limits.time, limits.threads, limits.random.Uint64()
		t.job.Memory = p.resources(limits, 1).Memory
		if err := t.run(command.Context()); err != nil {
			return err
		}
		return t.print(*asJSON)
	}
	return command
}

func (t *training) run(ctx context.Context) error {
	data, err := t.dataDir()
	if err != nil {
		return err
	}
	path := cmp.Or(t.out, eval.TrainedPath(data, t.job.Rules))
	if err := disk.CanSave(path); err != nil {
		return unwritable(path, err)
	}
	bar, started := t.newProgressBar(), time.Now()
	defer bar.clear()
	weights, err := t.job.Learn(ctx, func(progress train.Progress) {
		t.learned, t.took = progress, time.Since(started)
		bar.update(progress.Fraction, t.lang.Text("train.progress", t.learning(progress.Left)))
	})
	if coded, ok := errors.AsType[i18n.Coded](err); ok && coded.Code() == "train-checkpoint" {
		return badInput(err)
	} else if err != nil {
		return err
	}
	save := func() error {
		if err := disk.Save(path, weights); err != nil {
			return unwritable(path, err)
		}
		t.path = path
		return nil
	}
	if t.out != "" {
		if err := save(); err != nil {
			return err
		}
	}
	t.standing, err = t.job.Try(ctx, weights, data, func(fraction float64) { bar.update(fraction, t.lang.Text("train.trial")) })
	if err != nil || t.out != "" || t.standing.Score() <= 0.5 {
		return err
	}
	return save()
}

func (t *training) learning(span time.Duration) i18n.Values {
	return i18n.Values{
		"positions": humanize.Comma(int64(t.learned.Positions)), "error": fmt.Sprintf("%.2f", t.learned.MeanError), "time": span.Round(time.Second),
	}
}

func (t *training) print(asJSON bool) error {
	s := t.standing
	elo, low, high := s.Elo()
	if asJSON {
		return t.printJSON(trainResult{
			t.job.Rules.String(), t.learned.Positions, rounded(t.learned.MeanError),
			s.Wins, s.Draws, s.Losses, rounded(elo), rounded((high - low) / 2), t.path,
		})
	}
	verdict := "train.kept"
	if t.out != "" {
		verdict = "train.written"
	} else if t.path == "" {
		verdict = "train.dropped"
	}
	values := i18n.Values{
		"score": fmt.Sprintf("%.1f", 100*s.Score()), "games": s.Games(), "elo": arena.FormatElo(elo), "low": arena.FormatElo(low), "high": arena.FormatElo(high),
		"path": t.path, "rules": t.job.Rules,
	}
	learned := "train.learned"
	if t.job.Rules.FourRows() {
		learned = "train.learned.chances"
	}
	return t.printLines(t.lang.Text(learned, t.learning(t.took)), t.lang.Text("train.score", values), t.lang.Text(verdict, values))
}
