package record

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/sower/sower/internal/i18n"
	"github.com/sower/sower/mancala"
)

const (
	tagVariant     = "Variant"
	tagResult      = "Result"
	tagFEN         = "FEN"
	tagTermination = "Termination"

	owareVariant = "Oware Abapa"
	unknownValue = "?"
	unfinished   = "*"
)

var (
	// roster is the tags that every record has, in their order.
	roster = []string{tagVariant, "Event", "Site", "Date", "Round", "South", "North", tagResult}
	// gameTags restate the game, so they cannot be set.
	gameTags = []string{tagVariant, tagResult, tagFEN, tagTermination}

	tagName = regexp.MustCompile(`^\pL[\pL\d_-]*$`)
)

// Tag returns the value of a tag, or "" if it is absent or unknown ("?").
func (r *Record) Tag(name string) string { return r.tags[standardName(name)] }

// TagNames returns the tags in the order they are written: Variant, Event, Site,
// Date, Round, South, North and Result, then any others, sorted.
func (r *Record) TagNames() []string {
	others := slices.DeleteFunc(slices.Sorted(maps.Keys(r.tags)), func(name string) bool {
		return slices.Contains(roster, name)
	})
	return slices.Concat(roster, others)
}

// SetTag sets a tag; an empty value removes it. Variant, FEN, Result and
// Termination follow from the game and cannot be set.
func (r *Record) SetTag(name, value string) error {
	name = standardName(name)
	if !tagName.MatchString(name) || slices.Contains(gameTags, name) {
		return i18n.NewError("record-tag-name", i18n.Values{"text": excerpt(name)})
	}
	if value == "" {
		delete(r.tags, name)
	} else {
		r.tags[name] = tagValue(value)
	}
	return nil
}

func tagValue(text string) string {
	if strings.TrimSpace(text) == unknownValue {
		return ""
	}
	return printable(text)
}

// standardName gives the tags that have a meaning their usual letter case.
func standardName(name string) string {
	for _, standard := range slices.Concat(roster, gameTags) {
		if strings.EqualFold(name, standard) {
			return standard
		}
	}
	return name
}

// completeTags adds the tags that restate the game. A result that a file gave is kept.
func (r *Record) completeTags(rules mancala.Rules) {
	r.tags[tagVariant] = rules.String()
	if rules.String() == "oware" {
		r.tags[tagVariant] = owareVariant
	}
	delete(r.tags, tagFEN)
	if r.game.Start() != rules.Start() {
		r.tags[tagFEN] = r.game.Start().String()
	}
	if r.tags[tagResult] == "" {
		r.tags[tagResult] = resultOf(r.game)
	}
	for _, t := range terminations {
		if t.ending == r.game.Ending() && (t.ending == mancala.Agreement || t.winner == r.game.Winner()) {
			r.tags[tagTermination] = t.text
		}
	}
}

func parseVariant(text string) (mancala.Rules, error) {
	if strings.EqualFold(oneLine(text), owareVariant) {
		text = "oware"
	}
	return mancala.ParseRules(text)
}

func resultOf(game *mancala.Game) string {
	if !game.Over() {
		return unfinished
	}
	return fmt.Sprintf("%d-%d", game.Position().Store(mancala.South), game.Position().Store(mancala.North))
}

// terminations are the values of Termination that end a game.
var terminations = []struct {
	text   string
	ending mancala.Ending
	winner mancala.Winner
	end    func(*mancala.Game) error
}{
	{"South resigned", mancala.Resignation, mancala.NorthWins, func(g *mancala.Game) error { return g.Resign(mancala.South) }},
	{"North resigned", mancala.Resignation, mancala.SouthWins, func(g *mancala.Game) error { return g.Resign(mancala.North) }},
	{"South forfeited", mancala.Forfeit, mancala.NorthWins, func(g *mancala.Game) error { return g.Forfeit(mancala.South) }},
	{"North forfeited", mancala.Forfeit, mancala.SouthWins, func(g *mancala.Game) error { return g.Forfeit(mancala.North) }},
	{"Agreement", mancala.Agreement, "", (*mancala.Game).Agree},
}

// terminate ends a game as a Termination tag says. Other programs' values, such as
// "normal", change nothing.
func terminate(game *mancala.Game, text string) error {
	for _, t := range terminations {
		if strings.EqualFold(oneLine(text), t.text) {
			return t.end(game)
		}
	}
	return nil
}
