package cli

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/internal/app"
	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/app/study"
	"github.com/sower/sower/internal/store/memory"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/record"
)

func (p *program) reviewCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "review FILE [RULES]",
		Short: "Judge every move of a game",
		Long: "Judge every move of a game: the winning chances and any seeds that it lost, the better move, why each\n" +
			"mistake is one, and each player's accuracy. Without --time the review is the same on every run.\n\n" +
			"RULES serve for a file that names none. With --file or --moves, leave out FILE.",
		Example: "  sower review game.ogn\n  sower review game.ogn --ogn > reviewed.ogn\n  sower review kalah --moves CFbaE --json",
	}
	flags, search, asJSON := p.addGameFlags(command), addSearchFlags(command), addJSONFlag(command)
	search.addNodesFlag(command)
	command.Flags().Lookup("nodes").Usage = fmt.Sprintf("search about `N` nodes for each position, and more for suspect moves (default: %d, unless --time is given)", analysis.ReviewNodes)
	command.Flags().Lookup("time").Usage = "take about this `DURATION` for the whole game, such as 30s; the result then varies from run to run"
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
		review, err := reviewer.Study.Review(command.Context(), p.caller(), study.Subject{Record: found, Time: search.time, Nodes: search.nodes}, study.Observer{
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
		return p.printLines(reviewText(p.lang, review.Review, found.Game())...)
	}
	return command
}

// recordToReview reads the game that the command line names. The first argument is
// the file, unless a flag gives the game.
func (f *gameFlags) recordToReview(args []string) (*record.Record, error) {
	given := f.command.Flags().Changed
	if !given("file") && !given("moves") {
		if len(args) == 0 || namesOnlyRules(args[0]) {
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

// namesOnlyRules reports whether an argument is a game's name, as other commands take, and no file's.
func namesOnlyRules(arg string) bool {
	_, fileErr := os.Stat(arg)
	_, rulesErr := mancala.ParseRules(arg)
	return fileErr != nil && rulesErr == nil
}
