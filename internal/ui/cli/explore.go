package cli

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/sower/sower/internal/app"
	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/library"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/app/study"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/record"
)

func (p *program) exploreCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "explore [RULES]",
		Short:   "Show the book's values and the library's games from a position",
		Example: "  sower explore kalah\n  sower explore oware --moves Fa --player Ama --time 2s",
	}
	flags, limits, asJSON := p.addGameFlags(command), addSearchFlags(command), addJSONFlag(command)
	command.Flag("time").Usage = "also search for `DURATION`, for the values that no book has (default: no search)"
	request := study.ExploreRequest{Limit: new(5)}
	command.Flags().StringVar(&request.Player, "player", "", "count only the games of `NAME`")
	completeWith(command, "player")
	choiceFlag(command, &request.Side, "side", []string{"south", "north"}, "count only the games in which that player had `SIDE`")
	numberFlag(command, request.Limit, "limit", 0, library.MaxPageSize, "list the latest `N` games (default: 5)")
	command.RunE = func(command *cobra.Command, args []string) error {
		game, err := flags.game(args)
		if err != nil {
			return err
		} else if request.Side != "" && request.Player == "" {
			return badInput(i18n.NewError("explore-needs-player", nil))
		}
		config := app.Config{Budget: study.Budget{Analyst: p.solverOptions(limits)}}
		return p.withLibrary(p.openToRead, config, func(games *app.App) error {
			found, err := games.Study.ExploreGame(command.Context(), p.caller(), game, request)
			if err == nil && limits.time > 0 {
				err = p.addAnalysis(command.Context(), games, study.Subject{Record: record.New(game), Time: limits.time}, found)
			}
			if err != nil {
				return err
			} else if *asJSON {
				return p.printJSON(found)
			}
			return p.printExploration(found)
		})
	}
	return command
}

func (p *program) addAnalysis(ctx context.Context, games *app.App, subject study.Subject, found study.Exploration) error {
	evaluation, err := games.Study.Analyse(ctx, subject, study.Observer{})
	for _, analysed := range evaluation.Moves {
		move := found.Moves[analysed.Move]
		move.Take(analysed.Value, true)
		found.Moves[analysed.Move] = move
	}
	return err
}

func (p *program) printExploration(found study.Exploration) error {
	if len(found.Moves) == 0 {
		return p.printLines(p.lang.Text("explore.over"))
	}
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, key := range []string{"explore.move", "explore.value", "explore.games", "side.south", "explore.draws"} {
		fmt.Fprint(table, p.lang.Text(key), "\t")
	}
	fmt.Fprintln(table, p.lang.Text("side.north"))
	for _, letter := range slices.Sorted(maps.Keys(found.Moves)) {
		m := found.Moves[letter]
		fmt.Fprintf(table, "%s\t%s\t%d\t%d\t%d\t%d\n", letter, exploredValue(p.lang, m), m.Games, m.South, m.Draws, m.North)
	}
	if found.Rules.FourRows() {
		fmt.Fprintln(table, p.lang.Text("explore.legend.chances"))
	} else {
		fmt.Fprintln(table, p.lang.Text("explore.legend"))
	}
	for _, g := range found.Games {
		name := func(seat model.Seat, side mancala.Side) string {
			if seat.Name == "" && seat.Player != model.Human {
				return game.PlayerName(p.lang, seat.Player)
			}
			return cmp.Or(seat.Name, p.lang.Text("side."+side.String()))
		}
		result := map[mancala.Winner]string{mancala.SouthWins: "1-0", mancala.NorthWins: "0-1", mancala.Draw: "1/2-1/2", "": "*"}[g.Winner]
		fmt.Fprintf(table, "%s\t%s – %s\t%s\t%s\t%s\n", g.Move, name(g.South, mancala.South), name(g.North, mancala.North), result, g.Date, g.ID)
	}
	_ = table.Flush() // a strings.Builder never fails
	return p.printLines(strings.TrimSuffix(text.String(), "\n"))
}

// exploredValue writes +2 for a proven value, [-4, +2] for proven bounds and ≈+2 for an estimate.
func exploredValue(lang i18n.Language, m study.ExploredMove) string {
	if m.Chance != nil {
		return chanceFigure(lang, analysis.Value{Outcome: m.Outcome, Chance: m.Chance, WinIn: m.WinIn})
	} else if outcome := outcomeText(lang, m.Outcome); outcome != "" {
		return outcome
	} else if m.Value != nil {
		return withSign(*m.Value)
	}
	var parts []string
	if m.Estimate != nil {
		parts = append(parts, "≈"+withSign(*m.Estimate))
	}
	if m.Certainty == analysis.Bounded {
		parts = append(parts, "["+withSign(*m.Lower)+", "+withSign(*m.Upper)+"]")
	}
	return cmp.Or(strings.Join(parts, " "), "?")
}
