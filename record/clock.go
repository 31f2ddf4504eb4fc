package record

import (
	"fmt"
	"regexp"
	"strings"
	"time"
)

var clockText = regexp.MustCompile(`\[%clk (\d{1,4}):([0-5]?\d):([0-5]?\d(?:\.\d{1,3})?) ?\]`)

const maxClock = 10_000*time.Hour - time.Millisecond

// Clock returns the time that the mover had left after move n, if the record says.
func (l *Line) Clock(n int) (left time.Duration, ok bool) {
	left, ok = l.clocks[n]
	return left, ok
}

// SetClock sets the time that [Line.Clock] returns, to the millisecond, and reports
// whether the line has such a move.
func (l *Line) SetClock(n int, left time.Duration) bool {
	if n < 1 || n > len(l.moves) {
		return false
	}
	if l.clocks == nil {
		l.clocks = map[int]time.Duration{}
	}
	l.clocks[n] = min(max(left, 0), maxClock).Truncate(time.Millisecond)
	return true
}

// extractClocks sets a move's clock from its comment, and returns the rest of the comment.
func (l *Line) extractClocks(n int, comment string) string {
	if n == 0 || !strings.Contains(comment, "[%clk") {
		return comment
	}
	rest := clockText.ReplaceAllStringFunc(comment, func(text string) string {
		left, _ := time.ParseDuration(clockText.ReplaceAllString(text, "${1}h${2}m${3}s")) // the pattern allows only times
		l.SetClock(n, left)
		return " "
	})
	if clockText.MatchString(oneLine(rest)) { // what is left must not read as a clock when it is written
		rest = strings.ReplaceAll(rest, "[%clk", "(%clk")
	}
	return rest
}

func formatClock(left time.Duration) string {
	text := fmt.Sprintf("%d:%02d:%02d.%03d", left/time.Hour, left/time.Minute%60, left/time.Second%60, left/time.Millisecond%1000)
	return "[%clk " + strings.TrimSuffix(strings.TrimRight(text, "0"), ".") + "]"
}
