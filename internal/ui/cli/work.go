package cli

import (
	"cmp"
	"fmt"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/sower/sower/internal/cluster"
	"github.com/sower/sower/internal/match/player"
	"github.com/sower/sower/internal/text/describe"
	"github.com/sower/sower/internal/text/i18n"
)

func (p *program) workCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "work URL",
		Short:   "Help with a long proof, until it is done",
		Long:    "Help with a long proof, until it is done.\n\n\"sower solve --job DIR --listen HOST:PORT\" prints the URL.",
		Example: "  sower work nats://SECRET@host:4222",
		Args:    oneArgument("work-url"),
	}
	s := &solving{program: p, search: new(searchFlags), asJSON: addJSONFlag(command)}
	s.search.addThreadsFlag(command)
	s.search.addMemoryFlag(command)
	s.addTableFlag(command)
	wait := cluster.DefaultWait
	command.Flags().Func("wait", "wait up to `DURATION` for a job that has not started yet, or has stopped (default: 15m)", func(text string) (err error) {
		wait, err = player.ParseDuration("--wait", text)
		return err
	})
	completeWith(command, "wait")
	command.RunE = func(command *cobra.Command, args []string) error {
		address, err := cluster.ParseAddress(args[0])
		if err != nil {
			return refusalAsBadInput(err)
		}
		var last atomic.Pointer[cluster.Contribution]
		last.Store(new(cluster.Contribution))
		text := func(key string) string {
			done := last.Load()
			return p.lang.Text(key, i18n.Values{"units": done.Units, "nodes": shortCount(float64(done.Nodes))})
		}
		bar := p.newProgressBar()
		options := cluster.WorkOptions{Version: version(), Config: proverConfig(s.options()), Wait: wait}
		options.Warn = func(cause error) {
			fmt.Fprintln(p.stderr, "sower:", p.lang.Text("work.wait", i18n.Values{"cause": describe.Error(p.lang, cause), "time": wait}))
		}
		options.Report = func(done cluster.Contribution) {
			if last.Store(&done); done.Waiting {
				bar.update(-1, text("work.waiting"))
			} else {
				bar.update(-1, text("work.progress"))
			}
		}
		err = cluster.Work(command.Context(), address, options)
		if bar.clear(); cmp.Or(err, command.Context().Err()) != nil {
			return refusalAsBadInput(cmp.Or(err, command.Context().Err()))
		}
		if *s.asJSON {
			return p.printJSON(map[string]any{"units": last.Load().Units, "nodes": last.Load().Nodes})
		}
		return p.printLines(text("work.done"))
	}
	return command
}

// oneArgument requires exactly one argument. code names the error for a missing one.
func oneArgument(code string) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if len(args) == 0 {
			return badInput(i18n.NewError(code, nil))
		}
		return atMost(1)(command, args)
	}
}
