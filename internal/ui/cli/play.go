package cli

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/internal/match/player"
	"github.com/sower/sower/internal/store/library"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/internal/ui/tui"
	"github.com/sower/sower/mancala"
)

func (a *app) playCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "play [RULES]",
		Short: "Play in the terminal",
		Long: "Play in the terminal, on a board worked with the keys.\n\n" +
			"When input or output is not a terminal, it is a plain dialogue: one move a line.",
		Example: "  sower play\n  sower play awele --north 4 --pause\n  sower play kalah --south 2 --north 8,time=1s\n" +
			"  sower play oware --north 'uci:java -jar aalina.jar'",
	}
	flags, search := a.addGameFlags(command), addThinkingFlags(command)
	command.Flag("file").Usage = "play on from the game in an OGN `FILE`"
	display := addDisplayFlags(command, "", "the game's own")
	config := tui.Config{Setup: tui.Setup{
		Players: [2]string{library.Human, engine.Easy().String()},
		First:   tui.SouthFirst,
	}}
	var specs [2]*player.Spec
	addPlayerFlag(command, &config.Setup, &specs, mancala.South)
	addPlayerFlag(command, &config.Setup, &specs, mancala.North)
	choiceFlag(command, &config.Setup.First, "first", tui.Starters(), "`WHO` starts: south, north or random (default: south)")
	command.Flags().BoolVar(&config.Setup.Shuffled, "shuffle", false, "spread the seeds at random, alike in both rows")
	command.Flags().BoolVar(&config.Pause, "pause", false, "mark the computer's pit and wait for a key before each of its sowings")

	command.RunE = func(command *cobra.Command, args []string) error {
		for _, name := range []string{"first", "shuffle"} {
			if err := conflict(command, name, "position", "moves", "file"); err != nil {
				return err
			}
		}
		if flags.file == "-" {
			return badInput(i18n.NewError("file-is-input", nil))
		}
		game, err := flags.game(args)
		if err != nil {
			return err
		}
		if flags.position+flags.moves+flags.file != "" {
			config.Game = game
		}
		config.Setup.Rules, config.Lang, config.Display, config.Random = game.Rules(), a.lang, *display, search.random
		return a.play(command.Context(), config, specs, search)
	}
	return command
}

// play starts the computers that were named and opens the library, for as long as the person plays.
func (a *app) play(ctx context.Context, config tui.Config, specs [2]*player.Spec, search *searchFlags) (err error) {
	resources, onBoard := a.resources(search, len(specs)), isTerminal(a.stdin) && isTerminal(a.stdout)
	if onBoard {
		var held heldWarnings
		resources.Warn = held.add
		defer held.release(a.warn)
	}
	config.Workspace = engine.NewWorkspace(resources)
	defer config.Workspace.Close()
	for side, spec := range specs {
		if config.Time[side] = search.time; spec == nil {
			continue
		}
		config.Time[side] = cmp.Or(spec.Limits.Time, search.time)
		if config.Given[side], err = player.Start(ctx, spec.Within(search.limits()), resources); err != nil {
			return blameSetup(err)
		}
		defer config.Given[side].Close()
	}
	if config.Library, err = a.openLibrary(); err != nil {
		return err
	}
	defer config.Library.Close()
	if onBoard {
		return tui.Play(ctx, config, isLively(a.stdout))
	}
	if err = tui.Converse(ctx, config, a.stdin, a.stdout, a.stderr); errors.Is(err, tui.ErrRefusedInput) {
		return errReported
	}
	return err
}

// addPlayerFlag adds --south or --north, which take a player such as "8,time=1s".
func addPlayerFlag(command *cobra.Command, setup *tui.Setup, specs *[2]*player.Spec, side mancala.Side) {
	usage := "`WHO` plays " + side.String() + ": human, easy, a level from 0 to 12, expert or uci:COMMAND (default: " + setup.Players[side] + ")"
	command.Flags().Func(side.String(), usage, func(text string) error {
		if strings.EqualFold(text, library.Human) {
			setup.Players[side], specs[side] = library.Human, nil
			return nil
		}
		spec, err := player.Parse(text)
		if coded, ok := errors.AsType[i18n.Coded](err); ok && coded.Code() == "unknown-player" {
			return notOneOf("--"+side.String(), text, append([]string{library.Human}, player.Kinds()...))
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
