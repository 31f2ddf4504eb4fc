package book

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/sower/sower/mancala"
)

// builtIn are the starts that come with a book. A test holds the list to the files.
var builtIn = []string{
	"awele:seeds=1", "awele:seeds=2", "awele:seeds=3", "awele",
	"awari:seeds=1", "awari:seeds=2", "awari:seeds=3", "awari",
	"kalah:seeds=1", "kalah:seeds=2", "kalah:seeds=3", "kalah", "kalah:seeds=5", "kalah:seeds=6",
	"kalah:seeds=1,capture=always", "kalah:seeds=2,capture=always", "kalah:seeds=3,capture=always",
	"kalah:capture=always", "kalah:seeds=5,capture=always", "kalah:seeds=6,capture=always",
	"avalanche", "bestemshe", "mangala",
}

// Starts returns the rules that come with a book, and then those that have one in a data folder.
func Starts(data string) (starts []mancala.Rules) {
	names := slices.Clone(builtIn)
	if data != "" {
		files, _ := os.ReadDir(filepath.Join(data, Format.Kind)) // there may be none
		for _, file := range files {
			if name, found := strings.CutSuffix(file.Name(), "."+Format.Kind); found {
				names = append(names, strings.Replace(name, ",", ":", 1))
			}
		}
	}
	for _, name := range names {
		if rules, err := mancala.ParseRules(name); err == nil && rules.String() == name && !slices.Contains(starts, rules) {
			starts = append(starts, rules)
		}
	}
	return starts
}

// RulesOf returns the rules under which a game's book is filed. A majority changes no value.
func RulesOf(rules mancala.Rules) mancala.Rules {
	named, _ := mancala.ParseRules(rules.Name()) // it has a name
	same, _ := rules.With("majority", named.Option("majority"))
	return same
}

// Shelf opens books as they are needed, and keeps them. Its methods may run concurrently.
type Shelf struct {
	// Data is the data folder, or "". A book there is used in place of the built-in one.
	Data string
	// Warn, if set, is told once of each book that cannot be used.
	Warn func(error)

	mutex  sync.Mutex
	opened map[mancala.Rules]opened
}

type opened struct {
	book    *Book
	err     error
	written time.Time // of the file in the data folder
}

// Open returns the book for some rules, or nil. With an error it returns the next best.
func (s *Shelf) Open(rules mancala.Rules) (*Book, error) {
	rules = RulesOf(rules)
	var written time.Time
	if s.Data != "" {
		if info, err := os.Stat(Format.Path(s.Data, rules)); err == nil {
			written = info.ModTime()
		}
	}
	if written.IsZero() && !slices.Contains(builtIn, rules.String()) {
		return nil, nil
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	known, found := s.opened[rules]
	if found && known.written.Equal(written) {
		return known.book, known.err
	}
	known = opened{written: written}
	if !written.IsZero() {
		known.book, known.err = ReadFile(rules, Format.Path(s.Data, rules))
	}
	if known.book == nil && slices.Contains(builtIn, rules.String()) {
		body, err := Format.BuiltIn(rules)
		if known.book, err = decoded(rules, Format.Name(rules), body, err); err != nil {
			known.err = err
		}
	}
	if known.err != nil && s.Warn != nil {
		s.Warn(known.err)
	}
	if s.opened == nil {
		s.opened = map[mancala.Rules]opened{}
	}
	s.opened[rules] = known
	return known.book, known.err
}

// For is [Shelf.Open] for a caller that leaves the reporting to Warn.
func (s *Shelf) For(rules mancala.Rules) *Book {
	b, _ := s.Open(rules)
	return b
}

// ReadFile returns the book in a file, or nil if there is no such file.
func ReadFile(rules mancala.Rules, path string) (*Book, error) {
	body, err := Format.ReadFile(path)
	return decoded(rules, path, body, err)
}

func decoded(rules mancala.Rules, path string, body []byte, err error) (*Book, error) {
	if body == nil {
		return nil, err
	}
	b, sound := Decode(rules, body)
	if !sound {
		return nil, Format.Damaged(path)
	}
	return b, nil
}
