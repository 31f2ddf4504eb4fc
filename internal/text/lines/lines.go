// Package lines reads text a line at a time, however the system that wrote it marks
// its encoding and ends its lines.
package lines

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ErrTooLong ends the reading at a line of over 64 KiB.
var ErrTooLong = errors.New("a line is too long")

// Reader never waits for more than the line asked for, so a person can be typing it.
// It is of no use after an error.
type Reader struct {
	source  io.Reader
	scanner *bufio.Scanner // made at the first line
	afterCR bool
}

// NewReader reads UTF-8, or UTF-16 with a byte-order mark, in which lines end in LF, CR or both.
func NewReader(source io.Reader) *Reader { return &Reader{source: source} }

// Next returns a line without its end, or io.EOF. It gives up when the context ends,
// which a read alone would not notice.
func (r *Reader) Next(ctx context.Context) (string, error) {
	scanned := make(chan bool, 1)
	go func() { scanned <- r.scan() }()
	select {
	case <-ctx.Done():
		return "", ctx.Err()
	case found := <-scanned:
		switch err := r.scanner.Err(); {
		case found:
			return r.scanner.Text(), nil
		case errors.Is(err, bufio.ErrTooLong):
			return "", ErrTooLong
		case err != nil:
			return "", err
		}
		return "", io.EOF
	}
}

func (r *Reader) scan() bool {
	if r.scanner == nil {
		r.scanner = bufio.NewScanner(decoded(r.source))
		r.scanner.Split(r.split)
	}
	return r.scanner.Scan()
}

// decoded looks for a byte-order mark only if one could be there, since that waits for three bytes.
func decoded(source io.Reader) io.Reader {
	const lowestFirstByte = 0xEF
	buffered := bufio.NewReader(source)
	if first, err := buffered.Peek(1); err != nil {
		return failed{err}
	} else if first[0] < lowestFirstByte {
		return buffered
	}
	return transform.NewReader(buffered, unicode.BOMOverride(transform.Nop))
}

// failed repeats an error, which a terminal would not do for the end of its input.
type failed struct{ err error }

func (f failed) Read([]byte) (int, error) { return 0, f.err }

// split ends a line at a CR at once, and drops an LF that follows it later.
func (r *Reader) split(data []byte, atEOF bool) (advance int, line []byte, err error) {
	if r.afterCR && len(data) > 0 && data[0] == '\n' {
		advance, data = 1, data[1:]
	}
	if end := bytes.IndexAny(data, "\r\n"); end >= 0 {
		r.afterCR = data[end] == '\r'
		return advance + end + 1, data[:end], nil
	}
	if atEOF && len(data) > 0 {
		return advance + len(data), data, nil
	}
	return 0, nil, nil
}
