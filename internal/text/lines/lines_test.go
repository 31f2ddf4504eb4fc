package lines_test

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/sower/sower/internal/text/lines"
)

func readAll(t *testing.T, source io.Reader) (all string, err error) {
	for reader := lines.NewReader(source); ; {
		line, err := reader.Next(t.Context())
		if err != nil {
			return all, err
		}
		all += line + "|"
	}
}

func TestEveryLineEndAndEncoding(t *testing.T) {
	for text, want := range map[string]string{
		"":                               "",
		"a\nb":                           "a|b|",
		"a\r\n\r\nb\r\n":                 "a||b|",
		"a\rb\r\rc\n\n":                  "a|b||c||",
		"\ufeffé\n":                      "é|",
		"\xff\xfea\x00\r\x00\n\x00b\x00": "a|b|",
		"\xfe\xff\x00a\x00\n":            "a|",
	} {
		for _, source := range []io.Reader{strings.NewReader(text), iotest.OneByteReader(strings.NewReader(text))} {
			if got, err := readAll(t, source); got != want || !errors.Is(err, io.EOF) {
				t.Errorf("%q: got %q, %v, want %q", text, got, err, want)
			}
		}
	}
}

func TestALongLineIsReportedOnceAndSkipped(t *testing.T) {
	for text, want := range map[string]string{
		"abc\nabcd\nab":             "abc|!|ab|",
		"a\r\nabcdefghijklm\r\n\nb": "a|!||b|",
		"abcdefghijklm\rabcde\rabc": "!|!|abc|",
		"a\nabcdefghijklm":          "a|!|",
	} {
		for _, source := range []io.Reader{strings.NewReader(text), iotest.OneByteReader(strings.NewReader(text)), iotest.DataErrReader(strings.NewReader(text))} {
			scanner, got := lines.NewScanner(source, 3), ""
			for scanner.Scan() {
				got += scanner.Text() + map[bool]string{true: "!"}[scanner.TooLong()] + "|"
			}
			if got != want || scanner.Err() != nil {
				t.Errorf("%q: got %q, %v, want %q", text, got, scanner.Err(), want)
			}
		}
	}
}

func TestAShortLineComesAtOnceAndAWaitCanBeCancelled(t *testing.T) {
	source, keyboard := io.Pipe()
	defer keyboard.Close()
	go func() { _, _ = io.WriteString(keyboard, "4\r") }()
	reader := lines.NewReader(source)
	ctx, cancel := context.WithCancel(t.Context())
	if got, err := reader.Next(ctx); got != "4" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
	cancel()
	if _, err := reader.Next(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestALineWithBadBytesIsNeverGivenInPart(t *testing.T) {
	for _, text := range []string{"a\nbc\xe9d\n", "\ufeffa\nb\xd0", "a\nb\x00"} {
		if got, err := readAll(t, strings.NewReader(text)); got != "a|" || !errors.Is(err, lines.ErrEncoding) {
			t.Errorf("%q: got %q, %v", text, got, err)
		}
	}
}
