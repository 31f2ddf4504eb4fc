package mancala

import (
	"slices"
	"strconv"
)

// Options are the values in force under some [Rules], as types and not as text. Each field
// is one option. Two rules are the same game exactly when their Options are ==.
type Options struct {
	Pits          int  // a side
	Seeds         int  // in each pit at the usual start
	SownStore     bool // store=sown: a player sows into their own store
	Origin        OriginRule
	Relay         bool // a last seed in an occupied pit picks that pit up and sows on
	RelayNext     bool // relay=next: the pit after the last seed's is picked up, unless it is empty
	Capture       CaptureRule
	Fours         FoursRule
	Must          MustRule
	Slam          SlamRule
	EndOnEmptyRow bool // end=empty-row: the game ends when either row is empty
	Leftovers     LeftoversRule
	Majority      bool // the game ends when a store holds more than half of the seeds
	SweepOnRepeat bool // repetition=owner: a repeated position gives each side its own row
	Claims        bool // claim=yes: a last seed that makes three claims the opponent's pit
	// FourRows is the name of a four-row game, in which only Pits and Seeds also mean anything.
	FourRows string
}

// CanRepeat reports whether a position can occur twice in a game. With a sown store it
// cannot, because seeds only ever advance towards a store.
func (o Options) CanRepeat() bool { return !o.SownStore }

// PathDependent reports whether a position's value can depend on the moves that led to it.
func (o Options) PathDependent() bool { return o.CanRepeat() && o.SweepOnRepeat }

// OriginRule says what happens to the pit that a move starts from.
type OriginRule uint8

// The values of the origin option.
const (
	OriginSown    OriginRule = iota // a lap of the board sows it like any other pit
	OriginSkipped                   // a lap passes over it
	OriginKept                      // the first of several seeds stays in it
)

// CaptureRule says what the last seed of a move captures. The zero value captures nothing.
type CaptureRule struct {
	// Facing applies when the seed falls in an empty pit of the mover's own row.
	Facing FacingCapture
	// RunFrom, unless 0, captures a run of the opponent's pits that ends where the seed
	// falls, and in which every pit holds this many seeds or one more.
	RunFrom int
	// Even captures the opponent's pit where the seed falls, if its count is then even.
	Even bool
	// Beyond captures the pit after the empty one at which a turn under relay=next stops.
	Beyond bool
}

// FoursRule says who takes a pit that any seed brings to exactly four.
type FoursRule uint8

// The values of the fours option.
const (
	FoursNo    FoursRule = iota // nobody
	FoursOwner                  // the owner of its row
	FoursSower                  // the player who is moving
)

type relayRule struct{ last, next bool }

// FacingCapture says what a last seed captures when it is alone in a pit of the mover's.
type FacingCapture uint8

// The captures of the facing pit.
const (
	FacingNone   FacingCapture = iota
	FacingOnly                 // the facing pit, while the last seed stays
	FacingBoth                 // the facing pit and the last seed, unless the facing pit is empty
	FacingAlways               // the facing pit and the last seed, even if the facing pit is empty
)

// MustRule says when a move has to reach the opponent's row.
type MustRule uint8

// The values of the must option.
const (
	MustNone  MustRule = iota // never
	MustCross                 // always
	MustFeed                  // when that row is empty
)

// SlamRule says what happens to a grand slam: a run that would capture the opponent's whole row.
type SlamRule uint8

// The values of the slam option.
const (
	SlamCaptures  SlamRule = iota // it captures like any other run
	SlamVoid                      // it is legal, but captures nothing
	SlamForbidden                 // it is legal only if there is no other move
)

// LeftoversRule says who gets the seeds on the board when a player has run out of moves.
type LeftoversRule uint8

// The values of the leftovers option.
const (
	LeftoversOwner       LeftoversRule = iota // each side takes its own row
	LeftoversOpponent                         // that player's opponent takes both rows
	LeftoversFinisher                         // that player takes both rows
	LeftoversNobody                           // nobody takes them
	LeftoversSurrendered                      // the opponent takes that player's row, and nobody the other
)

// choice is one value of an option: its text, and what it means.
type choice[T any] struct {
	text    string
	meaning T
}

