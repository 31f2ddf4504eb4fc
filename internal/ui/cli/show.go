package cli

import (
	"strconv"

	"github.com/spf13/cobra"

	"github.com/sower/sower/internal/ui/tui"
	"github.com/sower/sower/mancala"
)

type showResult struct {
	Rules    string         `json:"rules"`
	Position string         `json:"position"`
	Legal    string         `json:"legal"`
	Ending   mancala.Ending `json:"ending"`
	Winner   mancala.Winner `json:"winner"`
}

func (p *program) showCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "show [RULES]",
		Short:   "Draw the position reached",
		Example: "  sower show awele --moves \"4 12\"\n  sower show bao --moves \"A6L a6R\"\n  sower show --file game.ogn --json",
	}
	flags, asJSON := p.addGameFlags(command), addJSONFlag(command)
	display := addDisplayFlags(command)
	flags.display = display
	command.RunE = func(_ *cobra.Command, args []string) error {
		game, err := flags.game(args)
		if err != nil {
			return err
		}
		if *asJSON {
			return p.printJSON(showResult{
				game.Rules().String(), game.Position().String(), mancala.FormatMoves(game.Legal()), game.Ending(), game.Winner(),
			})
		}
		return p.printLines(tui.Show(p.lang, game, *display))
	}
	return command
}

// addLabelsFlag adds --labels.
func addLabelsFlag(command *cobra.Command) *tui.Display {
	display := &tui.Display{}
	choiceFlag(command, &display.Labels, "labels", tui.LabelStyles(), "`STYLE` of pit label: around, distance, side or letters (default: the game's own)")
	return display
}

// addDisplayFlags adds --labels and --clockwise.
func addDisplayFlags(command *cobra.Command) *tui.Display {
	display := addLabelsFlag(command)
	command.Flags().BoolFunc("clockwise", "draw the board so that seeds go clockwise, as Congkak's is unless --clockwise=false", func(text string) error {
		clockwise, err := strconv.ParseBool(text)
		if display.Rotation = tui.Anticlockwise; clockwise {
			display.Rotation = tui.Clockwise
		}
		return err
	})
	return display
}
