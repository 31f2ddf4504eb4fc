package mancala

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

type tokenKind uint8

const (
	countToken tokenKind = iota // a number of seeds, or the mark of a claimed pit
	blankToken                  // a dash or a dot on its own, which may be an empty pit
	wordToken
	arrowToken
)

// token is a part of a board's text that carries meaning.
type token struct {
	kind   tokenKind
	text   string
	count  int
	column int
	gap    string // the spaces, punctuation and borders before it
	after  string // and those after it
}

// border returns a token's gap without its spaces.
func (t token) border() string { return strings.Join(strings.Fields(t.gap), "") }

// normalizeText undoes what happens to a board or a list of moves on its way to being pasted.
func normalizeText(text string) string { return unquote(normalizePunctuation(text)) }

// unquote removes the > with which an email quotes each line. If the lines are not all quoted
// alike, the sign may mark one of them, so it stays.
func unquote(text string) string {
	var plain strings.Builder
	depth := 0
	for line := range strings.Lines(text) {
		indent := line[:len(line)-len(strings.TrimLeft(line, " >"))]
		if strings.TrimSpace(line[len(indent):]) != "" {
			marks := strings.Count(indent, ">")
			if marks == 0 || depth > 0 && marks != depth {
				return text
			}
			depth = marks
		}
		plain.WriteString(line[strings.LastIndex(indent, ">")+1:])
	}
	return plain.String()
}

// normalizePunctuation undoes what word processors and web pages do to hyphens, spaces and line
// ends.
func normalizePunctuation(text string) string {
	return strings.Map(func(c rune) rune {
		switch {
		case c <= unicode.MaxASCII && c != '\r':
			return c
		case c == '\r':
			return '\n'
		case c == '−' || unicode.Is(unicode.Pd, c):
			return '-'
		case c == '’':
			return '\''
		case unicode.Is(unicode.Cf, c):
			return -1
		case unicode.IsSpace(c):
			return ' '
		}
		return c
	}, text)
}

var (
	// signSpellings gives arrows and three dots one spelling each.
	signSpellings = strings.NewReplacer("->", "-→", "<-", "←-", "…", "...")
	// namedPits finds the letters of pits, as in a row of labels or a list of legal moves.
	namedPits = regexp.MustCompile(`\b[ABD-L]\b|: *C *$`)
	// spacedWords are two things with only spaces between them, which a line of CSV does not have.
	spacedWords = regexp.MustCompile(`[^,; ] +[^,; ]`)
)

// tokenize cuts one line of a board into tokens. Any character that is neither part of a token
// nor known punctuation is an error, since a sign such as * may mark a pit or the side to move.
func (r Rules) tokenize(text string) ([]token, error) {
	line := []rune(signSpellings.Replace(text))
	onlyBorder := !slices.ContainsFunc(line, isWordCharacter)
	// The cells of a spreadsheet have no width: a column is a count of the separators before it.
	inCells := strings.Contains(text, "\t") || strings.ContainsAny(text, ",;") && !spacedWords.MatchString(text)
	lettersArePits := namedPits.MatchString(text)
	var tokens []token
	end := 0
	for at, separators := 0, 0; at < len(line); {
		c, next := line[at], token{column: at}
		size := wordLength(line[at:])
		switch {
		case size > 0:
			next.kind = wordToken
		case c == '←' || c == '→':
			next.kind, size = arrowToken, 1
		case strings.ContainsRune("-.·", c) && isCellEdge(line, at-1) && isCellEdge(line, at+1):
			next.kind, size = blankToken, 1
		case isPunctuation(c), onlyBorder && strings.ContainsRune("*#~`", c):
			if at++; strings.ContainsRune("\t,;", c) {
				separators++
			}
			continue
		default:
			return nil, r.numberError(string(c))
		}
		next.text, next.gap = string(line[at:at+size]), string(line[end:at])
		if inCells {
			next.column = separators
		}
		tokens = append(tokens, r.withCount(next, lettersArePits))
		at, end = at+size, at+size
	}
	after := string(line[end:])
	for i := range slices.Backward(tokens) {
		tokens[i].after, after = after, tokens[i].gap
	}
	if err := r.checkSigns(tokens, strings.HasSuffix(strings.TrimSpace(text), "-")); err != nil {
		return nil, err
	}
	return r.readBlanks(tokens), nil
}

