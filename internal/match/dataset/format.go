package dataset

import (
	"encoding/csv"
	"encoding/json"
	"io"
	"slices"
	"strconv"

	"github.com/sower/sower/internal/text/spreadsheet"
	"github.com/sower/sower/mancala"
)

// version is that of the schema. A later one may add fields, and changes none.
const version = 1

// fields are a row as it is written.
type fields struct {
	Version  int            `json:"version"`
	Rules    string         `json:"rules"`
	Position string         `json:"position"`
	Seeds    int            `json:"seeds"`
	Value    int            `json:"value"`
	Best     string         `json:"best"`
	Moves    map[string]int `json:"moves"`
	Own      []int          `json:"own"`
	Opponent []int          `json:"opponent"`
	Stores   [2]int         `json:"stores"`
}

// solvedRules names the rules that values are taken under.
func solvedRules(rules mancala.Rules) string {
	if !rules.FourRows() {
		rules, _ = rules.With("majority", "no") // which any such rules allow
	}
	return rules.String()
}

func fieldsOf(rules string, row Row) fields {
	f := fields{Version: version, Rules: rules, Position: row.Position.String(), Seeds: SeedsOf(row.Position), Value: row.Value, Moves: map[string]int{}}
	f.Own, f.Opponent, f.Stores = viewOf(row.Position)
	for _, move := range row.Moves {
		if f.Moves[move.Move.String()] = move.Lower; move.Lower == row.Value {
			f.Best += move.Move.String()
		}
	}
	return f
}

// JSONLines returns a function that writes each row as one line of JSON.
func JSONLines(w io.Writer, rules mancala.Rules) func(Row) error {
	encoder, name := json.NewEncoder(w), solvedRules(rules)
	if rules.FourRows() {
		return func(row Row) error { return encoder.Encode(fourRowFieldsOf(name, row)) }
	}
	return func(row Row) error { return encoder.Encode(fieldsOf(name, row)) }
}

// CSV returns a function that writes each row as one line of CSV, with a header before the first.
func CSV(w io.Writer, rules mancala.Rules) func(Row) error {
	table, name, header, cells := csv.NewWriter(w), solvedRules(rules), twoRowHeader, twoRowCells
	if rules.FourRows() {
		header, cells = fourRowHeader, fourRowCells
	}
	pending := [][]string{header(rules)}
	return func(row Row) error {
		defer func() { pending = nil }()
		return table.WriteAll(append(pending, spreadsheet.Row(cells(name, row)...)))
	}
}

func twoRowHeader(rules mancala.Rules) []string {
	return slices.Concat(
		[]string{"version", "rules", "position", "seeds", "value", "best"},
		byPit("move_", rules), byPit("own_", rules), byPit("opponent_", rules), []string{"own_store", "opponent_store"})
}

func twoRowCells(rules string, row Row) []any {
	f, values := fieldsOf(rules, row), slices.Repeat([]any{""}, row.Position.Pits())
	for _, move := range row.Moves {
		values[move.Move.Pit()] = move.Lower
	}
	return withCounts(append([]any{f.Version, f.Rules, f.Position, f.Seeds, f.Value, f.Best}, values...), f.Own, f.Opponent, f.Stores[:])
}

func byPit(prefix string, rules mancala.Rules) (names []string) {
	for pit := range rules.Pits() {
		names = append(names, prefix+strconv.Itoa(pit+1))
	}
	return names
}

func withCounts(cells []any, lists ...[]int) []any {
	for _, count := range slices.Concat(lists...) {
		cells = append(cells, count)
	}
	return cells
}
