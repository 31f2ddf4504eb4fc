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
	// captionPattern is the line under Sower's own drawing of a board.
	captionPattern = regexp.MustCompile(`\n\pL+ ?: ((?:(?:\d+|X)-)+)([SN]) *(?:\n|$)`)
)

// readOtherFormats reads the formats in which the order of the numbers is unambiguous: a KGP
// board, PlayStrategy's FEN and a drawing. The counts are returned in the order of Sower's
// notation.
func (r Rules) readOtherFormats(text string, layout Layout) (counts []int, turn Side, ok bool) {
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
	if match := captionPattern.FindAllStringSubmatch(text, 2); len(match) == 1 {
		return numbersIn(match[0][1]), sideNames[strings.ToLower(match[0][2])], true
	}
	cell := numberPattern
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

// numbersIn returns the numbers in a text. One that overflows becomes the largest int, which
// NewPosition refuses.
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
