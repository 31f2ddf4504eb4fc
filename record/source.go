package record

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"io/fs"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/sower/sower/internal/text/i18n"
)

// sniffSize is how much of a file is looked at to learn its encoding.
const sniffSize = 512

// source gives the lines of a file as UTF-8, whatever their encoding and endings.
type source struct {
	lines *bufio.Scanner
	ahead []string // lines that were peeked at

	number     int    // of the current line
	rest       string // what is left of it
	afterBlank bool   // skipSpace has just passed a blank line
	untitledTo int    // the line up to which atNextTitle has looked, so that it never looks twice
}

func newSource(r io.Reader) (*source, error) {
	limited := &limitedReader{r, MaxFileSize}
	if file, ok := r.(fs.File); ok {
		if info, err := file.Stat(); err == nil && info.Size() > MaxFileSize {
			limited.left = -1 // refuse before reading any of it
		}
	}
	text, err := decoded(limited)
	if err != nil {
		return nil, err
	}
	lines := bufio.NewScanner(text)
	lines.Buffer(nil, 2*MaxFileSize) // UTF-16 can grow by half
	lines.Split(new(lineSplitter).split)
	return &source{lines: lines}, nil
}

// decoded turns UTF-16 into UTF-8, and refuses a file that is not text.
func decoded(r io.Reader) (io.Reader, error) {
	var head bytes.Buffer
	if _, err := io.CopyN(&head, r, sniffSize); err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	var unmarked transform.Transformer = transform.Nop
	if start := head.Bytes(); len(start) >= 2 && (start[0] == 0) != (start[1] == 0) {
		unmarked = unicode.UTF16(unicode.Endianness(start[1] == 0), unicode.IgnoreBOM).NewDecoder()
	}
	decoder := unicode.BOMOverride(unmarked)
	sample, _, _ := transform.Bytes(decoder, head.Bytes()) // a character may be cut short
	if bytes.IndexByte(sample, 0) >= 0 {
		return nil, i18n.NewError("record-not-text", nil)
	}
	if head.Len() < sniffSize { // a terminal must not be asked for more after its end
		return transform.NewReader(&head, decoder), nil
	}
	return transform.NewReader(io.MultiReader(&head, r), decoder), nil
}

// peek returns the line that is n lines after the current one.
func (s *source) peek(n int) (string, bool) {
	for len(s.ahead) < n {
		if !s.lines.Scan() {
			return "", false
		}
		s.ahead = append(s.ahead, decode(s.lines.Bytes()))
	}
	return s.ahead[n-1], true
}

// next moves to the next line and reports whether there is one.
func (s *source) next() (ok bool) {
	if s.rest, ok = s.peek(1); ok {
		s.ahead = s.ahead[1:]
		s.number++
	}
	return ok
}

// skipSpace moves to the next thing written and reports whether there is one.
func (s *source) skipSpace() bool {
	for lines := 0; ; lines++ {
		if s.rest = trimSpace(s.rest); s.rest != "" {
			s.afterBlank = s.afterBlank || lines > 1
			return true
		}
		if !s.next() {
			return false
		}
	}
}

// take removes the first bytes from the line and returns them.
func (s *source) take(size int) (text string) {
	text, s.rest, s.afterBlank = s.rest[:size], s.rest[size:], false
	return text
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
