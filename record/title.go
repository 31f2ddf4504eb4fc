package record

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/sower/sower/mancala"
)

const (
	singleMove   = `[A-La-l](\+\d+)?`
	betweenMoves = `,?\s+(\d+[.)]\s*)?`
)

var (
	// quotedTag is the start of a tag that cannot be mistaken, even in the middle of a line.
	quotedTag    = regexp.MustCompile(`\[\s*\pL[\pL\d_-]*\s*["“”]`)
	numberedMove = regexp.MustCompile(`\d[.…)]\s*[A-La-l]([^\pL]|$)`)
	// spacedMoves is three moves in a row, or a first move with its number and the reply.
	spacedMoves = regexp.MustCompile(`(^|\s)(1[.)]\s*|` + singleMove + betweenMoves + `)` + singleMove + betweenMoves + singleMove + `(\s|$)`)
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

// readTitle takes the text before the next tag. If no tag follows, that text is
// moves, and is left to be read.
func (s *source) readTitle() string {
	lines, found := s.findTitle()
	if !found {
		return ""
	}
	for range lines[1:] {
		s.next()
	}
	s.take(len(lines[len(lines)-1]))
	return sanitizeTitle(strings.Join(lines, " "))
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
	if spacedMoves.MatchString(title) {
		return true
	}
	if !startsLikeMoves.MatchString(title) {
		return false
	}
	for _, candidate := range rules {
		reader := Reader{input: strings.NewReader(title), rules: candidate, tagless: true}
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
	return found && !numberedMove.MatchString(strings.Join(lines, " "))
}
