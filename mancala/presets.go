package mancala

import "slices"

// presets are the named games. A new game made of these options is one more row.
var presets = []struct {
	name     string
	values   [optionCount]string
	fourRows *fourRowGame // in place of values
}{
	{name: "awele", values: [...]string{"6", "4", "unsown", "sown", "no", "1-2", "no", "cross", "captures", "no-move", "opponent", "no", "nobody", "no"}},
	{name: "awari", values: [...]string{"6", "4", "sown", "sown", "no", "facing", "no", "none", "captures", "empty-row", "owner", "no", "nobody", "no"}},
	{name: "kalah", values: [...]string{"6", "4", "sown", "sown", "no", "both", "no", "none", "captures", "empty-row", "owner", "no", "nobody", "no"}},
	{name: "oware", values: [...]string{"6", "4", "unsown", "skipped", "no", "2-3", "no", "feed", "void", "no-move", "owner", "yes", "owner", "no"}},
	{name: "avalanche", values: [...]string{"6", "4", "sown", "sown", "yes", "none", "no", "none", "captures", "empty-row", "owner", "no", "nobody", "no"}},
	{name: "toguz", values: [...]string{"9", "9", "unsown", "kept", "no", "even", "no", "none", "captures", "no-move", "owner", "yes", "nobody", "yes"}},
	{name: "bestemshe", values: [...]string{"5", "5", "unsown", "kept", "no", "even", "no", "none", "captures", "no-move", "owner", "yes", "nobody", "no"}},
	{name: "mangala", values: [...]string{"6", "4", "sown", "kept", "no", "both-even", "no", "none", "captures", "empty-row", "finisher", "no", "nobody", "no"}},
	{name: "congkak", values: [...]string{"7", "7", "sown", "sown", "yes", "both", "no", "none", "captures", "no-move", "owner", "no", "nobody", "no"}},
	{name: "pallanguzhi", values: [...]string{"7", "6", "unsown", "sown", "next", "beyond", "owner", "none", "captures", "no-move", "owner", "no", "nobody", "no"}},
	{name: "kujifunza", fourRows: &kujifunzaGame},
	{name: "bao", fourRows: &baoGame},
}

// presetChoices has the position of each preset's values among those of their options.
var presetChoices = func() [][optionCount]uint8 {
	all := make([][optionCount]uint8, len(presets))
	for i, preset := range presets {
		for opt, value := range preset.values {
			all[i][opt] = uint8(max(0, slices.Index(optionTable[opt].values, value)))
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

	"congklak": {"congkak"}, "conglak": {"congkak"}, "chongkak": {"congkak"}, "dakon": {"congkak"}, "dhakon": {"congkak"}, "sungka": {"congkak"},
	"pallankuzhi": {"pallanguzhi"}, "pallanguli": {"pallanguzhi"}, "pallankuli": {"pallanguzhi"}, "பல்லாங்குழி": {"pallanguzhi"},
	"baolakiswahili": {"bao"}, "bawo": {"bao"}, "baolakujifunza": {"kujifunza"},

	// The names that the translations use.
	"авеле": {"awele"}, "авари": {"awari"}, "калах": {"kalah"}, "овари": {"oware"}, "оваре": {"oware"}, "avalancha": {"avalanche"}, "лавина": {"avalanche"}, "көшкін": {"avalanche"},
	"бестемше": {"bestemshe"}, "bestemse": {"bestemshe"}, "мангала": {"mangala"},
	"чонгкак": {"congkak"}, "паллангужи": {"pallanguzhi"}, "бао": {"bao"}, "куджифунза": {"kujifunza"},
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
