package record

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

type tokenKind uint8

const (
	letterToken  tokenKind = iota // F, or A6L
	squaresToken                  // f1c2
	digitsToken                   // 12, a pit or else the number of a round; or 76(10), in the landing notation
	roundToken                    // 12. or 12...
	gainToken                     // +3
	commentToken                  // { text }, or a mark such as !?
	openToken
	closeToken
	secondBlockToken // the first number in a second block of columns on a score sheet
	unknownToken
)

type token struct {
	kind tokenKind
	line int
	text string
}

// movetext is the text of a game's moves, cut into tokens. How a token is read can
// depend on the rest: a letter's case means nothing if all have the same.
type movetext struct {
	tokens     []token
	result     string
	resultLine int
	err        error // why the tokens are incomplete

	upper, lower, squares, variations bool // which of these occur
	hasJoinedMoves                    bool // some moves have no space between them, as in "CFb"
	hasQuotedCells                    bool // as a spreadsheet writes them
	fourRows                          bool // the moves are those of a four-row game
	beforeTitle                       bool // the next game's title follows

	depth     int  // of the open variations
	round     int  // the last number of the main line that has a dot or a bracket
	abandoned bool // later tokens are dropped, because of an error
}

// readMovetext takes a game's text up to its result, the next game or the end of the file.
func (s *source) readMovetext(fourRows bool) *movetext {
	text := &movetext{fourRows: fourRows}
	for s.skipSpace() && !startsTag(s.rest) {
		if text.beforeTitle = len(text.tokens) > 0 && text.depth == 0 && s.atNextTitle(text); text.beforeTitle {
			break
		}
		if result, size := labelledOutcome(s.rest); size > 0 {
			s.take(size)
			text.resultLine, text.result = s.number, result
			break
		}
		if size := resultLabelLength(s.rest); size > 0 {
			s.take(size)
		}
		if size := resultLength(s.rest); size > 0 && (!text.abandoned || endsGame(s.rest[size:])) {
			if s.readResult(text, size) {
				break
			}
			continue
		}
		if text.depth == 0 && text.round > 1 && strings.HasPrefix(s.rest, "1.") && !strings.HasPrefix(s.rest, "1..") {
			break // the numbers start again
		}
		if s.readToken(text); s.overLimit() {
			text.abandon(s.errorHere(s.limitError()))
		}
	}
	return text
}

// readResult takes a result and the comments after it, and reports whether it ends the game. One
// in the middle of the moves is refused, or the game would be cut in two.
func (s *source) readResult(text *movetext, size int) (ends bool) {
	line, result := s.number, s.take(size)
	following := trimSpace(s.rest)
	if following == "" {
		following, _ = s.peek(1)
	}
	if match := laterRound.FindStringSubmatch(following[:min(len(following), 64)]); match != nil && match[1] == strconv.Itoa(text.round+1) && text.round > 0 {
		text.add(token{unknownToken, line, result})
		text.abandoned = true
		return false
	}
	text.resultLine, text.result = line, normalizeResult(result)
	if strings.TrimLeft(s.rest, cellMarks) == "" { // the empty cells of a spreadsheet's row
		s.take(len(s.rest))
	}
	if trimSpace(s.rest) == "" && strings.HasPrefix(following, "{") && text.usesLandingNotation() { // PlayOK wraps its lines anywhere
		s.next()
	}
	for strings.HasPrefix(trimSpace(s.rest), "{") { // on the same line, it still speaks of this game
		s.skipSpace()
		s.readComment(text)
	}
	return true
}

// endsGame tells a result from a score quoted in prose, by what follows it on the line.
func endsGame(after string) bool {
	after = trimSpace(after)
	return after == "" || startsTag(after) || strings.HasPrefix(after, "1.") || strings.HasPrefix(after, "{")
}

func (s *source) readToken(text *movetext) {
	emit := func(kind tokenKind, size int) { text.add(token{kind, s.number, s.take(size)}) }
	first, size := utf8.DecodeRuneInString(s.rest)
	switch {
	case isPit(first) && s.atFourRowMove(text):
		s.readFourRowMove(text)
	case isSquares(s.rest):
		text.squares = true
		emit(squaresToken, len("f1c2"))
	case isPit(first):
		s.readLetters(text)
	case isDigit(first):
		s.readNumber(text)
	case first == '+' && prefixLength(s.rest[1:], isDigit) > 0:
		emit(gainToken, 1+prefixLength(s.rest[1:], isDigit))
	case first == '$' && prefixLength(s.rest[1:], isDigit) > 0:
		emit(commentToken, 1+prefixLength(s.rest[1:], isDigit))
	case first == '!' || first == '?':
		emit(commentToken, prefixLength(s.rest, oneOf("!?")))
	case first == '{':
		s.readComment(text)
	case first == '(':
		text.depth, text.variations = text.depth+1, true
		emit(openToken, size)
	case first == ')' && text.depth > 0:
		text.depth--
		emit(closeToken, size)
	case strings.ContainsRune(",;|.…", first):
		s.take(size)
	case first == '"' && text.hasQuotedCells:
		s.take(size)
	case first == '"' && !text.usesLetters() && (len(text.tokens) > 0 || prefixLength(s.rest[1:], isDigit) > 0): // a spreadsheet's cell
		text.hasQuotedCells = true
		s.take(size)
	default:
		s.readUnknown(text)
	}
}

func isPit(c rune) bool {
	return 'A' <= c && c < 'A'+mancala.MaxPits || 'a' <= c && c < 'a'+mancala.MaxPits
}

