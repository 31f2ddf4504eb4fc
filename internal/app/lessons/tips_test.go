package lessons

import (
	"slices"
	"testing"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// tipClaims says, for each tip, what its text takes for granted about the rules.
func tipClaims(rules mancala.Rules) map[string]bool {
	o := rules.Options()
	captures := func(kinds ...string) bool { return !o.Relay && slices.Contains(kinds, rules.Option("capture")) }
	return map[string]bool{
		"modulo":        o.Pits == 6 && o.SownStore && o.Origin == mancala.OriginSown && !o.Relay,
		"empty-pits":    captures("facing", "both", "always", "both-even"),
		"lap":           o.SownStore && o.Origin == mancala.OriginSown && captures("facing", "both"),
		"hoard":         o.Leftovers == mancala.LeftoversOwner && o.Must == mancala.MustNone && !o.Majority && !o.CanRepeat(),
		"nearest-first": o.SownStore && !o.Relay,
		"reply":         rules.Option("capture") != "none",
		"thin-pits":     captures("1-2") && rules.Option("slam") == "captures",
		"spare-move":    o.Must == mancala.MustCross && o.Leftovers == mancala.LeftoversOpponent,
		"ones-and-twos": captures("2-3"),
		"big-pit":       captures("2-3"),
		"majority":      o.Majority && rules.Start().Total() == 48,
		"keep-the-turn": o.SownStore && rules.Option("capture") == "none",
		"trace":         o.Relay,
		"first-turn":    o.Relay && rules.Start().Total() == 48 && !o.Majority && o.Leftovers == mancala.LeftoversOwner,
		"odd-pits":      captures("even", "both-even"),
		"claim-early":   o.Claims,
		"guard-twos":    o.Claims && o.Origin == mancala.OriginKept,
		"spare-moves":   !o.SownStore && o.Must == mancala.MustNone && o.Leftovers == mancala.LeftoversOwner,
		"finish-first":  o.EndOnEmptyRow && o.Leftovers == mancala.LeftoversFinisher,
		"store-first":   o.SownStore && o.Relay && rules.Option("capture") != "none",
		"every-seed":    rules.HasRounds(),
		"threes":        o.Fours == mancala.FoursOwner,
		"gaps":          o.Capture.Beyond && o.Origin != mancala.OriginKept,
		"front-row":     rules.FourRows(),
		"forced-reply":  rules.FourRows(),
		"overfull":      rules.FourRows(),
		"block":         rules.FourRows(),
		"keep-house":    rules.Start().House(south, housePit),
	}
}

func TestEveryTipIsTrueOfTheRulesInForce(t *testing.T) {
	random, shown := testkit.NewRandom(t, 1), map[string]bool{}
	games, options, languages := mancala.Games(), mancala.OptionNames(), i18n.Languages()
	for i := range 5000 {
		rules, lang := games[random.IntN(len(games))], languages[i%len(languages)]
		for range random.IntN(5) {
			option := options[random.IntN(len(options))]
			values := mancala.OptionValues(option)
			if changed, err := rules.With(option, values[random.IntN(len(values))]); err == nil {
				rules = changed
			}
		}
		tips := TipsFor(lang, rules, true)
		for name, holds := range tipClaims(rules) {
			if slices.ContainsFunc(tips, func(tip Tip) bool { return tip.Text == lang.Text("tip."+name+".text") }) {
				if shown[name] = true; !holds {
					t.Fatalf("%s gets the tip %s", rules, name)
				}
			}
		}
	}
	if len(shown) != len(tipRequirements) {
		t.Errorf("only these tips were checked: %v", shown)
	}
}
