package library

import (
	"regexp"
	"slices"
	"strings"

	"github.com/sower/sower/internal/app/model"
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

// filter returns what the search asks of the store.
func (s Search) filter(caller model.Caller) (model.Filter, error) {
	f := model.Filter{
		Person: caller.Person(), IDs: s.Games, Words: strings.Fields(i18n.Fold(s.Text)), From: s.From, To: s.To, Unfinished: s.Result == unfinished,
	}
	switch {
	case len(f.Words) > maxSearchWords:
		return f, model.BadField("q")
	case len(f.IDs) > maxSearchGames:
		return f, model.BadField("games")
	case !isoDate.MatchString(s.From):
		return f, model.BadField("from")
	case !isoDate.MatchString(s.To):
		return f, model.BadField("to")
	}
	if s.Rules != "" {
		rules, err := mancala.ParseRules(s.Rules)
		if err != nil {
			return f, err
		}
		if rules.String() == rules.Name() {
			f.Game = rules.Name()
		} else {
			f.Rules = model.RulesKey(rules)
		}
	}
	player, south, north := PlayerKey(model.Seat{Name: s.Player}), mancala.SouthWins, mancala.NorthWins
	switch winner := mancala.Winner(s.Result); {
	case s.Player != "" && model.Outcome(s.Result) == model.Win:
		f.Either = []model.Pairing{{South: player, Winner: south}, {North: player, Winner: north}}
	case s.Player != "" && model.Outcome(s.Result) == model.Loss:
		f.Either = []model.Pairing{{South: player, Winner: north}, {North: player, Winner: south}}
	case !slices.Contains([]mancala.Winner{"", unfinished, south, north, mancala.Draw}, winner):
		return f, model.BadField("result")
	default:
		if f.Unfinished {
			winner = ""
		}
		if f.Either = []model.Pairing{{Winner: winner}}; s.Player != "" {
			f.Either = []model.Pairing{{South: player, Winner: winner}, {North: player, Winner: winner}}
		}
	}
	return f, nil
}
