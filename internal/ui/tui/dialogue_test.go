package tui

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"
)

func TestDialogueReadsTextOfAnySystem(t *testing.T) {
	var out strings.Builder
	config := newTable(t, "awele", human, human).Config
	if err := Converse(t.Context(), config, strings.NewReader("\uFEFF4\r\n 12 \rRules"), &out, io.Discard); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"South plays 4.", "North plays 12. North captures 1 seed", "Each player"} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("no %q in:\n%s", want, &out)
		}
	}
}

func TestDialogueRefusesAnEndlessLine(t *testing.T) {
	var errs strings.Builder
	err := Converse(t.Context(), newTable(t, "awele", human, human).Config, strings.NewReader(strings.Repeat("4", 1<<20)), io.Discard, &errs)
	if !errors.Is(err, ErrRefusedInput) || !strings.Contains(errs.String(), "too long") {
		t.Errorf("got %v and %q", err, &errs)
	}
}

func TestAStrayLetterDoesNotEndADialoguesGame(t *testing.T) {
	var out, errs strings.Builder
	err := Converse(t.Context(), newTable(t, "awele", human, human).Config, strings.NewReader("x\nS\n4\nresign"), &out, &errs)
	if !errors.Is(err, ErrRefusedInput) || strings.Count(errs.String(), "\n") != 2 || !strings.Contains(out.String(), "North resigned") {
		t.Errorf("got %v and %q after:\n%s", err, &errs, &out)
	}
}

// interrupter is input that never comes: the player presses Ctrl-C instead.
type interrupter struct {
	interrupt func()
	closed    <-chan struct{}
}

func (i interrupter) Read([]byte) (int, error) {
	i.interrupt()
	<-i.closed
	return 0, io.EOF
}

func TestDialogueStopsWhileWaitingForInput(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	err := Converse(ctx, newTable(t, "awele", human, human).Config, interrupter{cancel, t.Context().Done()}, io.Discard, io.Discard)
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestDialogueStopsWhenNobodyListens(t *testing.T) {
	reader, writer := io.Pipe()
	reader.Close()
	err := Converse(t.Context(), newTable(t, "awele", "1", "1").Config, strings.NewReader(""), writer, io.Discard)
	if !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v", err)
	}
}

func TestAHintIsSteppedThroughWithoutMovingTheGame(t *testing.T) {
	var out strings.Builder
	if err := Converse(t.Context(), newTable(t, "kalah", human, human).Config, strings.NewReader("hint\nhint\nhint\nA"), &out, io.Discard); err != nil {
		t.Fatal(err)
	}
	said := strings.Join(strings.Fields(out.String()), " ")
	for _, want := range []string{"Playing pits C, F in a row puts 2 seeds in your store", "after C (1 of 2)", "after C F (2 of 2)", "South plays A."} {
		if !strings.Contains(said, want) {
			t.Errorf("no %q in:\n%s", want, &out)
		}
	}
}
