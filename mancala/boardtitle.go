package mancala

import (
	"strings"

	"github.com/sower/sower/internal/text/i18n"
)

// title is the name of a game in the text of a board.
type title struct {
	text       string
	rules      Rules
	hasOptions bool
}

// RulesNamedIn returns the game that the text of a board names, as in the heading "Oware" or
// "Kalah (seeds=6)". If there are several names it takes the first. [Rules.ParsePosition] refuses
// a board that names another game than its rules.
func RulesNamedIn(board string) (rules Rules, found bool) {
	if len(board) > maxPositionText {
		return Rules{}, false
	}
	titles := titlesIn(normalizeText(board))
	if len(titles) == 0 {
		return Rules{}, false
	}
	return titles[0].rules, true
}

func titlesIn(text string) (titles []title) {
	for line := range strings.SplitSeq(text, "\n") {
		if rules, ok := parseTitle(line); ok {
			titles = append(titles, title{strings.TrimSpace(line), rules, rules != rules.Base()})
			continue
		}
		for word := range strings.FieldsFuncSeq(line, func(c rune) bool { return !isWordCharacter(c) }) {
			if rules, ok := gameNamedBy(word); ok {
				titles = append(titles, title{word, rules, false})
			}
		}
	}
	return titles
}

// parseTitle reads a line that is the name of a game with options, as in "Kalah (seeds=3)".
func parseTitle(line string) (Rules, bool) {
	name, options, found := strings.Cut(strings.TrimSpace(line), "(")
	if !found {
		return Rules{}, false
	}
	rules, err := ParseRules(name + ":" + strings.TrimSuffix(options, ")"))
	return rules, err == nil
}

// gameNamedBy returns the game that a word is the name of, or a part of the name of.
func gameNamedBy(word string) (Rules, bool) {
	if len(word) < 2 || isNumber(word) {
		return Rules{}, false
	}
	if meanings()[i18n.Fold(word)] == toguzWord {
		word = "toguz"
	}
	rules, err := findGame(word)
	return rules, err == nil
}

// checkTitles refuses a text that names another game.
func (r Rules) checkTitles(text string) error {
	for _, t := range titlesIn(text) {
		if !t.fits(r) {
			return newError("position-game", i18n.Values{"text": i18n.Quote(t.text), "rules": r, "named": t.rules})
		}
	}
	return nil
}

// fits reports whether a title describes some rules. A name alone fits that game with any options.
// A title with options must give the same rules, apart from the seeds that the board replaces.
func (t title) fits(r Rules) bool {
	if !t.hasOptions {
		return t.rules == r.Base() || t.rules == r.Simplified().Base()
	}
	t.rules.choose(optSeeds, r.chosen(optSeeds))
	return t.rules.Equal(r)
}
