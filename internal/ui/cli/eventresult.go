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

// gameResult is a result with the ways to type it. It is shown in the first.
type gameResult struct {
	south, north pairing.Outcome
	spellings    []string
}

var gameResults = []gameResult{
	{pairing.Win, pairing.Loss, []string{"1-0", "south"}},
	{pairing.Loss, pairing.Win, []string{"0-1", "north"}},
	{pairing.Draw, pairing.Draw, []string{"1/2-1/2", "draw", "1/2", "½-½", "½", "0.5-0.5", "0,5-0,5", "="}},
	{pairing.ForfeitWin, pairing.ForfeitLoss, []string{"1-0f"}},
	{pairing.ForfeitLoss, pairing.ForfeitWin, []string{"0-1f"}},
	{pairing.ForfeitLoss, pairing.ForfeitLoss, []string{"0-0f"}},
	{pairing.Pending, pairing.Pending, []string{"pending"}},
}

// scoreOf returns a game's result as it is typed, or "" if it has none yet.
func scoreOf(t *pairing.Tournament, round int, pair pairing.Pair) string {
	south, north := t.Players[pair.South-1].ResultIn(round).Outcome, t.Players[pair.North-1].ResultIn(round).Outcome
	for _, result := range gameResults {
		if result.south == south && result.north == north && south != pairing.Pending {
			return result.spellings[0]
		}
	}
	return ""
}

// parseGameResult reads a result. "win" and "loss" are those of the player who was named, if any.
func parseGameResult(text string, pair pairing.Pair, named int) (gameResult, error) {
	word := strings.NewReplacer(" ", "", "–", "-", ":", "-").Replace(strings.ToLower(text))
	if named != 0 && (word == "win" || word == "loss") {
		if (word == "win") == (named == pair.South) {
			word = "south"
		} else {
			word = "north"
		}
	}
	var choices []string
	for _, result := range gameResults {
		if slices.Contains(result.spellings, word) {
			return result, nil
		}
		choices = append(choices, result.spellings[0])
	}
	if named != 0 {
		choices = append(choices, "win", "loss")
	}
	return gameResult{}, badInput(notOneOf("RESULT", text, choices))
}

func (p *program) eventResultCommand() *cobra.Command {
	var byNumber bool
	command := p.eventSubcommand("result FILE ROUND BOARD RESULT", "Record or correct the result of a game", func(ctx context.Context, file eventFile, args []string) error {
		var recorded string
		err := file.change(ctx, func(event *trf.File) error {
			t := event.Tournament
			round, err := pairedRound(t, args[0])
			if err != nil {
				return err
			}
			pair, named, err := findGame(t, round, args[1], byNumber)
			if err != nil {
				return err
			}
			result, err := parseGameResult(args[2], pair, named)
			if err != nil {
				return err
			}
			if earlier := scoreOf(t, round, pair); earlier != "" && earlier != result.spellings[0] {
				p.warn(i18n.NewError("trf-result-replaced", i18n.Values{"result": earlier}))
			}
			t.Players[pair.South-1].Results[round-1].Outcome = result.south
			t.Players[pair.North-1].Results[round-1].Outcome = result.north
			recorded = playerLabel(t, pair.South) + "  " + result.spellings[0] + "  " + playerLabel(t, pair.North)
			return nil
		})
		if err != nil {
			return err
		}
		return p.printLines(recorded)
	})
	command.Long = command.Short + ".\n\nBOARD is the board's number, or the name of either player. RESULT has South's score first: 1-0, 0-1 or draw; " +
		"1-0f, 0-1f or 0-0f for a forfeit; or pending, to take a result back. After a player, win and loss are that player's."
	command.Example = "  sower event result cup.trf 2 5 0-1\n  sower event result cup.trf 2 \"Ama Mensah\" win"
	command.Flags().BoolVar(&byNumber, "player", false, "take BOARD for a player's starting number")
	return command
}

// findGame returns the game on a board or of a player, and that player's number or 0.
func findGame(t *pairing.Tournament, round int, text string, byNumber bool) (pair pairing.Pair, named int, err error) {
	pairs := t.Boards(round).Pairs
	if _, err := strconv.Atoi(text); err == nil && !byNumber {
		board, err := numberArgument("BOARD", text, len(pairs))
		if err != nil {
			return pair, 0, err
		}
		return pairs[board-1], 0, nil
	}
	if named, err = findPlayer(t, text); err != nil {
		return pair, 0, err
	}
	for _, pair := range pairs {
		if pair.South == named || pair.North == named {
			return pair, named, nil
		}
	}
	return pair, 0, badInput(i18n.NewError("trf-no-game", i18n.Values{"player": playerLabel(t, named), "round": round}))
}
