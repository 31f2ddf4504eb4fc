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
	rules, _ = rules.With("majority", "no") // which any rules allow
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
	return func(row Row) error { return encoder.Encode(fieldsOf(name, row)) }
}

// CSV returns a function that writes each row as one line of CSV, with a header before the first.
func CSV(w io.Writer, rules mancala.Rules) func(Row) error {
	table, name := csv.NewWriter(w), solvedRules(rules)
	byPit := func(prefix string) (names []string) {
		for pit := range rules.Pits() {
			names = append(names, prefix+strconv.Itoa(pit+1))
		}
		return names
	}
	pending := [][]string{slices.Concat(
		[]string{"version", "rules", "position", "seeds", "value", "best"},
		byPit("move_"), byPit("own_"), byPit("opponent_"), []string{"own_store", "opponent_store"})}
	return func(row Row) error {
		f, values := fieldsOf(name, row), slices.Repeat([]any{""}, rules.Pits())
		for _, move := range row.Moves {
			values[move.Move.Pit()] = move.Lower
		}
		cells := append([]any{f.Version, f.Rules, f.Position, f.Seeds, f.Value, f.Best}, values...)
		for _, count := range slices.Concat(f.Own, f.Opponent, f.Stores[:]) {
			cells = append(cells, count)
		}
		defer func() { pending = nil }()
		return table.WriteAll(append(pending, spreadsheet.Row(cells...)))
	}
}
