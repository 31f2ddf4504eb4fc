// Package pairing pairs the rounds of a tournament between people and ranks its players, by
// FIDE's rules, and reads and writes FIDE's Tournament Report Format. South is FIDE's white.
// It stores nothing.
package pairing

import "github.com/sower/sower/mancala"

// System is how the rounds are paired.
type System string

// The systems.
const (
	Swiss      System = "swiss" // by FIDE's Dutch rules
	RoundRobin System = "round-robin"
)

// The limits of a tournament.
const (
	MaxPlayers = 9999 // the most that TRF can number
	MaxRounds  = 99
)

// Tournament is all that pairings and standings depend on.
type Tournament struct {
	Name, Place, Arbiter string
	Date                 string // of the first round, as YYYY-MM-DD, or ""
	System               System
	// Rounds is how many are planned. A round robin with more than one cycle's rounds is played
	// again with the sides exchanged.
	Rounds int
	// FirstSide is the side of the top seed in the first round.
	FirstSide mancala.Side
	// Players are in the order of their starting numbers, which begin at 1.
	Players []Player
}

// Entrant is a person as a list of players has them. All but the name may be empty.
type Entrant struct {
	Name   string `json:"name" required:"true"`
	Rating int    `json:"rating"`
	Club   string `json:"club"`
	Group  string `json:"group"` // an age group, such as "U12"
	Sex    string `json:"sex" enum:"f,m,"`
}

// Player is an entrant with their results.
type Player struct {
	Entrant
	// Results has one for each round that has been paired. It has one more if the player is
	// known to miss the next round, which then pairs them with nobody.
	Results []Result
}

// Result is what happened to one player in one round.
type Result struct {
	Opponent int          // a starting number, or 0 for a bye
	Side     mancala.Side // only with an opponent
	Outcome  Outcome
}

// Outcome is the kind of a result.
type Outcome string

// The outcomes.
const (
	Pending     Outcome = "pending" // the game is paired, and has no result yet
	Win         Outcome = "win"
	Draw        Outcome = "draw"
	Loss        Outcome = "loss"
	ForfeitWin  Outcome = "forfeit-win"
	ForfeitLoss Outcome = "forfeit-loss"
	Bye         Outcome = "bye"      // a point for the player whom the pairing left over
	FullBye     Outcome = "full-bye" // a point that the arbiter gave
	HalfBye     Outcome = "half-bye"
	Absent      Outcome = "absent" // no point: not yet entered, excused or withdrawn
)

// Pair is the two players of a board, by starting number.
type Pair struct {
	South int `json:"south"`
	North int `json:"north"`
}

// Round is the pairing of one round.
type Round struct {
	Number int    `json:"round"`
	Pairs  []Pair `json:"pairs"` // in the order of the boards
	Bye    int    `json:"bye"`   // the player who is left over, or 0
	// Relaxed lists the absolute rules that no pairing could keep. It is empty as a rule.
	Relaxed []Rule `json:"relaxed"`
}

// Rule is one of the absolute rules of a Swiss.
type Rule string

// The absolute rules, in the order in which they are given up.
const (
	SideRule    Rule = "sides"      // no side three times running, or three times more than the other
	ByeRule     Rule = "second-bye" // no bye for a player who has had a point without playing
	RematchRule Rule = "rematch"    // no two players meet twice
)

// TieBreak orders players who have equal points.
type TieBreak string

// The tie-breaks.
const (
	BuchholzCut1    TieBreak = "buchholzCut1"
	Buchholz        TieBreak = "buchholz"
	SonnebornBerger TieBreak = "sonnebornBerger"
	DirectEncounter TieBreak = "directEncounter"
	Wins            TieBreak = "wins"
)

// Standing is one row of the standings.
type Standing struct {
	Rank            int     `json:"rank"` // from 1; players whom nothing separates share one
	Number          int     `json:"number"`
	Name            string  `json:"name"`
	Points          float64 `json:"points"`
	BuchholzCut1    float64 `json:"buchholzCut1"`
	Buchholz        float64 `json:"buchholz"`
	SonnebornBerger float64 `json:"sonnebornBerger"`
	// DirectEncounter is the place, from 1, that the games between tied players gave, or 0 if they decided nothing.
	DirectEncounter int `json:"directEncounter"`
	Wins            int `json:"wins"`
}
