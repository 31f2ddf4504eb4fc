package describe_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/internal/text/describe"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

func TestRulesSayWhatIsInForce(t *testing.T) {
	for _, c := range []struct {
		lang          i18n.Language
		rules         string
		says, omitted string
	}{
		{i18n.English, "awari", "Your own seed stays where it is.", "comes up again"},
		{i18n.English, "awele", "must drop at least one seed", "move again"},
		{i18n.English, "oware", "(25 from the usual start) wins at once", "play goes on"},
		{i18n.English, "avalanche:slam=void", "lift them all and sow on", "captures nothing"},
		{i18n.English, "kalah:must=cross", "who has no legal move", "stays where it is"},
		{i18n.English, "pallanguzhi", "go at once to the store of that row’s owner", "move again"},
		{i18n.English, "pallanguzhi:capture=none,fours=sower", "look at the next pit", "no captures"},
		{i18n.English, "bao", "22 in reserve", "your store"},
		{i18n.English, "kujifunza", "Every pit starts with 2 seeds.", "namua"},
		{i18n.Spanish, "kalah:pits=1,seeds=1", "una fila de 1 hoyo y un granero. Cada hoyo empieza con 1 semilla.", "store"},
		{i18n.French, "awele:pits=12", "une rangée de 12 trous", "store"},
	} {
		text := strings.Join(describe.Rules(c.lang, testkit.Rules(t, c.rules)), "\n")
		if !strings.Contains(text, c.says) || strings.Contains(text, c.omitted) {
			t.Errorf("%s: want %q and not %q in:\n%s", c.rules, c.says, c.omitted, text)
		}
	}
}

func TestEveryOptionChangesTheSummary(t *testing.T) {
	for _, lang := range i18n.Languages() {
		for _, option := range mancala.OptionNames() {
			base := testkit.Rules(t, "awele")
			switch option {
			case "relay", "capture":
				base = testkit.Rules(t, "awele:store=sown")
			case "claim":
				base = testkit.Rules(t, "bestemshe")
			}
			var seen []string
			for _, value := range mancala.OptionValues(option) {
				rules, err := base.With(option, value)
				if value == "next" || value == "beyond" {
					rules, err = testkit.Rules(t, "awele:relay=next").With(option, value)
				}
				if err != nil {
					t.Fatal(err)
				}
				text := strings.Join(describe.Rules(lang, rules), "\n")
				if slices.Contains(seen, text) || strings.Contains(text, "rules.") || strings.Contains(text, "{") {
					t.Errorf("%s in %s is not described:\n%s", rules, lang, text)
				}
				seen = append(seen, text)
			}
		}
	}
}

func TestEveryOptionAndGameHasALabel(t *testing.T) {
	var keys []string
	for _, game := range mancala.Games() {
		keys = append(keys, "game."+game.Name(), "game."+game.Name()+".tagline")
	}
	for _, option := range mancala.OptionNames() {
		keys = append(keys, "option."+option)
		if option == "pits" || option == "seeds" {
			continue
		}
		for _, value := range mancala.OptionValues(option) {
			keys = append(keys, "option."+option+"."+value)
		}
	}
	for _, key := range keys {
		if i18n.English.Text(key) == key {
			t.Errorf("the catalogue lacks %s", key)
		}
	}
}

func TestAGameCanBeNamedAsTheNewerLanguagesShowIt(t *testing.T) {
	for _, lang := range []i18n.Language{i18n.Russian, i18n.Kazakh, i18n.Turkish, i18n.Swahili, i18n.Indonesian} {
		for _, want := range mancala.Games() {
			name := lang.Text("game." + want.Name())
			if got, err := mancala.ParseRules(name); err != nil || got != want {
				t.Errorf("%s: got %s, %v", name, got, err)
			}
		}
	}
}

func TestATaglineIsTrueOfTheRulesInForce(t *testing.T) {
	all := []mancala.Rules{testkit.Rules(t, "bestemshe:pits=7"), testkit.Rules(t, "mangala:leftovers=owner"), testkit.Rules(t, "kalah:seeds=6")}
	random := testkit.NewRandom(t, 1)
	for range 300 {
		all = append(all, random.Rules(mancala.MaxPits))
	}
	for _, game := range mancala.Games() {
		for _, option := range mancala.OptionNames() {
			for _, value := range mancala.OptionValues(option) {
				if rules, err := game.With(option, value); err == nil {
					all = append(all, rules)
				}
			}
		}
	}
	for _, rules := range all {
		for _, lang := range i18n.Languages() {
			// It is the tagline of a game that differs at most in its seeds, or else part of the summary.
			tagline := describe.Tagline(lang, rules)
			holds := strings.Contains(strings.Join(describe.Rules(lang, rules), " "), tagline)
			for _, game := range testkit.TwoRowGames() {
				if same, _ := game.With("seeds", rules.Option("seeds")); same.Equal(rules) {
					holds = tagline == lang.Text("game."+game.Name()+".tagline")
				}
			}
			if !holds {
				t.Fatalf("%s in %s: %s", rules, lang, tagline)
			}
		}
	}
}
