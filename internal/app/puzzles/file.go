package puzzles

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"sync"

	"github.com/sower/sower/internal/search/shipped"
	"github.com/sower/sower/mancala"
)

// Format is that of a file of puzzles, which has one to a line, as JSON. Version 2 added
// tactics and continuations.
var Format = shipped.Format{Kind: "puzzles", Version: 2, Text: true}

// Encode returns the file of the given puzzles.
func Encode(puzzles []Puzzle) []byte {
	var body bytes.Buffer
	for i := range puzzles {
		_ = json.NewEncoder(&body).Encode(&puzzles[i]) // it cannot fail
	}
	return Format.Seal(body.Bytes())
}

// Decode reads the body of a file, and reports whether all of it is valid.
func Decode(body []byte) (puzzles []Puzzle, valid bool) {
	for line := range bytes.Lines(body) {
		var p Puzzle
		if json.Unmarshal(line, &p) != nil || !p.Valid() {
			return nil, false
		}
		puzzles = append(puzzles, p)
	}
	return puzzles, true
}

// ReadFile returns the puzzles of a file, and none if there is no such file.
func ReadFile(path string) ([]Puzzle, error) {
	body, err := Format.ReadFile(path)
	return decoded(path, body, err)
}

// BuiltIn returns the puzzles that come with the given rules, which only the named games have.
func BuiltIn(rules mancala.Rules) ([]Puzzle, error) {
	if rules = rules.Simplified(); rules != rules.Base() {
		return nil, nil
	}
	body, err := Format.BuiltIn(rules)
	return decoded(Format.Name(rules), body, err)
}

func decoded(path string, body []byte, err error) ([]Puzzle, error) {
	puzzles, valid := Decode(body)
	if !valid {
		return nil, Format.Damaged(path)
	}
	return puzzles, err
}

// Pack is the puzzles of one set of rules.
type Pack struct {
	Puzzles []Puzzle
	// Err is the error of a file that could not be used. The puzzles of the other files are
	// still loaded.
	Err error

	builtIn int            // how many of the first puzzles come with Sower
	files   []shipped.File // in the data folder, as they were when they were read
}

// Find returns the puzzle at a position, or nil.
func (p *Pack) Find(position mancala.Position) *Puzzle {
	if i := slices.IndexFunc(p.Puzzles, func(puzzle Puzzle) bool { return puzzle.Position == position }); i >= 0 {
		return &p.Puzzles[i]
	}
	return nil
}

// Cache loads packs on demand, and caches them. Its methods may run concurrently.
type Cache struct {
	// Data is the data folder, or "". Its puzzles come after the built-in ones.
	Data string
	// Warn, if set, is told of each file that cannot be used.
	Warn func(error)

	mutex sync.Mutex
	packs map[mancala.Options]*Pack
}

// Open returns the pack of the given rules, which may be empty.
func (c *Cache) Open(rules mancala.Rules) *Pack {
	pack := &Pack{files: Format.Find(c.Data, rules.Equivalents())}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if known := c.packs[rules.Options()]; known != nil && slices.Equal(known.files, pack.files) {
		return known
	}
	pack.Puzzles, pack.Err = BuiltIn(rules)
	pack.builtIn = len(pack.Puzzles)
	for _, file := range pack.files {
		own, err := ReadFile(Format.Path(c.Data, file.Rules))
		pack.Err, pack.Puzzles = cmp.Or(pack.Err, err), Merge(rules, pack.Puzzles, own)
	}
	if pack.Err != nil && c.Warn != nil {
		c.Warn(pack.Err)
	}
	if c.packs == nil {
		c.packs = map[mancala.Options]*Pack{}
	}
	if len(pack.Puzzles) > 0 { // what could not be fetched may be there next time
		c.packs[rules.Options()] = pack
	}
	return pack
}

// Merge returns the puzzles of the given rules from two lists, each once.
func Merge(rules mancala.Rules, first, second []Puzzle) []Puzzle {
	seen := map[mancala.Position]bool{}
	return slices.DeleteFunc(slices.Concat(first, second), func(p Puzzle) bool {
		again := seen[p.Position]
		seen[p.Position] = true
		return again || !p.Rules.Equal(rules)
	})
}
