package outside

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
)

// LastWords keeps the end of what a program writes.
type LastWords struct{ tail []byte }

func (l *LastWords) Write(text []byte) (int, error) {
	const kept = 16 << 10
	l.tail = append(l.tail, text...)
	l.tail = l.tail[max(len(l.tail)-kept, 0):]
	return len(text), nil
}

var trouble = regexp.MustCompile(`(?i)panic|error|exception|fatal|missing|unknown|cannot|failed`)

// String returns the last lines that are not indented, as a stack trace would be. The last
// that speaks of trouble comes first, since a trace or a page of usage often follows it.
func (l *LastWords) String() string {
	const longest, lines = 160, 3
	var said []string
	for text := range bytes.Lines(l.tail) {
		if line := Plain(string(text), longest); line != "" && text[0] != ' ' && text[0] != '\t' {
			said = append(said, line)
		}
	}
	last := said[max(len(said)-lines, 0):]
	for _, line := range slices.Backward(said) {
		if trouble.MatchString(line) {
			if !slices.Contains(last, line) {
				last = append([]string{line}, last...)
			}
			break
		}
	}
	return strings.Join(last, " / ")
}
