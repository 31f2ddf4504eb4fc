package mancala

import (
	"slices"
	"strconv"
)

// option indexes the options in their canonical order.
type option uint8

const (
	optPits option = iota
	optSeeds
	optStore
	optOrigin
	optRelay
	optCapture
	optMust
	optSlam
	optEnd
	optLeftovers
	optMajority
	optRepetition
	optClaim
	optionCount
)

var options = [optionCount]struct {
	name   string
	values []string
}{
	optPits:       {"pits", numbersUpTo(MaxPits)},
	optSeeds:      {"seeds", numbersUpTo(MaxSeeds)},
	optStore:      {"store", []string{"sown", "unsown"}},
	optOrigin:     {"origin", []string{"sown", "skipped", "kept"}},
	optRelay:      {"relay", []string{"no", "yes"}},
	optCapture:    {"capture", []string{"facing", "both", "always", "1-2", "2-3", "none", "even", "both-even"}},
	optMust:       {"must", []string{"none", "cross", "feed"}},
	optSlam:       {"slam", []string{"captures", "void", "forbidden"}},
	optEnd:        {"end", []string{"empty-row", "no-move"}},
	optLeftovers:  {"leftovers", []string{"owner", "opponent", "finisher", "nobody", "surrendered"}},
	optMajority:   {"majority", []string{"no", "yes"}},
	optRepetition: {"repetition", []string{"nobody", "owner"}},
	optClaim:      {"claim", []string{"no", "yes"}},
}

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

// otherNames are names in common use, with the games that people mean by them.
var otherNames = map[string][]string{
	"mancala": {"kalah"},
	"awale":   {"oware", "awele"},
	"wari":    {"oware", "awari"},
	"solo":    {"oware", "awele"},

	"toguzkumalak": {"toguz"},
	"togyzkumalak": {"toguz"},
	"togyzqumalaq": {"toguz"},
	"toguzkorgool": {"toguz"},
	"тогызкумалак": {"toguz"},
	"тоғызқұмалақ": {"toguz"},
	"dokuzkumalak": {"toguz"},

	// As the translations show them.
	"авеле": {"awele"}, "авари": {"awari"}, "калах": {"kalah"}, "овари": {"oware"}, "оваре": {"oware"}, "лавина": {"avalanche"}, "көшкін": {"avalanche"},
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

// OptionNames returns the names of all options, in canonical order.
func OptionNames() []string {
	names := make([]string, optionCount)
	for i := range names {
		names[i] = options[i].name
	}
	return names
}

// OptionValues returns the values that an option takes, or nil if there is no such option.
func OptionValues(name string) []string {
	opt, ok := findOption(name)
	if !ok {
		return nil
	}
	return slices.Clone(options[opt].values)
}

func findOption(name string) (option, bool) {
	for opt := range optionCount {
		if options[opt].name == name {
			return opt, true
		}
	}
	return 0, false
}

func numbersUpTo(last int) []string {
	numbers := make([]string, last)
	for i := range numbers {
		numbers[i] = strconv.Itoa(i + 1)
	}
	return numbers
}
