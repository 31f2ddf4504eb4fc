package cli

import (
	"context"
	"encoding/csv"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sower/sower/internal/pairing"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/internal/text/spreadsheet"
)

// fideTieBreaks are FIDE's abbreviations.
var fideTieBreaks = map[pairing.TieBreak]string{
	pairing.BuchholzCut1: "BH-C1", pairing.Buchholz: "BH", pairing.SonnebornBerger: "SB", pairing.DirectEncounter: "DE", pairing.Wins: "WIN",
}

// parseTieBreaks reads a list of names or abbreviations, or "none".
func parseTieBreaks(list string) ([]pairing.TieBreak, error) {
	order, all := []pairing.TieBreak{}, pairing.DefaultTieBreaks(pairing.Swiss)
	bare := strings.NewReplacer("-", "", "/", "", " ", "").Replace
	if strings.EqualFold(list, "none") {
		return order, nil
	}
	for word := range strings.SplitSeq(list, ",") {
		found := slices.IndexFunc(all, func(tieBreak pairing.TieBreak) bool {
			return strings.EqualFold(bare(word), string(tieBreak)) || strings.EqualFold(bare(word), bare(fideTieBreaks[tieBreak]))
		})
		if found < 0 {
			var names []string
			for _, tieBreak := range all {
				names = append(names, string(tieBreak))
			}
			return nil, notOneOf("--tie-breaks", word, names)
		}
		order, all = append(order, all[found]), slices.Delete(all, found, found+1)
	}
	return order, nil
}

func (p *program) eventStandingsCommand() *cobra.Command {
	var asJSON, asCSV *bool
	var order []pairing.TieBreak
	command := p.eventSubcommand("standings FILE", "Rank the players", func(ctx context.Context, file eventFile, _ []string) error {
		event, err := file.open(ctx)
		if err != nil {
			return err
		}
		t := event.Tournament
		if order == nil {
			order = pairing.DefaultTieBreaks(t.System)
		}
		isPending := func(result pairing.Result) bool { return result.Outcome == pairing.Pending }
		if slices.ContainsFunc(t.Players, func(player pairing.Player) bool { return slices.ContainsFunc(player.Results, isPending) }) {
			p.warn(i18n.NewError("trf-provisional", nil))
		}
		standings := pairing.Standings(t, order)
		switch {
		case *asJSON:
			return p.printJSON(struct {
				Round     int                `json:"round"`
				TieBreaks []pairing.TieBreak `json:"tieBreaks"`
				Standings []pairing.Standing `json:"standings"`
			}{t.PairedRounds(), order, standings})
		case *asCSV:
			return csv.NewWriter(p.stdout).WriteAll(standingsCSV(t, standings))
		}
		return p.printStandings(t, order, standings)
	})
	command.PreRunE = func(command *cobra.Command, _ []string) error { return conflict(command, "json", "csv") }
	asJSON, asCSV = addJSONFlag(command), command.Flags().Bool("csv", false, "print the standings as CSV, for a spreadsheet")
	command.Flags().Func("tie-breaks", "the `LIST` of tie-breaks in order, or none (default: BH-C1,BH,SB,DE,WIN, and DE,WIN,SB in a round robin)", func(list string) (err error) {
		order, err = parseTieBreaks(list)
		return err
	})
	completeWith(command, "tie-breaks")
	return command
}

func standingsCSV(t *pairing.Tournament, standings []pairing.Standing) [][]string {
	rows := [][]string{spreadsheet.Row("rank", "number", "name", "rating", "club", "group", "sex", "points",
		pairing.BuchholzCut1, pairing.Buchholz, pairing.SonnebornBerger, pairing.DirectEncounter, pairing.Wins)}
	for _, s := range standings {
		player := t.Players[s.Number-1]
		rows = append(rows, spreadsheet.Row(s.Rank, s.Number, s.Name, player.Rating, player.Club, player.Group, player.Sex, s.Points,
			s.BuchholzCut1, s.Buchholz, s.SonnebornBerger, s.DirectEncounter, s.Wins))
	}
	return rows
}

func (p *program) printStandings(t *pairing.Tournament, order []pairing.TieBreak, standings []pairing.Standing) error {
	rows := [][]string{p.eventHeadings("rank", "name", "points")}
	for _, tieBreak := range order {
		rows[0] = append(rows[0], fideTieBreaks[tieBreak])
	}
	decimals := map[pairing.TieBreak]int{pairing.BuchholzCut1: 1, pairing.Buchholz: 1, pairing.SonnebornBerger: 2}
	for _, s := range standings {
		row := []string{strconv.Itoa(s.Rank), playerLabel(t, s.Number), strconv.FormatFloat(s.Points, 'f', 1, 64)}
		for _, tieBreak := range order {
			row = append(row, strconv.FormatFloat(s.Value(tieBreak), 'f', decimals[tieBreak], 64))
		}
		rows = append(rows, row)
	}
	return p.printLines(alignColumns(rows, 1)...)
}