// readLetters reads a word of move letters. A word with any other letter is rejected as a whole,
// so that its first letters are not played as moves. So are the few words that have only such letters.
func (s *source) readLetters(text *movetext) {
	size := prefixLength(s.rest, isPit)
	if next, _ := utf8.DecodeRuneInString(s.rest[size:]); unicode.IsLetter(next) || unicode.IsMark(next) || isWordOfPits(s.rest[:size]) {
		s.readUnknown(text)
		return
	}
	word := s.take(size)
	text.hasJoinedMoves = text.hasJoinedMoves || size > 1
	for i := 0; i < size && !text.abandoned; i++ {
		text.addLetters(s.number, word[i:i+1])
	}
}

// addLetters adds a move whose first letter may show its side.
func (t *movetext) addLetters(line int, move string) {
	t.upper, t.lower = t.upper || move[0] < 'a', t.lower || move[0] >= 'a'
	t.add(token{letterToken, line, move})
}

func isWordOfPits(letters string) bool {
	return strings.EqualFold(letters, "black") || strings.EqualFold(letters, "kalah") || strings.EqualFold(letters, "kalaha")
}

func (s *source) readNumber(text *movetext) {
	digits := prefixLength(s.rest, isDigit)
	dots := prefixLength(s.rest[digits:], oneOf(".…"))
	if dots == 0 && text.depth == 0 && strings.HasPrefix(s.rest[digits:], ")") {
		dots = 1
	}
	after := s.rest[digits+dots:]
	number, _ := strconv.Atoi(s.rest[:digits]) // an overflow gives the largest int
	// A date or a position is no move number, but "2.45" is one if it is the next.
	next, _ := utf8.DecodeRuneInString(after)
	if dots == 0 && digits == 1 && number <= 1 && len(s.rest) < 32 && splitResult.MatchString(s.rest) { // no move is 0, so name both numbers
		text.add(token{unknownToken, s.number, strings.TrimRight(s.take(len(s.rest)), cellMarks)})
		text.abandoned = true
		return
	}
	if next == '-' || next == '/' || isDigit(next) && (number != text.round+1 || !startsWithNumberedMove(after)) {
		s.readUnknown(text)
		return
	}
	if dots == 0 {
		size := digits
		if digits == 2 {
			size += landingMarksLength(after)
		}
		text.add(token{digitsToken, s.number, strings.Join(strings.Fields(s.take(size)), "")})
		return
	}
	if spaced := trimSpace(after); strings.HasPrefix(spaced, "..") || strings.HasPrefix(spaced, "…") { // as in "1. ... f"
		dots += len(after) - len(spaced) + prefixLength(spaced, oneOf(".…"))
	}
	if text.depth == 0 {
		text.round = number
	}
	text.add(token{roundToken, s.number, s.take(digits + dots)})
}

// startsWithNumberedMove reports whether a text starts with one or two digits that are not part
// of a date.
func startsWithNumberedMove(text string) bool {
	digits := prefixLength(text, isDigit)
	return digits <= 2 && !strings.HasPrefix(text[digits:], ".")
}

func (s *source) readUnknown(text *movetext) {
	if len(text.tokens) == 0 && isColumnHeadings(s.rest) {
		text.hasQuotedCells = strings.Contains(s.take(len(s.rest)), `"`)
		return
	}
	_, first := utf8.DecodeRuneInString(s.rest)
	size := first + prefixLength(s.rest[first:], func(c rune) bool { return !isSpace(c) && !strings.ContainsRune("{[()", c) })
	text.add(token{unknownToken, s.number, s.take(size)})
	text.abandoned = true
}

func (s *source) readComment(text *movetext) {
	opened := s.number
	var comment strings.Builder
	for s.take(1); ; {
		part, rest, closed := strings.Cut(s.rest, "}")
		if s.gameBytes += len(part) + 1; s.overLimit() {
			text.abandon(&Error{opened, s.limitError()})
			comment.Reset()
		} else {
			comment.WriteString(part)
		}
		if s.rest = rest; closed {
			text.add(token{commentToken, opened, comment.String()})
			return
		}
		comment.WriteByte(' ')
		more := s.next()
		if _, _, _, atTag := cutTag(s.rest); !more || atTag && quotedTag.MatchString(s.rest) {
			text.abandon(&Error{opened, i18n.NewError("record-open-comment", nil)})
			return
		}
	}
}

func (t *movetext) add(next token) {
	if len(t.tokens) == maxTokens {
		t.abandon(&Error{next.line, i18n.NewError("record-too-long", i18n.Values{"max": maxTokens})})
	}
	if !t.abandoned {
		t.tokens = append(t.tokens, next)
	}
}

func (t *movetext) abandon(fault error) {
	if !t.abandoned {
		t.err, t.abandoned = fault, true
	}
}

// numberedMoves returns the main line as a list if its moves are numbers, or else "".
func (t *movetext) numberedMoves() string {
	if t.usesLetters() {
		return ""
	}
	var list strings.Builder
	depth := 0
	for _, next := range t.tokens {
		switch {
		case next.kind == openToken:
			depth++
		case next.kind == closeToken:
			depth--
		case next.kind == digitsToken && depth == 0:
			list.WriteString(next.text + " ")
		}
	}
	return list.String()
}

// movesShowSides reports whether each move is a word of its own that says whose move it is.
func (t *movetext) movesShowSides() bool { return t.squares || t.upper && t.lower && !t.hasJoinedMoves }

func (t *movetext) usesLetters() bool { return t.upper || t.lower || t.squares }
