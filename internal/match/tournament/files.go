package tournament

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"encoding/json"
	"os"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/internal/text/spreadsheet"
)

// gameFiles have every game of the journal, in its order.
type gameFiles struct {
	records, list *os.File
	rows          *csv.Writer
}

// rewriteGames recreates the game files from the journal, since a kill may have left them with a game
// missing or cut short.
func (t *Tournament) rewriteGames() (_ *gameFiles, err error) {
	f := &gameFiles{}
	if f.records, err = os.Create(t.path(gamesFile)); err != nil {
		return nil, err
	}
	if f.list, err = os.Create(t.path(gamesCSVFile)); err == nil {
		f.rows = csv.NewWriter(f.list)
		err = f.rows.WriteAll([][]string{{"game", "south", "north", "winner", "ending", "south_store", "north_store", "moves", "reason"}})
	}
	if err == nil {
		_, err = readJournal(t.journal, func(header) error { return nil }, func(e entry) error { return f.add(e, t.namesOf(e.Game)) })
	}
	if err != nil {
		_ = f.close() // the first error is the one to report
		return nil, err
	}
	return f, nil
}

func (f *gameFiles) add(e entry, names [2]string) error {
	reason := ""
	if e.Fault != nil {
		reason = e.Fault.err().Error()
	}
	_, err := f.records.WriteString(e.Record)
	return cmp.Or(err, f.rows.WriteAll([][]string{spreadsheet.Row(e.Game, names[0], names[1], e.Winner, e.Ending, e.Stores[0], e.Stores[1], e.Moves, reason)}))
}

func (f *gameFiles) close() error { return cmp.Or(f.records.Close(), f.list.Close()) }

// Publish writes the results as JSON, as CSV and, last, as a page.
func (t *Tournament) Publish(results Results, lang i18n.Language) error {
	rows := [][]string{{"rank", "name", "games", "points", "wins", "draws", "losses", "forfeits", "elo", "error"}}
	for _, s := range results.Standings {
		rows = append(rows, spreadsheet.Row(s.Rank, s.Name, s.Games, s.Points, s.Wins, s.Draws, s.Losses, s.Forfeits, s.Elo, s.Error))
	}
	var data, table, page bytes.Buffer
	encoder := json.NewEncoder(&data)
	encoder.SetEscapeHTML(false)
	if err := cmp.Or(encoder.Encode(results), csv.NewWriter(&table).WriteAll(rows), t.writePage(&page, results, lang)); err != nil {
		return err
	}
	return cmp.Or(
		os.WriteFile(t.path(jsonFile), data.Bytes(), 0o666),
		os.WriteFile(t.path(csvFile), table.Bytes(), 0o666),
		os.WriteFile(t.path(PageFile), page.Bytes(), 0o666))
}
