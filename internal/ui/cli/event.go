package cli

import (
	"context"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sower/sower/internal/pairing"
	"github.com/sower/sower/internal/text/i18n"
)

func (p *program) eventCommand() *cobra.Command {
	event := &cobra.Command{
		Use:   "event",
		Short: "Run a tournament between people, on a file in FIDE's format",
		Long:  "Pair and rank a Swiss or a round robin between people. It is kept in a file in FIDE's Tournament Report Format (TRF), in which white is South.",
		Example: "  sower event new players.csv --out cup.trf --rounds 5\n  sower event pair cup.trf --save\n" +
			"  sower event result cup.trf 1 3 1-0\n  sower event standings cup.trf",
	}
	groupCommand(event)
	event.AddCommand(
		p.eventPlayersCommand(), p.eventNewCommand(), p.eventPairCommand(), p.eventUnpairCommand(), p.eventRoundCommand(), p.eventResultCommand(),
		p.eventByeCommand(), p.eventWithdrawCommand(), p.eventRejoinCommand(), p.eventAddCommand(), p.eventStandingsCommand(),
	)
	return event
}

// eventWork is a subcommand of event. Its file is the first argument, and args are the others.
type eventWork func(ctx context.Context, file eventFile, args []string) error

// eventSubcommand takes the arguments that its usage names. Those in brackets are optional.
func (p *program) eventSubcommand(use, short string, work eventWork) *cobra.Command {
	most := strings.Count(use, " ")
	command := &cobra.Command{Use: use, Short: short, Args: atMost(most)}
	file := eventFile{stdin: p.stdin}
	encodingFlag(command, &file.encoding)
	command.RunE = func(command *cobra.Command, args []string) error {
		if len(args) < most-strings.Count(use, "[") {
			return badInput(i18n.NewError("trf-usage", i18n.Values{"usage": "sower event " + use}))
		}
		file.path = args[0]
		return work(command.Context(), file, args[1:])
	}
	return command
}

// numberArgument reads a whole number from 1.
func numberArgument(name, text string, most int) (int, error) {
	number, err := strconv.Atoi(text)
	if err != nil || number < 1 || number > most {
		return 0, badInput(i18n.NewError("flag-range", i18n.Values{"option": name, "text": i18n.Quote(text), "min": 1, "max": most}))
	}
	return number, nil
}

// pairedRound reads the number of a round that has been paired, or gives the last for "".
func pairedRound(t *pairing.Tournament, text string) (int, error) {
	last := t.PairedRounds()
	switch {
	case last == 0:
		return 0, badInput(i18n.NewError("trf-not-paired", nil))
	case text == "":
		return last, nil
	}
	return numberArgument("ROUND", text, last)
}

// findPlayer returns the starting number for a number, a name, or words that only one name has.
func findPlayer(t *pairing.Tournament, text string) (int, error) {
	if _, err := strconv.Atoi(text); err == nil {
		return numberArgument("PLAYER", text, len(t.Players))
	}
	words := func(name string) string {
		return " " + i18n.Fold(pairing.CleanText(strings.ReplaceAll(name, ",", " "))) + " "
	}
	wanted := words(text)
	var whole, partial []int
	for i, player := range t.Players {
		if name := words(player.Name); name == wanted {
			whole = append(whole, i+1)
		} else if strings.Contains(name, wanted) {
			partial = append(partial, i+1)
		}
	}
	if whole == nil {
		whole = partial
	}
	switch len(whole) {
	case 0:
		return 0, badInput(i18n.NewError("trf-no-such-player", i18n.Values{"text": i18n.Quote(text)}))
	case 1:
		return whole[0], nil
	}
	return 0, badInput(i18n.NewError("trf-unclear-player", i18n.Values{"text": i18n.Quote(text), "player": playerLabel(t, whole[0]), "other": playerLabel(t, whole[1])}))
}

// playerLabel is a player's name with their starting number.
func playerLabel(t *pairing.Tournament, number int) string {
	return t.Players[number-1].Name + " (" + strconv.Itoa(number) + ")"
}
