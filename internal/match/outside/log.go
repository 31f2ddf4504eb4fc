package outside

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

const (
	keptLines   = 100
	longestLine = 500
	// keptOfRun is how many lines are kept from each end of a long answer, so that a flood
	// does not push out the question.
	keptOfRun = 20
)

// Log keeps the end of the dialogue with one process, and of its standard error. Its size
// is bounded. One goroutine at a time may use it.
type Log struct {
	started time.Time
	entries []entry
	run     int // lines heard since the last was sent
	errors  LastWords
}

type entry struct {
	at      time.Duration
	mark    byte
	text    string
	skipped int // lines before this one
}

// NewLog returns a log whose times count from now.
func NewLog() *Log { return &Log{started: time.Now()} }

// Sent notes a line to the program.
func (l *Log) Sent(text string) {
	l.run = 0
	l.add('>', text)
}

// Heard notes a line from the program.
func (l *Log) Heard(text string) {
	if l.run++; l.run > 2*keptOfRun {
		gap := len(l.entries) - keptOfRun
		l.entries[gap+1].skipped = l.entries[gap].skipped + 1
		l.entries = slices.Delete(l.entries, gap, gap+1)
	}
	l.add('<', text)
}

func (l *Log) add(mark byte, text string) {
	if len(text) > longestLine {
		text = text[:longestLine] + "…"
	}
	l.entries = append(l.entries[max(len(l.entries)-keptLines+1, 0):], entry{at: time.Since(l.started), mark: mark, text: text})
}

// Dialogue returns the last lines in both directions, each after its time in seconds.
func (l *Log) Dialogue() string {
	var text strings.Builder
	for _, e := range l.entries {
		if e.skipped > 0 {
			fmt.Fprintf(&text, "%8s < … +%d\n", "", e.skipped)
		}
		fmt.Fprintf(&text, "%8.3f %c %s\n", e.at.Seconds(), e.mark, escaped(e.text))
	}
	return text.String()
}

// Errors returns the end of the program's standard error. Call it once the program has ended.
func (l *Log) Errors() string {
	var text strings.Builder
	for line := range strings.Lines(string(l.errors.tail)) {
		text.WriteString(escaped(strings.TrimRight(line, "\r\n")) + "\n")
	}
	return text.String()
}
