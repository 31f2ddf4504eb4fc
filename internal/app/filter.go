package app

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// Search chooses listed games. Every field may be left out.
type Search struct {
	Text   string   `json:"q"`      // words, or parts of words, that must all occur
	Player string   `json:"player"` // a name, or "@" and a player for one without a name
	Rules  string   `json:"rules"`  // with no options, it takes the game under any
	Result string   `json:"result"` // a winner or "open"; with a player, also "win" or "loss"
	From   string   `json:"from"`   // dates, both included
	To     string   `json:"to"`
	Games  []string `json:"games"` // IDs
}

// The limits of a search.
const (
	maxSearchWords = 20
	maxSearchGames = 10_000
)

const unfinished = "open"

var isoDate = regexp.MustCompile(`^(\d{4}(-(0[1-9]|1[0-2])(-(0[1-9]|[12]\d|3[01]))?)?)?$`)

func (s Search) filter() (Filter, error) {
	f := Filter{IDs: s.Games, Words: strings.Fields(i18n.Fold(s.Text)), From: s.From, To: s.To, Unfinished: s.Result == unfinished}
	switch {
	case len(f.Words) > maxSearchWords:
		return f, BadField("q")
	case len(f.IDs) > maxSearchGames:
		return f, BadField("games")
	case !isoDate.MatchString(s.From):
		return f, BadField("from")
	case !isoDate.MatchString(s.To):
		return f, BadField("to")
	}
	if s.Rules != "" {
		rules, err := mancala.ParseRules(s.Rules)
		if err != nil {
			return f, err
		}
		if f.Game = rules.Name(); rules.String() != rules.Name() {
			f.Rules = rules.String()
		}
	}
	player, south, north := PlayerKey(Seat{Name: s.Player}), mancala.SouthWins, mancala.NorthWins
	switch winner := mancala.Winner(s.Result); {
	case s.Player != "" && Outcome(s.Result) == Win:
		f.Either = []Pairing{{South: player, Winner: south}, {North: player, Winner: north}}
	case s.Player != "" && Outcome(s.Result) == Loss:
		f.Either = []Pairing{{South: player, Winner: north}, {North: player, Winner: south}}
	case !slices.Contains([]mancala.Winner{"", unfinished, south, north, mancala.Draw}, winner):
		return f, BadField("result")
	default:
		if f.Unfinished {
			winner = ""
		}
		if f.Either = []Pairing{{Winner: winner}}; s.Player != "" {
			f.Either = []Pairing{{South: player, Winner: winner}, {North: player, Winner: winner}}
		}
	}
	return f, nil
}

// Filter is a [Search] in terms of what a store keeps. [Filter.Takes] is its meaning.
type Filter struct {
	Owner       string
	IDs         []string // nil for any
	Words       []string
	Game, Rules string
	From, To    string
	Unfinished  bool
	Either      []Pairing
}

// Pairing names any of the players' keys and the winner.
type Pairing struct {
	South, North string
	Winner       mancala.Winner
}

// Takes reports whether a game is listed and passes the filter. A date that is known only
// in part passes if it might.
func (f Filter) Takes(g *StoredGame) bool {
	is := func(want, got string) bool { return want == "" || want == got }
	return g.Listed && g.Trashed == 0 && g.Owner == f.Owner && is(f.Game, g.Game) && is(f.Rules, g.Rules) && (!f.Unfinished || g.Winner == "") &&
		g.Date+"~" >= f.From && (f.To == "" || g.Date <= f.To+"~") &&
		(len(f.Either) == 0 || slices.ContainsFunc(f.Either, func(p Pairing) bool {
			return is(p.South, g.Players[mancala.South]) && is(p.North, g.Players[mancala.North]) && is(string(p.Winner), string(g.Winner))
		})) &&
		!slices.ContainsFunc(f.Words, func(word string) bool { return !strings.Contains(g.Words, word) }) &&
		(f.IDs == nil || slices.Contains(f.IDs, g.ID))
}

// PlayerKey is what the games of one player have in common, however the name was typed.
func PlayerKey(seat Seat) string {
	return cmp.Or(strings.Join(strings.Fields(i18n.Fold(seat.Name)), " "), "@"+seat.Player)
}
