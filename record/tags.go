package record

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

const (
	tagVariant     = "Variant"
	tagResult      = "Result"
	tagFEN         = "FEN"
	tagTermination = "Termination"
	tagReason      = "Reason"

	owareVariant = "Oware Abapa"
	unknownValue = "?"
	unfinished   = "*"
)

var (
	// requiredTags is the tags that every record has, in their order.
	requiredTags = []string{tagVariant, "Event", "Site", "Date", "Round", "South", "North", tagResult}
	// derivedTags are derived from the game, so they cannot be set.
	derivedTags = []string{tagVariant, tagResult, tagFEN, tagTermination}

	tagName = regexp.MustCompile(`^\pL[\pL\d_-]*$`)
)

// Tag returns the value of a tag, or "" if it is absent or unknown ("?").
func (r *Record) Tag(name string) string { return r.tags[standardName(name)] }

// TagNames returns the tags in the order they are written: Variant, Event, Site,
// Date, Round, South, North and Result, then any others, sorted.
func (r *Record) TagNames() []string {
	others := slices.DeleteFunc(slices.Sorted(maps.Keys(r.tags)), func(name string) bool {
		return slices.Contains(requiredTags, name)
	})
	return slices.Concat(requiredTags, others)
}

// SetTag sets a tag; an empty value removes it. Variant, FEN, Result and
// Termination follow from the game and cannot be set.
func (r *Record) SetTag(name, value string) error {
	name = standardName(name)
	if !tagName.MatchString(name) || slices.Contains(derivedTags, name) {
		return i18n.NewError("record-tag-name", i18n.Values{"text": i18n.Quote(name)})
	}
	if value == "" {
		delete(r.tags, name)
	} else {
		r.tags[name] = tagValue(value)
	}
	return nil
}

func tagValue(text string) string {
	text = printable(text)
	if bare := strings.TrimSpace(text); bare == unknownValue || bare == "" {
		return ""
	}
	return text
}

// standardName gives the well-known tags their usual name and letter case.
func standardName(name string) string {
	if standard, ok := standardNames[strings.ToLower(name)]; ok {
		return standard
	}
	return name
}

var standardNames = func() map[string]string {
	names := map[string]string{"p1": "South", "p2": "North"} // as PlayStrategy calls them
	common := []string{"Annotator", "Opening", tagReason, "SouthElo", "NorthElo", "Time", "TimeControl", "UTCDate", "UTCTime"}
	for _, name := range slices.Concat(requiredTags, derivedTags, common) {
		names[strings.ToLower(name)] = name
	}
	return names
}()

// completeTags adds the tags that are derived from the game. A result that a file gave is kept.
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
	if text := terminationOf(r.game); text != "" {
		r.tags[tagTermination] = text
	}
}

func parseVariant(text string) (mancala.Rules, error) {
	if name := oneLine(text); strings.EqualFold(name, owareVariant) || strings.EqualFold(name, "abapa") {
		text = "oware"
	}
	return mancala.ParseRules(text)
}
