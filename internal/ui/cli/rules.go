package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/ui/tui"
	"github.com/sower/sower/mancala"
)

func (p *program) rulesCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "rules [RULES]",
		Short:   "List the games, or explain one",
		Example: "  sower rules\n  sower rules awele --lang es\n  sower rules kalah:seeds=6,capture=always",
	}
	flags := p.addGameFlags(command)
	command.RunE = func(_ *cobra.Command, args []string) error {
		board, err := flags.game(args)
		if err != nil {
			return err
		}
		width := min(widthOf(p.stdout), 80) - 1
		if len(args) == 0 && flags.file+flags.position == "" && board.Rules().String() == game.DefaultRules {
			return p.printLines(p.listGames(width)...)
		}
		page := tui.RulesPage(p.lang, board.Rules(), width)
		if board.Rules().FourRows() { // it has no options
			return p.printLines(page)
		}
		return p.printLines(page, "", p.listOptions(board.Rules()))
	}
	return command
}

func (p *program) listGames(width int) []string {
	const indent = len("pallanguzhi  ")
	var lines []string
	for _, rules := range mancala.Games() {
		tagline := tui.Wrap(p.lang.Text("game."+rules.Name()+".tagline"), width-indent)
		lines = append(lines, fmt.Sprintf("%-*s%s", indent, rules.Name(), strings.ReplaceAll(tagline, "\n", "\n"+strings.Repeat(" ", indent))))
	}
	return append(lines, "", tui.Wrap(p.lang.Text("terminal.rules.more"), width))
}

// listOptions gives each option as it is typed, with the values that it could have.
func (p *program) listOptions(rules mancala.Rules) string {
	text := p.lang.Text("terminal.rules.options")
	for _, name := range mancala.OptionNames() {
		values := mancala.OptionValues(name)
		choices := strings.Join(values, ", ")
		if values[0] == "1" {
			choices = "1–" + values[len(values)-1]
		}
		const indent = 24
		choices = strings.ReplaceAll(tui.Wrap("("+choices+")", 79-indent), "\n", "\n"+strings.Repeat(" ", indent))
		text += fmt.Sprintf("\n%-*s%s", indent, "  "+name+"="+rules.Option(name), choices)
	}
	return text
}
