package cli

import (
	"cmp"
	"context"
	"errors"
	"io"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/sower/sower/internal/disk"
	"github.com/sower/sower/internal/match/arena"
	"github.com/sower/sower/internal/text/describe"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/internal/text/lines"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/solve"
)

// solving is one run of "sower solve".
type solving struct {
	*program
	search    *searchFlags
	request   solve.Request
	asJSON    *bool
	upTo      int // -1 if not given
	job       jobFlags
	proofFile string
	solver    *solve.Solver
}

func (p *program) solveCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "solve [RULES]",
		Short: "Prove the value of a position",
		Long:  "Prove the value of a position or, in Bao and Kujifunza, who wins and in how many moves.\n\nWith --position -, it solves each line of standard input.",
		Example: "  sower solve kalah\n  sower solve awari --seeds 3 --each\n  sower solve awele --outcome --time 1m\n" +
			"  sower solve kalah --seeds 6 --at-least 4 --job kalah6 --listen :4222",
	}
	flags := p.addGameFlags(command)
	s := &solving{program: p, search: addSolverFlags(command), asJSON: addJSONFlag(command)}
	command.Flags().BoolVar(&s.request.Each, "each", false, "prove the value of every move")
	command.Flags().BoolVar(&s.request.OutcomeOnly, "outcome", false, "settle only win, draw or loss")
	var atLeast int
	numberFlag(command, &atLeast, "at-least", -mancala.MaxTotalSeeds, mancala.MaxTotalSeeds, "settle only whether the value is `N` or more")
	command.Flags().StringVar(&s.proofFile, "proof", "", "also write a certificate to `FILE`, for \"sower verify\"")
	s.addTableFlag(command)
	s.job.add(command)

	command.RunE = func(command *cobra.Command, args []string) error {
		defer s.close()
		if err := cmp.Or(conflict(command, "at-least", "outcome"), s.job.check(command, s.search.threads)); err != nil {
			return err
		}
		if command.Flags().Changed("at-least") {
			s.request.AtLeast = &atLeast
		}
		if flags.position == "-" {
			return s.solveLines(command.Context(), flags, args)
		}
		if s.proofFile != "" {
			if err := disk.CanSave(s.proofFile); err != nil {
				return unwritable(s.proofFile, err)
			}
		}
		game, err := flags.game(args)
		if err == nil {
			err = checkSolveFlags(command, game.Rules())
		}
		if err != nil {
			return err
		}
		return s.solve(command.Context(), game)
	}
	return command
}

func (s *solving) addTableFlag(command *cobra.Command) {
	s.upTo = -1
	numberFlag(command, &s.upTo, "table-up-to", 0, mancala.MaxTotalSeeds, "neither use nor build an endgame table of more than `N` seeds")
}

// solveLines solves a position from each line of the input. A bad line is reported,
// and does not stop the others.
func (s *solving) solveLines(ctx context.Context, flags *gameFlags, args []string) (refused error) {
	rules, err := flags.rules(args)
	if err = cmp.Or(conflict(flags.command, "position", "file", "game", "until", "job", "proof"), err, checkSolveFlags(flags.command, rules)); err != nil {
		return err
	}
	input := lines.NewReader(flags.encoding.Convert(s.stdin))
	for number := 1; ; number++ {
		line, err := input.Next(ctx)
		switch {
		case errors.Is(err, io.EOF):
			return refused
		case errors.Is(err, lines.ErrTooLong):
			s.report(i18n.NewError("solve-long-line", i18n.Values{"line": number}))
			refused = errReported
		case ctx.Err() != nil:
			return ctx.Err()
		case err != nil:
			return badInput(i18n.NewError("solve-line", i18n.Values{"line": number, "text": describe.Error(s.lang, fileError(err))}))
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
	started, limited := time.Now(), ctx
	if s.search.time > 0 {
		var cancel context.CancelFunc
		limited, cancel = context.WithTimeout(ctx, s.search.time)
		defer cancel()
	}
	result, err := s.prove(limited, game)
	if err != nil {
		return err
	}
	if err := cmp.Or(s.print(game, result, time.Since(started)), ctx.Err()); err != nil || s.proofFile == "" {
		return err
	}
	return s.certify(ctx, game, result.Bounds)
}

func (s *solving) prove(ctx context.Context, game *mancala.Game) (solve.Result, error) {
	position, started := game.Position(), time.Now()
	if game.Over() {
		lead := position.Lead(position.Turn())
		if position.FourRows() {
			lead = arena.HalfPoints(game.Winner(), position.Turn()) - 1
		}
		return solve.Result{Bounds: solve.Bounds{Lower: lead, Upper: lead}, Estimate: lead}, nil
	}
	if s.job.dir != "" {
		return s.runJob(ctx, game)
	}
	if err := s.open(game.Rules()); err != nil {
		return solve.Result{}, err
	}
	bar, request := s.newProgressBar(), s.request
	defer bar.clear()
	request.Progress = func(sofar solve.Result) {
		proven := s.boundsText(sofar.Bounds)
		if position.FourRows() {
			proven = s.verdictText(position.Turn(), verdictOf(sofar))
		}
		bar.update(-1, proven+"; "+s.workText(sofar, time.Since(started)))
	}
	return s.solver.Solve(ctx, position, request)
}

func (s *solving) options() solve.Options {
	data, _ := s.dataDir() // with no data folder there are no tables on disk
	options := solve.Options{
		Threads: s.search.threads, Memory: searchMemory(cmp.Or(s.search.memory, solve.DefaultMemory())),
		Data: data, Warn: s.warn,
	}
	if s.upTo >= 0 {
		options.TableUpTo = cmp.Or(s.upTo, solve.NoTable)
	}
	return options
}

func (s *solving) open(rules mancala.Rules) (err error) {
	if s.solver == nil {
		s.solver, err = solve.New(rules, s.options())
	}
	return err
}

func (s *solving) close() {
	if s.solver != nil {
		s.solver.Close()
	}
}
