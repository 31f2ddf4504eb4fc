package record

import (
	"cmp"
	"io"
	"io/fs"
	"strings"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/internal/text/lines"
)

// source gives the lines of a file as UTF-8, whatever their endings.
type source struct {
	lines *lines.Scanner
	ahead []string // lines that were peeked at
	err   error    // after which there are no more lines

	gameLimit, gameBytes int // the most that one game may take, and what this one has
	lineLimit            int

	number          int    // of the current line
	rest            string // what is left of it
	afterBlank      bool   // skipSpace has just passed a blank line
	titleSearchedTo int    // the line up to which atNextTitle has looked, so that it never looks twice
}

// A line may hold several of the largest games, up to maxLine bytes.
const (
	maxGamesPerLine = 16
	maxLine         = 16 << 20
)

func newSource(r io.Reader, gameLimit int) (*source, error) {
	limited := &limitedReader{r, MaxFileSize}
	if file, ok := r.(fs.File); ok {
		if info, err := file.Stat(); err == nil && info.Size() > MaxFileSize {
			limited.left = -1 // refuse before reading any of it
		}
	}
	s := &source{gameLimit: gameLimit, lineLimit: max(gameLimit, min(gameLimit, maxLine/maxGamesPerLine)*maxGamesPerLine)}
	s.lines = lines.NewScanner(lines.Decode(limited), s.lineLimit)
	if first, _ := s.peek(1); strings.HasPrefix(first, `{\rtf`) { // which would pass for a comment
		return nil, i18n.NewError("record-rtf", nil)
	}
	return s, nil
}

// peek returns the line that is n lines after the current one.
func (s *source) peek(n int) (string, bool) {
	for len(s.ahead) < n {
		if s.gameBytes > s.lineLimit && s.err == nil { // looking for the end of such a game would take long
			s.err = s.errorHere(s.limitError()).withLine()
		}
		if s.err != nil || !s.lines.Scan() {
			s.err = cmp.Or(s.err, s.lines.Err())
			return "", false
		}
		if s.lines.TooLong() {
			s.err = i18n.NewError("record-long-line", i18n.Values{"line": s.number + len(s.ahead) + 1, "max": s.lineLimit >> 10})
			return "", false
		}
		s.ahead = append(s.ahead, strings.TrimPrefix(s.lines.Text(), string(byteOrderMark))) // files joined together keep their marks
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
	for passed := 0; ; passed++ {
		if s.rest = trimSpace(s.rest); s.rest != "" {
			s.afterBlank = s.afterBlank || passed > 1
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
	s.gameBytes += size
	return text
}

func (s *source) overLimit() bool { return s.gameBytes > s.gameLimit }

func (s *source) limitError() error {
	return i18n.NewError("record-large-game", i18n.Values{"max": s.gameLimit >> 10})
}

// errorHere returns an error at the current line.
func (s *source) errorHere(cause error) *Error { return &Error{s.number, cause} }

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
