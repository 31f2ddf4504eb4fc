package record

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sower/sower/internal/text/i18n"
)

const (
	quotes = `"“”„«»'‘’`
	// maxLooseTagLength bounds the search for the end of a tag that breaks the format.
	maxLooseTagLength = 1024
)

var unescapes = strings.NewReplacer(`\\`, `\`, `\"`, `"`, `\“`, `"`, `\”`, `"`)

// header is the tags of a game as its file gives them.
type header struct {
	values    map[string]string
	lines     map[string]int
	order     []string // the names
	fromSheet bool     // they were lines above a score sheet
}

// readHeader reads all of a game's tags even after an error, so that the later ones are not
// mistaken for another game.
func (s *source) readHeader() (h header, fault error) {
	h = header{values: map[string]string{}, lines: map[string]int{}, order: make([]string, 0, len(requiredTags))}
	for s.skipSpace() && startsTag(s.rest) {
		given, value, size, ok := cutTag(s.rest)
		name, value := standardName(given), tagValue(value)
		earlier, twice := h.values[name]
		if twice && s.afterBlank { // this game has no moves, and the next has begun
			break
		}
		var err error
		switch text := s.take(size); {
		case !ok:
			err = i18n.NewError("record-tag", i18n.Values{"text": i18n.Quote(text)})
		case twice && earlier != value:
			err = i18n.NewError("record-tag-twice", i18n.Values{"name": i18n.Quote(name)})
		case s.overLimit():
			err = s.limitError()
		case len(h.values) == maxTags:
			err = i18n.NewError("record-too-many-tags", i18n.Values{"max": maxTags})
		case !twice:
			h.order = append(h.order, name)
			h.values[name], h.lines[name] = value, s.number
		}
		if err != nil && fault == nil {
			fault = s.errorHere(err)
		}
	}
	return h, fault
}

// cutName splits a text such as `[Event: "x"]` into the name and what follows it.
func cutName(text string) (name, rest string) {
	text, bracket := strings.CutPrefix(text, "[")
	if !bracket {
		return "", ""
	}
	text = trimSpace(text)
	if first, _ := utf8.DecodeRuneInString(text); !unicode.IsLetter(first) {
		return "", ""
	}
	size := prefixLength(text, func(c rune) bool { return unicode.IsLetter(c) || isDigit(c) || c == '_' || c == '-' })
	return text[:size], trimSpace(strings.TrimLeft(trimSpace(text[size:]), ":="))
}

// startsTag is loose on purpose: a mistyped tag is an error, never part of a title.
// Only a lone word in brackets is not a tag.
func startsTag(text string) bool {
	name, rest := cutName(text)
	return name != "" && !strings.HasPrefix(rest, "]")
}

// cutTag reads the tag at the start of a text. The size is how many bytes to skip, even if the
// tag is invalid.
func cutTag(text string) (name, value string, size int, ok bool) {
	name, rest := cutName(text)
	if name == "" {
		return "", "", 0, false
	}
	value, after, ok := cutStrictValue(rest)
	if !ok {
		value, after, ok = cutLooseValue(rest)
	}
	if !ok {
		_, after, _ = strings.Cut(rest, "]")
	}
	return name, unescapes.Replace(value), len(text) - len(after), ok
}

func cutStrictValue(text string) (value, after string, ok bool) {
	if !strings.HasPrefix(text, `"`) {
		return "", "", false
	}
	for i := 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '"':
			after, ok = strings.CutPrefix(trimSpace(text[i+1:]), "]")
			return text[1:i], after, ok
		}
	}
	return "", "", false
}

// cutLooseValue takes a value in other quotation marks or none, or with bare ones inside.
func cutLooseValue(text string) (value, after string, ok bool) {
	window := text[:min(len(text), maxLooseTagLength)]
	opening, start := utf8.DecodeRuneInString(window)
	if !strings.ContainsRune(quotes, opening) {
		value, _, ok = strings.Cut(window, "]")
		if !ok || strings.ContainsAny(value, `["“”`) {
			return "", "", false
		}
		return strings.TrimSpace(value), text[len(value)+1:], true
	}
	for i := start; i < len(window); i++ {
		if window[i] != ']' {
			continue
		}
		value = strings.TrimRightFunc(window[start:i], isSpace)
		if closing, size := utf8.DecodeLastRuneInString(value); strings.ContainsRune(quotes, closing) {
			return strings.TrimSpace(value[:len(value)-size]), text[i+1:], !quotedTag.MatchString(value)
		}
		if startsTag(trimSpace(window[i+1:])) {
			break
		}
	}
	return "", "", false
}
