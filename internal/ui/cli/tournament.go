package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"github.com/sower/sower/internal/match/arena"
	"github.com/sower/sower/internal/match/outside"
	"github.com/sower/sower/internal/match/player"
	"github.com/sower/sower/internal/match/tournament"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/record"
)

// tournamentFlags are the choices of one tournament.
type tournamentFlags struct {
	*contestFlags
	games            int
	list, title, out string
	allowEdits       bool
}

func (p *program) tournamentCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "tournament [RULES] --player A --player B ...",
		Short: "Play a round robin between computers",
		Long: "Play a round robin between levels, UCI engines and KGP agents, and rate them.\n\n" +
			"Games are saved as they end, and the same command carries on after a kill. The folder gets\n" +
			"the results as a page, JSON and CSV, the games, and a log of each forfeit.",
		Example: "  sower tournament awele --player 2 --player 4 --player 6 --games 100\n" +
			"  sower tournament kalah --player 'kgp:python3 ama.py' --player 'uci:./rival' --player expert --clock 10+0.1\n" +
			"  sower tournament kalah --players class.txt --time 100ms --title 'Spring term' --out spring",
	}
	f := &tournamentFlags{contestFlags: p.addContestFlags(command, "for each player"), games: 10}
	flags, asJSON := command.Flags(), addJSONFlag(command)
	numberFlag(command, &f.games, "games", 1, tournament.MaxGames, "play `N` games a pair (default: 10)")
	flags.StringVar(&f.list, "players", "", "take more players from `FILE`, one on each line")
	flags.StringVar(&f.title, "title", "", "head the page and the games with `TEXT`")
	flags.StringVar(&f.out, "out", "", "keep everything in `DIR` (default: a folder under tournaments in the data folder)")
	flags.BoolVar(&f.allowEdits, "allow-edits", false, "carry on even if a player's program has changed since the tournament began")
	_ = command.MarkFlagDirname("out") // fails only for an unknown flag
	completeWith(command, "title")

	command.RunE = func(command *cobra.Command, args []string) error {
		plan, err := f.plan(args)
		if err != nil {
			return err
		}
		t, err := p.openTournament(f.out, plan)
		if err != nil {
			return badInput(asUnwritable(err))
		}
		defer t.Close()
		err = blameSetup(p.runTournament(command.Context(), t, f.search))
		if t.Played() == 0 || outside.IsSetupError(err) {
			return asUnwritable(err)
		}
		results := t.Results()
		published := t.Publish(results, p.lang)
		results.Folder = t.Dir
		return asUnwritable(cmp.Or(p.printResults(results, *asJSON), published, err))
	}
	return command
}

func (f *tournamentFlags) plan(args []string) (plan tournament.Plan, err error) {
	if f.command.Flags().Changed("players") {
		listed, err := interruptibly(f.command.Context(), func() ([]player.Spec, error) {
			file, err := os.Open(f.list)
			if err != nil {
				return nil, err
			}
			defer file.Close()
			text := f.encoding.ConvertFile(file, record.MaxFileSize)
			defer text.Close()
			return player.ReadList(text, tournament.MaxPlayers)
		})
		if err != nil && f.command.Context().Err() == nil {
			err = badInput(fmt.Errorf("%s: %w", f.list, fileError(err)))
		}
		if f.players = append(f.players, listed...); err != nil {
			return plan, err
		}
	}
	if len(f.players) < 2 || len(f.players) > tournament.MaxPlayers {
		return plan, badInput(i18n.NewError("tournament-players", i18n.Values{"max": tournament.MaxPlayers}))
	}
	plan = tournament.Plan{
		Title: outside.Printable(f.title, 200), Players: f.players, Games: f.games, Clock: f.clock, Limits: f.search.limits(),
		Seed: f.search.seed, SeedGiven: f.command.Flags().Changed("random-seed"), SameOpenings: f.command.Flags().Changed("openings"),
		AllowEdits: f.allowEdits,
	}
	plan.Rules, plan.Openings, err = f.resolve(args)
	return plan, err
}

// openTournament opens the named folder. With no name it derives one from the plan, so that the same
// command resumes the same tournament.
func (p *program) openTournament(dir string, plan tournament.Plan) (*tournament.Tournament, error) {
	if dir == "-" {
		return nil, i18n.NewError("tournament-out", nil)
	} else if dir != "" {
		return tournament.Open(dir, plan)
	}
	data, err := p.dataDir()
	if err != nil {
		return nil, err
	}
	here, _ := os.Getwd() // only distinguishes equal relative paths in different folders
	return tournament.OpenLatest(filepath.Join(data, "tournaments", plan.Rules.Name()+"-"+plan.Key(here)), plan)
}

func (p *program) runTournament(ctx context.Context, t *tournament.Tournament, search *searchFlags) error {
	before, bar := t.Played(), p.newProgressBar()
	defer bar.clear()
	if values := (i18n.Values{"games": before, "total": t.Total(), "path": t.Dir}); before == t.Total() {
		fmt.Fprintln(p.stderr, p.lang.Text("tournament.over", values))
	} else if before > 0 {
		fmt.Fprintln(p.stderr, p.lang.Text("tournament.resumed", values))
	}
	started, experts := time.Now(), t.Experts(search.threads)
	arena.ReserveRefereeThread(search.threads, experts)
	return t.Run(ctx, tournament.RunOptions{
		Threads: search.threads, Resources: p.resources(search, experts), Lang: p.lang, StartFailed: p.warn,
		Finished: func(game arena.Outcome, log string) {
			p.showForfeit(bar, game, log)
			if done := t.Played(); bar.due() {
				left := time.Duration(float64(time.Since(started)) * float64(t.Total()-done) / float64(done-before))
				bar.update(float64(done)/float64(t.Total()), p.lang.Text("tournament.progress", i18n.Values{"games": done, "total": t.Total(), "time": left.Round(time.Second)}))
			}
		},
	})
}

// asUnwritable turns a file system error into the translated "cannot be written" error.
func asUnwritable(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return unwritable(failure.Path, failure)
	}
	return err
}
