package record

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// Only Variant, FEN, Result and Termination decide a game. Any other tag that speaks of the rules,
// the start or the result must agree with them, or the game is refused.

// otherTagNames lists, by subject, the names under which people give these things.
var otherTagNames = map[string]string{
	"game":  `game gametype variante juego jeu игра вариант ойын oyun mchezo permainan`,
	"rules": `rules rule ruleset options reglas règles правила ереже ережелер kural kurallar kanuni aturan`,
	"seeds": `seeds stones beans counters pebbles seedsperpit seedsperhouse seedsperhole stonesperpit stonesperhouse stonesperhole
		initialseeds initialstones startseeds startstones startingseeds startingstones numseeds numstones seedcount stonecount
		semillas piedras graines pierres семена семян камни камней зёрна зёрен құмалақ құмалақтар тас тастар taş taşlar tohum kete biji`,
	"pits": `pits houses holes bowls cups pitsperside housesperside holesperside numpits numhouses numholes boardsize size
		hoyos casas trous cases лунки лунок отау отаулар kuyu kuyular mashimo lubang`,
	"option":   `capture captures emptycapture slam grandslam relay leftovers majority repetition must pie pierule swap handicap komi`,
	"position": `position startposition startingposition initialposition startpos start setup board stores posición позиция konum`,
	"turn": `turn tomove toplay sidetomove first firstmove firstplayer firsttomove starts starter startingplayer startplayer startingside
		turno empieza trait commence ход первыйход начинает кезек жүріс sıra başlayan`,
	"winner": `winner won victor ganador gagnant vainqueur победитель жеңімпаз kazanan mshindi pemenang`,
	"loser":  `loser perdedor perdant проигравший жеңілген kaybeden`,
	"result": `score outcome resultado résultat результат итог счёт нәтиже есеп sonuç skor matokeo hasil`,
}

var subjects = sync.OnceValue(func() map[string]string {
	all := map[string]string{}
	for subject, names := range otherTagNames {
		for name := range strings.FieldsSeq(i18n.Fold(names)) {
			all[name] = subject
		}
	}
	return all
})

func subjectOf(name string) string { return subjects()[strings.Join(wordsOf(name), "")] }

var (
	manyNumbers = regexp.MustCompile(`(?:\d+\D+){5}\d`)
	// usualValues say that a game has nothing special.
	usualValues = strings.Fields(i18n.Fold(`standard default normal classic usual official estándar classique стандартные стандарт standart`))
	// freeTags hold names and prose, which may happen to be a game's name.
	freeTags = []string{"South", "North", "White", "Black", "Site", "Annotator", "Opening", "Event"}
)

func tagText(name, value string) string { return i18n.Quote(name + ": " + value) }

// checkSetupTags holds the other tags against the rules and the start.
func (p *parser) checkSetupTags(rules mancala.Rules, start mancala.Position) {
	for _, name := range p.header.order {
		value := p.record.tags[name]
		if value == "" || slices.Contains(requiredTags, name) || slices.Contains(derivedTags, name) || slices.Contains(freeTags, name) {
			continue
		}
		if fault := p.setupFault(name, value, rules, start); fault != nil {
			p.contradiction(isExportOrder(p.header.order), p.header.lines[name], fault)
		}
	}
}

// setupFault returns an error if a labelled value may mean other rules or another start.
func (p *parser) setupFault(name, value string, rules mancala.Rules, start mancala.Position) i18n.Coded {
	subject, hasFEN := subjectOf(name), p.record.tags[tagFEN] != ""
	if subject == "turn" || strings.EqualFold(name, "Start") {
		if side, found := sideIn(value, p.record.tags); found && side != start.Turn() || !found && subject == "turn" {
			return i18n.NewError("record-other-start", i18n.Values{"text": tagText(name, value)})
		}
	}
	switch {
	case strings.EqualFold(name, "SetUp") && value == "1" && !hasFEN:
		return i18n.NewError("record-no-fen", nil)
	case subject == "position" && !hasFEN:
		given, err := rules.ParsePosition(value)
		if manyNumbers.MatchString(value) && (err != nil || given != start) || strings.EqualFold(name, "Stores") && strings.ContainsAny(value, "123456789") {
			return i18n.NewError("record-other-tag", i18n.Values{"name": i18n.Quote(name), "tag": tagFEN})
		}
	case p.meansOtherRules(subject, name, value, rules, start):
		return i18n.NewError("record-other-rules", i18n.Values{"text": tagText(name, value), "rules": rules})
	}
	return nil
}

