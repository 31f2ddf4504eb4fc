package cli

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/sower/sower/internal/pairing"
	"github.com/sower/sower/internal/pairing/trf"
	"github.com/sower/sower/internal/text/i18n"
)

var errSwissOnly = i18n.NewError("trf-swiss-only", nil)

// byeChange sets a player's byes in some of the rounds from next to last, and returns which.
type byeChange func(t *pairing.Tournament, next, last int) (from, to int, outcome pairing.Outcome, err error)

// byesCommand makes a command that changes a player's byes, and says so with the text of a key.
func (p *program) byesCommand(use, short, key string, change byeChange) *cobra.Command {
	return p.eventSubcommand(use, short, func(ctx context.Context, file eventFile, args []string) error {
		var done string
		err := file.change(ctx, func(event *trf.File) error {
			t := event.Tournament
			player, err := findPlayer(t, args[0])
			switch {
			case err != nil:
				return err
			case !event.RoundsStated && t.System == pairing.Swiss:
				return file.refuse(i18n.NewError("trf-needs-rounds", nil))
			case t.PairedRounds() >= t.Rounds:
				return file.refuse(i18n.NewError("no-rounds-left", i18n.Values{"rounds": t.Rounds}))
			}
			from, to, outcome, err := change(t, t.PairedRounds()+1, t.Rounds)
			if err != nil {
				return badInput(err)
			}
			for round := from; round <= to; round++ {
				event.SetBye(trf.Slot{Player: player, Round: round}, outcome)
			}
			done = p.lang.Text(key, i18n.Values{"player": playerLabel(t, player), "round": from, "points": float64(outcome.HalfPoints()) / 2})
			return nil
		})
		if err != nil {
			return err
		}
		return p.printLines(done)
	})
}

func (p *program) eventByeCommand() *cobra.Command {
	points, round := "0.5", 0
	command := p.byesCommand("bye FILE PLAYER", "Excuse a player from one round of a Swiss", "terminal.event.excused",
		func(t *pairing.Tournament, next, last int) (_, _ int, outcome pairing.Outcome, err error) {
			switch {
			case t.System != pairing.Swiss:
				err = errSwissOnly
			case round == 0:
				round = next
			case round < next || round > last:
				err = i18n.NewError("flag-range", i18n.Values{"option": "--round", "text": i18n.Quote(strconv.Itoa(round)), "min": next, "max": last})
			}
			return round, round, map[string]pairing.Outcome{"0": pairing.Absent, "0.5": pairing.HalfBye, "1": pairing.FullBye}[points], err
		})
	numberFlag(command, &round, "round", 1, pairing.MaxRounds, "the `ROUND` that they miss (default: the next)")
	choiceFlag(command, &points, "points", []string{"0", "0.5", "1"}, "the `POINTS` for it: 0, 0.5 or 1 (default: 0.5)")
	return command
}

func allRemaining(outcome pairing.Outcome) byeChange {
	return func(_ *pairing.Tournament, next, last int) (int, int, pairing.Outcome, error) {
		return next, last, outcome, nil
	}
}

func (p *program) eventWithdrawCommand() *cobra.Command {
	return p.byesCommand("withdraw FILE PLAYER", "Leave a player out of all the rounds to come", "terminal.event.withdrawn", allRemaining(pairing.Absent))
}

func (p *program) eventRejoinCommand() *cobra.Command {
	return p.byesCommand("rejoin FILE PLAYER", "Take back a player's withdrawal and the byes to come", "terminal.event.entered", allRemaining(""))
}

func (p *program) eventAddCommand() *cobra.Command {
	var entrant pairing.Entrant
	command := p.eventSubcommand("add FILE NAME", "Enter a player late in a Swiss", func(ctx context.Context, file eventFile, args []string) error {
		entrant.Name, entrant.Club, entrant.Group = pairing.CleanText(args[0]), pairing.CleanText(entrant.Club), pairing.CleanText(entrant.Group)
		tooLong := func(text string) bool { return utf8.RuneCountInString(text) > pairing.MaxNameLength }
		if !strings.ContainsFunc(entrant.Name, unicode.IsLetter) || slices.ContainsFunc([]string{entrant.Name, entrant.Club, entrant.Group}, tooLong) {
			return badInput(i18n.NewError("players-bad-name", i18n.Values{"max": pairing.MaxNameLength}))
		}
		var done string
		err := file.change(ctx, func(event *trf.File) error {
			t := event.Tournament
			if t.System != pairing.Swiss {
				return file.refuse(errSwissOnly)
			}
			if same := slices.IndexFunc(t.Players, func(player pairing.Player) bool { return cannotTellApart(player.Entrant, entrant) }); same >= 0 {
				return file.refuse(i18n.NewError("players-entered", i18n.Values{"player": playerLabel(t, same+1)}))
			}
			missed := slices.Repeat([]pairing.Result{{Outcome: pairing.Absent}}, t.PairedRounds())
			t.Players = append(t.Players, pairing.Player{Entrant: entrant, Results: missed})
			done = p.lang.Text("terminal.event.entered", i18n.Values{"player": playerLabel(t, len(t.Players)), "round": len(missed) + 1})
			return nil
		})
		if err != nil {
			return err
		}
		return p.printLines(done)
	})
	numberFlag(command, &entrant.Rating, "rating", 0, 9999, "the player's `RATING`")
	command.Flags().StringVar(&entrant.Club, "club", "", "the player's `CLUB`")
	command.Flags().StringVar(&entrant.Group, "group", "", "the player's age `GROUP`")
	choiceFlag(command, &entrant.Sex, "sex", []string{"f", "m"}, "the player's `SEX`: f or m")
	return command
}

// cannotTellApart reports whether a new entry has a player's name, and nothing that differs.
func cannotTellApart(player, entry pairing.Entrant) bool {
	fits := func(known, given string) bool { return given == "" || strings.EqualFold(known, given) }
	return fits(player.Name, entry.Name) && fits(player.Club, entry.Club) && fits(player.Group, entry.Group) && fits(player.Sex, entry.Sex) &&
		(entry.Rating == 0 || entry.Rating == player.Rating)
}
