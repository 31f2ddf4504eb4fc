package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sower/sower/internal/app"
	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/habits"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/app/reasons"
	"github.com/sower/sower/internal/app/study"
	"github.com/sower/sower/internal/store/sqlstore"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/internal/ui/tui"
	"github.com/sower/sower/mancala"
)

// examplesExplained is how many examples of a habit are printed with their reasons.
const examplesExplained = 2

func (p *program) reportCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "report PLAYER [RULES]",
		Short: "Show the errors that a player keeps making",
		Long: "Group a player's mistakes in the library's games by kind, with examples and positions to practise.\n\n" +
			"PLAYER is a name, or " + habits.Me + " for the games that you played in Sower. Games that have no review get one, which is saved with them.",
		Example:           "  sower report \"Ama Mensah\"\n  sower report " + habits.Me + " toguz --games 100\n  sower report Kofi oware --json",
		Args:              atMost(2),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	resources, asJSON := addResourceFlags(command), addJSONFlag(command)
	request := habits.Request{Limit: habits.DefaultLimit}
	numberFlag(command, &request.Limit, "games", 1, habits.MaxLimit, "cover the player's latest `N` games (default: "+strconv.Itoa(habits.DefaultLimit)+")")

	command.RunE = func(command *cobra.Command, args []string) error {
		if len(args) == 0 || strings.TrimSpace(args[0]) == "" {
			return badInput(i18n.NewError("report-needs-player", nil))
		}
		if request.Player = args[0]; len(args) > 1 {
			request.Rules = args[1]
		}
		config := app.Config{Budget: study.Budget{Analyst: p.solverOptions(resources)}}
		return p.withLibrary(sqlstore.Open, config, func(games *app.App) error {
			bar := p.newProgressBar()
			report, err := games.Habits.ReviewAndReport(command.Context(), p.caller(), request, func(sofar habits.Progress) {
				bar.update(sofar.Fraction, p.lang.Text("habits.progress", i18n.Values{"number": sofar.Number, "total": sofar.Total}))
			})
			bar.clear()
			coded, isCoded := errors.AsType[i18n.Coded](err)
			switch {
			case isCoded && (coded.Code() == "no-such-player" || coded.Code() == "unclear-player"):
				return badInput(err)
			case err != nil:
				return err
			case *asJSON:
				return p.printJSON(report)
			}
			return p.printLines(reportLines(p.lang, report)...)
		})
	}
	return command
}

func reportLines(lang i18n.Language, report habits.Report) (lines []string) {
	if report.Name != "" {
		lines = append(lines, report.Name)
	}
	if report.Total == 0 {
		return append(lines, lang.Text("habits.no-games"))
	}
	lines = append(lines, lang.Text("habits.games", i18n.Values{"reviewed": report.Reviewed, "total": report.Total}))
	if report.Games < min(report.Total, habits.MaxLimit) {
		lines = append(lines, lang.Text("terminal.report.older", i18n.Values{"games": min(report.Total, habits.MaxLimit)}))
	}
	if len(report.Habits) == 0 {
		return append(lines, lang.Text("habits.none"))
	}
	ordered := slices.Clone(report.Habits)
	// Mistakes that have nothing in common are no habit to work on, however many they are.
	if at := slices.IndexFunc(ordered, func(habit habits.Habit) bool { return habit.Kind == reasons.Unclear }); at >= 0 {
		ordered = append(slices.Delete(ordered, at, at+1), report.Habits[at])
	}
	for i, habit := range ordered {
		lines = append(lines, "", fmt.Sprintf("%d. %s (%s)", i+1, habit.Title, lang.Count("habits.times", habit.Count, nil)), "   "+habit.Advice)
		for _, example := range habit.Examples[:min(len(habit.Examples), examplesExplained)] {
			lines = append(lines, explainExample(lang, example)...)
		}
		lines = append(lines, "   "+lang.Text("terminal.report.practise"))
		for _, example := range habit.Examples {
			lines = append(lines, "     "+practiceCommand(example))
		}
	}
	return lines
}

// explainExample says in which game and at which move a mistake was made, what it cost and why. It
// names the pits as the board of "sower play" does.
func explainExample(lang i18n.Language, example habits.Example) []string {
	played := example.Game
	names := game.NamesOf(lang, [2]model.Seat{played.South, played.North})
	for _, side := range game.Sides {
		names[side] = cmp.Or(names[side], lang.Text("side."+side.String()))
	}
	title := strings.TrimSuffix(names[mancala.South]+" – "+names[mancala.North]+", "+played.Date, ", ")
	label := tui.PitLabels(example.Rules)
	moves, _ := mancala.ParseMoves(example.Moves) // the report wrote them
	round := mancala.MoveNumbers(moves)[example.Number-1].Round
	heading := lang.Text("terminal.report.example", i18n.Values{"game": title, "number": round, "pit": label(example.Played)})
	if example.Rules.FourRows() {
		heading = lang.Text("terminal.report.example-move", i18n.Values{"game": title, "number": round, "move": example.Move})
	}
	return []string{"   - " + heading + " " + example.Summary, "     " + example.Reason.WithLabels(label)}
}

// practiceCommand plays on from the position of a mistake, against the expert. Rules and positions
// have no character that a shell would need quoted.
func practiceCommand(example habits.Example) string {
	players := "--south human --north expert"
	if example.Side == mancala.North.String() {
		players = "--south expert --north human"
	}
	return fmt.Sprintf("sower play %s --position %s %s", example.Game.Rules, example.Position, players)
}
