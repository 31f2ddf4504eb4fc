package mancala

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/sower/sower/internal/text/i18n"
)

var (
	// roundNumber starts a word, as in "12." or "12...b". Three dots say that North moves, and may
	// repeat the last number.
	roundNumber = regexp.MustCompile(`^(\d{1,5})(\.\.\.|…|\.)`)
	// looseMark is the store or the X of a move in the landing notation, with a space before it.
	looseMark = regexp.MustCompile(`([\d)XxХх×]) +(\(\d+\)|[XxХх×])`)
	// looseDirection is the L, the R or the > of a four-row move, with a space before it.
	looseDirection = regexp.MustCompile(`(\d) +([LRlr])\b| +(>)`)
)

// moveList is a list that has been split into its moves.
type moveList struct {
	words []string
	dots  map[int]string // the numbers such as "12..." that give a move to North, by its index
}

// checkSide refuses a move of South's that the list gives to North.
func (l moveList) checkSide(index int, side Side) error {
	if mark, found := l.dots[index]; found && side != North {
		return newError("move-dots", i18n.Values{"text": i18n.Quote(mark)})
	}
	return nil
}

// splitList returns the text of each move in a list. It drops only separators, outer brackets and
// the numbers of the rounds, which it checks. Any other word is returned whole, so that the error
// of playing it names it.
func (g *Game) splitList(list string) (_ moveList, err error) {
	var moves []string
	dots := map[int]string{}
	list = normalizeText(list)
	if strings.ContainsAny(list, ",;\t") && emptyCell.MatchString(list) {
		return moveList{}, newError("move-missing", nil)
	}
	if list = stripBrackets(list); g.rules.LandingNotation() {
		list = looseMark.ReplaceAllString(list, "$1$2")
	} else if g.rules.FourRows() {
		list = looseDirection.ReplaceAllString(list, "$1$2$3")
	}
	if list, err = g.dotLineNumbers(list); err != nil {
		return moveList{}, err
	}
	rounds := roundChecker{fromStart: len(g.moves) == 0 && g.start == g.rules.Start()}
	for word := range strings.FieldsFuncSeq(list, isListSeparator) {
		if mark := matchRoundNumber(word); mark != nil {
			if err := rounds.next(mark, len(moves)); err != nil {
				return moveList{}, err
			}
			if mark[2] != "." {
				dots[len(moves)] = mark[0]
			}
			word = word[len(mark[0]):]
		}
		if strings.ContainsFunc(word, func(c rune) bool { return !isPitLetter(string(c)) }) {
			moves = append(moves, word)
		} else {
			moves = append(moves, SplitMoves(word)...)
		}
		if len(moves) > MaxMoves { // playing them fails, so the rest need not be split
			return moveList{moves[:MaxMoves+1], dots}, nil
		}
	}
	// Among letters, a number is more likely that of a round than a pit.
	if at := slices.IndexFunc(moves, isNumber); at >= 0 && slices.ContainsFunc(moves, isPitLetter) {
		return moveList{}, newError("move-mixed", i18n.Values{"text": i18n.Quote(moves[at])})
	}
	return moveList{moves, dots}, rounds.checkHasMove(len(moves))
}

func matchRoundNumber(word string) []string {
	if !isDigit(rune(word[0])) {
		return nil
	}
	return roundNumber.FindStringSubmatch(word)
}

// roundChecker checks that the numbers of the rounds go up by one and that each has a move, so
// that a move with a dot after it is never dropped as such a number.
type roundChecker struct {
	fromStart bool // the first number must be 1
	last      string
	number    int
	moves     int // before the last number
}

func (r *roundChecker) next(mark []string, moves int) error {
	if err := r.checkHasMove(moves); err != nil {
		return err
	}
	number, _ := strconv.Atoi(mark[1]) // five digits at most
	fits := number == r.number+1 || number == r.number && mark[2] != "."
	if r.last == "" {
		fits = moves == 0 && (number == 1 || !r.fromStart)
	}
	if r.last, r.number, r.moves = mark[0], number, moves; !fits {
		return roundError(r.last)
	}
	return nil
}

func (r *roundChecker) checkHasMove(moves int) error {
	if r.last != "" && moves == r.moves {
		return roundError(r.last)
	}
	return nil
}

func roundError(text string) error {
	return newError("move-round", i18n.Values{"text": i18n.Quote(text)})
}

// dotLineNumbers adds the dots to a score sheet whose lines start with 1, 2, 3 and so on. It fails
// if the moves are plain numbers too, since the first column may then be either.
func (g *Game) dotLineNumbers(list string) (string, error) {
	var sheet strings.Builder
	lines, plainNumbers := 0, true
	for line := range strings.Lines(list) {
		line = strings.TrimFunc(line, isListSeparator)
		if line == "" {
			continue
		}
		lines++
		moves, numbered := strings.CutPrefix(line, strconv.Itoa(lines))
		if !numbered || strings.IndexFunc(moves, isListSeparator) != 0 {
			return list, nil
		}
		for word := range strings.FieldsFuncSeq(moves, isListSeparator) {
			plainNumbers = plainNumbers && isNumber(word) && !g.isLandingList([]string{word})
		}
		sheet.WriteString(strconv.Itoa(lines) + "." + moves + "\n")
	}
	switch {
	case lines < 2:
		return list, nil
	case plainNumbers:
		return "", roundError("1")
	}
	return sheet.String(), nil
}

// stripBrackets takes a list out of the brackets and quotation marks in which a program prints it.
func stripBrackets(list string) string {
	list = strings.TrimSpace(list)
	for _, pair := range []string{"[]", "()", "{}"} {
		if len(list) >= 2 && list[0] == pair[0] && list[len(list)-1] == pair[1] {
			return strings.NewReplacer(`"`, " ", "'", " ").Replace(list[1 : len(list)-1])
		}
	}
	return list
}

func isListSeparator(c rune) bool { return c == ',' || c == ';' || unicode.IsSpace(c) }

func isNumber(word string) bool {
	return word != "" && !strings.ContainsFunc(word, func(c rune) bool { return !isDigit(c) })
}

func isPitLetter(word string) bool {
	return len(word) == 1 && 0 <= (Move{letter: word[0]}).Pit() && (Move{letter: word[0]}).Pit() < MaxPits
}
