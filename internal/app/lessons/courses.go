package lessons

// task is a step without its texts, whose keys are lesson.NAME.PART. A game has each name once.
type task struct {
	name     string
	position string
	answers  []string // with North's replies, in small letters
}

// lesson is a few tasks on one idea. Its texts' keys are course.NAME.PART.
type lesson struct {
	name  string
	tasks []task
}

type course struct {
	// follows names a simpler game whose lessons come first. Their steps keep that game's IDs, so
	// that they count in both courses.
	follows string
	lessons []lesson
	// basics names the tasks of the game's [Introduction]. Stored progress knows these by their
	// place in this list, so it must not change.
	basics string
	tips   []string // their keys are tip.NAME.PART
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

var courses = map[string]course{
	"awele": {
		lessons: []lesson{
			{"first-moves", []task{
				{"cross", usualStart, []string{"C", "D", "E", "F"}},
				{"one-two", "2-3-1-4-2-3-4-1-5-3-4-4-6-6-S", []string{"D"}},
				{"one-two-run", "1-2-0-3-5-2-4-1-0-1-5-4-10-10-S", []string{"E"}},
			}},
			{"counting", []task{
				{"reach", "6-4-6-1-2-2-4-2-6-1-5-1-4-4-S", []string{"C"}},
				{"far", "3-9-2-3-2-1-3-3-1-4-1-1-7-8-S", []string{"B"}},
				{"biggest", "1-4-6-4-2-6-1-6-4-2-3-0-4-5-S", []string{"E"}},
			}},
			{"defence", []task{
				{"safe", "2-2-2-4-3-2-2-2-2-2-7-4-7-7-S", []string{"E"}},
				{"fill", "6-4-4-1-2-5-4-5-3-2-6-4-1-1-S", []string{"C"}},
				{"spoil", "1-2-5-3-4-6-4-2-4-2-1-4-5-5-S", []string{"E"}},
			}},
			{"big-pits", []task{
				{"twice", "6-1-4-6-1-14-2-0-0-6-6-2-0-0-S", []string{"F"}},
				{"big-run", "2-4-5-4-19-3-2-4-1-0-0-0-2-2-S", []string{"E"}},
				{"ripen", "4-2-4-4-2-14-0-1-0-1-4-0-6-6-S", []string{"DeF"}},
			}},
			{"traps", []task{
				{"bait", "2-6-0-6-6-6-2-1-0-2-4-0-6-7-S", []string{"F"}},
				{"fork", "4-3-4-5-2-5-2-1-3-1-2-2-7-7-S", []string{"CeD", "CeE"}},
				{"lure", "6-0-7-0-2-1-3-3-0-7-0-3-8-8-S", []string{"EdC"}},
			}},
			{"endings", []task{
				{"strand", "1-0-0-0-2-2-3-4-2-0-0-0-14-20-S", []string{"E"}},
				{"squeeze", "0-0-0-1-3-1-2-3-3-0-0-1-12-22-S", []string{"FfE"}},
				{"last-capture", "0-0-2-0-3-2-0-4-0-0-1-0-20-16-S", []string{"EbFe"}},
			}},
		},
		basics: "cross one-two one-two-run safe strand",
		tips:   []string{"reply", "thin-pits", "spare-move"},
	},
	"awari": {
		lessons: []lesson{
			{"first-moves", []task{
				sow,
				extra,
				{"facing", "4-2-3-0-4-3-2-3-7-2-3-2-6-7-S", []string{"B"}},
			}},
			{"chains", []task{
				{"order", "4-5-5-3-5-4-1-4-7-1-6-2-0-1-S", []string{"DB"}},
				chain,
				{"combine", "4-4-5-5-3-1-7-6-1-2-4-3-1-2-S", []string{"FB"}},
			}},
			{"counting", []task{
				{"reach", "1-2-3-2-6-4-1-2-3-4-3-2-7-8-S", []string{"E"}},
				{"biggest", "4-6-1-0-0-5-3-2-5-4-4-2-6-6-S", []string{"C"}},
				{"around", "2-0-6-5-10-6-1-2-3-6-6-1-0-0-S", []string{"E"}},
			}},
			{"defence", []task{
				defend,
				{"plug", "4-4-3-2-3-3-4-0-1-11-3-4-3-3-S", []string{"F"}},
				{"spoil", "1-4-1-0-1-4-2-3-0-4-0-2-13-13-S", []string{"F"}},
			}},
			{"big-pits", []task{
				{"lap", "2-1-13-2-4-3-1-2-2-5-2-1-5-5-S", []string{"C"}},
				{"modulo", "1-2-3-14-15-2-1-1-2-1-1-1-2-2-S", []string{"E"}},
				{"thirteen", "4-2-4-12-4-3-1-2-1-3-3-3-3-3-S", []string{"CD"}},
			}},
			{"traps", []task{
				{"bait", "3-3-3-0-0-3-3-2-1-2-3-1-12-12-S", []string{"A"}},
				{"fork", "1-1-1-2-0-3-0-3-0-0-3-3-15-16-S", []string{"BeC"}},
				{"counter", "5-2-2-5-1-5-6-5-2-3-5-0-3-4-S", []string{"FcE"}},
			}},
			{"endings", []task{
				hoard,
				{"outlast", "0-0-0-1-0-3-0-0-0-3-0-0-22-19-S", []string{"DdfeEf"}},
				{"last-capture", "1-0-0-0-1-0-0-0-1-0-0-0-23-22-S", []string{"AcB"}},
			}},
		},
		basics: "sow extra chain facing lap modulo defend hoard",
		tips:   []string{"modulo", "empty-pits", "lap", "hoard"},
	},
	"kalah": {
		lessons: []lesson{
			{"first-moves", []task{
				sow,
				extra,
				{"both", "4-2-3-0-4-3-2-3-7-2-3-2-6-7-S", []string{"B"}},
			}},
			{"chains", []task{
				{"order", "5-4-3-3-2-2-3-4-5-1-1-3-6-6-S", []string{"ED"}},
				chain,
				{"combine", "2-1-1-2-4-1-6-2-3-3-2-4-8-9-S", []string{"FD"}},
			}},
			{"counting", []task{
				{"reach", "1-6-2-2-6-6-2-1-4-7-4-3-2-2-S", []string{"E"}},
				{"biggest", "1-0-1-0-3-3-1-3-3-3-2-1-13-14-S", []string{"C"}},
				{"around", "7-2-0-2-3-10-0-0-7-6-0-5-3-3-S", []string{"F"}},
			}},
			{"defence", []task{
				defend,
				{"plug", "1-2-2-2-1-3-0-0-12-2-1-2-10-10-S", []string{"F"}},
				{"spoil", "1-0-2-0-1-2-3-1-0-0-0-3-17-18-S", []string{"F"}},
			}},
			{"big-pits", []task{
				{"lap", "3-2-2-2-1-13-4-1-2-3-1-1-6-7-S", []string{"F"}},
				{"modulo", "1-15-2-2-15-2-2-2-2-1-1-1-1-1-S", []string{"E"}},
				{"thirteen", "6-3-2-12-3-2-5-5-5-2-2-1-0-0-S", []string{"AD"}},
			}},
			{"traps", []task{
				{"bait", "1-0-3-1-4-0-1-0-4-1-3-4-13-13-S", []string{"C"}},
				{"fork", "3-2-3-1-0-5-3-0-1-1-1-5-11-12-S", []string{"FaD"}},
				{"counter", "4-3-2-4-1-2-4-3-2-4-0-5-7-7-S", []string{"FbE"}},
			}},
			{"endings", []task{
				hoard,
				{"outlast", "0-0-3-0-4-3-0-0-0-0-1-2-17-18-S", []string{"CeDf"}},
				{"last-capture", "1-0-1-0-0-0-0-1-0-0-0-1-23-21-S", []string{"AbCf"}},
			}},
		},
		basics: "sow extra chain both combine defend",
		tips:   []string{"nearest-first", "empty-pits", "modulo", "hoard"},
	},
	"oware": {
		lessons: []lesson{
			{"first-moves", []task{
				sow,
				{"two-three", "2-3-1-4-2-3-4-2-5-3-4-3-6-6-S", []string{"D"}},
				{"two-three-run", "1-2-0-3-5-2-4-2-1-2-5-4-8-9-S", []string{"E"}},
			}},
			{"counting", []task{
				{"reach", "3-2-1-6-1-1-3-2-2-4-3-1-9-10-S", []string{"D"}},
				{"far", "1-9-4-3-4-3-4-3-5-2-2-2-3-3-S", []string{"B"}},
				{"biggest", "6-2-0-5-0-4-6-3-1-1-1-1-9-9-S", []string{"F"}},
			}},
			{"defence", []task{
				{"flee", "0-0-2-5-2-4-4-0-5-5-2-6-6-7-S", []string{"C"}},
				{"fill", "3-3-2-2-6-2-6-6-1-7-7-2-0-1-S", []string{"D"}},
				{"spoil", "3-0-2-1-0-5-0-5-3-2-5-5-8-9-S", []string{"F"}},
			}},
			{"feeding", []task{
				{"feed", "3-2-1-1-4-0-0-0-0-0-0-0-18-19-S", []string{"E"}},
				{"slam", "2-0-1-0-2-2-1-2-0-0-0-0-19-19-S", []string{"E"}},
				{"starve", "0-0-3-1-0-0-0-0-0-0-0-1-21-22-S", []string{"Df"}},
			}},
			{"big-pits", []task{
				{"skip", "1-1-2-1-0-13-0-1-4-3-4-2-8-8-S", []string{"F"}},
				{"big-run", "5-4-5-3-18-3-0-0-6-0-1-1-1-1-S", []string{"E"}},
				{"ripen", "5-6-6-1-14-1-0-2-0-1-0-0-6-6-S", []string{"BaE"}},
			}},
			{"traps", []task{
				{"bait", "6-6-2-2-0-3-7-1-1-5-4-4-3-4-S", []string{"B"}},
				{"fork", "5-5-6-2-6-3-6-0-0-0-6-3-3-3-S", []string{"EcF"}},
				{"lure", "5-2-0-4-3-7-6-0-0-6-2-7-3-3-S", []string{"DaE"}},
			}},
			{"endings", []task{
				{"majority", "2-1-0-1-3-1-1-2-0-1-2-1-20-13-S", []string{"E"}},
				{"last-guard", "1-1-1-0-1-0-0-0-0-0-1-1-20-22-S", []string{"AeBf"}},
				{"last-capture", "0-1-0-0-0-3-2-0-0-0-1-0-23-18-S", []string{"BaF"}},
			}},
		},
		basics: "sow two-three two-three-run skip feed slam",
		tips:   []string{"ones-and-twos", "big-pit", "reply", "majority"},
	},
	"avalanche": {
		lessons: []lesson{
			{"relays", []task{
				{"relay", "1-0-1-1-0-0-3-3-3-3-3-3-13-14-S", []string{"C"}},
				{"relay-home", "2-0-3-1-0-0-2-3-2-3-2-3-13-14-S", []string{"A"}},
				{"borrow", "1-0-1-0-0-2-11-2-2-2-2-2-11-12-S", []string{"F"}},
				chain,
			}},
		},
		basics: "relay relay-home borrow chain",
		tips:   []string{"keep-the-turn", "trace", "first-turn"},
	},
	"toguz": {
		lessons: []lesson{
			{"first-moves", []task{
				{"keep", "9-9-9-9-9-9-9-9-9-9-9-9-9-9-9-9-9-9-0-0-S", []string{"A", "B", "C", "D", "E", "F", "G", "H", "I"}},
				{"even", "2-4-3-1-6-2-7-3-4-6-4-8-7-10-4-6-8-5-36-36-S", []string{"G"}},
				{"claim", "3-1-4-2-3-8-1-2-3-6-4-4-2-8-6-4-6-5-45-45-S", []string{"F"}},
			}},
			{"counting", []task{
				{"reach-kept", "4-7-3-6-4-7-2-4-2-6-4-8-2-5-6-3-5-2-41-41-S", []string{"F"}},
				{"lone", "0-0-11-12-12-0-2-11-1-9-0-8-12-10-4-4-3-0-31-32-S", []string{"I"}},
				{"biggest", "3-4-8-9-7-6-6-4-6-6-2-2-6-7-6-4-4-6-33-33-S", []string{"I"}},
				{"twice-even", "5-8-9-2-10-6-0-27-6-1-0-2-0-0-8-8-2-6-31-31-S", []string{"H"}},
			}},
			{"tuzdyk", []task{
				{"collect", "3-1-4-2-3-2-1-2-5-6-4-X-8-8-6-4-6-5-47-45-S", []string{"I"}},
				{"barred", "3-1-X-2-3-2-6-1-7-6-4-2-4-8-2-4-6-5-46-50-S", []string{"I"}},
				{"deny", "2-0-2-3-0-6-4-4-1-4-4-2-0-0-2-4-0-0-62-62-S", []string{"A"}},
			}},
			{"defence", []task{
				{"flee", "4-2-0-0-0-10-8-0-9-4-0-0-12-0-10-12-0-12-39-40-S", []string{"I"}},
				{"even-safe", "2-11-4-6-5-10-2-8-4-6-8-6-12-9-6-6-12-11-17-17-S", []string{"A"}},
				{"spoil", "2-4-6-2-4-4-0-4-6-0-4-4-7-4-7-2-1-8-46-47-S", []string{"I"}},
			}},
			{"traps", []task{
				{"bait", "8-10-5-6-10-8-1-8-1-1-5-11-10-4-10-12-4-11-18-19-S", []string{"I"}},
				{"fork", "8-4-10-0-10-0-12-0-4-4-6-12-6-8-4-0-6-8-30-30-S", []string{"IiI"}},
				{"lure", "4-4-0-9-0-4-1-8-2-0-8-10-8-1-4-0-10-2-43-44-S", []string{"BdH"}},
			}},
			{"endings", []task{
				{"kazan", "1-4-0-2-1-0-0-4-5-3-2-2-5-1-0-2-0-4-76-50-S", []string{"I"}},
				{"tempo", "0-0-0-0-0-0-1-0-4-0-0-0-0-0-0-0-0-1-76-80-S", []string{"G"}},
				{"outlast", "2-0-0-0-0-0-0-4-0-0-0-0-0-0-0-0-0-3-77-76-S", []string{"AiAiB"}},
				{"last-capture", "0-2-0-0-0-0-0-1-0-2-0-1-0-1-0-0-0-0-80-75-S", []string{"HaI"}},
			}},
		},
		basics: "keep even claim collect barred tempo",
		tips:   []string{"odd-pits", "claim-early", "guard-twos", "spare-moves"},
	},
	"bestemshe": {
		lessons: []lesson{
			{"first-moves", []task{
				{"keep", "5-5-5-5-5-5-5-5-5-5-0-0-S", []string{"A", "B", "C", "D", "E"}},
				{"even", "2-3-6-1-2-4-6-7-2-3-6-8-S", []string{"C"}},
			}},
			{"counting", []task{
				{"reach-kept", "4-4-6-7-4-4-1-2-4-6-4-4-S", []string{"D"}},
				{"lone", "4-6-6-2-1-1-6-4-4-2-7-7-S", []string{"E"}},
				{"biggest", "3-4-3-4-4-4-1-3-1-2-10-11-S", []string{"E"}},
				{"twice-even", "0-2-3-17-2-2-0-3-4-2-7-8-S", []string{"D"}},
			}},
			{"defence", []task{
				{"flee", "4-0-8-5-3-5-8-0-4-2-5-6-S", []string{"D"}},
				{"even-safe", "2-1-7-2-4-2-2-2-2-4-11-11-S", []string{"B"}},
				{"spoil", "3-4-2-4-4-2-0-4-0-4-11-12-S", []string{"E"}},
			}},
			{"traps", []task{
				{"bait", "6-6-0-2-6-5-6-4-5-3-3-4-S", []string{"E"}},
				{"fork", "3-3-0-4-7-8-6-5-2-1-5-6-S", []string{"EaD", "EaE"}},
				{"lure", "2-0-4-2-4-0-3-4-4-5-11-11-S", []string{"DeC"}},
			}},
			{"endings", []task{
				{"tempo", "0-0-1-0-4-0-0-0-0-1-20-24-S", []string{"C"}},
				{"outlast", "2-0-0-0-3-0-0-0-0-3-23-19-S", []string{"AeAeB"}},
				{"last-capture", "0-0-0-2-2-0-2-0-0-1-24-19-S", []string{"DbE"}},
			}},
		},
		basics: "keep even even-safe tempo",
		tips:   []string{"odd-pits", "reply", "spare-moves"},
	},
	"mangala": {
		lessons: []lesson{
			{"first-moves", []task{
				{"keep", usualStart, []string{"A", "B", "C", "D", "E", "F"}},
				{"keep-extra", "3-2-1-4-5-4-4-4-4-4-4-4-2-3-S", []string{"D"}},
				{"even", "2-3-2-2-6-4-4-4-5-3-2-2-4-5-S", []string{"E"}},
			}},
			{"captures", []task{
				{"both", "5-3-3-0-4-3-2-4-7-2-3-2-4-6-S", []string{"B"}},
				{"lone", "1-0-4-3-0-4-0-0-0-2-1-1-16-16-S", []string{"A"}},
				{"biggest", "2-1-0-0-2-3-1-2-2-4-0-2-14-15-S", []string{"B"}},
			}},
			{"chains", []task{
				{"order", "4-2-2-4-3-4-4-2-4-4-4-2-4-5-S", []string{"ED"}},
				{"chain", "1-0-0-0-3-2-3-3-3-3-3-3-12-12-S", []string{"FEF", "FFE"}},
				{"combine", "5-5-2-5-4-1-6-2-3-2-5-3-2-3-S", []string{"FB"}},
			}},
			{"counting", []task{
				{"reach-kept", "2-2-2-3-2-7-2-2-1-3-4-2-8-8-S", []string{"F"}},
				{"far", "0-5-4-5-1-9-2-2-0-0-1-2-8-9-S", []string{"F"}},
				{"twice-even", "0-2-2-3-17-4-2-4-1-0-3-2-4-4-S", []string{"E"}},
			}},
			{"defence", []task{
				{"flee", "4-0-2-2-0-9-0-0-4-2-0-8-8-9-S", []string{"F"}},
				{"fill", "4-4-0-7-2-6-4-0-0-8-0-3-5-5-S", []string{"B"}},
				{"spoil", "3-0-6-2-1-3-4-2-4-0-6-6-5-6-S", []string{"F"}},
			}},
			{"traps", []task{
				{"bait", "4-2-6-2-0-6-6-2-0-3-2-3-6-6-S", []string{"D"}},
				{"fork", "6-2-2-2-1-5-6-2-4-5-2-3-4-4-S", []string{"EcD"}},
				{"lure", "2-2-2-6-1-6-4-2-4-6-0-5-4-4-S", []string{"CfA"}},
			}},
			{"endings", []task{
				{"finish", "0-0-0-0-1-1-3-2-0-3-1-2-15-20-S", []string{"FE"}},
				{"race", "0-0-0-0-1-3-0-0-2-1-0-1-18-22-S", []string{"EcFfaF"}},
				{"stall", "0-0-0-1-0-3-0-0-0-0-0-1-21-22-S", []string{"FfaFD"}},
			}},
		},
		basics: "keep keep-extra even both finish",
		tips:   []string{"odd-pits", "empty-pits", "finish-first"},
	},
	"congkak": congkakCourse, "pallanguzhi": pallanguzhiCourse, "kujifunza": kujifunzaCourse, "bao": baoCourse,
}
