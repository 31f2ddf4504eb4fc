package cli

import (
	"cmp"
	"context"
	"errors"
	"io"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/sower/sower/internal/text/describe"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/internal/text/lines"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/solve"
)

// solving is one run of "sower solve".
type solving struct {
	*program
	search  *searchFlags
	request solve.Request
	asJSON  *bool
	upTo    int // -1 if not given
	solver  *solve.Solver
}

func (p *program) solveCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "solve [RULES]",
		Short:   "Prove the value of a position",
		Long:    "Prove the value of a position.\n\nWith --position -, it solves each line of standard input.",
		Example: "  sower solve kalah\n  sower solve awari --seeds 3 --each\n  sower solve awele --outcome --time 1m",
	}
	flags := p.addGameFlags(command)
	s := &solving{program: p, search: addSearchFlags(command, 0), asJSON: addJSONFlag(command), upTo: -1}
	command.Flags().BoolVar(&s.request.Each, "each", false, "prove the value of every move")
	command.Flags().BoolVar(&s.request.OutcomeOnly, "outcome", false, "settle only win, draw or loss")
	numberFlag(command, &s.upTo, "table-up-to", 0, mancala.MaxTotalSeeds, "neither use nor build an endgame table of more than `N` seeds")

	command.RunE = func(command *cobra.Command, args []string) error {
		defer s.close()
		if flags.position == "-" {
			return s.solveLines(command.Context(), flags, args)
		}
		game, err := flags.game(args)
		if err != nil {
			return err
		}
		return s.solve(command.Context(), game)
	}
	return command
}

// solveLines solves a position from each line of the input. A bad line is reported,
// and does not stop the others.
func (s *solving) solveLines(ctx context.Context, flags *gameFlags, args []string) (refused error) {
	_, err := flags.rules(args)
	if err = cmp.Or(conflict(flags.command, "position", "file", "game", "until"), err); err != nil {
		return err
	}
	input := lines.NewReader(s.stdin)
	for number := 1; ; number++ {
		line, err := input.Next(ctx)
		switch {
		case errors.Is(err, io.EOF):
			return refused
		case errors.Is(err, lines.ErrTooLong):
			s.report(i18n.NewError("solve-long-line", i18n.Values{"line": number}))
			refused = errReported
		case err != nil:
			return err
		}
		if flags.position = strings.TrimSpace(line); flags.position == "" {
			continue
		}
		game, err := flags.game(args)
		if err != nil {
			s.report(i18n.NewError("solve-line", i18n.Values{"line": number, "text": describe.Error(s.lang, err)}))
			refused = errReported
		} else if err := s.solve(ctx, game); err != nil {
			return err
		}
	}
}

// solve prints what it has proven even when it is interrupted.
func (s *solving) solve(ctx context.Context, game *mancala.Game) error {
	position, started := game.Position(), time.Now()
	if game.Over() {
		lead := position.Lead(position.Turn())
		return s.print(game, solve.Result{Bounds: solve.Bounds{Lower: lead, Upper: lead}, Estimate: lead}, 0)
	}
	if err := s.open(game.Rules()); err != nil {
		return err
	}
	limited := ctx
	if s.search.time > 0 {
		var cancel context.CancelFunc
		limited, cancel = context.WithTimeout(ctx, s.search.time)
		defer cancel()
	}
	bar, request := s.newProgressBar(), s.request
	request.Progress = func(sofar solve.Result) {
		bar.update(-1, s.boundsText(sofar.Bounds)+"; "+s.workText(sofar, time.Since(started)))
	}
	result, err := s.solver.Solve(limited, position, request)
	bar.clear()
	if err != nil {
		return err
	}
	return cmp.Or(s.print(game, result, time.Since(started)), ctx.Err())
}

func (s *solving) open(rules mancala.Rules) (err error) {
	if s.solver != nil {
		return nil
	}
	data, _ := s.dataDir() // with no data folder there are no tables on disk
	options := solve.Options{
		Threads: s.search.threads, Memory: searchMemory(cmp.Or(s.search.memory, solve.DefaultMemory())),
		Data: data, Warn: s.warn,
	}
	if s.upTo >= 0 {
		options.TableUpTo = cmp.Or(s.upTo, solve.NoTable)
	}
	s.solver, err = solve.New(rules, options)
	return err
}

func (s *solving) close() {
	if s.solver != nil {
		s.solver.Close()
	}
}
