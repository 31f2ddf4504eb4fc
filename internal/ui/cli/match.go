package cli

import (
	"cmp"
	"fmt"
	"os"
	"strconv"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/sower/sower/internal/match/arena"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// matchFlags are the choices of one match.
type matchFlags struct {
	*contestFlags
	games     int
	out, logs string
	test      *arena.SPRT
	chosen    mancala.Rules
}

func (p *program) matchCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "match [RULES] --player A --player B",
		Short: "Play a match between two computers",
		Long: "Play a match between levels or outside engines, and estimate the difference in Elo.\n\n" +
			"Each opening is played twice, with the sides swapped. Games are saved as they end.",
		Example: "  sower match awele --player 6 --player 4 --games 200\n" +
			"  sower match oware --player expert --player 'uci,option.Hash=64:java -jar aalina.jar service' --time 100ms\n" +
			"  sower match kalah --player 'kgp:python3 agent.py' --player 4 --clock 10+0.1 --logs logs\n" +
			"  sower match kalah --player expert,nodes=20000 --player expert,nodes=10000 --games 10000 --sprt 0,20",
	}
	f := &matchFlags{contestFlags: p.addContestFlags(command, "twice"), games: 100}
	flags, asJSON := command.Flags(), addJSONFlag(command)
	numberFlag(command, &f.games, "games", 1, 1e9, "play `N` games (default: 100)")
	flags.StringVar(&f.out, "out", "", "add the games to `FILE` (default: a new one under matches in the data folder)")
	flags.Func("sprt", "stop once the first player is shown to lead by ELO1 and not ELO0, or the reverse: `ELO0,ELO1`", f.setTest)
	flags.StringVar(&f.logs, "logs", "", "write a log of each forfeit in `DIR`")
	completeWith(command, "sprt")

	command.RunE = func(command *cobra.Command, args []string) error {
		match, err := f.match(args)
		if err != nil {
			return err
		}
		file, err := p.openMatchFile(f.out)
		if err != nil {
			return err
		}
		bar := p.newProgressBar()
		sayRules := sync.OnceFunc(func() { // once the players have started, so that their faults stand alone
			if len(args) == 0 && f.file == "" {
				fmt.Fprintln(p.stderr, p.lang.Text("terminal.match.rules", i18n.Values{"rules": f.chosen}))
			}
		})
		match.Finished = func(game arena.Game) error {
			if err := appendGame(file, game.Record); err != nil {
				return err
			}
			sayRules()
			var log string
			if game.Fault != nil && f.logs != "" {
				var err error
				if log, err = game.WriteLog(f.logs, p.lang); err != nil {
					p.warn(asUnwritable(err))
					log = ""
				}
			}
			p.showForfeit(bar, game.Outcome, log)
			p.showMatchProgress(bar, match, game)
			return nil
		}
		arena.ReserveRefereeThread(match.Threads, match.Experts())
		result, err := arena.Play(command.Context(), match)
		bar.clear()
		err = cmp.Or(blameSetup(err), file.Close())
		if result.Games() == 0 && f.out == "" {
			_ = os.Remove(file.Name()) // an empty file of our own making
		}
		if result.Games() == 0 {
			return err
		}
		return cmp.Or(p.printStanding(result, match.Test, file.Name(), *asJSON), err)
	}
	return command
}

func (f *matchFlags) setTest(text string) error {
	first, second, _ := strings.Cut(text, ",")
	elo0, err0 := strconv.ParseFloat(strings.TrimSpace(first), 64)
	elo1, err1 := strconv.ParseFloat(strings.TrimSpace(second), 64)
	if ordered := -1000 <= elo0 && elo0 < elo1 && elo1 <= 1000; err0 != nil || err1 != nil || !ordered {
		return i18n.NewError("match-sprt", i18n.Values{"text": i18n.Quote(text)})
	}
	f.test = &arena.SPRT{Elo0: elo0, Elo1: elo1}
	return nil
}

func (f *matchFlags) match(args []string) (match arena.Match, err error) {
	if len(f.players) != len(match.Players) {
		return match, badInput(i18n.NewError("match-players", nil))
	}
	var openings openingSource
	if f.chosen, openings, err = f.resolve(args); err != nil {
		return match, err
	}
	match = arena.Match{Games: f.games, Clock: f.clock, Threads: f.search.threads, Seed: f.search.random.Uint64(), Test: f.test}
	for i, spec := range f.players {
		match.Players[i] = spec.Within(f.search.limits())
	}
	match.Resources = f.program.resources(f.search, match.Experts())
	match.Openings = openings(f.search.random)
	return match, nil
}
