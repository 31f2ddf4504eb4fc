package mancala

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/sower/sower/internal/text/i18n"
)

// Layout is the order in which a list of numbers gives the pits and stores. The zero
// value stands for [PitsFirst].
type Layout string

// The layouts. Each row is in sowing order, unless it says otherwise. The stores may be left out.
const (
	PitsFirst  Layout = "pits-first"  // South's pits, North's pits, South's store, North's store
	Ring       Layout = "ring"        // South's pits, South's store, North's pits, North's store
	StoreFirst Layout = "store-first" // North's store, South's pits, South's store, North's pits
	Picture    Layout = "picture"     // North's pits from the last to the first, South's pits, South's store, North's store
)

// Layouts returns the layouts, the usual one first.
func Layouts() []Layout { return []Layout{PitsFirst, Ring, StoreFirst, Picture} }

// maxPositionText is far more than any drawing of a board takes.
const maxPositionText = 64 << 10

// ParsePosition reads a position such as "4-4-4-4-4-4-4-4-4-4-4-4-0-0-S". Spaces
// or commas may stand for the hyphens, and brackets are ignored. The side may be left
// out (South), or the stores (empty) and the side. A claimed pit is X.
//
// It also reads the forms that can mean one thing only: a drawing with a store on each
// side, a board of the Kalah Game Protocol, and PlayStrategy's FEN.
func (r Rules) ParsePosition(text string) (Position, error) { return r.ParseLayout(text, "") }

// ParseLayout is [Rules.ParsePosition] for numbers in the given layout. With the layout "", a text
// that has several [Rules.Readings] is refused with the code layout-doubt.
func (r Rules) ParseLayout(text string, layout Layout) (Position, error) {
	if layout != "" {
		position, _, err := r.read(text, layout)
		return position, err
	}
	readings, err := r.Readings(text)
	if err != nil {
		return Position{}, err
	}
	if len(readings) == 1 {
		return readings[0].Position, nil
	}
	var choices []string
	for _, reading := range readings {
		choices = append(choices, "--layout "+string(reading.Layout)+" ("+reading.Position.String()+")")
	}
	return Position{}, newError("layout-doubt", i18n.Values{"readings": strings.Join(choices, ", ")})
}

// Reading is the position that a text stands for in one layout.
type Reading struct {
	Layout   Layout
	Position Position
}

// Readings returns the different positions that a text may mean, that of
// [Rules.ParsePosition] first. Only bare numbers with no side to move have several.
func (r Rules) Readings(text string) ([]Reading, error) {
	position, certain, err := r.read(text, "")
	if err != nil {
		return nil, err
	}
	readings := []Reading{{Layout: PitsFirst, Position: position}}
	if certain {
		return readings, nil
	}
	for _, layout := range Layouts()[1:] {
		other, err := r.ParseLayout(text, layout)
		if err == nil && !slices.ContainsFunc(readings, func(known Reading) bool { return known.Position == other }) {
			readings = append(readings, Reading{Layout: layout, Position: other})
		}
	}
	return readings, nil
}

// read parses a position, and also reports whether the text has only one possible layout.
func (r Rules) read(text string, layout Layout) (position Position, certain bool, err error) {
	if len(text) > maxPositionText {
		return position, false, newError("position-too-long", i18n.Values{"max": maxPositionText >> 10})
	}
	text = normalizePunctuation(text)
	counts, turn, certain := r.readOtherFormats(text, layout)
	if !certain {
		if counts, turn, certain, err = r.readList(text, layout); err != nil {
			return position, false, err
		}
	}
	position, err = r.NewPosition(counts, turn)
	return position, certain, err
}

// normalizePunctuation undoes what word processors and web pages do to hyphens and line ends.
func normalizePunctuation(text string) string {
	return strings.Map(func(c rune) rune {
		switch {
		case c <= unicode.MaxASCII && c != '\r':
			return c
		case c == '\r':
			return '\n'
		case c == '−' || unicode.Is(unicode.Pd, c):
			return '-'
		case unicode.Is(unicode.Cf, c):
			return -1
		case unicode.IsSpace(c):
			return ' '
		}
		return c
	}, text)
}

