// Package lines decodes bytes as text and splits text into lines, for all of Sower's input.
package lines

import (
	"bufio"
	"bytes"
	"io"
)

const lineEnds = "\r\n"

// Scanner gives the lines of a text, which end in LF, CR or both. It never waits for more
// than the line asked for, so a person can be typing it.
type Scanner struct {
	*bufio.Scanner
	maxLength int
	searched  int // bytes known to hold no end, so that a long line is searched once
	afterCR   bool
	tooLong   bool
	skipping  bool // the rest of a line that is too long
}

// NewScanner reads lines of up to longest bytes.
func NewScanner(text io.Reader, longest int) *Scanner {
	s := &Scanner{Scanner: bufio.NewScanner(text), maxLength: longest}
	s.Buffer(nil, longest+len(lineEnds))
	s.Split(s.split)
	return s
}

// TooLong reports whether the current line is over the limit. It then has no text, and
// scanning goes on after its end.
func (s *Scanner) TooLong() bool { return s.tooLong }

func (s *Scanner) split(data []byte, atEOF bool) (advance int, line []byte, err error) {
	if s.afterCR && len(data) > 0 && data[0] == '\n' {
		advance, data = 1, data[1:]
	}
	end := bytes.IndexAny(data[s.searched:], lineEnds)
	ended := end >= 0
	if end += s.searched; !ended {
		end = len(data)
	}
	s.tooLong = end > s.maxLength
	complete := atEOF && s.Err() == nil // a line that a failed read cut short is no line
	if !ended && !s.tooLong && !s.skipping && !complete || len(data) == 0 {
		s.searched = end
		return 0, nil, nil
	}
	advance += min(end+1, len(data))
	skipped := s.skipping
	s.searched, s.afterCR, s.skipping = 0, ended && data[end] == '\r', !ended
	switch {
	case skipped && ended: // bufio would read again, and so wait, before it looked at the rest
		more, line, err := s.split(data[end+1:], atEOF)
		return advance + more, line, err
	case skipped:
		return advance, nil, nil
	case s.tooLong:
		return advance, []byte{}, nil
	}
	return advance, data[:end], nil
}
