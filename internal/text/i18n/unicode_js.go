package i18n

import (
	"strings"
	"sync"
	"syscall/js"
	"unicode"
)

// This build uses the browser's Unicode tables, since its own would be a tenth of the engine's
// size.

// preferredLanguages takes a list as navigator.languages has it: in order, with no weights.
func preferredLanguages(list string) (bases []string) {
	for tag := range strings.SplitSeq(strings.ToLower(list), ",") {
		base, _, _ := strings.Cut(strings.ReplaceAll(strings.TrimSpace(tag), "_", "-"), "-")
		bases = append(bases, base)
	}
	return bases
}

var pluralRules = sync.OnceValue(func() map[Language]js.Value {
	rules := map[Language]js.Value{}
	for _, l := range Languages() {
		rules[l] = js.Global().Get("Intl").Get("PluralRules").New(string(l))
	}
	return rules
})

func (l Language) pluralForm(count int) string {
	if rules, ok := pluralRules()[l]; ok {
		if form := rules.Call("select", count).String(); form == "one" || form == "few" {
			return form
		}
	}
	return "other"
}

func decompose(text string) string { return normalize(text, "NFKD") }

func compose(text string) string { return normalize(text, "NFC") }

func normalize(text, form string) string {
	if !strings.ContainsFunc(text, func(c rune) bool { return c > unicode.MaxASCII }) {
		return text
	}
	return js.Global().Call("Object", text).Call("normalize", form).String()
}