// withCount turns a word into a count if it is one. C is a closed pit, unless the text names its pits
// by their letters.
func (r Rules) withCount(t token, lettersArePits bool) token {
	switch {
	case t.kind != wordToken:
	case isNumber(t.text):
		t.kind = countToken
		t.count, _ = strconv.Atoi(t.text) // an overflow gives the largest int, which NewPosition refuses
	case t.text == "X", slices.Contains(claimMarks, t.text) && r.Options().Claims:
		t.kind, t.count = countToken, ClaimedPit
	case t.text == "C" && r.HasRounds() && !lettersArePits:
		t.kind, t.count = countToken, ClosedPit
	}
	return t
}

// checkSigns refuses a number that has a sign or a dot, such as -2, +3 or the "1." of a list. It
// lets through the hyphens that join numbers or draw a border. Programs write a claimed pit as -1,
// which it turns into the mark.
func (r Rules) checkSigns(tokens []token, endsInHyphen bool) error {
	for i, t := range tokens {
		if t.kind != countToken {
			continue
		}
		joined := i > 0 && t.gap == "-" || i == 0 && t.gap == "-" && endsInHyphen
		switch dots := strings.Count(t.gap, "."); {
		case strings.HasSuffix(t.gap, "-") && !joined && !strings.HasSuffix(t.gap, "---"):
			if t.count != 1 || strings.HasSuffix(t.gap, "--") || !r.Options().Claims {
				return r.numberError("-" + t.text)
			}
			tokens[i].count, tokens[i].gap = ClaimedPit, strings.TrimSuffix(t.gap, "-")
		case strings.HasSuffix(t.gap, "+"), dots == 1 && strings.HasSuffix(t.gap, "."):
			return r.numberError(t.gap[len(t.gap)-1:] + t.text)
		case dots == 1 && i > 0 && tokens[i-1].kind == countToken:
			return r.numberError(tokens[i-1].text + ".")
		}
	}
	return nil
}

// readBlanks decides whether each lone dash of a line is an empty pit or only punctuation, as it
// is in "4 - 4 - 4" and "White - 36".
func (r Rules) readBlanks(tokens []token) (kept []token) {
	counts, blanks, alternate := 0, 0, true
	for i, t := range tokens {
		switch t.kind {
		case countToken:
			counts++
		case blankToken:
			blanks++
		default:
			continue
		}
		alternate = alternate && (i == 0 || tokens[i-1].kind != t.kind)
	}
	pits, hasWords := r.Pits(), counts+blanks < len(tokens)
	joinsRow, joinsStores := counts > pits || counts == pits && pits > 2, counts == 2 && blanks == 1 && pits > 3
	isBorder := counts == 0 && (blanks > pits+2 || hasWords && blanks != pits)
	separators := alternate && (joinsRow || joinsStores) || isBorder
	gap := ""
	for i, t := range tokens {
		t.gap, gap = gap+t.gap, ""
		afterWord := i > 0 && tokens[i-1].kind == wordToken && t.border() == ""
		bullet := i == 0 && len(tokens) > 1 && tokens[1].kind == wordToken
		switch {
		case t.kind != blankToken:
			kept = append(kept, t)
		case separators || afterWord || bullet:
			gap = t.gap + t.text
		default:
			t.kind = countToken
			kept = append(kept, t)
		}
	}
	return kept
}

// wordLength returns the length of the word or number that starts a text. "1.5" and "White's" are
// each one word.
func wordLength(text []rune) (size int) {
	for ; size < len(text); size++ {
		inside := size > 0 && size+1 < len(text)
		decimal := inside && text[size] == '.' && isDigit(text[size-1]) && isDigit(text[size+1])
		apostrophe := inside && text[size] == '\'' && unicode.IsLetter(text[size+1])
		if !isWordCharacter(text[size]) && !decimal && !apostrophe {
			break
		}
	}
	return size
}

func isWordCharacter(c rune) bool { return unicode.In(c, unicode.L, unicode.M, unicode.N) || c == '×' }

func isPunctuation(c rune) bool {
	const firstBoxDrawing, lastBlock = '\u2500', '\u259f'
	return strings.ContainsRune(" \t-,;:.|/\\[](){}+=_\"'“”«»", c) || firstBoxDrawing <= c && c <= lastBlock
}

func isCellEdge(line []rune, at int) bool {
	return at < 0 || at == len(line) || strings.ContainsRune(" \t,;|│[]()", line[at])
}

func isDigit(c rune) bool { return '0' <= c && c <= '9' }