// readList returns the counts of a list of numbers in the order of the notation.
func (r Rules) readList(text string, layout Layout) (counts []int, turn Side, hasTurn bool, err error) {
	if negative := negativeNumber.FindStringSubmatch(text); negative != nil {
		return nil, turn, false, r.numberError(negative[1])
	}
	if hasEmptyCell(text) {
		before := text[:emptyCell.FindStringIndex(text)[0]+1]
		return nil, turn, false, newError("empty-cell", i18n.Values{"number": len(numberPattern.FindAllString(before, -1)) + 1})
	}
	// A bar sets a store apart, so it is no use to guess the layout of a list that has one.
	fields := strings.FieldsFunc(text, func(c rune) bool {
		return isSeparator(c) || strings.ContainsRune("-;[](){}", c) || c == '|' && layout != ""
	})
	if last := len(fields) - 1; last >= 0 {
		if turn, hasTurn = sideNames[strings.ToLower(fields[last])]; hasTurn {
			fields = fields[:last]
		}
	}
	counts = make([]int, len(fields))
	claims := r.Options().Claims
	for i, field := range fields {
		if field == "X" || claims && slices.Contains(claimMarks, field) {
			counts[i] = ClaimedPit
			continue
		}
		if strings.ContainsFunc(field, func(c rune) bool { return !isDigit(c) }) {
			return nil, turn, false, r.listError(field)
		}
		counts[i], _ = strconv.Atoi(field) // an overflow gives the largest int, which NewPosition refuses
	}
	if len(counts) == 2*r.Pits() && (!hasTurn || cmp.Or(layout, PitsFirst) != PitsFirst) {
		if counts = append(counts, 0, 0); layout != Picture {
			layout = PitsFirst
		}
	}
	return layout.reorder(counts, r.Pits()), turn, hasTurn, nil
}

func (r Rules) listError(field string) error {
	if field == "|" {
		return withAdvice(r.numberError(field), "layout", []string{string(Ring), string(StoreFirst), string(Picture)})
	}
	return r.numberError(field)
}

// reorder puts the counts of a whole board in the order of the notation.
func (l Layout) reorder(counts []int, pits int) []int {
	if len(counts) != 2*pits+2 {
		return counts
	}
	switch l {
	case Ring:
		return slices.Concat(counts[:pits], counts[pits+1:2*pits+1], []int{counts[pits], counts[2*pits+1]})
	case StoreFirst:
		return slices.Concat(counts[1:pits+1], counts[pits+2:], []int{counts[pits+1], counts[0]})
	case Picture:
		return slices.Concat(counts[pits:2*pits], reversed(counts[:pits]), counts[2*pits:])
	default:
		return counts
	}
}

func reversed(counts []int) []int {
	counts = slices.Clone(counts)
	slices.Reverse(counts)
	return counts
}

var (
	sideNames = map[string]Side{"s": South, "south": South, "n": North, "north": North}

	// claimMarks are what people type for X, on Cyrillic keyboards too.
	claimMarks = []string{"x", "×", "Х", "х"}

	numberPattern = regexp.MustCompile(`\d+`)
	// numberOrClaim is what a pit can show under rules with claims.
	numberOrClaim = regexp.MustCompile(`\d+|\bX\b`)
	// negativeNumber has a hyphen that touches the digits after it, but no field before it.
	negativeNumber = regexp.MustCompile(`(?:^|[-\s,;\[({|])(-\d+)`)
	// emptyCell is two separators with nothing between them, or one that opens a list. One may close a line.
	emptyCell = regexp.MustCompile(`[,;]\s*[,;]|(?:^|[\[({])\s*[,;]|\d *\t *\t[ \t]*\d`)
)

func hasEmptyCell(text string) bool { return emptyCell.MatchString(text) }

func isDigit(c rune) bool     { return '0' <= c && c <= '9' }
func isSeparator(c rune) bool { return c == ',' || unicode.IsSpace(c) }
