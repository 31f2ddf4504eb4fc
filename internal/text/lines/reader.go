package lines

import (
	"cmp"
	"context"
	"errors"
	"io"
)

// ErrTooLong stands for a line of over 64 KiB. The lines after it can still be read.
var ErrTooLong = errors.New("a line is too long")

// Reader reads what a person types or a script sends.
type Reader struct{ scanner *Scanner }

// NewReader reads lines as [Decode] and a [Scanner] do.
func NewReader(source io.Reader) *Reader { return &Reader{NewScanner(Decode(source), 64<<10)} }

// Next returns a line without its ending, or io.EOF. Unlike a plain read, it returns when the
// context is done, and the reader must then not be used again.
func (r *Reader) Next(ctx context.Context) (string, error) {
	scanned := make(chan bool, 1)
	go func() { scanned <- r.scanner.Scan() }()
	select {
	case <-ctx.Done():
		return "", ctx.Err()
	case found := <-scanned:
		switch {
		case !found:
			return "", cmp.Or(r.scanner.Err(), io.EOF)
		case r.scanner.TooLong():
			return "", ErrTooLong
		}
		return r.scanner.Text(), nil
	}
}
