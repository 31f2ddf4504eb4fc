package model

import (
	"strings"
	"time"

	"github.com/sower/sower/mancala"
)

// Entry is a person's link to a game, with what is theirs alone. Deleting a game removes the
// entry, and the game goes with its last entry.
type Entry struct {
	Person   string
	Revision int64 // from 1, and one more for each change
	Origin   Origin
	// Notes are the game as OGN with its tags, comments and variations, or "". They are from
	// when they were last imported or edited, so the game's moves may have changed since.
	Notes   string
	Review  string // JSON, or ""
	Trashed int64  // the stamp of the deletion that put it in the trash, or 0
	// RequestKey is a hash of the idempotency key of the request that made it, or "".
	RequestKey string
	// AssignedID says that the game has been in a file without its ID, so another device may know it by another.
	AssignedID bool
	Index
}

// Origin says how a game came into a library.
type Origin string

// The origins.
const (
	PlayedHere   Origin = ""
	FromFile     Origin = "imported"
	FromAnalysis Origin = "analysis"
	WithFriend   Origin = "friend"
)

// Index has the fields that follow from an entry and its game, so that a store can search
// without knowing the rules.
type Index struct {
	Version int  // of the way in which they were worked out
	Listed  bool // false for a board on which nobody has moved, and for an unused invitation
	Size    int  // the bytes that count against a quota

	Date    string // when it was played: 2019-04-06, or as much of that as is known
	Caption string // its title or event
	Game    string // the name of its simplified rules
	Rules   string // see RulesKey
	Level   string // whom the result counts against, or ""
	Outcome Outcome
	Rated   RatedResult // what it counts as for the person's playing rating, or ""
	Players [2]string   // each side's player key; empty for an analysis
	Words   string      // all its text, without case or accents
	Stage   Stage
	Losses  [2]int // the most seeds that each side gave away with one move, by a review, or what ranks as that

	// MatchKey and Event find the game that a file with no ID is about.
	MatchKey, Event string
	TextHash        string // a hash of the exported text
}

// RulesKey returns a short text that equal rules share, whatever their names.
func RulesKey(rules mancala.Rules) string {
	if rules.FourRows() {
		return Hash(rules.Name())
	}
	var values []string
	for _, name := range mancala.OptionNames() {
		// Keys are stored, so an option that came later counts only where it is in use.
		if value := rules.Option(name); name != "fours" || value != "no" {
			values = append(values, value)
		}
	}
	return Hash(values...)
}

// Outcome is how a game ended for the person who played the computer, or "".
type Outcome string

// The outcomes.
const (
	Win  Outcome = "win"
	Draw Outcome = "draw"
	Loss Outcome = "loss"
)

// RatedResult is an outcome and the bot that it was against, such as "win bot3".
type RatedResult string

// Assisted stands in for the result of a game with a hint, an undo or a change of player.
const Assisted RatedResult = "assisted"

// NewRatedResult is the inverse of [RatedResult.Split].
func NewRatedResult(outcome Outcome, level string) RatedResult {
	return RatedResult(string(outcome) + " " + level)
}

// Split returns the outcome and the bot.
func (r RatedResult) Split() (Outcome, string) {
	outcome, level, _ := strings.Cut(string(r), " ")
	return Outcome(outcome), level
}

// IsResult reports whether it is neither "" nor Assisted.
func (r RatedResult) IsResult() bool { return r != "" && r != Assisted }

// RatedGame is a game that counts for a playing rating.
type RatedGame struct {
	ID     string
	Result RatedResult
}

// Item is a game as one person's library has it.
type Item struct {
	Game  Game
	Entry Entry
}

// Cursor is a place in a list of games, which is in falling order of Updated and then of ID.
// The zero value is before the first game.
type Cursor struct {
	Updated time.Time
	ID      string
}

// Tally is a person's results against one level.
type Tally struct {
	Level  string `json:"level"`
	Wins   int    `json:"wins"`
	Draws  int    `json:"draws"`
	Losses int    `json:"losses"`
}

// ResultCount is how many games of one name had one winner.
type ResultCount struct {
	Game   string
	Winner mancala.Winner
	Games  int
}

// Player is a name that has games in a library.
type Player struct {
	Key   string `json:"key"`  // for a search
	Name  string `json:"name"` // as it is written in one of the games, or ""
	Games int    `json:"games"`
}

// Candidate is what an import needs to tell whether a library's game is the one in a file.
type Candidate struct {
	ID              string
	Kind            Kind
	Moves           Moves
	Winner          mancala.Winner
	Origin          Origin
	AssignedID      bool
	Event, TextHash string
}

// ChangeLog names the games whose entries have come, changed or gone, some perhaps needlessly.
type ChangeLog struct {
	IDs      []string
	Complete bool  // or else the store has forgotten some, and IDs means nothing
	Mark     int64 // from which to ask next
}
