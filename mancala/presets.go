package mancala

import "slices"

// presets are the named games. A new game made of these options is one more row.
var presets = []struct {
	name   string
	values [optionCount]string
}{
	{"awele", [...]string{"6", "4", "unsown", "sown", "no", "1-2", "cross", "captures", "no-move", "opponent", "no", "nobody", "no"}},
	{"awari", [...]string{"6", "4", "sown", "sown", "no", "facing", "none", "captures", "empty-row", "owner", "no", "nobody", "no"}},
	{"kalah", [...]string{"6", "4", "sown", "sown", "no", "both", "none", "captures", "empty-row", "owner", "no", "nobody", "no"}},
	{"oware", [...]string{"6", "4", "unsown", "skipped", "no", "2-3", "feed", "void", "no-move", "owner", "yes", "owner", "no"}},
	{"avalanche", [...]string{"6", "4", "sown", "sown", "yes", "none", "none", "captures", "empty-row", "owner", "no", "nobody", "no"}},
	{"toguz", [...]string{"9", "9", "unsown", "kept", "no", "even", "none", "captures", "no-move", "owner", "yes", "nobody", "yes"}},
	{"bestemshe", [...]string{"5", "5", "unsown", "kept", "no", "even", "none", "captures", "no-move", "owner", "yes", "nobody", "no"}},
	{"mangala", [...]string{"6", "4", "sown", "kept", "no", "both-even", "none", "captures", "empty-row", "finisher", "no", "nobody", "no"}},
}

// presetChoices has the position of each preset's values among those of their options.
var presetChoices = func() [][optionCount]uint8 {
	all := make([][optionCount]uint8, len(presets))
	for i, preset := range presets {
		for opt, value := range preset.values {
			all[i][opt] = uint8(slices.Index(optionTable[opt].values, value))
		}
	}
	return all
}()

// gameAliases are other names in common use, with the games that people mean by them.
var gameAliases = map[string][]string{
	"mancala":    {"kalah"},
	"mankala":    {"kalah"},
	"манкала":    {"kalah"},
	"kalaha":     {"kalah"},
	"калаха":     {"kalah"},
	"abapa":      {"oware"},
	"ayo":        {"oware"},
	"owari":      {"oware"},
	"ouril":      {"oware"},
	"warri":      {"oware"},
	"owareabapa": {"oware"},
	"авале":      {"oware", "awele"},
	"awale":      {"oware", "awele"},
	"wari":       {"oware", "awari"},
	"solo":       {"oware", "awele"},

	"toguzkumalak": {"toguz"},
	"togyzkumalak": {"toguz"},
	"togyzqumalaq": {"toguz"},
	"toguzkorgool": {"toguz"},
	"тогызкумалак": {"toguz"},
	"тоғызқұмалақ": {"toguz"},
	"dokuzkumalak": {"toguz"},
	"dokuzkorgol":  {"toguz"},
	"togizkumalak": {"toguz"},
	"togizqumalaq": {"toguz"},
	"togyz":        {"toguz"},
	"тогузкоргоол": {"toguz"},
	"тогузкумалак": {"toguz"},
	"тогизкумалак": {"toguz"},

	// The names that the translations use.
	"авеле": {"awele"}, "авари": {"awari"}, "калах": {"kalah"}, "овари": {"oware"}, "оваре": {"oware"}, "avalancha": {"avalanche"}, "лавина": {"avalanche"}, "көшкін": {"avalanche"},
	"бестемше": {"bestemshe"}, "bestemse": {"bestemshe"}, "мангала": {"mangala"},
}

// Games returns the named games, Awele and Awari first. Later versions may add games,
// options and values.
func Games() []Rules {
	games := make([]Rules, len(presets))
	for i := range games {
		games[i].preset = uint8(i)
	}
	return games
}
