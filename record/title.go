package record

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/sower/sower/mancala"
)

const (
	letterMove   = `[A-La-l](\+\d+)?`
	squaresMove  = `[A-La-l][12][A-La-l][12]`
	digitsMove   = `[1-9]\d?([XxХх]|\+\d*)?( ?\(\d+\))?`
	anyMove      = `(` + fourRowMove + `|` + letterMove + `|` + squaresMove + `|` + digitsMove + `)[!?]*`
	betweenMoves = `[\s,;|]+(\d+[.)]\s*)?`
	endOfMove    = `([\s,;|]|$)`
)

var (
	// quotedTag is the start of a tag that cannot be mistaken, even in the middle of a line.
	quotedTag = regexp.MustCompile(`\[\s*\pL[\pL\d_-]*\s*["“”]`)
	// continuesGame finds a move, or word of a result, that may belong to the game before it.
	continuesGame = regexp.MustCompile(`\d[.…)]\s*[A-La-l](\PL|$)|\d[.…)]\s+` + digitsMove + endOfMove + `|\b\d\d[XxХх](\PL|$)|` +
		`\b` + fourRowMove + endOfMove + `|(^|\s)(1 ?[-–:] ?0|0 ?[-–:] ?1|` + half + dash + half + `)(\W|$)|` +
		`(?i:(^|\PL)(result|resign|forfeit|wins?(\PL|$)|won(\PL|$)|drawn?(\PL|$)|abandon|gagn|nul(le)?(\PL|$)|résultat|ganad|empate|` +
		`результат|сдал|побед|ничья|нәтиже|жеңді|берілді|sonuç|kazand|berabere|matokeo|ameshinda|amejiuzulu|menang|menyerah))`)
	// laterRound is a round's number and first move, after at most the last move of the round before.
	laterRound = regexp.MustCompile(`^\s*(?:[A-La-l]\s+|` + fourRowMove + `\s+|\d\d?\S*\s+)?(\d+)[.)]\s*` + anyMove + endOfMove)
	// writtenMoves finds moves that cannot be mistaken for prose.
	writtenMoves = regexp.MustCompile(`(^|\s)(` + strings.Join([]string{
		letterMove + betweenMoves + letterMove + betweenMoves + letterMove,
		digitsMove + strings.Repeat(betweenMoves+digitsMove, 3),
		`\d+[.)]\s*` + letterMove + betweenMoves + letterMove,
		`\d+[.)]\s+` + digitsMove + betweenMoves + digitsMove,
		squaresMove,
		fourRowMove + betweenMoves + fourRowMove,
	}, "|") + `)[!?]*` + endOfMove + `|^\d+[.…)]+\s*` + letterMove + `\s*(\*|$)|^\d+[.…)]+\s+` + digitsMove + `\s*(\*|$)`)
	// startsLikeMoves is a quick test that saves trying to play most titles as games.
	startsLikeMoves = regexp.MustCompile(`^([\d{]|[A-La-l]+(\PL|$))`)
)

// findTitle looks ahead for a tag, and returns the text up to it, line by line.
// If no tag comes soon enough, there is no title.
func (s *source) findTitle() (lines []string, found bool) {
	line, room, inComment := s.rest, maxTitle, false
	for more := true; more && room > 0; line, more = s.peek(len(lines)) {
		if startsTag(line) || !inComment && startsTag(trimSpace(line)) {
			return append(lines, ""), true
		}
		part := line[:min(len(line), room)]
		if at := quotedTag.FindStringIndex(part); at != nil && !endsInComment(part[:at[0]], inComment) {
			return append(lines, part[:at[0]]), true
		}
		lines, room, inComment = append(lines, part), room-len(part)-1, endsInComment(part, inComment)
	}
	return nil, false
}

func endsInComment(text string, startsIn bool) bool {
	if last := strings.LastIndexAny(text, "{}"); last >= 0 {
		return text[last] == '{'
	}
	return startsIn
}

// readTitle takes the text before the next tag. If no tag follows, or if the text looks like a
// game under some default rules, it is moves, and is left to be read. Only where Sower writes a
// title is such a text taken all the same, and reported.
func (s *source) readTitle(rules mancala.Rules) (title string, isGame bool) {
	lines, found := s.findTitle()
	if !found {
		return "", false
	}
	if title = sanitizeTitle(strings.Join(lines, " ")); title != "" {
		names, variant := s.peekTags(len(lines) - 1)
		own, err := parseVariant(variant)
		if err != nil {
			own = rules
		}
		if isGame = looksLikeGame(title, rules, own); isGame && rowOfNumbers.MatchString(title) {
			_, err := own.ParsePosition(title)
			isGame = err != nil
		}
		if isGame && (len(lines) != 3 || lines[1] != "" || !isExportOrder(names)) {
			return "", false
		}
	}
	for range lines[1:] {
		s.next()
	}
	s.take(len(lines[len(lines)-1]))
	return title, isGame
}

// peekTags returns the names of the first tags that start lines, from so many lines ahead, and
// the value of a Variant among them.
func (s *source) peekTags(ahead int) (names []string, variant string) {
	for ahead = max(ahead, 1); len(names) < len(requiredTags); ahead++ {
		line, _ := s.peek(ahead)
		name, value, _, ok := cutTag(line)
		if !ok {
			break
		}
		if names = append(names, name); standardName(name) == tagVariant {
			variant = value
		}
	}
	return names, variant
}

func sanitizeTitle(text string) string {
	title := strings.TrimFunc(oneLine(text), isSpace)
	if startsTag(title) || quotedTag.MatchString(title) { // joined, the lines must still be a title
		title = strings.NewReplacer("[", "(", "]", ")").Replace(title)
	}
	return title
}

// looksLikeGame reports whether a title may be a game that has no tags: it has moves
// written one by one, or it can be played and is longer than a word such as "Ed".
func looksLikeGame(title string, rules ...mancala.Rules) bool {
	if writtenMoves.MatchString(title) {
		return true
	}
	if !startsLikeMoves.MatchString(title) {
		return false
	}
	for _, candidate := range rules {
		reader := Reader{input: strings.NewReader(title), rules: candidate, numbering: mancala.Around, tagless: true}
		if found, err := reader.Read(); err == nil && len(title) > 2 && len(found.main.moves) > 1 {
			return true
		}
	}
	return false
}

// atNextTitle reports whether a paragraph that follows a game with no closing result
// is the title of the next game: it stands before a tag and is not written like
// this game's moves.
func (s *source) atNextTitle(text *movetext) bool {
	if !s.afterBlank || strings.ContainsAny(s.rest[:1], "{(*") || resultLength(s.rest) > 0 {
		return false
	}
	opening, _, _ := strings.Cut(s.rest[:min(len(s.rest), maxTitle)], "{")
	hasWords := false
	for word := range strings.FieldsFuncSeq(opening, func(c rune) bool { return !unicode.IsLetter(c) }) {
		hasWords = hasWords || prefixLength(word, isPit) < len(word) || len(word) > 1 && !text.hasJoinedMoves
	}
	if !hasWords || s.number <= s.titleSearchedTo {
		return false
	}
	lines, found := s.findTitle()
	s.titleSearchedTo = s.number + len(s.ahead)
	return found && !continuesGame.MatchString(strings.Join(lines, " ")) && !writtenMoves.MatchString(strings.Join(lines, " "))
}
