package cli

import (
	"errors"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/sower/sower/internal/app"
	"github.com/sower/sower/internal/app/puzzles"
	"github.com/sower/sower/internal/app/study"
	"github.com/sower/sower/internal/store/sqlstore"
	"github.com/sower/sower/internal/text/charset"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/internal/ui/tui"
)

func (p *program) puzzlesPlayCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "play [RULES]",
		Short: "Solve puzzles in the terminal",
		Long: "Solve puzzles that suit your rating, typing one move a line. Wrong moves and solutions are\n" +
			"explained, and your progress is shared with the page.",
		Example: "  sower puzzles play kalah\n  sower puzzles play toguz --daily\n  sower puzzles play oware --theme capture",
	}
	flags, display := addRulesFlags(command), addDisplayFlags(command)
	config := tui.PuzzleConfig{Mode: puzzles.Run}
	command.Flags().Bool("daily", false, "try today's puzzle")
	command.Flags().Bool("again", false, "try the failed puzzles that are due")
	command.Flags().Bool("own", false, "try the puzzles that Find mistakes made from your games")
	choiceFlag(command, &config.Theme, "theme", puzzles.Themes(), "try only the puzzles of `THEME`, such as capture")
	command.Flags().StringVar(&config.Position, "position", "", "try the puzzle at `POSITION`")
	completeWith(command, "position")
	var encoding charset.Encoding
	encodingFlag(command, &encoding)
	command.RunE = func(command *cobra.Command, args []string) (err error) {
		choices := []string{"daily", "again", "own", "theme", "position"}
		for i, name := range choices {
			if err := conflict(command, name, choices[i+1:]...); err != nil {
				return err
			}
		}
		for _, mode := range []puzzles.Mode{puzzles.Daily, puzzles.Again, puzzles.Own} {
			if chosen, _ := command.Flags().GetBool(string(mode)); chosen { // each has a flag of its name
				config.Mode = mode
			}
		}
		if config.Theme != "" {
			config.Mode = puzzles.ByTheme
		}
		if config.Rules, err = flags.rules(args); err != nil {
			return err
		}
		config.Lang, config.Display, config.Date = p.lang, *display, time.Now().Format(time.DateOnly)
		return p.solvePuzzles(command, config, encoding)
	}
	return command
}

func (p *program) solvePuzzles(command *cobra.Command, config tui.PuzzleConfig, encoding charset.Encoding) error {
	budget := study.Budget{Analyst: p.solverOptions(&searchFlags{})}
	budget.Analyst.Warn = nil // the dialogue names a file that cannot be used
	err := p.withLibrary(sqlstore.Open, app.Config{Budget: budget}, func(games *app.App) error {
		config.Training = games.Training
		return tui.SolvePuzzles(command.Context(), config, encoding.Convert(p.stdin), p.stdout, p.stderr)
	})
	if errors.Is(err, tui.ErrRefusedInput) {
		return errReported
	} else if coded, ok := errors.AsType[i18n.Coded](err); ok && slices.Contains([]string{"puzzles-none", "puzzles-no-theme", "not-a-puzzle"}, coded.Code()) {
		return badInput(err)
	}
	return err
}
