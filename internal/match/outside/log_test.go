package outside

import (
	"strconv"
	"strings"
	"testing"
)

func TestALogKeepsTheQuestionAndBothEndsOfAFlood(t *testing.T) {
	log := NewLog()
	for range 1000 {
		log.Sent("go")
	}
	for i := range 1000 {
		log.Received("line " + strconv.Itoa(i) + "\x1b")
		_, _ = log.errors.Write([]byte(strings.Repeat("e", 99) + "\a\n"))
	}
	text := log.Dialogue()
	for _, want := range []string{"> go\n", `< line 0\x1b`, `line 19\x1b` + "\n         < … +960\n", "line 980", "line 999"} {
		if !strings.Contains(text, want) {
			t.Errorf("%q is not in:\n%s", want, text)
		}
	}
	if errors := log.Errors(); strings.Count(text, "\n") != maxLogLines+1 || len(errors) > 17<<10 || !strings.HasSuffix(errors, `e\a`+"\n") {
		t.Errorf("it kept %d lines and %d bytes", strings.Count(text, "\n"), len(errors))
	}
}
