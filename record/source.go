package record

import (
	"bufio"
	"bytes"
	"io"
	"io/fs"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/sower/sower/internal/i18n"
)

// source gives the lines of a file as UTF-8, whatever their encoding and endings.
type source struct {
	lines *bufio.Scanner
	// held is lines that were read ahead, each ending in a line feed.
	held string

	number int    // of the current line
	rest   string // what is left of it
	ended  bool   // there is no current line
}

func newSource(r io.Reader) *source {
	limited := &limitedReader{r, MaxFileSize}
	if file, ok := r.(fs.File); ok {
		if info, err := file.Stat(); err == nil && info.Size() > MaxFileSize {
			limited.left = -1 // refuse before reading any of it
		}
	}
	lines := bufio.NewScanner(transform.NewReader(limited, unicode.BOMOverride(transform.Nop)))
	lines.Buffer(nil, 2*MaxFileSize) // UTF-16 can grow by half
	lines.Split(new(lineSplitter).split)
	return &source{lines: lines}
}

// next moves to the next line and reports whether there is one.
func (s *source) next() bool {
	switch {
	case s.held != "":
		s.rest, s.held, _ = strings.Cut(s.held, "\n")
	case s.lines.Scan():
		s.rest = decode(s.lines.Bytes())
	default:
		s.rest, s.ended = "", true
		return false
	}
	s.number++
	s.ended = false
	return true
}

// skipSpace moves to the next thing written and reports whether there is one.
func (s *source) skipSpace() bool {
	for {
		if s.rest = strings.TrimSpace(s.rest); s.rest != "" {
			return true
		}
		if !s.next() {
			return false
		}
	}
}

// fault places an error on the current line.
func (s *source) fault(cause error) *Error { return &Error{s.number, cause} }

// decode reads a line as UTF-8 or, if it is not that, as Windows-1252.
func decode(line []byte) string {
	if !utf8.Valid(line) {
		line, _ = charmap.Windows1252.NewDecoder().Bytes(line) // every byte has a meaning
	}
	return strings.TrimPrefix(string(line), "\ufeff") // files joined together keep their marks
}

// lineSplitter ends lines at LF, CRLF or CR.
type lineSplitter struct {
	searched int // bytes known to hold no ending, so that a long line is scanned once
}

func (l *lineSplitter) split(data []byte, atEOF bool) (advance int, line []byte, err error) {
	end := len(data)
	if i := bytes.IndexAny(data[l.searched:], "\r\n"); i >= 0 {
		end = l.searched + i
	}
	rest := data[end:]
	if len(data) == 0 || !atEOF && (len(rest) == 0 || string(rest) == "\r") {
		l.searched = end
		return 0, nil, nil
	}
	l.searched = 0
	if bytes.HasPrefix(rest, []byte("\r\n")) {
		return end + 2, data[:end], nil
	}
	return min(end+1, len(data)), data[:end], nil
}

// limitedReader fails once it has given more than a file may hold.
type limitedReader struct {
	source io.Reader
	left   int
}

func (l *limitedReader) Read(p []byte) (n int, err error) {
	if l.left >= 0 {
		n, err = l.source.Read(p)
		l.left -= n
	}
	if l.left < 0 {
		return 0, i18n.NewError("record-too-large", i18n.Values{"max": MaxFileSize >> 20})
	}
	return n, err
}
