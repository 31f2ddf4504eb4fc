package cli

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/internal/app"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/app/study"
	"github.com/sower/sower/internal/match/player"
	"github.com/sower/sower/internal/store/sqlstore"
	"github.com/sower/sower/internal/text/charset"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/internal/ui/tui"
	"github.com/sower/sower/mancala"
)

func (p *program) playCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "play [RULES]",
		Short: "Play in the terminal",
		Long: "Play in the terminal, on a board worked with the keys.\n\n" +
			"When input or output is not a terminal, it is a plain dialogue: one move a line.",
		Example: "  sower play\n  sower play awele --north 4 --pause\n  sower play kalah --south 2 --north 8,time=1s\n" +
			"  sower play congkak --match rounds\n  sower play mangala --match sets --swap\n  sower play --resume\n" +
			"  sower play oware --north 'uci:java -jar aalina.jar service'",
	}
	flags, search := p.addGameFlags(command), addThinkingFlags(command)
	command.Flag("file").Usage = "play on from the game in an OGN `FILE`"
	display := addDisplayFlags(command)
	flags.display = display
	config := tui.Config{Setup: tui.Setup{Players: [2]string{model.Human, engine.Easy().String()}}}
	var specs [2]*player.Spec
	addPlayerFlag(command, &config.Setup, &specs, mancala.South)
	addPlayerFlag(command, &config.Setup, &specs, mancala.North)
	choiceFlag(command, &config.Setup.First, "first", tui.Starters(), "`WHO` starts: south, north or random (default: south, but in Congkak a person who plays the computer)")
	command.Flags().BoolVar(&config.Setup.Shuffled, "shuffle", false, "spread the seeds at random, alike in both rows")
	command.Flags().BoolVar(&config.Pause, "pause", false, "mark the computer's pit and wait for a key before each of its sowings")
	addMatchFlags(command, &config.Setup)
	resume := command.Flags().Bool("resume", false, "go on with the last unfinished game or match, of RULES if they are given")

	command.RunE = func(command *cobra.Command, args []string) error {
		for _, name := range []string{"first", "shuffle", "match", "sets", "swap"} {
			if err := conflict(command, name, "position", "moves", "file", "resume"); err != nil {
				return err
			}
		}
		if err := conflict(command, "resume", "position", "moves", "file"); err != nil {
			return err
		}
		namesRules := len(args) > 0 || command.Flags().Changed("pits") || command.Flags().Changed("seeds")
		if flags.file == "-" {
			return badInput(i18n.NewError("file-is-input", nil))
		}
		for _, spec := range specs {
			if spec != nil {
				args = flags.withAgentRules(args, *spec)
			}
		}
		game, err := flags.game(args)
		if err != nil {
			return err
		}
		if flags.position+flags.moves+flags.file != "" {
			config.Game, config.File = game, flags.record
		}
		if *resume {
			if config.Resume = (&tui.Resume{}); namesRules {
				config.Resume.Rules = game.Rules().String()
			}
		}
		config.Chosen = [2]bool{command.Flags().Changed("south"), command.Flags().Changed("north")}
		config.Setup.FitOpponent = !command.Flags().Changed("north")
		config.Setup.Rules, config.Lang, config.Display = game.Rules(), p.lang, *display
		if err := settleMatch(&config.Setup); err != nil {
			return badInput(err)
		}
		return p.play(command.Context(), config, specs, search, flags.encoding)
	}
	return command
}

// play starts the computers that were named and opens the library, for as long as the person plays.
func (p *program) play(ctx context.Context, config tui.Config, specs [2]*player.Spec, search *searchFlags, encoding charset.Encoding) (err error) {
	resources, onBoard := p.resources(search, len(specs)), isTerminal(p.stdin) && isTerminal(p.stdout)
	if onBoard {
		var held heldWarnings
		resources.Warn = held.add
		defer held.release(p.warn)
	}
	for side, spec := range specs {
		if config.Time[side] = search.time; spec == nil {
			continue
		}
		if err := p.checkAgents(config.Setup.Rules, *spec); err != nil {
			return err
		}
		config.Time[side] = cmp.Or(spec.Limits.Time, search.time)
		if config.Given[side], err = player.Start(ctx, spec.Within(search.limits()), resources); err != nil {
			return blameSetup(err)
		}
		defer config.Given[side].Close()
	}
	err = p.withLibrary(sqlstore.Open, app.Config{Budget: study.Budget{Expert: resources}, Random: search.random}, func(games *app.App) error {
		if config.App = games; onBoard {
			return tui.Play(ctx, config, isLively(p.stdout))
		}
		return tui.Converse(ctx, config, encoding.Convert(p.stdin), p.stdout, p.stderr)
	})
	if errors.Is(err, tui.ErrRefusedInput) {
		return errReported
	} else if coded, ok := errors.AsType[i18n.Coded](err); ok && (coded.Code() == "nothing-to-resume" || coded.Code() == "resume-engine") {
		return badInput(err)
	}
	return err
}

// addMatchFlags adds --match, --sets and --swap.
func addMatchFlags(command *cobra.Command, setup *tui.Setup) {
	choiceFlag(command, &setup.Match.Kind, "match", []model.MatchKind{model.Sets, model.Rounds},
		"play a match of this `KIND`: sets, or in Congkak and Pallanguzhi rounds")
	numberFlag(command, &setup.Match.Sets, "sets", tui.FewestSets, model.MaxMatchGames, "play a match of `N` sets (default for --match sets: 2, or 5 in Mangala)")
	command.Flags().BoolVar(&setup.Swap, "swap", false, "let the second player take over the first one's side after the first turn")
}

// settleMatch lets --sets stand alone, and refuses a match that cannot be played before anything is saved.
func settleMatch(setup *tui.Setup) error {
	switch match := &setup.Match; {
	case match.Kind == model.Rounds && match.Sets > 0:
		return i18n.NewError("flag-conflict", i18n.Values{"flag": "--sets", "other": "--match rounds"})
	case match.Kind == model.Rounds && !setup.Rules.HasRounds():
		return i18n.NewError("no-rounds", i18n.Values{"rules": setup.Rules})
	case match.Sets > 0:
		match.Kind = model.Sets
	}
	return nil
}

// addPlayerFlag adds --south or --north, which take a player such as "8,time=1s".
func addPlayerFlag(command *cobra.Command, setup *tui.Setup, specs *[2]*player.Spec, side mancala.Side) {
	usual := [...]string{model.Human, "the bot that fits your rating"}[side]
	usage := "`WHO` plays " + side.String() + ": human, bot1 to bot10, easy, a level from 0 to 12, expert, uci:COMMAND or kgp:COMMAND (default: " + usual + ")"
	command.Flags().Func(side.String(), usage, func(text string) error {
		if strings.EqualFold(text, model.Human) {
			setup.Players[side], specs[side] = model.Human, nil
			return nil
		}
		spec, err := player.Parse(text)
		if coded, ok := errors.AsType[i18n.Coded](err); ok && coded.Code() == "unknown-player" {
			return notOneOf("--"+side.String(), text, append([]string{model.Human}, player.Kinds()...))
		}
		setup.Players[side], specs[side] = spec.Kind(), &spec
		return err
	})
	completeWith(command, side.String(), tui.Players()...)
}

// heldWarnings wait until the board has given the screen back.
type heldWarnings struct {
	mutex sync.Mutex
	held  []error
}

func (h *heldWarnings) add(err error) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	h.held = append(h.held, err)
}

func (h *heldWarnings) release(warn func(error)) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	for _, err := range h.held {
		warn(err)
	}
}
