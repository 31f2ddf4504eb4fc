package i18n_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

func TestMatch(t *testing.T) {
	for preference, want := range map[string]i18n.Language{
		"en":                     i18n.English,
		"ES":                     i18n.Spanish,
		"es-MX":                  i18n.Spanish,
		"fr_FR.UTF-8":            i18n.French,
		"fr_BE@euro":             i18n.French,
		"de,en;q=0.5,fr;q=0.8":   i18n.French,
		"de-DE, es-419;q=0.9, *": i18n.Spanish,
		"ru_RU.UTF-8":            i18n.Russian,
		"kk-Cyrl-KZ,ru;q=0.9":    i18n.Kazakh,
		"sw-TZ,en;q=0.8":         i18n.Swahili,
		"id_ID.UTF-8":            i18n.Indonesian,
		"tr_TR":                  i18n.Turkish,
		"":                       "",
		"C.UTF-8":                "",
		"de_DE":                  "",
		";;\x00":                 "",
	} {
		got, ok := i18n.Match(preference)
		if ok != (want != "") || ok && got != want || !ok && got != i18n.English {
			t.Errorf("Match(%q) = %s, %t; want %q", preference, got, ok, want)
		}
	}
}

func TestCountFollowsEachLanguagesPlural(t *testing.T) {
	for _, c := range []struct {
		lang  i18n.Language
		count int
		want  string
	}{
		{i18n.English, 0, "a row of 0 pits"},
		{i18n.English, 1, "a row of 1 pit"},
		{i18n.English, -1, "a row of -1 pit"},
		{i18n.Spanish, 0, "una fila de 0 hoyos"},
		{i18n.French, 0, "une rangée de 0 trou"},
		{i18n.French, 2, "une rangée de 2 trous"},
		{i18n.Swahili, 1, "safu ya shimo 1"},
		{i18n.Swahili, 2, "safu ya mashimo 2"},
		{i18n.Indonesian, 2, "sebaris 2 lubang"},
	} {
		if got := c.lang.Count("rules.pits", c.count); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestRussianHasThreeForms(t *testing.T) {
	for form, counts := range map[string][]int{"one": {1, 21, 101, -31}, "few": {2, 4, 22, 104}, "other": {0, 5, 11, 12, 14, 25, 111}} {
		for _, count := range counts {
			if got, want := i18n.Russian.Count("rules.pits", count), i18n.Russian.Text("rules.pits."+form, i18n.Values{"count": count}); got != want {
				t.Errorf("got %q, want %q", got, want)
			}
		}
	}
}

func TestOneHasItsOwnTextInALanguageWithNoPlural(t *testing.T) {
	if got, want := i18n.Indonesian.Count("page.best", 1, i18n.Values{"pits": 3}), "Mainkan lubang 3."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestValuesAreNotFilledAgain(t *testing.T) {
	got := i18n.English.Text("ending.resignation", i18n.Values{"name": "{other}", "other": "Ana"})
	if want := "{other} resigned."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestExplain(t *testing.T) {
	_, badSeeds := mancala.ParseRules("awari:seeds=0")
	for _, c := range []struct {
		lang i18n.Language
		err  error
		want string
	}{
		{i18n.English, badSeeds, badSeeds.Error()},
		{i18n.Spanish, badSeeds, `seeds no puede ser "0"; usa un número entero de 1 a 40`},
		{i18n.Spanish, fmt.Errorf("a.ogn: %w", badSeeds), `a.ogn: seeds no puede ser "0"; usa un número entero de 1 a 40`},
		{i18n.Spanish, i18n.NewError("option-twice", i18n.Values{"option": "pits"}), "la opción pits aparece dos veces; deja solo una"},
		{i18n.French, errors.New("disk full"), "disk full"},
	} {
		if got := c.lang.Explain(c.err); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}
