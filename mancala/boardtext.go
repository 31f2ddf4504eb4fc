package mancala

import (
	"slices"
	"strings"

	"github.com/sower/sower/internal/text/i18n"
)

// boardText is the text of a board, with each token put to a use: as a count, as a label of some
// counts, or as a statement about the whole board. A token with no use is an error. So is a label
// that does not fit the board which is then made of the counts.
type boardText struct {
	rules Rules
	text  string
	lines [][]cell // only those that have counts
	runs  int      // how many runs of counts there are

	turn      fact // true for North
	endsInSN  bool // the turn was given last, as Sower's notation gives it
	names     []rowName
	headings  []storeHeading
	pitLabels []pitLabels
	arrows    []token
}

// cell is a count with what its labels say about it.
type cell struct {
	token
	run   int     // the cells of a run are on one line, with no word between them
	owner fact    // true for North
	role  meaning // storeWord, pitWord or unknownWord
	label string  // the words that gave it its role

	afterWord bool // a word stands before it on its line
}

// fact is true, false or not yet known. It remembers the words that decided it.
type fact struct {
	known, value bool
	source       string
}

// set records a value, and fails if other words have given the opposite one.
func (c *fact) set(value bool, source string) error {
	if c.known && c.value != value {
		return conflictError(source)
	}
	*c = fact{true, value, source}
	return nil
}

// rowName is a side's name on a line of its own.
type rowName struct {
	owner fact
	above int // the line of counts that follows it
}

// storeHeading is a line with both sides' names, from left to right.
type storeHeading struct {
	left, right fact
	above       int
}

func unclearError(text string) error {
	return newError("position-label", i18n.Values{"text": i18n.Quote(text)})
}

func conflictError(text string) error {
	return newError("position-conflict", i18n.Values{"text": i18n.Quote(text)})
}

// scanBoard accounts for every token of a text.
func (r Rules) scanBoard(text string) (*boardText, error) {
	b := &boardText{rules: r, text: text}
	var lines [][]token
	for line := range strings.SplitSeq(text, "\n") {
		if _, isTitle := parseTitle(line); isTitle && len(lines) == 0 {
			continue
		}
		tokens, err := r.tokenize(line)
		if err != nil {
			return nil, err
		}
		if len(tokens) > 0 {
			lines = append(lines, tokens)
		}
	}
	b.takeFinalSide(lines)
	for _, tokens := range lines {
		if err := b.scanLine(b.takePitLetters(b.takeArrows(tokens))); err != nil {
			return nil, err
		}
	}
	return b, b.applyHeadings()
}

// takeFinalSide reads the last token as the side to move if it is a side's name after a whole list
// of numbers, or an S or N that is not one of a pair of labels.
func (b *boardText) takeFinalSide(lines [][]token) {
	if len(lines) == 0 {
		return
	}
	line := &lines[len(lines)-1]
	last, before := (*line)[len(*line)-1], (*line)[:len(*line)-1]
	if !isSideName(last) || len(before) > 0 && before[len(before)-1].kind == wordToken {
		return
	}
	initials, names, linesWithCounts := 0, 0, 0
	for _, tokens := range lines {
		for _, t := range tokens {
			if isSideName(t) {
				if names++; len(t.text) == 1 {
					initials++
				}
			}
		}
		if slices.ContainsFunc(tokens, func(t token) bool { return t.kind == countToken }) {
			linesWithCounts++
		}
	}
	if len(last.text) == 1 && initials%2 == 1 || names == 1 && linesWithCounts == 1 {
		*line, b.turn = before, fact{true, meaningOf(last.text) == northWord, last.text}
		b.endsInSN = slices.Contains([]string{"s", "n", "south", "north"}, strings.ToLower(last.text))
	}
}

func isSideName(t token) bool {
	if t.kind != wordToken {
		return false
	}
	kind := meaningOf(t.text)
	return kind == southWord || kind == northWord
}

func (b *boardText) takeArrows(tokens []token) (rest []token) {
	for _, t := range tokens {
		if t.kind == arrowToken {
			t.count = len(b.lines) // the line of counts that it is on or above
			b.arrows = append(b.arrows, t)
		} else {
			rest = append(rest, t)
		}
	}
	return rest
}

