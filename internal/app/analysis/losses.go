package analysis

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/sower/sower/mancala"
	"github.com/sower/sower/record"
)

// LossesTag is the tag that stores a review's losses in a game file: "12:9C 30:~4e" says that move
// 12 lost 9 seeds compared with C, and move 30 about 4 compared with e. In a four-row game
// the losses are percentage points of winning chances, as in "7:~31%A6L".
const LossesTag = "Losses"

// ReviewTags are the tags that a review adds, which hold only for the moves that it judged.
func ReviewTags() []string { return []string{LossesTag, "SouthAccuracy", "NorthAccuracy"} }

// LossEntry is a move that lost seeds or, in a four-row game, percentage points, compared with the best move.
type LossEntry struct {
	Number int          `json:"number"` // from 1
	Move   mancala.Move `json:"move"`
	Best   mancala.Move `json:"best"`
	Loss   int          `json:"loss"`
	Exact  bool         `json:"exact"`
}

var lossPattern = regexp.MustCompile(`\b(\d{1,5}):(~?)(\d{1,4})%?(\pL[^\s,;.]*)`)

// LossesOf returns the losses that a record's tag names.
func LossesOf(found *record.Record) (losses []LossEntry) {
	moves := found.MainLine().Moves()
	for _, match := range lossPattern.FindAllStringSubmatch(found.Tag(LossesTag), -1) {
		entry := LossEntry{Exact: match[2] == ""}
		entry.Number, _ = strconv.Atoi(match[1]) // the pattern allows only numbers
		entry.Loss, _ = strconv.Atoi(match[3])
		if entry.Number >= 1 && entry.Number <= len(moves) && entry.Best.UnmarshalText([]byte(match[4])) == nil {
			entry.Move = moves[entry.Number-1]
			losses = append(losses, entry)
		}
	}
	return losses
}

// LossesText returns the value of [LossesTag]. It leaves out estimated losses that were not flagged.
func (r *Review) LossesText() string {
	var losses []string
	for i, j := range r.Moves {
		if j.Loss > 0 && (j.Exact || j.Verdict != Best) {
			about, unit := map[bool]string{false: "~"}[j.Exact], map[bool]string{true: "%"}[j.before.Chance != nil]
			losses = append(losses, fmt.Sprintf("%d:%s%d%s%s", i+1, about, j.Loss, unit, j.Best))
		}
	}
	if len(losses) == 0 {
		return "none"
	}
	return strings.Join(losses, " ")
}
