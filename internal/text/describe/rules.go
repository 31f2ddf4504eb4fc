// Package describe puts rules and errors into a player's words.
package describe

import (
	"slices"
	"strings"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// Rules explains a game in short paragraphs, in the order a newcomer needs them.
// Every option in force is covered, unless it can have no effect on this game.
func Rules(lang i18n.Language, rules mancala.Rules) []string { return RulesFrom(lang, rules, Usual) }

// Start is how the seeds lie when a game begins.
type Start string

// The kinds of start.
const (
	Usual    Start = ""
	Shuffled Start = "shuffled"
	SetUp    Start = "set-up"
)

// Tagline says in a line how seeds are won: in the game's own words, unless its options change that.
func Tagline(lang i18n.Language, rules mancala.Rules) string {
	named, _ := mancala.ParseRules(rules.Name()) // a preset
	if !slices.ContainsFunc([]string{"store", "relay", "capture", "must", "claim"}, func(option string) bool { return rules.Option(option) != named.Option(option) }) {
		return lang.Text("game." + rules.Name() + ".tagline")
	}
	if rules.Option("capture") == "none" {
		return lang.Text("rules.store.sown")
	}
	return lang.Text("rules.capture." + rules.Option("capture"))
}

// RulesFrom is [Rules] for any kind of start.
func RulesFrom(lang i18n.Language, rules mancala.Rules, start Start) []string {
	seeds := lang.Count("rules.seeds", rules.Seeds())
	if start != Usual {
		seeds = lang.Text("rules.start."+string(start), i18n.Values{"seeds": rules.Pits() * rules.Seeds()})
	}
	say := func(option string) string {
		return lang.Text("rules."+option+"."+rules.Option(option),
			i18n.Values{"majority": rules.Pits()*rules.Seeds() + 1})
	}
	only := func(relevant bool, text string) string {
		if relevant {
			return text
		}
		return ""
	}
	takesRuns := rules.Option("capture") == "1-2" || rules.Option("capture") == "2-3"
	stuckWithSeeds := rules.Option("end") == "empty-row" && rules.Option("must") == "cross"
	// Where stores are sown, seeds only ever advance towards one, so nothing recurs.
	canRepeat := rules.Option("store") == "unsown"

	var paragraphs []string
	for _, sentences := range [][]string{
		{lang.Text("rules.board", i18n.Values{
			"row":   lang.Count("rules.pits", rules.Pits()),
			"start": seeds,
		})},
		{lang.Text("rules.move"), say("origin")},
		{say("store")},
		{only(rules.Option("relay") == "yes", say("relay"))},
		{say("capture"), only(takesRuns, say("slam"))},
		{only(rules.Option("claim") == "yes", say("claim"))},
		{only(rules.Option("must") != "none", say("must"))},
		{say("end"), only(stuckWithSeeds, lang.Text("rules.end.stuck")), say("leftovers")},
		{only(canRepeat, say("repetition"))},
		{lang.Text("rules.winner"), only(start != SetUp, say("majority")), only(start == SetUp && rules.Option("majority") == "yes", lang.Text("rules.majority.half"))},
	} {
		if paragraph := strings.Join(dropEmpty(sentences), " "); paragraph != "" {
			paragraphs = append(paragraphs, paragraph)
		}
	}
	return paragraphs
}

func dropEmpty(texts []string) []string {
	return slices.DeleteFunc(texts, func(text string) bool { return text == "" })
}
