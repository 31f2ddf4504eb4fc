package outside

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

const (
	maxLogLines     = 100
	maxLogLineBytes = 500
	// keptPerAnswer is how many lines are kept from each end of a long answer, so that a flood
	// does not push out the question.
	keptPerAnswer = 20
)

// Log keeps the end of the dialogue with one process, and of its standard error. Its size
// is bounded. One goroutine at a time may use it.
type Log struct {
	started     time.Time
	entries     []entry
	answerLines int // lines received since the last one was sent
	errors      OutputTail
}

type entry struct {
	at      time.Duration
	mark    byte
	text    string
	skipped int // lines before this one
}

// NewLog returns a log whose times count from now.
func NewLog() *Log { return &Log{started: time.Now()} }

// Sent records a line sent to the program.
func (l *Log) Sent(text string) {
	l.answerLines = 0
	l.add('>', text)
}

// Received records a line received from the program.
func (l *Log) Received(text string) {
	if l.answerLines++; l.answerLines > 2*keptPerAnswer {
		gap := len(l.entries) - keptPerAnswer
		l.entries[gap+1].skipped = l.entries[gap].skipped + 1
		l.entries = slices.Delete(l.entries, gap, gap+1)
	}
	l.add('<', text)
}

func (l *Log) add(mark byte, text string) {
	if len(text) > maxLogLineBytes {
		text = text[:maxLogLineBytes] + "…"
	}
	l.entries = append(l.entries[max(len(l.entries)-maxLogLines+1, 0):], entry{at: time.Since(l.started), mark: mark, text: text})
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
