package lessons

var congkakCourse = course{
	lessons: []lesson{
		{"first-moves", []task{
			{"sow", "3-2-0-0-2-3-0-0-2-3-0-1-3-1-39-39-S", []string{"A", "B", "E", "F"}},
			{"extra", "3-1-0-0-3-4-0-1-0-0-0-0-0-0-43-43-S", []string{"E"}},
			{"both", "4-5-1-2-0-0-0-0-0-7-0-6-0-0-36-37-S", []string{"A"}},
		}},
		{"relays", []task{
			{"relay", "1-0-1-1-0-0-0-3-0-0-3-3-0-3-41-42-S", []string{"C"}},
			{"relay-home", "4-3-1-3-0-0-0-0-2-2-1-1-1-3-38-39-S", []string{"C"}},
			{"borrow", "0-4-2-3-0-0-4-2-0-11-0-0-0-2-35-35-S", []string{"G"}},
		}},
		{"chains", []task{
			{"order", "0-2-0-0-3-2-2-0-3-0-1-3-3-2-38-39-S", []string{"FE"}},
			{"chain", "0-0-1-0-1-2-1-0-2-6-6-1-0-0-39-39-S", []string{"GFG"}},
		}},
		{"counting", []task{
			{"relay-capture", "0-1-1-0-0-6-0-1-0-1-0-3-1-2-41-41-S", []string{"B"}},
			{"biggest", "5-1-0-3-0-0-0-0-2-0-0-4-1-0-41-41-S", []string{"B"}},
		}},
		{"defence", []task{
			{"flee", "4-1-0-3-0-1-0-2-2-0-0-0-4-0-40-41-S", []string{"D"}},
			{"plug", "5-0-0-0-0-0-3-1-2-1-0-0-5-2-39-40-S", []string{"G"}},
			{"spoil", "1-0-0-1-0-0-3-4-0-0-0-1-0-0-44-44-S", []string{"G"}},
		}},
		{"endings", []task{
			{"outlast", "0-0-0-1-0-3-0-0-0-0-0-0-2-0-46-46-S", []string{"Dfg"}},
			{"last-capture", "0-0-1-1-0-0-2-1-0-0-0-0-0-0-45-48-S", []string{"DaE"}},
		}},
		{"rounds", []task{
			{"closed", "0-1-0-0-5-0-7-C-C-1-0-0-0-4-40-40-S", []string{"G"}},
			{"refill", "C-1-1-0-0-1-2-0-0-1-0-0-0-0-43-49-S", []string{"B"}},
		}},
	},
	basics: "sow extra both relay closed",
	tips:   []string{"store-first", "trace", "reply", "every-seed"},
}

var pallanguzhiCourse = course{
	lessons: []lesson{
		{"first-moves", []task{
			{"next-stop", "3-0-1-1-1-2-0-0-2-5-2-0-3-2-31-31-S", []string{"E"}},
			{"next-relay", "6-0-6-0-6-1-5-0-0-1-0-0-0-0-29-30-S", []string{"C"}},
			{"beyond", "1-0-2-2-0-0-0-5-0-0-0-0-0-1-36-37-S", []string{"D"}},
		}},
		{"fours", []task{
			{"four", "0-0-0-3-3-5-0-0-0-0-0-0-3-0-35-35-S", []string{"D"}},
			{"four-gift", "1-0-5-2-0-2-0-3-2-1-2-0-0-2-32-32-S", []string{"D"}},
			{"four-many", "0-1-1-3-1-3-1-0-0-0-1-6-3-1-31-32-S", []string{"C"}},
		}},
		{"counting", []task{
			{"own-row", "1-0-0-1-0-3-3-0-3-0-0-0-3-2-34-34-S", []string{"A"}},
			{"relay-capture", "0-1-5-1-2-2-2-2-0-0-0-1-5-2-30-31-S", []string{"E"}},
			{"biggest", "1-2-0-3-0-0-6-0-0-6-0-0-3-0-31-32-S", []string{"A"}},
		}},
		{"defence", []task{
			{"flee", "0-0-3-2-1-1-0-0-5-3-1-3-0-0-32-33-S", []string{"C"}},
			{"close-gap", "3-2-2-0-2-0-5-0-0-6-0-0-0-6-29-29-S", []string{"E"}},
			{"spoil", "0-3-0-1-5-3-0-5-0-0-0-0-0-3-32-32-S", []string{"B"}},
		}},
		{"traps", []task{
			{"bait", "5-1-0-0-2-1-0-1-0-1-2-0-0-0-35-36-S", []string{"A"}},
			{"fork", "1-0-0-0-1-2-1-0-3-0-0-2-0-0-37-37-S", []string{"GaA"}},
		}},
		{"endings", []task{
			{"outlast", "0-1-0-0-0-0-3-0-0-0-0-0-0-1-40-39-S", []string{"BgA"}},
			{"last-capture", "0-0-0-0-1-0-1-0-0-0-0-0-0-0-42-40-S", []string{"EaF"}},
		}},
		{"rounds", []task{
			{"closed", "0-0-2-5-8-2-0-0-1-1-0-0-C-C-32-33-S", []string{"E"}},
			{"refill", "1-3-0-0-1-1-C-0-2-0-0-0-0-0-35-41-S", []string{"E"}},
		}},
	},
	basics: "next-stop next-relay beyond four closed",
	tips:   []string{"threes", "gaps", "reply", "every-seed"},
}
