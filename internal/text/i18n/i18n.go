// Package i18n is the one catalogue of everything that Sower says to a player, in
// the page and in the terminal.
//
// The texts are in locales/LANGUAGE/AREA.json: flat objects whose keys are unique
// across areas. "{name}" stands for a value. A text that depends on a number has
// keys that end in ".one" and ".other", and ".few" too in a language that has that form.
// The number is "{count}".
package i18n

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Language is one of the supported languages.
type Language string

// The supported languages.
const (
	English    Language = "en"
	Spanish    Language = "es"
	French     Language = "fr"
	Russian    Language = "ru"
	Kazakh     Language = "kk"
	Turkish    Language = "tr"
	Swahili    Language = "sw"
	Indonesian Language = "id"
)

// Languages returns the supported languages, the fallback first.
func Languages() []Language {
	return []Language{English, Spanish, French, Russian, Kazakh, Turkish, Swahili, Indonesian}
}

// Match picks a language for a tag ("es-MX"), a POSIX locale ("fr_FR.UTF-8") or an
// Accept-Language header. If none fits it returns English and false.
func Match(preference string) (Language, bool) {
	if !strings.Contains(preference, ";") {
		preference, _, _ = strings.Cut(preference, ".")
		preference, _, _ = strings.Cut(preference, "@")
	}
	for _, base := range preferredLanguages(preference) {
		if slices.Contains(Languages(), Language(base)) {
			return Language(base), true
		}
	}
	return English, false
}

// Values fill the placeholders of a text.
type Values map[string]any

// Text returns the text for a key, with its placeholders filled. An unknown key
// is returned unchanged, so that it is noticed.
func (l Language) Text(key string, values ...Values) string {
	text, ok := l.catalogue(partOf(key))[key]
	if !ok {
		return key
	} else if len(values) == 0 {
		return text
	}
	var pairs []string
	for _, set := range values {
		for name, value := range set {
			pairs = append(pairs, "{"+name+"}", fmt.Sprint(value))
		}
	}
	return strings.NewReplacer(pairs...).Replace(text)
}

// Count returns the form of a key's text that the number requires.
func (l Language) Count(key string, count int, values ...Values) string {
	// Indonesian has no plural, but a text for 1 may still differ, as by leaving out "in that order".
	form := "one"
	if size := max(count, -count); size != 1 {
		form = l.pluralForm(size)
	}
	return l.Text(key+"."+form, append([]Values{{"count": count}}, values...)...)
}

// Messages returns every key and its text, but for the keys whose first word is omitted.
func (l Language) Messages(omit ...string) map[string]string {
	texts := maps.Clone(l.catalogue(mainPart))
	if !slices.Contains(omit, "lesson") {
		maps.Copy(texts, l.catalogue(lessonsPart))
	}
	maps.DeleteFunc(texts, func(key, _ string) bool {
		group, _, _ := strings.Cut(key, ".")
		return slices.Contains(omit, group)
	})
	return texts
}

// part is some of a language's texts, named by the end of its file's name. The static site
// fetches each part when it first needs it.
type part string

const (
	mainPart    part = ".json"
	lessonsPart part = "-lessons.json"
)

func partOf(key string) part {
	if strings.HasPrefix(key, "lesson.") {
		return lessonsPart
	}
	return mainPart
}

func (l Language) file(p part) string { return "texts/" + string(l) + string(p) }

// Files returns the language's texts by the file of the static site that has them.
func (l Language) Files() map[string]map[string]string {
	files := map[string]map[string]string{l.file(mainPart): {}, l.file(lessonsPart): {}}
	for key, text := range l.Messages() {
		files[l.file(partOf(key))][key] = text
	}
	return files
}

// Coded is an error that can be translated: its text has the key "error." + Code.
type Coded interface {
	error
	Code() string
	Values() map[string]string
}

// Explain translates an error if it is [Coded]. Any other error stays in English.
func (l Language) Explain(err error) string {
	coded, ok := errors.AsType[Coded](err)
	if !ok {
		return err.Error()
	}
	values := Values{}
	for name, value := range coded.Values() {
		values[name] = value
	}
	// Replacing keeps any context, such as a file's name, that wraps the error.
	return strings.Replace(err.Error(), coded.Error(), l.errorText(coded.Code(), values), 1)
}

// Advice is the key of an optional value of an error. If it is set, the text "advice.VALUE" is
// appended to the error's message.
const Advice = "advice"

func (l Language) errorText(code string, values Values) string {
	text := l.Text("error."+code, values)
	if advice, ok := values[Advice]; ok {
		text += l.Text(fmt.Sprint("advice.", advice), values)
	}
	return text
}

// Quote escapes and shortens a user's text, so that it is safe to show in a one-line message.
func Quote(text string) string {
	const longest = 40
	text = strings.TrimSpace(text)
	count := 0
	for offset := range text { // the text may be huge, so it is not copied
		if count++; count > longest {
			return strconv.Quote(text[:offset] + "…")
		}
	}
	return strconv.Quote(text)
}

// NewError returns a [Coded] error whose text is in the catalogue.
func NewError(code string, values Values) Coded { return &catalogueError{code, values} }

type catalogueError struct {
	code   string
	values Values
}

func (e *catalogueError) Error() string { return English.errorText(e.code, e.values) }
func (e *catalogueError) Code() string  { return e.code }

func (e *catalogueError) Values() map[string]string {
	values := make(map[string]string, len(e.values))
	for name, value := range e.values {
		values[name] = fmt.Sprint(value)
	}
	return values
}
