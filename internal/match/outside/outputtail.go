package outside

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
)

// OutputTail keeps the last 16 KiB that a program writes.
type OutputTail struct{ tail []byte }

func (l *OutputTail) Write(text []byte) (int, error) {
	const maxBytes = 16 << 10
	l.tail = append(l.tail, text...)
	l.tail = l.tail[max(len(l.tail)-maxBytes, 0):]
	return len(text), nil
}

var errorWords = regexp.MustCompile(`(?i)panic|error|exception|fatal|missing|unknown|cannot|failed`)

// String summarises the output by its last few lines, leaving out indented ones such as those of a
// stack trace. The last line that looks like an error message is always included, since a trace or a
// usage text often follows it.
func (l *OutputTail) String() string {
	const maxLength, lines = 160, 3
	var topLevel []string
	for text := range bytes.Lines(l.tail) {
		if line := Printable(string(text), maxLength); line != "" && text[0] != ' ' && text[0] != '\t' {
			topLevel = append(topLevel, line)
		}
	}
	last := topLevel[max(len(topLevel)-lines, 0):]
	for _, line := range slices.Backward(topLevel) {
		if errorWords.MatchString(line) {
			if !slices.Contains(last, line) {
				last = append([]string{line}, last...)
			}
			break
		}
	}
	return strings.Join(last, " / ")
}
