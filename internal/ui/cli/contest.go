package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"math/rand/v2"
	"os"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/match/arena"
	"github.com/sower/sower/internal/match/clock"
	"github.com/sower/sower/internal/match/kgp"
	"github.com/sower/sower/internal/match/player"
	"github.com/sower/sower/internal/text/describe"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/internal/text/spool"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/record"
)

// contestFlags are the choices that a match and a tournament share.
type contestFlags struct {
	*gameFlags
	search   *searchFlags
	players  []player.Spec
	random   int // moves of an opening
	openings string
	clock    clock.Control
	margin   time.Duration
}

func (p *program) addContestFlags(command *cobra.Command, howOften string) *contestFlags {
	f := &contestFlags{gameFlags: p.addGameFlags(command), search: addThinkingFlags(command), random: 4}
	flags := command.Flags()
	f.search.addNodesFlag(command)
	command.Flag("threads").Usage = "use `N` threads, which is usually as many games at once (default: one for each processor)"
	flags.Func("player", "`WHO` plays: a level, uci:COMMAND or kgp:COMMAND, with any settings, as in 8,time=1s; give it "+howOften, func(text string) error {
		spec, err := player.Parse(text)
		f.players = append(f.players, spec)
		return err
	})
	flags.Func("clock", "give each side `SECONDS+INCREMENT` for the game, such as 10+0.1", func(text string) (err error) {
		f.clock, err = clock.Parse(text)
		return err
	})
	flags.Func("margin", "let an outside engine answer late by `DURATION`, and take five times that to start (default: 2s)", func(text string) (err error) {
		f.margin, err = player.ParseMargin("--margin", text)
		return err
	})
	numberFlag(command, &f.random, "opening-moves", 0, 100, "open with `N` random moves (default: 4)")
	flags.StringVar(&f.openings, "openings", "", "take the openings from `FILE`: OGN, or a position or move list on each line")
	completeWith(command, "player", game.LevelNames()...)
	completeWith(command, "clock")
	completeWith(command, "margin")
	return f
}

// openingSource yields openings, at random unless they come from a file.
type openingSource = func(*rand.Rand) iter.Seq[*mancala.Game]

// resolve validates the flags together, and applies --margin to the players that have no margin of
// their own.
func (f *contestFlags) resolve(args []string) (rules mancala.Rules, _ openingSource, err error) {
	if err := cmp.Or(conflict(f.command, "openings", "opening-moves", "position", "moves", "file"), conflict(f.command, "clock", "time")); err != nil {
		return rules, nil, err
	}
	from, err := f.game(f.withAgentRules(args, f.players...))
	if err != nil {
		return rules, nil, err
	} else if from.Over() {
		return rules, nil, badInput(i18n.NewError("already-over", nil))
	}
	for i := range f.players {
		if f.players[i].SpeaksKGP() && from.Position().HasClosedPits() {
			return rules, nil, badInput(kgp.ErrClosedPits)
		}
		f.players[i].Program.Margin = cmp.Or(f.players[i].Program.Margin, f.margin)
	}
	source, err := f.chooseOpenings(from)
	if err == nil {
		err = f.program.checkAgents(from.Rules(), f.players...)
	}
	return from.Rules(), source, err
}

// withAgentRules makes Kalah the default rules if a KGP agent plays, since the protocol's agents
// assume them. Rules that the arguments, a board or a game file name are kept.
func (f *gameFlags) withAgentRules(args []string, players ...player.Spec) []string {
	_, named := mancala.RulesNamedIn(f.position)
	if len(args) == 0 && f.file == "" && !named && slices.ContainsFunc(players, player.Spec.SpeaksKGP) {
		return []string{"kalah"}
	}
	return args
}

// checkAgents refuses rules that a player cannot play, and warns of those that the Kalah Game
// Protocol does not expect.
func (p *program) checkAgents(rules mancala.Rules, players ...player.Spec) error {
	for _, spec := range players {
		if err := spec.CheckRules(rules); err != nil {
			return badInput(err)
		}
	}
	if slices.ContainsFunc(players, player.Spec.SpeaksKGP) && !kgp.IsKalah(rules) {
		p.warn(i18n.NewError("kgp-rules", i18n.Values{"rules": rules}))
	}
	return nil
}

func (f *contestFlags) chooseOpenings(from *mancala.Game) (openingSource, error) {
	if !f.command.Flags().Changed("openings") {
		return func(random *rand.Rand) iter.Seq[*mancala.Game] { return arena.RandomOpenings(from, f.random, random) }, nil
	}
	var openings iter.Seq[*mancala.Game]
	file, err := os.Open(f.openings)
	if err == nil {
		defer file.Close()
		openings, err = interruptibly(f.command.Context(), func() (iter.Seq[*mancala.Game], error) {
			if fileSize(file) > record.MaxFileSize {
				return nil, spool.TooLarge(record.MaxFileSize)
			}
			text := f.encoding.ConvertFile(file, record.MaxFileSize)
			defer text.Close()
			return arena.ReadOpenings(text, from.Rules(), arena.Notation{Layout: f.layout, Numbering: f.numbering, Warn: func(err error) {
				f.program.warn(fmt.Errorf("%s: %w", f.openings, err))
			}})
		})
	}
	if errors.Is(err, context.Canceled) {
		return nil, err
	} else if err != nil {
		return nil, badInput(fmt.Errorf("%s: %w", f.openings, fileError(err)))
	}
	return func(*rand.Rand) iter.Seq[*mancala.Game] { return openings }, nil
}

// showForfeit reports a game that was forfeited, with the path of its log if it has one.
func (p *program) showForfeit(bar *progressBar, game arena.Outcome, log string) {
	if game.Fault == nil {
		return
	}
	text := p.lang.Text("terminal.match.forfeit", i18n.Values{"number": game.Number, "name": game.Offender, "cause": describe.Error(p.lang, game.Fault)})
	if log != "" {
		text = p.lang.Text("forfeit.see", i18n.Values{"text": text, "path": log})
	}
	bar.clear()
	fmt.Fprintln(p.stderr, "sower:", text)
}
