package mancala

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	// kgpBoard has the number of pits, the stores, South's pits and North's.
	kgpBoard = regexp.MustCompile(`^<((?: ?\d+ ?,)+ ?\d+) ?>$`)
	// playStrategyFEN has North's row as South sees it, South's row, the stores and the side to move.
	playStrategyFEN = regexp.MustCompile(`^([\dSTt,]+)/([\dSTt,]+) (\d+) (\d+) ([SN])(?: \d+)?$`)
	// caption is the notation under Sower's own drawing of a board, after a word for "position".
	caption = regexp.MustCompile(`\n *(\pL+) ?: ((?:(?:\d+|[XC])-)+[SN]) *(?:\n|$)`)
)

// splitNotation is a quick way to read exactly what [Position.String] writes, as stored games have it.
func (r Rules) splitNotation(text string) (counts []int, turn Side, ok bool) {
	size := 2*r.Pits() + 2
	fields := strings.SplitN(text, "-", size+1)
	if len(fields) <= size || fields[size] != "S" && fields[size] != "N" {
		return nil, South, false
	}
	counts = make([]int, size)
	for i, field := range fields[:size] {
		if field == "X" {
			counts[i] = ClaimedPit
		} else if field == "C" {
			counts[i] = ClosedPit
		} else if counts[i], _ = strconv.Atoi(field); !isNumber(field) {
			return nil, South, false
		}
	}
	return counts, Side(strings.Index("SN", fields[size])), true
}

// readFixedFormats reads the texts that programs write in one known order: a board of the Kalah
// Game Protocol, PlayStrategy's FEN and what "sower show" prints.
func (r Rules) readFixedFormats(text string) (position Position, found bool, err error) {
	if !strings.ContainsAny(text, "</\n") {
		return position, false, nil
	}
	line := strings.Join(strings.Fields(text), " ")
	if match := kgpBoard.FindStringSubmatch(line); match != nil {
		if all := numbersIn(match[1]); len(all) >= 3 && len(all)-3 == 2*all[0] {
			position, err = r.NewPosition(slices.Concat(all[3:], all[1:3]), South)
			return position, true, err
		}
	}
	if match := playStrategyFEN.FindStringSubmatch(line); match != nil {
		if north, south := fenRow(match[1]), fenRow(match[2]); north != nil && len(north) == len(south) {
			counts := slices.Concat(south, reversed(north), numbersIn(match[3]+" "+match[4]))
			position, err = r.NewPosition(counts, Side(strings.Index("SN", match[5])))
			return position, true, err
		}
	}
	if at := caption.FindStringSubmatchIndex(text); at != nil && meaningOf(text[at[2]:at[3]]) == neutralWord && strings.Contains(text[:at[0]], "→") {
		position, err = r.readShown(text[:at[0]], text[at[4]:at[5]], strings.TrimSpace(text[at[1]:]))
		return position, true, err
	}
	return position, false, nil
}

// readShown reads the three parts of what "sower show" prints. They must agree, since someone may
// have changed one of them. The last is the side to move, or a sentence on how the game ended.
func (r Rules) readShown(drawn, notation, status string) (Position, error) {
	written, err := r.scanBoard(notation)
	if err != nil {
		return Position{}, err
	}
	position, _, err := written.position(PitsFirst)
	if err != nil {
		return Position{}, err
	}
	if _, err := r.scanBoard(status); err != nil && isSentence(status) {
		status = ""
	}
	board, err := r.scanBoard(drawn + "\n" + status)
	if err != nil {
		return Position{}, err
	}
	if !board.turn.known {
		board.turn = written.turn
	}
	seen, _, err := board.position(Picture)
	if err == nil && seen != position {
		return Position{}, conflictError(notation)
	}
	return seen, err
}

func isSentence(text string) bool {
	return strings.HasSuffix(text, ".") && !strings.Contains(text, "\n")
}

// fenRow reads a row in which "3S" is a pit of three seeds, "3" is three empty pits, and "t"
// is a claimed one.
func fenRow(text string) (counts []int) {
	for item := range strings.SplitSeq(text, ",") {
		digits, isPit := strings.CutSuffix(item, "S")
		switch count, err := strconv.Atoi(digits); {
		case item == "S":
			counts = append(counts, 1)
		case strings.EqualFold(item, "t"):
			counts = append(counts, ClaimedPit)
		case err != nil, !isPit && count > MaxPits:
			return nil
		case isPit:
			counts = append(counts, count)
		default:
			counts = append(counts, make([]int, count)...)
		}
	}
	return counts
}

// numbersIn returns the numbers in a text. One that overflows becomes the largest int, which
// NewPosition refuses.
func numbersIn(text string) (numbers []int) {
	for digits := range strings.FieldsFuncSeq(text, func(c rune) bool { return !isDigit(c) }) {
		number, _ := strconv.Atoi(digits)
		numbers = append(numbers, number)
	}
	return numbers
}
