package book

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/sower/sower/internal/search/shipped"
	"github.com/sower/sower/mancala"
)

// builtIn lists the rules that have a built-in book. A test checks the list against the files.
var builtIn = []string{
	"awele:seeds=1", "awele:seeds=2", "awele:seeds=3", "awele",
	"awari:seeds=1", "awari:seeds=2", "awari:seeds=3", "awari",
	"kalah:seeds=1", "kalah:seeds=2", "kalah:seeds=3", "kalah", "kalah:seeds=5", "kalah:seeds=6",
	"kalah:seeds=1,capture=always", "kalah:seeds=2,capture=always", "kalah:seeds=3,capture=always",
	"kalah:capture=always", "kalah:seeds=5,capture=always", "kalah:seeds=6,capture=always",
	"avalanche", "bestemshe", "mangala", "congkak", "pallanguzhi",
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
		if rules, err := mancala.ParseRules(name); err == nil && rules.String() == name &&
			!slices.ContainsFunc(starts, func(listed mancala.Rules) bool { return keyOf(listed) == keyOf(rules) }) {
			starts = append(starts, RulesOf(rules))
		}
	}
	return starts
}

// RulesOf returns the rules that a game's book is named after when it is built.
func RulesOf(rules mancala.Rules) mancala.Rules { return namesOf(rules)[0] }

// namesOf returns all the rules that a game's book may be named after, the simplest first.
// The majority option changes no value, so each has the default of its named game.
func namesOf(rules mancala.Rules) []mancala.Rules {
	names := rules.Equivalents()
	if rules.FourRows() { // it has no options
		return names
	}
	for i, same := range names {
		names[i], _ = same.With("majority", same.Base().Option("majority")) // any rules allow it
	}
	return names
}

// keyOf is equal for the rules that share a book.
func keyOf(rules mancala.Rules) mancala.Options {
	key := rules.Options()
	key.Majority = false
	return key
}

func isBuiltIn(rules mancala.Rules) bool { return slices.Contains(builtIn, rules.String()) }

// Cache loads books on demand, and caches them. Its methods may run concurrently.
type Cache struct {
	// Data is the data folder, or "". A book there replaces the built-in one of the same name.
	Data string
	// Warn, if set, is told once of each book that cannot be used.
	Warn func(error)

	mutex sync.Mutex
	books map[mancala.Options]cachedBook
}

type cachedBook struct {
	book  *Book
	err   error
	files []shipped.File // in the data folder, as they were when they were read
}

// Open returns the book for the given rules, or nil. It joins the books that are stored under
// different names of the same game. With an error, it still returns what it could read.
func (c *Cache) Open(rules mancala.Rules) (*Book, error) {
	names := namesOf(rules)
	files := Format.Find(c.Data, names)
	if len(files) == 0 && !slices.ContainsFunc(names, isBuiltIn) {
		return nil, nil
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	known, found := c.books[keyOf(rules)]
	if found && slices.Equal(known.files, files) {
		return known.book, known.err
	}
	known = cachedBook{files: files}
	for _, name := range names {
		b, err := c.read(name, slices.ContainsFunc(files, func(file shipped.File) bool { return file.Rules == name }))
		if err != nil && c.Warn != nil {
			c.Warn(err)
		}
		known.book, known.err = known.book.merged(b), cmp.Or(known.err, err)
	}
	if c.books == nil {
		c.books = map[mancala.Options]cachedBook{}
	}
	c.books[keyOf(rules)] = known
	return known.book, known.err
}

// read returns the book of one name: that of the data folder, or else the built-in one.
func (c *Cache) read(rules mancala.Rules, inDataFolder bool) (b *Book, err error) {
	if inDataFolder {
		b, err = ReadFile(rules, Format.Path(c.Data, rules))
	}
	if b != nil || !isBuiltIn(rules) {
		return b, err
	}
	body, builtInErr := Format.BuiltIn(rules)
	b, builtInErr = decoded(rules, Format.Name(rules), body, builtInErr)
	return b, cmp.Or(builtInErr, err)
}

// For is [Cache.Open] for a caller that leaves the reporting to Warn.
func (c *Cache) For(rules mancala.Rules) *Book {
	b, _ := c.Open(rules)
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
	b, valid := Decode(rules, body)
	if !valid {
		return nil, Format.Damaged(path)
	}
	return b, nil
}
