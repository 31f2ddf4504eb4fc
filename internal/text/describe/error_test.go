package describe_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/sower/sower/internal/text/describe"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/record"
)

func TestErrorTranslatesEveryCause(t *testing.T) {
	_, err := record.NewReader(strings.NewReader("1. F f 2. f")).Read()
	cause, ok := errors.AsType[*mancala.Error](err)
	if !ok {
		t.Fatalf("got %v", err)
	}
	got := describe.Error(i18n.Spanish, fmt.Errorf("a.ogn: %w", err))
	if want := "a.ogn: línea 1: " + i18n.Spanish.Explain(cause); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestErrorIsOneHarmlessLine(t *testing.T) {
	if got, want := describe.Error(i18n.English, errors.New("a\nb\x1b[2Jc")), "a b [2Jc"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
