package record

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// A title may give what the tags leave out: the rules, or the start. The titles of Sower's own
// exports are only titles, because their tags leave nothing out.

var (
	// rowOfNumbers is as many numbers as the smallest named game has pits, with no word among them.
	rowOfNumbers = regexp.MustCompile(`(?:(?:\d{1,3}[Shx]?|[XC])[^\pL\d.:]+){9}\d`)
	// titleSetting is "Seeds: 6" or "6 seeds".
	titleSetting = regexp.MustCompile(`(\pL+) ?[:=] ?([\pL\d-]+)|\b(\d\d?)[ -](\pL+)`)
)

func withoutRulesLabel(text string) string {
	if label, rest, _ := strings.Cut(text, ":"); slices.Contains([]string{"game", "rules"}, subjectOf(label)) || standardName(label) == tagVariant {
		return strings.TrimSpace(rest)
	}
	return text
}

// rulesInTitle returns the rules if a title is nothing but their name, with or without a label.
func rulesInTitle(title string) (rules mancala.Rules, found bool) {
	if title == "" || len(title) > maxPhraseLength {
		return rules, false
	}
	rules, err := parseVariant(withoutRulesLabel(title))
	return rules, err == nil
}

// mentionsOtherGame returns the words of a text that name a game other than that of the rules, or "".
func mentionsOtherGame(text string, rules mancala.Rules) string {
	words := wordsOf(text)
	for i := range words {
		for end := i + 1; end <= min(i+2, len(words)); end++ {
			name := strings.Join(words[i:end], " ")
			named, err := mancala.ParseRules(name)
			if err == nil && named.Name() != rules.Name() && !isOtherFamily(named, rules) {
				return name
			}
			// A name that several games share is harmless among other words, if this game is one of them.
			if cause, coded := errors.AsType[i18n.Coded](err); coded && cause.Code() == "ambiguous-game" &&
				(len(words) == 1 || !strings.Contains(cause.Values()["games"], rules.Name())) {
				return name
			}
		}
	}
	return ""
}

// isOtherFamily reports whether a four-row game is named beside a game of two rows. The moves of
// one cannot pass for the other's, so the word is something else, such as the given name Bao.
func isOtherFamily(named, rules mancala.Rules) bool { return named.FourRows() && !rules.FourRows() }

// takeRulesFromTitle gives a game with no Variant tag the rules that its title is. Rules that the
// caller named stay if they are of the same game, and conflict otherwise.
func (p *parser) takeRulesFromTitle(rules mancala.Rules, rulesNamed bool) error {
	if p.title == "" || p.record.tags[tagVariant] != "" || beginsWith(p.header.order, playOKTags) && p.fromPlayOK(rulesNamed) {
		return nil
	}
	switch named, found := rulesInTitle(p.title); {
	case !found, named.FourRows() && !p.text.fourRows && len(p.text.tokens) > 0:
	case !rulesNamed:
		p.record.tags[tagVariant] = named.String()
	case !describes(named, rules):
		return &Error{p.firstLine, i18n.NewError("record-other-rules", i18n.Values{"text": i18n.Quote(p.title), "rules": rules})}
	}
	return nil
}

// checkMentions refuses to assume the rules of a game whose title or event names another game.
func (p *parser) checkMentions(rules mancala.Rules) error {
	for _, text := range []string{p.title, p.record.tags["Event"]} {
		if mentionsOtherGame(text, rules) != "" {
			return &Error{p.firstLine, i18n.NewError("record-other-rules", i18n.Values{"text": i18n.Quote(text), "rules": rules})}
		}
	}
	return nil
}

// checkTitle refuses a game whose title gives another start, or other numbers of seeds or pits.
func (p *parser) checkTitle(rules mancala.Rules, start mancala.Position) {
	if p.title == "" || isExportOrder(p.header.order) {
		return
	}
	if p.record.tags[tagFEN] == "" {
		given, err := rules.ParsePosition(p.title)
		side, namesSide := sideIn(p.title, nil)
		kinds := meaningsOf(p.title, nil)
		namesTurn := namesSide && slices.Contains(kinds, turnWord) && !slices.Contains(kinds, unknownWord)
		if err == nil && given != start || err != nil && rowOfNumbers.MatchString(p.title) || namesTurn && side != start.Turn() {
			p.contradiction(false, p.firstLine, i18n.NewError("record-other-start", i18n.Values{"text": i18n.Quote(p.title)}))
		}
	}
	for _, match := range titleSetting.FindAllStringSubmatch(p.title, 16) {
		name, value := match[1]+match[4], match[2]+match[3]
		// "Won by 6 seeds" is prose, but "Oware, 6 seeds" above a game with no Variant tag is not.
		isSetting := match[1] != "" || p.record.usesDefaultRules
		_, namesSide := sideIn(value, p.record.tags)
		switch subject := subjectOf(name); {
		case subject == "turn" && namesSide, isSetting && (subject == "seeds" || subject == "pits") && isDigit(rune(value[0])):
			if fault := p.setupFault(name, value, rules, start); fault != nil {
				p.contradiction(false, p.firstLine, fault)
			}
		}
	}
}
