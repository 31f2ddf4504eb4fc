//go:build !js

package i18n

import (
	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"
)

// preferredLanguages returns the bare languages of a list of tags, the most wanted first.
func preferredLanguages(list string) (bases []string) {
	tags, _, _ := language.ParseAcceptLanguage(list) // a malformed list gives no tags
	for _, tag := range tags {
		base, _, _ := tag.Raw()
		bases = append(bases, base.String())
	}
	return bases
}

func (l Language) pluralForm(count int) string {
	switch plural.Cardinal.MatchPlural(language.Make(string(l)), count, 0, 0, 0, 0) {
	case plural.One:
		return "one"
	case plural.Few:
		return "few"
	default:
		return "other"
	}
}

func decompose(text string) string { return norm.NFKD.String(text) }

func compose(text string) string { return norm.NFC.String(text) }
