package cli

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sower/sower/internal/pairing"
	"github.com/sower/sower/internal/pairing/trf"
	"github.com/sower/sower/internal/text/i18n"
)

func (p *program) eventPairCommand() *cobra.Command {
	var asJSON *bool
	var save bool
	command := p.eventSubcommand("pair FILE", "Pair the next round", func(ctx context.Context, file eventFile, _ []string) error {
		var t *pairing.Tournament
		var round pairing.Round
		pair := func(event *trf.File) (err error) {
			t = event.Tournament
			if round, err = p.pairNext(ctx, file, event); err == nil {
				event.AddRound(round)
			}
			return err
		}
		if save {
			if err := file.change(ctx, pair); err != nil {
				return err
			}
		} else if event, err := file.open(ctx); err != nil {
			return err
		} else if err := pair(event); err != nil {
			return err
		}
		return p.printRound(t, round, *asJSON)
	})
	asJSON = addJSONFlag(command)
	command.Flags().BoolVar(&save, "save", false, "record the pairing in the file")
	return command
}

func (p *program) pairNext(ctx context.Context, file eventFile, event *trf.File) (pairing.Round, error) {
	t := *event.Tournament
	next := t.PairedRounds() + 1
	openEnded := !event.RoundsStated && t.System == pairing.Swiss
	if openEnded {
		t.Rounds = pairing.MaxRounds
	}
	round, err := interruptibly(ctx, t.Pair)
	switch {
	case ctx.Err() != nil:
		return round, ctx.Err()
	case err != nil:
		return round, file.refuse(err)
	case round.Number != next:
		return round, file.refuse(i18n.NewError("trf-nobody", i18n.Values{"round": next}))
	case openEnded:
		p.warn(i18n.NewError("trf-last-round", nil))
	}
	for _, rule := range round.Relaxed {
		p.warn(i18n.NewError("trf-relaxed-"+string(rule), nil))
	}
	return round, nil
}

func (p *program) eventUnpairCommand() *cobra.Command {
	return p.eventSubcommand("unpair FILE", "Take back the last pairing of a Swiss, if it has no results", func(ctx context.Context, file eventFile, _ []string) error {
		return file.change(ctx, func(event *trf.File) error {
			t := event.Tournament
			round, err := pairedRound(t, "")
			switch {
			case t.System != pairing.Swiss:
				return file.refuse(errSwissOnly)
			case err != nil:
				return err
			case slices.ContainsFunc(t.Boards(round).Pairs, func(pair pairing.Pair) bool { return scoreOf(t, round, pair) != "" }):
				return file.refuse(i18n.NewError("trf-has-results", i18n.Values{"round": round}))
			}
			event.RemoveRound()
			return nil
		})
	})
}

func (p *program) eventRoundCommand() *cobra.Command {
	var asJSON *bool
	command := p.eventSubcommand("round FILE [ROUND]", "Show the boards and results of a round", func(ctx context.Context, file eventFile, args []string) error {
		event, err := file.open(ctx)
		if err != nil {
			return err
		}
		number, err := pairedRound(event.Tournament, strings.Join(args, ""))
		if err != nil {
			return err
		}
		return p.printRound(event.Tournament, event.Tournament.Boards(number), *asJSON)
	})
	asJSON = addJSONFlag(command)
	return command
}

// printRound shows a round that the tournament holds.
func (p *program) printRound(t *pairing.Tournament, round pairing.Round, asJSON bool) error {
	if asJSON {
		type board struct {
			pairing.Pair
			Result string `json:"result,omitempty"`
		}
		boards := []board{}
		for _, pair := range round.Pairs {
			boards = append(boards, board{pair, scoreOf(t, round.Number, pair)})
		}
		return p.printJSON(struct {
			Round   int            `json:"round"`
			Pairs   []board        `json:"pairs"`
			Bye     int            `json:"bye"`
			Relaxed []pairing.Rule `json:"relaxed"`
		}{round.Number, boards, round.Bye, round.Relaxed})
	}
	rows := [][]string{{p.lang.Text("terminal.event.board"), p.lang.Text("side.south"), p.lang.Text("side.north"), p.lang.Text("terminal.event.result")}}
	for i, pair := range round.Pairs {
		rows = append(rows, []string{strconv.Itoa(i + 1), playerLabel(t, pair.South), playerLabel(t, pair.North), scoreOf(t, round.Number, pair)})
	}
	lines := append([]string{p.lang.Text("terminal.event.round", i18n.Values{"round": round.Number})}, alignColumns(rows, 1, 2, 3)...)
	if round.Bye != 0 {
		lines = append(lines, p.lang.Text("terminal.event.bye", i18n.Values{"player": playerLabel(t, round.Bye)}))
	}
	return p.printLines(lines...)
}
