package record

import (
	"strconv"
	"strings"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// roundMark is a number in the main line, such as "12." or "12...".
type roundMark struct {
	number    int
	move      int  // the index of the move after it
	line      int  // of the file
	continued bool // it has three dots, so its round has begun already
}

func (p *parser) addRoundMark(word token) {
	digits := prefixLength(word.text, isDigit)
	number, _ := strconv.Atoi(word.text[:digits]) // an overflow gives the largest int
	p.rounds = append(p.rounds, roundMark{number, len(p.record.main.moves), word.line, len(strings.TrimSpace(word.text[digits:])) > 1})
}

// nextRound returns the number that follows the last one in the main line.
func (p *parser) nextRound() int {
	if len(p.rounds) == 0 {
		return 1
	}
	return p.rounds[len(p.rounds)-1].number + 1
}

// countingStyle is a way in which people number the moves of a game.
type countingStyle struct {
	// advances reports whether the number goes up at a move other than the first.
	advances func(moves []mancala.Move, i int) bool
	// oneSide is set if a number covers the moves of one side only. None may then be left out, or
	// a round with a missing move would pass for this style.
	oneSide bool
}

var countingStyles = []countingStyle{
	{advances: func(moves []mancala.Move, i int) bool { return beginsTurnOf(mancala.South, moves, i) }}, // Sower's own
	{advances: func(moves []mancala.Move, i int) bool { return beginsTurnOf(moves[0].Side(), moves, i) }},
	{advances: func(_ []mancala.Move, i int) bool { return i%2 == 0 }},
	{advances: func(moves []mancala.Move, i int) bool { return beginsTurnOf(moves[i].Side(), moves, i) }, oneSide: true},
	{advances: func([]mancala.Move, int) bool { return true }, oneSide: true},
}

func beginsTurnOf(side mancala.Side, moves []mancala.Move, i int) bool {
	return moves[i].Side() == side && moves[i-1].Side() != side
}

// checkRounds refuses a main line whose numbers fit no counting style, since a move or a line is
// then missing or extra. It reports the fault under the style that fits the longest.
func (p *parser) checkRounds() error {
	var fault *Error
	furthest := -1
	for _, style := range countingStyles {
		move, err := p.firstMisnumbered(style)
		if err == nil {
			return nil
		}
		if move > furthest {
			furthest, fault = move, err
		}
	}
	return fault
}

// missingRound explains a move that failed by the number of its round, if that number is higher
// than the moves since the previous number allow.
func (p *parser) missingRound() error {
	if len(p.rounds) < 2 {
		return nil
	}
	before, last := p.rounds[len(p.rounds)-2], p.rounds[len(p.rounds)-1]
	if last.number-before.number <= (last.move-before.move+1)/2 || before.continued {
		return nil
	}
	return &Error{last.line, i18n.NewError("record-gap", i18n.Values{"number": last.move + 1, "round": last.number})}
}

func (p *parser) firstMisnumbered(style countingStyle) (move int, fault *Error) {
	moves, marks := p.record.main.moves, p.rounds
	if len(marks) == 0 {
		return 0, nil
	}
	// Where moves do not show their side, a stray word or score after the last round would be played.
	numberEach := style.oneSide || !p.text.movesShowSides() && len(marks) > 1 && marks[1].number <= marks[0].number+1
	round, last := 0, roundMark{line: marks[0].line}
	for i, played := range moves {
		opens := i == 0 || style.advances(moves, i)
		if opens {
			round++
		}
		for ; len(marks) > 0 && marks[0].move == i; marks = marks[1:] {
			mark := marks[0]
			if last.number == 0 && p.record.tags[tagFEN] != "" { // a game from a position may start at any number
				round = mark.number
			}
			misplaced := !opens && !mark.continued && mark.number != last.number || opens && mark.continued && played.Side() == mancala.South
			if mark.number != round || misplaced {
				return i, &Error{mark.line, i18n.NewError("record-gap", i18n.Values{"number": i + 1, "round": mark.number})}
			}
			last = mark
		}
		if numberEach && last.number != round && (style.oneSide || len(marks) == 0) {
			return i, &Error{last.line, i18n.NewError("record-unnumbered", i18n.Values{"number": i + 1, "round": last.number})}
		}
	}
	return 0, nil
}
