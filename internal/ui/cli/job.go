package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/sower/sower/internal/cluster"
	"github.com/sower/sower/internal/search/proof"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/solve"
)

// jobFlags are the flags that turn a proof into a resumable job.
type jobFlags struct {
	dir, listen, nats string
}

func (j *jobFlags) add(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVar(&j.dir, "job", "", "keep the progress in `DIR`, from which the same command carries on")
	flags.StringVar(&j.listen, "listen", "", "let workers join the job at `HOST:PORT`")
	flags.StringVar(&j.nats, "nats", "", "let workers join the job through the NATS cluster at `URL`, or at several separated by commas")
	_ = command.MarkFlagDirname("job") // fails only for an unknown flag
	completeWith(command, "listen")
	completeWith(command, "nats")
}

func (j *jobFlags) shared() bool { return j.listen != "" || j.nats != "" }

func (j *jobFlags) check(command *cobra.Command, threads int) error {
	for _, name := range []string{"job", "listen", "nats", "proof"} {
		if flag := command.Flag(name); flag.Changed && flag.Value.String() == "" {
			return badInput(i18n.NewError("flag-needs-value", i18n.Values{"flag": "--" + name}))
		}
	}
	switch {
	case j.shared() && j.dir == "":
		return badInput(i18n.NewError("job-needed", nil))
	case threads == 0 && !j.shared():
		return badInput(i18n.NewError("job-no-threads", nil))
	}
	return conflict(command, "listen", "nats")
}

func refusalAsBadInput(err error) error {
	if _, refused := errors.AsType[cluster.RefusalError](err); refused {
		return badInput(err)
	}
	return err
}

// runJob works on a job until it is done or the context ends, and returns all that it has proven.
func (s *solving) runJob(ctx context.Context, game *mancala.Game) (solve.Result, error) {
	folder, err := cluster.Open(s.job.dir, cluster.NewQuestion(game.Rules(), game.Position(), s.request), s.warn)
	if err != nil {
		return solve.Result{}, refusalAsBadInput(err)
	}
	bar, report := s.jobProgress(folder.Status())
	switch config := proverConfig(s.options()); {
	case folder.Status().Done:
	case s.job.shared():
		err = s.share(ctx, folder, config, report)
	default:
		err = folder.RunAlone(ctx, config, report)
	}
	bar.clear()
	return folder.Status().Result, refusalAsBadInput(cmp.Or(err, folder.Close()))
}

func proverConfig(o solve.Options) proof.Config {
	return proof.NewConfig(o.Threads, o.Memory, o.TableUpTo, o.Data, o.Warn)
}

func (s *solving) share(ctx context.Context, folder *cluster.Folder, local proof.Config, report func(cluster.Progress)) (err error) {
	local.Threads = s.search.threads
	options := cluster.ShareOptions{Version: version(), LocalWorker: local, Report: report, Warn: s.warn, Ready: func(url string) {
		fmt.Fprintln(s.stderr, s.lang.Text("job.join", i18n.Values{"url": url}))
	}}
	if s.job.nats != "" {
		options.Cluster, err = cluster.ParseServers(s.job.nats)
	} else if options.Server, err = folder.Listen(s.job.listen); err == nil {
		defer options.Server.Close()
	}
	if err != nil {
		return err
	}
	return folder.Share(ctx, options)
}

// jobProgress shows the bounds, the work done and a forecast of what is left, at this run's speed.
func (s *solving) jobProgress(first cluster.Status) (*progressBar, func(cluster.Progress)) {
	bar, started := s.newProgressBar(), time.Now()
	return bar, func(now cluster.Progress) {
		if !bar.due() {
			return
		}
		values := i18n.Values{
			"bounds": s.boundsText(now.Bounds), "nodes": shortCount(float64(now.Nodes)), "units": now.Units, "workers": now.Workers,
			"threshold": withSign(now.Threshold), "left": shortCount(now.NodesLeft),
		}
		text := s.lang.Text("job.progress", values)
		if done := float64(now.Nodes - first.Nodes); now.NodesLeft > 0 && done > 0 {
			const longest = 100 * 365 * 24 * time.Hour
			left := time.Duration(min(float64(time.Since(started))*now.NodesLeft/done, float64(longest)))
			if values["time"] = left.Round(time.Second); s.request.Each {
				text += "; " + s.lang.Text("job.left.each", values)
			} else {
				text += "; " + s.lang.Text("job.left", values)
			}
		}
		bar.update(-1, text)
	}
}

// shortCount writes 1234567 as "1.2 M".
func shortCount(count float64) string { return strings.TrimSpace(humanize.SIWithDigits(count, 1, "")) }
