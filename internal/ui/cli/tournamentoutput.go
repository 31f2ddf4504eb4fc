package cli

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/sower/sower/internal/match/arena"
	"github.com/sower/sower/internal/match/tournament"
	"github.com/sower/sower/internal/text/i18n"
)

func (p *program) printResults(results tournament.Results, asJSON bool) error {
	if asJSON {
		return p.printJSON(results)
	}
	heads := []string{"#"}
	for _, key := range []string{"player", "games", "points", "wins", "draws", "losses", "forfeits"} {
		heads = append(heads, p.lang.Text("tournament."+key))
	}
	rows := [][]string{append(heads, "Elo", "±")}
	for _, s := range results.Standings {
		rows = append(rows, []string{
			strconv.Itoa(s.Rank), s.Name, strconv.Itoa(s.Games), fmt.Sprintf("%.1f", s.Points), strconv.Itoa(s.Wins), strconv.Itoa(s.Draws),
			strconv.Itoa(s.Losses), strconv.Itoa(s.Forfeits), arena.FormatElo(s.Elo), fmt.Sprintf("%.0f", s.Error),
		})
	}
	values := i18n.Values{"rules": results.Rules, "page": filepath.Join(results.Folder, tournament.PageFile)}
	lines := append([]string{p.lang.Count("tournament.heading", results.Games, values)}, alignColumns(rows, 1)...)
	if results.Games < results.Scheduled {
		lines = append(lines, results.Progress(p.lang)+" "+p.lang.Text("tournament.resume"))
	}
	return p.printLines(append(lines, p.lang.Text("tournament.files", values))...)
}

// alignColumns right-aligns every column except the text columns, which are left-aligned.
func alignColumns(rows [][]string, textColumns ...int) (lines []string) {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for column, cell := range row {
			widths[column] = max(widths[column], ansi.StringWidth(cell))
		}
	}
	for _, row := range rows {
		for column, cell := range row {
			padding := strings.Repeat(" ", widths[column]-ansi.StringWidth(cell))
			if row[column] = padding + cell; slices.Contains(textColumns, column) {
				row[column] = cell + padding
			}
		}
		lines = append(lines, strings.TrimRight(strings.Join(row, "  "), " "))
	}
	return lines
}
