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
	letterToken  tokenKind = iota // F
	squaresToken                  // f1c2
	digitsToken                   // 12, a pit or else the number of a round; or 76(10), in the landing notation
	roundToken                    // 12.
	gainToken                     // +3
	commentToken                  // { text }, or a mark such as !?
	openToken
	closeToken
	strayToken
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
	fault      error // that kept the tokens from being whole

	upper, lower, squares, variations bool // which of these occur
	runs                              bool // moves are run together
	beforeTitle                       bool // the next game's title follows

	depth  int  // of the open variations
	round  int  // the last number of the main line
	spoilt bool // no later token can matter
}

// readMovetext takes a game's text up to its result, the next game or the end of the file.
func (s *source) readMovetext() *movetext {
	text := &movetext{}
	for s.skipSpace() && !startsTag(s.rest) {
		if text.beforeTitle = len(text.tokens) > 0 && text.depth == 0 && s.atNextTitle(text); text.beforeTitle {
			break
		}
		if size := resultSize(s.rest); size > 0 && (!text.spoilt || endsGame(s.rest[size:])) {
			text.resultLine, text.result = s.number, plainResult(s.take(size))
			if trimSpace(s.rest) == "" && text.landed() { // PlayOK wraps its lines anywhere
				if next, _ := s.peek(1); strings.HasPrefix(next, "{") {
					s.next()
				}
			}
			for strings.HasPrefix(trimSpace(s.rest), "{") { // on the same line, it still speaks of this game
				s.skipSpace()
				s.readComment(text)
			}
			break
		}
		if text.depth == 0 && text.round > 1 && strings.HasPrefix(s.rest, "1.") && !strings.HasPrefix(s.rest, "1..") {
			break // the numbers start again
		}
		if s.readToken(text); s.overLimit() {
			text.spoil(s.fault(s.limitError()))
		}
	}
	return text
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
	case isSquares(s.rest):
		text.squares = true
		emit(squaresToken, len("f1c2"))
	case isPit(first):
		s.readLetters(text)
	case isDigit(first):
		s.readNumber(text)
	case first == '+' && span(s.rest[1:], isDigit) > 0:
		emit(gainToken, 1+span(s.rest[1:], isDigit))
	case first == '$' && span(s.rest[1:], isDigit) > 0:
		emit(commentToken, 1+span(s.rest[1:], isDigit))
	case first == '!' || first == '?':
		emit(commentToken, span(s.rest, oneOf("!?")))
	case first == '{':
		s.readComment(text)
	case first == '(':
		text.depth, text.variations = text.depth+1, true
		emit(openToken, size)
	case first == ')' && text.depth > 0:
		text.depth--
		emit(closeToken, size)
	case strings.ContainsRune(",;.…", first):
		s.take(size)
	default:
		s.readStray(text)
	}
}

func isPit(c rune) bool {
	return 'A' <= c && c < 'A'+mancala.MaxPits || 'a' <= c && c < 'a'+mancala.MaxPits
}

// readLetters refuses a word with any other letter whole, before its first letters are played.
func (s *source) readLetters(text *movetext) {
	size := span(s.rest, isPit)
	if next, _ := utf8.DecodeRuneInString(s.rest[size:]); unicode.IsLetter(next) || unicode.IsMark(next) {
		s.readStray(text)
		return
	}
	word := s.take(size)
	text.runs = text.runs || size > 1
	for i := 0; i < size && !text.spoilt; i++ {
		text.upper, text.lower = text.upper || word[i] < 'a', text.lower || word[i] >= 'a'
		text.add(token{letterToken, s.number, word[i : i+1]})
	}
}

func (s *source) readNumber(text *movetext) {
	digits := span(s.rest, isDigit)
	dots := span(s.rest[digits:], oneOf(".…"))
	if dots == 0 && text.depth == 0 && strings.HasPrefix(s.rest[digits:], ")") {
		dots = 1
	}
	// A date or a position is no move number.
	if next, _ := utf8.DecodeRuneInString(s.rest[digits+dots:]); isDigit(next) || next == '-' {
		s.readStray(text)
		return
	}
	if rest := s.rest[digits:]; digits == 2 && rest != "" && rest[0] > ' ' {
		digits += len(landingMarks.FindString(rest))
	}
	number := token{digitsToken, s.number, s.take(digits + dots)[:digits]}
	if dots > 0 {
		number.kind = roundToken
	}
	if dots > 0 && text.depth == 0 {
		text.round, _ = strconv.Atoi(number.text) // an overflow gives the largest int
	}
	text.add(number)
}

func (s *source) readStray(text *movetext) {
	_, first := utf8.DecodeRuneInString(s.rest)
	size := first + span(s.rest[first:], func(c rune) bool { return !isSpace(c) && !strings.ContainsRune("{[()", c) })
	text.add(token{strayToken, s.number, s.take(size)})
	text.spoilt = true
}

func (s *source) readComment(text *movetext) {
	opened := s.number
	var comment strings.Builder
	for s.take(1); ; {
		part, rest, closed := strings.Cut(s.rest, "}")
		if s.gameBytes += len(part) + 1; s.overLimit() {
			text.spoil(&Error{opened, s.limitError()})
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
			text.spoil(&Error{opened, i18n.NewError("record-open-comment", nil)})
			return
		}
	}
}

func (t *movetext) add(next token) {
	if len(t.tokens) == maxTokens {
		t.spoil(&Error{next.line, i18n.NewError("record-too-long", i18n.Values{"max": maxTokens})})
	}
	if !t.spoilt {
		t.tokens = append(t.tokens, next)
	}
}

func (t *movetext) spoil(fault error) {
	if !t.spoilt {
		t.fault, t.spoilt = fault, true
	}
}

// numberedMoves returns the main line as a list if its moves are numbers, or else "".
func (t *movetext) numberedMoves() string {
	var list strings.Builder
	for _, next := range t.tokens {
		if next.kind == digitsToken && !t.lettered() && !t.variations {
			list.WriteString(next.text + " ")
		}
	}
	return list.String()
}

func (t *movetext) lettered() bool { return t.upper || t.lower || t.squares }