// scanLine reads a line as runs of counts with phrases between them.
func (b *boardText) scanLine(tokens []token) error {
	var parts []linePart
	for len(tokens) > 0 {
		size := runLength(tokens)
		run, rest := tokens[:size], tokens[size:]
		if tokens = rest; run[0].kind == countToken {
			parts = append(parts, linePart{cells: b.newRun(run)})
			continue
		}
		words, err := b.readPhrase(run)
		switch {
		case err != nil:
			return err
		case words.turn:
			if tokens, err = b.takeTurn(words, rest); err != nil {
				return err
			}
		default:
			parts = append(parts, linePart{phrase: words})
		}
	}
	return b.addLine(parts)
}

// runLength returns how many tokens in a row are of the first one's kind.
func runLength(tokens []token) (size int) {
	for size < len(tokens) && tokens[size].kind == tokens[0].kind {
		size++
	}
	return size
}

func (b *boardText) newRun(tokens []token) []cell {
	b.runs++
	cells := make([]cell, len(tokens))
	for i, t := range tokens {
		cells[i] = cell{token: t, run: b.runs}
	}
	return cells
}

// phrase is a run of words.
type phrase struct {
	text       string
	sides      []fact
	role       meaning
	turn       bool // it speaks of a move or a turn
	moveNumber bool // it may stand before the number of the move
}

func (b *boardText) readPhrase(words []token) (p phrase, err error) {
	for i, word := range words {
		if i > 0 {
			p.text += " "
		}
		p.text += word.text
		switch kind := meaningOf(word.text); kind {
		case southWord, northWord:
			p.sides = append(p.sides, fact{true, kind == northWord, word.text})
		case turnWord, moveWord:
			p.turn, p.moveNumber = true, kind == moveWord
		case storeWord, pitWord:
			if p.role != unknownWord && p.role != kind {
				return p, unclearError(p.text)
			}
			p.role = kind
		case afterTurnWord:
			if !p.turn {
				return p, unclearError(word.text)
			}
			p.moveNumber = false
		case neutralWord:
		default:
			return p, b.rules.numberError(word.text)
		}
		if p.turn && len(p.sides) == 1 && i+1 < len(words) && b.isLegalMoves(words[i+1:]) {
			break
		}
	}
	return p, nil
}

// takeTurn reads a phrase such as "Black to move" or "Move 12", and returns the tokens after it.
// The dots of "Move 12..." say that North moves.
func (b *boardText) takeTurn(p phrase, rest []token) ([]token, error) {
	switch {
	case p.role != unknownWord:
	case len(p.sides) == 1:
		if b.isLegalMoves(rest) {
			rest = nil
		}
		return rest, b.turn.set(p.sides[0].value, p.text)
	case len(p.sides) == 0 && p.moveNumber && runLength(rest) == 1 && rest[0].border() == "":
		if strings.Count(rest[0].after, ".") > 1 {
			return rest[1:], b.turn.set(true, p.text+" "+rest[0].text+"...")
		}
		return rest[1:], nil
	}
	return nil, unclearError(p.text)
}

// isLegalMoves reports whether the end of a line is the pits that Sower lists under its own
// drawing, after "South to move:".
func (b *boardText) isLegalMoves(tokens []token) bool {
	pits := b.rules.Pits()
	return len(b.arrows) == 2 && len(b.pitLabels)+len(b.lines) >= 3 && len(tokens) > 0 && len(tokens) <= pits && tokens[0].border() == ":" &&
		!slices.ContainsFunc(tokens, func(t token) bool {
			if t.kind == countToken {
				return t.count < 1 || t.count > 2*pits
			}
			return letterIndex(t) < 0 || letterIndex(t) >= pits
		})
}

// cells returns all the counts in reading order.
func (b *boardText) cells() []cell { return slices.Concat(b.lines...) }

func countsOf(cells []cell) []int {
	counts := make([]int, len(cells))
	for i, c := range cells {
		counts[i] = c.count
	}
	return counts
}
