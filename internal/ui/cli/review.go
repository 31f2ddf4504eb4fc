package cli

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/internal/app"
	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/app/study"
	"github.com/sower/sower/internal/store/memory"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/record"
	"github.com/sower/sower/solve"
)

func (p *program) reviewCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "review FILE [RULES]",
		Short: "Judge every move of a game",
		Long: "Judge every move of a game: the seeds it lost, the better move, and each player's accuracy.\n\n" +
			"RULES serve for a file that names none. With --file or --moves, leave out FILE.",
		Example: "  sower review game.ogn\n  sower review game.ogn --ogn > reviewed.ogn\n  sower review kalah --moves CFbaE --json",
	}
	flags, search, asJSON := p.addGameFlags(command), addSearchFlags(command, analysis.ReviewTime), addJSONFlag(command)
	asOGN := command.Flags().Bool("ogn", false, "print the game as a file, with the review as comments and variations")
	command.Args, command.ValidArgsFunction = atMost(2), nil

	command.RunE = func(command *cobra.Command, args []string) error {
		if err := conflict(command, "ogn", "json"); err != nil {
			return err
		}
		found, err := flags.recordToReview(args)
		if err != nil {
			return err
		}
		if err := analysis.CheckReviewable(found.Game()); err != nil {
			return badInput(err)
		}
		reviewer := app.New(app.Config{Store: memory.New(), Budget: study.Budget{Analyst: p.solverOptions(search)}})
		defer reviewer.Close()
		bar := p.newProgressBar()
		review, err := reviewer.Study.Review(command.Context(), p.caller(), study.Subject{Record: found, Time: search.time}, study.Observer{
			Progress: func(sofar engine.Progress) { bar.update(sofar.Fraction, p.lang.Text("review.progress")) },
		})
		bar.clear()
		switch {
		case err != nil:
			return err
		case *asJSON:
			return p.printJSON(review.Review)
		case *asOGN:
			return record.Write(p.stdout, found)
		}
		return p.printLines(append([]string{reviewTable(p.lang, review.Review)}, reviewSummary(p.lang, review.Review)...)...)
	}
	return command
}

// recordToReview reads the game that the command line names. The first argument is
// the file, unless a flag gives the game.
func (f *gameFlags) recordToReview(args []string) (*record.Record, error) {
	given := f.command.Flags().Changed
	if !given("file") && !given("moves") {
		if len(args) == 0 {
			return nil, badInput(i18n.NewError("review-needs-game", nil))
		}
		if err := f.command.Flags().Set("file", args[0]); err != nil {
			return nil, err
		}
		args = args[1:]
	}
	if err := atMost(1)(f.command, args); err != nil {
		return nil, err
	}
	if given("moves") || given("position") { // the game is no longer the one that a file's notes are about
		game, err := f.game(args)
		if err != nil {
			return nil, err
		}
		return record.New(game), nil
	}
	rules, err := f.rules(args)
	if err != nil {
		return nil, err
	}
	return f.recordFromFile(rules, len(args) > 0)
}

func reviewTable(lang i18n.Language, review *analysis.Review) string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\n", lang.Text("review.column.move"), lang.Text("review.column.verdict"),
		lang.Text("review.column.loss"), lang.Text("review.column.better"), lang.Text("review.column.advantage"))
	widest := 1
	for _, value := range review.Advantage[1:] {
		widest = max(widest, value.Seeds, -value.Seeds)
	}
	about := map[bool]string{false: "≈"}
	for i, j := range review.Moves {
		verdict, loss, better := lang.Text("verdict."+string(j.Verdict)), about[j.Exact]+strconv.Itoa(j.Loss), ""
		if j.Forced {
			verdict = lang.Text("review.row.forced")
		} else if j.Loss > 0 {
			better = j.Best
		}
		after := review.Advantage[i+1]
		figure := cmp.Or(outcomeText(lang, after.Outcome), about[after.Certainty == analysis.Exact]+withSign(after.Seeds))
		fmt.Fprintf(table, "%3d %s\t%s\t%s\t%s\t%5s %s\n", i+1, j.Move, verdict, loss, better, figure, advantageBar(after.Seeds, widest))
	}
	_ = table.Flush() // a strings.Builder never fails
	return text.String()
}

// outcomeText names a win or a loss, which stands in place of a figure, and is otherwise "".
func outcomeText(lang i18n.Language, outcome solve.Outcome) string {
	if outcome != solve.Win && outcome != solve.Loss {
		return ""
	}
	return lang.Text("outcome." + string(outcome))
}

// advantageBar draws one row of the graph: North's lead to the left, South's to the right.
func advantageBar(seeds, widest int) string {
	const reach = 12
	length := (max(seeds, -seeds)*reach + widest - 1) / widest
	if seeds < 0 {
		return strings.Repeat(" ", reach-length) + strings.Repeat("█", length) + "│"
	}
	return strings.Repeat(" ", reach) + "│" + strings.Repeat("█", length)
}

func reviewSummary(lang i18n.Language, review *analysis.Review) (lines []string) {
	for side, p := range []analysis.Performance{mancala.South: review.South, mancala.North: review.North} {
		lines = append(lines, lang.Text("review.summary", i18n.Values{
			"name": lang.Text("side." + mancala.Side(side).String()), "accuracy": p.Accuracy,
			"inaccuracies": p.Inaccuracies, "mistakes": p.Mistakes, "blunders": p.Blunders, "loss": p.Loss,
		}))
	}
	if n := review.TurningPoint; n > 0 {
		lines = append(lines, lang.Text("review.summary.turning-point", i18n.Values{"number": n, "move": review.Moves[n-1].Move}))
	}
	if review.Exact {
		return append(lines, lang.Text("review.summary.exact"))
	}
	proven := 0
	for _, j := range review.Moves {
		if j.Exact {
			proven++
		}
	}
	return append(lines, lang.Text("review.summary.estimate", i18n.Values{"proven": proven, "moves": len(review.Moves)}))
}
