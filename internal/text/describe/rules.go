// Package describe explains rules and errors in the player's language.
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

// Start is the kind of position that a game begins from.
type Start string

// The kinds of start.
const (
	Usual    Start = ""
	Shuffled Start = "shuffled"
	SetUp    Start = "set-up"
)

// Tagline says in one line how seeds are won. A named game's own tagline is about the game as a
// whole, so it is used only if nothing but the number of seeds has been changed.
func Tagline(lang i18n.Language, rules mancala.Rules) string {
	if rules.FourRows() {
		return lang.Text("game." + rules.Name() + ".tagline")
	}
	rules = rules.Simplified()
	o, base := rules.Options(), rules.Base().Options()
	if base.Seeds = o.Seeds; o == base {
		return lang.Text("game." + rules.Name() + ".tagline")
	}
	if o.Capture == (mancala.CaptureRule{}) && o.Fours != mancala.FoursNo {
		return lang.Text("rules.fours." + rules.Option("fours"))
	} else if o.Capture == (mancala.CaptureRule{}) {
		return lang.Text("rules.store.sown")
	}
	return lang.Text("rules.capture." + rules.Option("capture"))
}

// RulesFrom is [Rules] for any kind of start.
func RulesFrom(lang i18n.Language, rules mancala.Rules, start Start) []string {
	if rules.FourRows() {
		return fourRowRules(lang, rules, start)
	}
	seeds := lang.Count("rules.seeds", rules.Seeds())
	if start != Usual {
		seeds = lang.Text("rules.start."+string(start), i18n.Values{"seeds": rules.Pits() * rules.Seeds()})
	}
	optionText := func(option string) string {
		return lang.Text("rules."+option+"."+rules.Option(option),
			i18n.Values{"majority": rules.Pits()*rules.Seeds() + 1, "laps": mancala.MaxLaps})
	}
	onlyIf := func(relevant bool, text string) string {
		if relevant {
			return text
		}
		return ""
	}
	o := rules.Options()
	stuckWithSeeds := o.EndOnEmptyRow && o.Must == mancala.MustCross

	var paragraphs []string
	for _, sentences := range [][]string{
		{lang.Text("rules.board", i18n.Values{
			"row":   lang.Count("rules.pits", rules.Pits()),
			"start": seeds,
		})},
		{lang.Text("rules.move"), optionText("origin")},
		{optionText("store")},
		{onlyIf(o.Relay || o.RelayNext, optionText("relay"))},
		{onlyIf(o.Fours != mancala.FoursNo, optionText("fours"))},
		{onlyIf(o.Capture != mancala.CaptureRule{} || o.Fours == mancala.FoursNo, optionText("capture")), onlyIf(o.Capture.RunFrom > 0, optionText("slam"))},
		{onlyIf(o.Claims, optionText("claim"))},
		{onlyIf(o.Must != mancala.MustNone, optionText("must"))},
		{optionText("end"), onlyIf(stuckWithSeeds, lang.Text("rules.end.stuck")), optionText("leftovers")},
		{onlyIf(o.CanRepeat(), optionText("repetition"))},
		{lang.Text("rules.winner"), onlyIf(start != SetUp, optionText("majority")), onlyIf(start == SetUp && o.Majority, lang.Text("rules.majority.half"))},
	} {
		if paragraph := strings.Join(dropEmpty(sentences), " "); paragraph != "" {
			paragraphs = append(paragraphs, paragraph)
		}
	}
	return paragraphs
}

// fourRowRules explains Bao. Its form for beginners has neither a reserve nor a house.
func fourRowRules(lang i18n.Language, rules mancala.Rules, start Start) []string {
	opening, topics := lang.Count("rules.seeds", rules.Seeds()), []string{"sow", "capture", "enter", "plain", "block", "end"}
	if rules.Start().Reserve(mancala.South) > 0 {
		opening, topics = lang.Text("rules.bao.start"), []string{"sow", "capture", "enter", "plain", "reserve", "house", "block", "end"}
	}
	if start == SetUp {
		opening = lang.Text("rules.start.set-up")
	}
	paragraphs := []string{lang.Text("rules.bao.board") + " " + opening}
	for _, topic := range topics {
		paragraphs = append(paragraphs, lang.Text("rules.bao."+topic, i18n.Values{"laps": mancala.MaxLaps}))
	}
	return paragraphs
}

func dropEmpty(texts []string) []string {
	return slices.DeleteFunc(texts, func(text string) bool { return text == "" })
}
