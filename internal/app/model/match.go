package model

import (
	"strconv"
	"strings"

	"github.com/sower/sower/mancala"
)

// A match is not a record of its own. It is a series of ordinary games, each of which says where
// in the match it stands, and whose IDs follow from the first one's. So each game has its own
// notes, review and rated result, and two requests for the next game cannot make two.

// MatchKind says how a match is decided.
type MatchKind string

// The kinds of match.
const (
	Sets   MatchKind = "sets"   // so many games, scored 1, ½ and 0
	Rounds MatchKind = "rounds" // until a side cannot fill one pit
)

// MaxMatchGames is the most sets or rounds in a match.
const MaxMatchGames = 99

// Match is a game's place in a match. Any other game has the zero value.
//
// Its players change sides, so they are numbered: player 0 is the one who began the match as South.
type Match struct {
	ID   string // that of its first game
	Kind MatchKind
	Sets int // how many, or 0 for rounds
	// Earlier has player 0's half points from each game before this one, as a digit.
	Earlier string
	// Turned says that player 0 began this game as North.
	Turned bool
	// Continued says that the next game exists. This one's moves are then final.
	Continued bool
}

// Number returns the game's place in the match, from 1.
func (m Match) Number() int { return len(m.Earlier) + 1 }

// GameID returns the ID of one of the match's games.
func (m Match) GameID(number int) string {
	if number == 1 {
		return m.ID
	}
	return HashID(m.ID, strconv.Itoa(number))
}

// IsValid reports whether a game can have this place.
func (m Match) IsValid() bool {
	fits := m.Kind == Rounds && m.Sets == 0 && m.Number() <= MaxMatchGames ||
		m.Kind == Sets && m.Sets >= max(2, m.Number()) && m.Sets <= MaxMatchGames
	return fits && IsID(m.ID) && strings.Trim(m.Earlier, "012") == ""
}

// MarshalText returns the form in which the stores keep it, which is empty for no match.
func (m Match) MarshalText() ([]byte, error) {
	if m.ID == "" {
		return []byte{}, nil
	}
	fields := []string{m.ID, string(m.Kind), strconv.Itoa(m.Sets), m.Earlier, strconv.FormatBool(m.Turned), strconv.FormatBool(m.Continued)}
	return []byte(strings.Join(fields, ",")), nil
}

// UnmarshalText reads what [Match.MarshalText] writes. A damaged text leaves a game on its own.
func (m *Match) UnmarshalText(text []byte) error {
	*m = Match{}
	if fields := strings.Split(string(text), ","); len(fields) == 6 {
		sets, _ := strconv.Atoi(fields[2]) // IsValid judges it
		if read := (Match{fields[0], MatchKind(fields[1]), sets, fields[3], fields[4] == "true", fields[5] == "true"}); read.IsValid() {
			*m = read
		}
	}
	return nil
}

// SetsWinner returns who has won a match of sets, as soon as the games that are still open cannot
// change that. The half points are by side.
func SetsWinner(halves [2]int, open int) mancala.Winner {
	switch lead := halves[mancala.South] - halves[mancala.North]; {
	case lead > 2*open:
		return mancala.SouthWins
	case -lead > 2*open:
		return mancala.NorthWins
	case open == 0:
		return mancala.Draw
	}
	return ""
}

// Stage is what a list needs to know of a game's place in its match, or "" if it has none.
type Stage string

// The stages.
const (
	EarlierGame  Stage = "earlier" // a later game stands for the match
	BetweenGames Stage = "between" // it is over, and the match waits for the next
	LatestGame   Stage = "latest"  // it is being played, or has decided the match
)

// Swap says how the swap (the pie rule) stands in a game, or is "" if the game has none.
type Swap string

// The states of the swap. Once the second player has made a move in its place, it is SwapAllowed again.
const (
	SwapAllowed  Swap = "allowed"
	SwapDeclined Swap = "declined"
	SwapTaken    Swap = "taken"  // the seats are as they are after it
	SwapUndone   Swap = "undone" // as SwapAllowed, but redo takes it again
)
