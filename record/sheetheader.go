package record

import (
	"regexp"
	"slices"
	"strings"

	"github.com/sower/sower/mancala"
)

// A score sheet has no tags. The lines above its moves may say the same in other ways:
//
//	sep=;
//	Asel - Timur
//	Date: 25.12.2023

// cellMarks are what a spreadsheet writes around its cells.
const cellMarks = " \t;,|\""

const playerName = `(\pL[\pL\pM.'’-]*(?: \pL[\pL\pM.'’-]*){0,3})`

var (
	// separatorLine tells Excel what stands between the cells.
	separatorLine = regexp.MustCompile(`(?i)^"?sep=[;,|\t]?"?$`)
	playersLine   = regexp.MustCompile(`^` + playerName + ` (?:[-–—]|vs?\.?) ` + playerName + `$`)
	lineLabel     = regexp.MustCompile(`(?:^|[\s;,|"])(\pL+) ?:`)

	// givenNames are those of people as well as of games.
	givenNames = []string{"ayo", "bao", "bawo", "dakon", "sungka"}

	// sheetLabels lists the labels of each tag, apart from those of the sides and the rules.
	sheetLabels = map[string]string{
		"Date":  "date fecha дата күні tarih tarehe tanggal",
		"Event": "event tournament torneo tournoi турнир жарыс turnuva mashindano turnamen",
		"Site":  "site place lugar lieu место орны yer mahali tempat",
		"Round": "round ronda ronde тур tur raundi babak",
	}
)

// readSheetHeader takes the lines above a game that has no tags, and adds them to its header.
func (s *source) readSheetHeader(h *header) {
	for s.skipSpace() && len(s.rest) <= maxPhraseLength {
		tags := tagsInLine(strings.Trim(printable(s.rest), cellMarks))
		if tags == nil && !separatorLine.MatchString(strings.TrimSpace(s.rest)) {
			return
		}
		for _, tag := range tags {
			if _, twice := h.values[tag[0]]; twice {
				return // the line is then refused among the moves
			}
		}
		for _, tag := range tags {
			h.order, h.fromSheet = append(h.order, tag[0]), true
			h.values[tag[0]], h.lines[tag[0]] = tagValue(tag[1]), s.number
		}
		s.take(len(s.rest))
	}
}

// tagsInLine returns the names and values that a line gives, or nil unless all of it is understood.
func tagsInLine(line string) (tags [][2]string) {
	if players := playersLine.FindStringSubmatch(line); players != nil && isPlayerName(players[1]) && isPlayerName(players[2]) {
		return [][2]string{{"South", players[1]}, {"North", players[2]}}
	}
	if _, found := rulesInTitle(line); found { // before the labels, because options have a colon of their own
		return [][2]string{{tagVariant, withoutRulesLabel(line)}}
	}
	labels := lineLabel.FindAllStringSubmatchIndex(line, -1)
	if len(labels) == 0 || labels[0][0] > 0 {
		return nil
	}
	for i, at := range labels {
		end := len(line)
		if i+1 < len(labels) {
			end = labels[i+1][0]
		}
		name, value := tagForLabel(line[at[2]:at[3]]), strings.Trim(line[at[1]:end], cellMarks)
		repeated := slices.ContainsFunc(tags, func(tag [2]string) bool { return tag[0] == name })
		if name == "" || repeated || writtenMoves.MatchString(value) || (name == "South" || name == "North") && !isPlayerName(value) {
			return nil
		}
		tags = append(tags, [2]string{name, value})
	}
	return tags
}

func tagForLabel(label string) string {
	if side, found := sideIn(label, nil); found {
		return map[mancala.Side]string{mancala.South: "South", mancala.North: "North"}[side]
	}
	for name, labels := range sheetLabels {
		if slices.Contains(strings.Fields(labels), strings.ToLower(label)) {
			return name
		}
	}
	return ""
}

// isPlayerName rules out what else may stand in a name's place: a number, a move, a side, a game
// or a word about the result.
func isPlayerName(text string) bool {
	words := wordsOf(text)
	if len(words) == 0 || isDigit(rune(words[0][0])) || !slices.ContainsFunc(words, func(word string) bool { return len(word) > 1 }) {
		return false
	}
	// "Victor" is a name, but in "Timur resigned" the second word is not.
	for i, word := range strings.Fields(text) {
		kinds := meaningsOf(word, nil)
		isLower := word == strings.ToLower(word)
		if slices.ContainsFunc(kinds, func(kind meaning) bool {
			return kind.isSide() && len(words) == 1 || isLower && i > 0 && (kind.isCause() || kind == wonWord || kind == lostWord || kind == turnWord)
		}) {
			return false
		}
	}
	_, isGame := rulesInTitle(text)
	return !isGame || slices.Contains(givenNames, words[0]) && len(words) == 1
}
