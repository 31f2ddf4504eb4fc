package lessons

// task is a step without its texts, whose keys are lesson.NAME.PART.
type task struct {
	name     string
	position string
	answers  []string
}

type course struct {
	tasks []task
	tips  []string // their keys are tip.NAME.PART
}

const usualStart = "4-4-4-4-4-4-4-4-4-4-4-4-0-0-S"

// The tasks that several games share.
var (
	sow    = task{"sow", usualStart, []string{"A", "B", "C", "D", "E", "F"}}
	extra  = task{"extra", "3-2-1-3-5-4-4-4-4-4-4-4-3-3-S", []string{"D"}}
	chain  = task{"chain", "1-0-0-0-2-1-3-3-3-3-3-3-13-13-S", []string{"FEF"}}
	defend = task{"defend", "1-2-1-8-0-0-2-5-0-6-4-3-8-8-S", []string{"D"}}
	hoard  = task{"hoard", "1-0-0-0-0-6-0-0-0-0-0-1-18-22-S", []string{"A"}}
)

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
}

var courses = map[string]course{
	"awele": {
		tasks: []task{
			{"cross", usualStart, []string{"C", "D", "E", "F"}},
			{"one-two", "2-3-1-4-2-3-4-1-5-3-4-4-6-6-S", []string{"D"}},
			{"one-two-run", "1-2-0-3-5-2-4-1-0-1-5-4-10-10-S", []string{"E"}},
			{"safe", "2-2-2-4-3-2-2-2-2-2-7-4-7-7-S", []string{"E"}},
			{"strand", "1-0-0-0-2-2-3-4-2-0-0-0-14-20-S", []string{"E"}},
		},
		tips: []string{"reply", "thin-pits", "spare-move"},
	},
	"awari": {
		tasks: []task{
			sow, extra, chain,
			{"facing", "4-2-3-0-4-3-2-3-7-2-3-2-6-7-S", []string{"B"}},
			{"lap", "2-1-13-2-4-3-1-2-2-5-2-1-5-5-S", []string{"C"}},
			{"modulo", "1-2-3-14-15-2-1-1-2-1-1-1-2-2-S", []string{"E"}},
			defend, hoard,
		},
		tips: []string{"modulo", "empty-pits", "lap", "hoard"},
	},
	"kalah": {
		tasks: []task{
			sow, extra, chain,
			{"both", "4-2-3-0-4-3-2-3-7-2-3-2-6-7-S", []string{"B"}},
			{"combine", "2-1-1-2-4-1-6-2-3-3-2-4-8-9-S", []string{"FD"}},
			defend,
		},
		tips: []string{"nearest-first", "empty-pits", "modulo", "hoard"},
	},
	"oware": {
		tasks: []task{
			sow,
			{"two-three", "2-3-1-4-2-3-4-2-5-3-4-3-6-6-S", []string{"D"}},
			{"two-three-run", "1-2-0-3-5-2-4-2-1-2-5-4-8-9-S", []string{"E"}},
			{"skip", "1-1-2-1-0-13-0-1-4-3-4-2-8-8-S", []string{"F"}},
			{"feed", "3-2-1-1-4-0-0-0-0-0-0-0-18-19-S", []string{"E"}},
			{"slam", "2-0-1-0-2-2-1-2-0-0-0-0-19-19-S", []string{"E"}},
		},
		tips: []string{"ones-and-twos", "big-pit", "reply", "majority"},
	},
	"avalanche": {
		tasks: []task{
			{"relay", "1-0-1-1-0-0-3-3-3-3-3-3-13-14-S", []string{"C"}},
			{"relay-home", "2-0-3-1-0-0-2-3-2-3-2-3-13-14-S", []string{"A"}},
			{"borrow", "1-0-1-0-0-2-11-2-2-2-2-2-11-12-S", []string{"F"}},
			chain,
		},
		tips: []string{"keep-the-turn", "trace", "first-turn"},
	},
	"toguz": {
		tasks: []task{
			{"keep", "9-9-9-9-9-9-9-9-9-9-9-9-9-9-9-9-9-9-0-0-S", []string{"A", "B", "C", "D", "E", "F", "G", "H", "I"}},
			{"even", "2-4-3-1-6-2-7-3-4-6-4-8-7-10-4-6-8-5-36-36-S", []string{"G"}},
			{"claim", "3-1-4-2-3-8-1-2-3-6-4-4-2-8-6-4-6-5-45-45-S", []string{"F"}},
			{"collect", "3-1-4-2-3-2-1-2-5-6-4-X-8-8-6-4-6-5-47-45-S", []string{"I"}},
			{"barred", "3-1-X-2-3-2-6-1-7-6-4-2-4-8-2-4-6-5-46-50-S", []string{"I"}},
			{"tempo", "0-0-0-0-0-0-1-0-4-0-0-0-0-0-0-0-0-1-76-80-S", []string{"G"}},
		},
		tips: []string{"odd-pits", "claim-early", "guard-twos", "spare-moves"},
	},
	"bestemshe": {
		tasks: []task{
			{"keep", "5-5-5-5-5-5-5-5-5-5-0-0-S", []string{"A", "B", "C", "D", "E"}},
			{"even", "2-3-6-1-2-4-6-7-2-3-6-8-S", []string{"C"}},
			{"even-safe", "2-1-7-2-4-2-2-2-2-4-11-11-S", []string{"B"}},
			{"tempo", "0-0-1-0-4-0-0-0-0-1-20-24-S", []string{"C"}},
		},
		tips: []string{"odd-pits", "reply", "spare-moves"},
	},
	"mangala": {
		tasks: []task{
			{"keep", usualStart, []string{"A", "B", "C", "D", "E", "F"}},
			{"keep-extra", "3-2-1-4-5-4-4-4-4-4-4-4-2-3-S", []string{"D"}},
			{"even", "2-3-2-2-6-4-4-4-5-3-2-2-4-5-S", []string{"E"}},
			{"both", "5-3-3-0-4-3-2-4-7-2-3-2-4-6-S", []string{"B"}},
			{"finish", "0-0-0-0-1-1-3-2-0-3-1-2-15-20-S", []string{"FE"}},
		},
		tips: []string{"odd-pits", "empty-pits", "finish-first"},
	},
}
