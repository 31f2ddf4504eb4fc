package mancala

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	// kgpBoard has the number of pits, the stores, South's pits and North's.
	kgpBoard = regexp.MustCompile(`^<((?:\d+,)+\d+)>$`)
	// playStrategyFEN has North's row as South sees it, South's row, the stores and the side to move.
	playStrategyFEN = regexp.MustCompile(`^([\dSTt,]+)/([\dSTt,]+) (\d+) (\d+) ([SN])(?: \d+)?$`)
	// caption is the line under Sower's own drawing of a board.
	caption = regexp.MustCompile(`\n\pL+ ?: ((?:(?:\d+|X)-)+)([SN]) *(?:\n|$)`)
)

// readForeign reads the forms that say for themselves what their numbers are. The counts
// are in the order of the notation.
func (r Rules) readForeign(text string, layout Layout) (counts []int, turn Side, ok bool) {
	if !strings.ContainsAny(text, "</\n") {
		return nil, South, false
	}
	words := strings.Fields(text)
	if match := kgpBoard.FindStringSubmatch(strings.Join(words, "")); match != nil {
		if all := numbersIn(match[1]); len(all) >= 3 && len(all)-3 == 2*all[0] {
			return slices.Concat(all[3:], all[1:3]), South, true
		}
	}
	if match := playStrategyFEN.FindStringSubmatch(strings.Join(words, " ")); match != nil {
		if north, south := fenRow(match[1]), fenRow(match[2]); north != nil && len(north) == len(south) {
			return slices.Concat(south, reversed(north), numbersIn(match[3]+" "+match[4])), sideNames[strings.ToLower(match[5])], true
		}
	}
	if match := caption.FindAllStringSubmatch(text, 2); len(match) == 1 {
		return numbersIn(match[0][1]), sideNames[strings.ToLower(match[0][2])], true
	}
	cell := number
	if r.Options().Claims {
		cell = numberOrClaim
	}
	return readDrawing(text, cell, r.Pits(), layout == Picture)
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

// numbersIn gives the largest int for a number that overflows, which NewPosition refuses.
func numbersIn(text string) []int { return countsIn(text, numberOrClaim) }

func countsIn(text string, cell *regexp.Regexp) (counts []int) {
	for _, found := range cell.FindAllString(text, -1) {
		count, _ := strconv.Atoi(found)
		if found == "X" {
			count = ClaimedPit
		}
		counts = append(counts, count)
	}
	return counts
}