func (p *parser) meansOtherRules(subject, name, value string, rules mancala.Rules, start mancala.Position) bool {
	folded := strings.Join(wordsOf(value), " ")
	if slices.Contains(usualValues, folded) {
		return false
	}
	count, _ := strconv.Atoi(strings.TrimSpace(value)) // 0 agrees with nothing
	switch subject {
	case "seeds":
		return count == 0 || count != rules.Seeds() && count != start.Total()
	case "pits":
		if rules.FourRows() {
			return !slices.Contains([]string{"8", "16", "32", "4x8", "8x4"}, folded)
		}
		return count != rules.Pits() && count != 2*rules.Pits() && !slices.Contains([]string{"2x" + rules.Option("pits"), rules.Option("pits") + "x2"}, folded)
	case "game", "rules", "":
		if named, err := parseVariant(value); err == nil && (subject != "" || p.record.usesDefaultRules && !isOtherFamily(named, rules)) {
			isFamily := folded == "mancala" && !p.record.usesDefaultRules
			return !isFamily && !describes(named, rules)
		} else if subject == "game" {
			return mentionsOtherGame(value, rules) != ""
		}
	}
	if changed, err := rules.With(name, value); err == nil {
		return !changed.Equal(rules)
	}
	isOff := rules.Option(strings.ToLower(name)) == "" && slices.Contains([]string{"0", "no", "none", "off", "false"}, folded) &&
		slices.Contains([]string{"pie", "pierule", "swap", "handicap", "komi"}, strings.ToLower(name))
	return subject == "rules" || subject == "option" && !isOff
}

// describes reports whether named rules are those in force, or just the name of their game.
func describes(named, rules mancala.Rules) bool { return named.Equal(rules) || named == rules.Base() }

// checkResultTags holds the other tags against the way that the game ended.
func (p *parser) checkResultTags() {
	game := p.record.game
	for _, name := range p.header.order {
		if slices.Contains(requiredTags, name) {
			continue
		}
		value, subject := p.record.tags[name], subjectOf(name)
		if subject != "winner" && subject != "loser" && subject != "result" || slices.Contains([]string{"", "none"}, strings.Join(wordsOf(value), "")) {
			continue
		}
		named := winnerIn(normalizeResult(value))
		said := readVerdict(value, p.record.tags)
		if side, found := sideIn(value, p.record.tags); found && subject == "loser" {
			named, said = winOf(side.Other()), verdict{}
		} else if found && len(said.winners) == 0 {
			named = winOf(side)
		}
		switch isExport, line := isExportOrder(p.header.order), p.header.lines[name]; {
		case p.statedResult() == "" && !game.Over():
			p.contradiction(isExport, line, i18n.NewError("record-other-tag", i18n.Values{"name": i18n.Quote(name), "tag": tagResult}))
		case value == scoreText(game) && (subject == "result" || !game.Over()):
		case named != "" && named != game.Winner(), !said.allows(game.Winner()), subject != "result" && !game.Over():
			p.contradiction(isExport, line, p.resultsDiffer(name+": "+value))
		}
	}
}

// resultsDiffer names a text that disagrees with the game's result.
func (p *parser) resultsDiffer(text string) i18n.Coded {
	result := p.statedResult()
	if result == "" || result == unfinished {
		result = resultOf(p.record.game)
	}
	return i18n.NewError("record-results-differ", i18n.Values{"text": i18n.Quote(text), "result": i18n.Quote(result)})
}