// These tables are the only place where the text of a value is given a meaning.
var (
	noOrYes       = []choice[bool]{{"no", false}, {"yes", true}}
	storeChoices  = []choice[bool]{{"sown", true}, {"unsown", false}}
	originChoices = []choice[OriginRule]{{"sown", OriginSown}, {"skipped", OriginSkipped}, {"kept", OriginKept}}

	captureChoices = []choice[CaptureRule]{
		{"facing", CaptureRule{Facing: FacingOnly}},
		{"both", CaptureRule{Facing: FacingBoth}},
		{"always", CaptureRule{Facing: FacingAlways}},
		{"1-2", CaptureRule{RunFrom: 1}},
		{"2-3", CaptureRule{RunFrom: 2}},
		{"none", CaptureRule{}},
		{"even", CaptureRule{Even: true}},
		{"both-even", CaptureRule{Facing: FacingBoth, Even: true}},
		{"beyond", CaptureRule{Beyond: true}},
	}

	relayChoices = []choice[relayRule]{{"no", relayRule{}}, {"yes", relayRule{last: true}}, {"next", relayRule{next: true}}}
	foursChoices = []choice[FoursRule]{{"no", FoursNo}, {"owner", FoursOwner}, {"sower", FoursSower}}

	mustChoices       = []choice[MustRule]{{"none", MustNone}, {"cross", MustCross}, {"feed", MustFeed}}
	slamChoices       = []choice[SlamRule]{{"captures", SlamCaptures}, {"void", SlamVoid}, {"forbidden", SlamForbidden}}
	endChoices        = []choice[bool]{{"empty-row", true}, {"no-move", false}}
	repetitionChoices = []choice[bool]{{"nobody", false}, {"owner", true}}

	leftoversChoices = []choice[LeftoversRule]{
		{"owner", LeftoversOwner}, {"opponent", LeftoversOpponent}, {"finisher", LeftoversFinisher},
		{"nobody", LeftoversNobody}, {"surrendered", LeftoversSurrendered},
	}
)

// Options returns the value of every option.
func (r Rules) Options() Options {
	if r.FourRows() {
		return Options{Pits: r.Pits(), Seeds: r.Seeds(), FourRows: r.Name()}
	}
	return Options{
		Pits:          r.Pits(),
		Seeds:         r.Seeds(),
		SownStore:     storeChoices[r.chosen(optStore)].meaning,
		Origin:        originChoices[r.chosen(optOrigin)].meaning,
		Relay:         relayChoices[r.chosen(optRelay)].meaning.last,
		RelayNext:     relayChoices[r.chosen(optRelay)].meaning.next,
		Fours:         foursChoices[r.chosen(optFours)].meaning,
		Capture:       captureChoices[r.chosen(optCapture)].meaning,
		Must:          mustChoices[r.chosen(optMust)].meaning,
		Slam:          slamChoices[r.chosen(optSlam)].meaning,
		EndOnEmptyRow: endChoices[r.chosen(optEnd)].meaning,
		Leftovers:     leftoversChoices[r.chosen(optLeftovers)].meaning,
		Majority:      noOrYes[r.chosen(optMajority)].meaning,
		SweepOnRepeat: repetitionChoices[r.chosen(optRepetition)].meaning,
		Claims:        noOrYes[r.chosen(optClaim)].meaning,
	}
}

// option indexes the options in their canonical order.
type option uint8

const (
	optPits option = iota
	optSeeds
	optStore
	optOrigin
	optRelay
	optCapture
	optFours
	optMust
	optSlam
	optEnd
	optLeftovers
	optMajority
	optRepetition
	optClaim
	optionCount
)

var optionTable = [optionCount]struct {
	name   string
	values []string
}{
	optPits:       {"pits", numbersUpTo(MaxPits)},
	optSeeds:      {"seeds", numbersUpTo(MaxSeeds)},
	optStore:      {"store", textsOf(storeChoices)},
	optOrigin:     {"origin", textsOf(originChoices)},
	optRelay:      {"relay", textsOf(relayChoices)},
	optCapture:    {"capture", textsOf(captureChoices)},
	optFours:      {"fours", textsOf(foursChoices)},
	optMust:       {"must", textsOf(mustChoices)},
	optSlam:       {"slam", textsOf(slamChoices)},
	optEnd:        {"end", textsOf(endChoices)},
	optLeftovers:  {"leftovers", textsOf(leftoversChoices)},
	optMajority:   {"majority", textsOf(noOrYes)},
	optRepetition: {"repetition", textsOf(repetitionChoices)},
	optClaim:      {"claim", textsOf(noOrYes)},
}

// OptionNames returns the names of all options, in canonical order.
func OptionNames() []string {
	names := make([]string, optionCount)
	for i := range names {
		names[i] = optionTable[i].name
	}
	return names
}

// OptionValues returns the values that an option takes, or nil if there is no such option.
func OptionValues(name string) []string {
	opt, ok := findOption(name)
	if !ok {
		return nil
	}
	return slices.Clone(optionTable[opt].values)
}

func findOption(name string) (option, bool) {
	for opt := range optionCount {
		if optionTable[opt].name == name {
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

func textsOf[T any](choices []choice[T]) []string {
	texts := make([]string, len(choices))
	for i, c := range choices {
		texts[i] = c.text
	}
	return texts
}
