package lessons

import (
	"slices"
	"strings"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// Tip is a piece of strategy.
type Tip struct {
	Title string `json:"title"`
	Text  string `json:"text"`
}

// tipRequirements lists, for each tip, the options that must have the named game's values for it
// to be true, and "start" if it needs the usual starting position.
var tipRequirements = map[string]string{
	"modulo":        "pits store origin relay",
	"empty-pits":    "capture relay",
	"lap":           "store origin relay capture",
	"hoard":         "leftovers must store majority",
	"nearest-first": "store relay",
	"reply":         "capture",
	"thin-pits":     "capture relay slam",
	"spare-move":    "must end leftovers",
	"ones-and-twos": "capture relay",
	"big-pit":       "capture relay",
	"majority":      "pits seeds majority start",
	"keep-the-turn": "capture store",
	"trace":         "relay",
	"first-turn":    "pits seeds store origin relay capture must end leftovers majority start",
	"odd-pits":      "capture relay claim",
	"claim-early":   "claim",
	"guard-twos":    "claim origin",
	"spare-moves":   "store must end leftovers",
	"finish-first":  "end leftovers",
	"store-first":   "store relay capture",
	"every-seed":    "relay",
	"threes":        "fours",
	"gaps":          "capture relay origin",
	// The games on four rows have no options.
	"front-row": "", "forced-reply": "", "overfull": "", "block": "", "keep-house": "",
}

// TipsFor returns the tips of a game that hold under its options, from the usual start or another.
func TipsFor(lang i18n.Language, rules mancala.Rules, usualStart bool) []Tip {
	rules = rules.Simplified()
	tips := []Tip{}
	for _, name := range courses[rules.Name()].tips {
		if !slices.ContainsFunc(strings.Fields(tipRequirements[name]), func(option string) bool {
			return rules.Option(option) != rules.Base().Option(option) || option == "start" && !usualStart
		}) {
			tips = append(tips, Tip{lang.Text("tip." + name + ".title"), lang.Text("tip." + name + ".text")})
		}
	}
	return tips
}
