package sqlite

import (
	"encoding/json"
	"strings"

	"github.com/sower/sower/internal/app"
)

const visible = "listed = 1 AND trashed = 0"

// conditionOf is [app.Filter.Takes] in SQL.
func conditionOf(filter app.Filter) (condition string, args []any) {
	// all joins the terms whose value, which follows each, is given.
	all := func(termsAndValues ...string) string {
		terms := []string{"1"}
		for i := 0; i < len(termsAndValues); i += 2 {
			if value := termsAndValues[i+1]; value != "" {
				terms, args = append(terms, termsAndValues[i]), append(args, value)
			}
		}
		return strings.Join(terms, " AND ")
	}
	args = []any{filter.Owner}
	terms := []string{visible, "owner = ?", all("game = ?", filter.Game, "rules = ?", filter.Rules, "date || '~' >= ?", filter.From, "date <= ? || '~'", filter.To)}
	if filter.Unfinished {
		terms = append(terms, "winner = ''")
	}
	var either []string
	for _, p := range filter.Either {
		either = append(either, all("south_key = ?", p.South, "north_key = ?", p.North, "winner = ?", string(p.Winner)))
	}
	if len(either) > 0 {
		terms = append(terms, "("+strings.Join(either, " OR ")+")")
	}
	for _, word := range filter.Words {
		terms = append(terms, all("instr(words, ?)", word))
	}
	if filter.IDs != nil {
		ids, _ := json.Marshal(filter.IDs) // strings cannot fail
		terms = append(terms, all("id IN (SELECT value FROM json_each(?))", string(ids)))
	}
	return strings.Join(terms, " AND "), args
}
