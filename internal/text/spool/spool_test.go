package spool_test

import (
	"errors"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/sower/sower/internal/text/lines"
	"github.com/sower/sower/internal/text/spool"
)

func TestATextComesBackWholeOrNotAtAll(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("TMPDIR", dir)
	large := strings.Repeat("Асель 1\n", 200_000)
	for _, want := range []string{"", "é", large} {
		text, err := spool.Load(strings.NewReader(want), int64(len(large)))
		if err != nil {
			t.Fatal(err)
		}
		if got, err := io.ReadAll(text); string(got) != want || err != nil || text.Size() != int64(len(want)) {
			t.Errorf("got %d of %d bytes, %v", len(got), len(want), err)
		}
		text.Close()
	}
	if _, err := spool.Load(strings.NewReader(large+"\xe9"), 8<<20); !errors.Is(err, lines.ErrEncoding) {
		t.Errorf("a bad last byte gave %v", err)
	}
	if _, err := spool.Load(strings.NewReader(large), 2<<20); err == nil || !strings.Contains(err.Error(), "larger than 2 MiB") {
		t.Errorf("a large text gave %v", err)
	}
	if left, _ := os.ReadDir(dir); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}
