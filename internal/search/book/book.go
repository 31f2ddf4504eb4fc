// Package book is the perfect opening book: positions, each with its proven value and a move
// that keeps it. Package openings makes one.
//
// A position is taken as the mover sees it and without the stores, so transpositions share an
// entry. After a line with its rules, a file is its entries in rising order of their bytes:
// the seeds in the mover's pits and in the opponent's, the pit to play, and the mover's net
// gain from there on as a signed byte.
package book

import (
	"bytes"
	"cmp"
	"iter"
	"maps"
	"math"
	"slices"
	"sort"

	"github.com/sower/sower/internal/search/packed"
	"github.com/sower/sower/internal/search/shipped"
	"github.com/sower/sower/mancala"
)

// Format is that of a book's file.
var Format = shipped.Format{Kind: "book", Version: 1}

// Book is made by [New] or [Decode]. A nil Book is empty.
type Book struct {
	rules   mancala.Rules
	entries []byte
}

// Entry is what is proven of a position.
type Entry struct {
	Value int // for the mover, the stores included
	Move  mancala.Move
}

// Suits reports whether the given rules can have a book: they have two rows, and values must fit in a
// byte, and must not depend on claims or on earlier moves.
func Suits(rules mancala.Rules) bool {
	traits := packed.TraitsOf(rules)
	return !rules.FourRows() && rules.Start().Total() <= math.MaxInt8 && !traits.Claims && !traits.PathDependent
}

// Key identifies a position's entry: its pits as the mover sees them. It is "" if the position
// can be in no book: it has four rows, a closed pit or too many seeds.
func Key(position mancala.Position) string {
	mover := position.Turn()
	if position.FourRows() || position.HasClosedPits() || position.Row(mover)+position.Row(mover.Other()) > math.MaxInt8 {
		return ""
	}
	key := make([]byte, 0, 2*mancala.MaxPits)
	for _, side := range [...]mancala.Side{mover, mover.Other()} {
		for pit := range position.Pits() {
			key = append(key, byte(position.Seeds(side, pit)))
		}
	}
	return string(key)
}

// New returns the book of some positions, no two of which have the same [Key].
func New(rules mancala.Rules, positions map[mancala.Position]Entry) *Book {
	entries := map[string][2]byte{}
	for position, e := range positions {
		entries[Key(position)] = [2]byte{byte(e.Move.Pit()), byte(e.Value - position.Lead(position.Turn()))}
	}
	b := &Book{rules: rules}
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		b.entries = append(append(b.entries, key...), entries[key][0], entries[key][1])
	}
	return b
}

// Encode returns the file of the book that [New] would make.
func Encode(rules mancala.Rules, positions map[mancala.Position]Entry) []byte {
	return Format.Seal(append([]byte(rules.String()+"\n"), New(rules, positions).entries...))
}

// Decode reads the body of a file, and reports whether it is a book for these rules.
func Decode(rules mancala.Rules, body []byte) (*Book, bool) {
	name, entries, found := bytes.Cut(body, []byte("\n"))
	found = found && slices.ContainsFunc(namesOf(rules), func(same mancala.Rules) bool { return same.String() == string(name) })
	b := &Book{rules, entries}
	if !found || !Suits(rules) || len(entries)%b.entrySize() != 0 {
		return nil, false
	}
	for i := range b.Len() {
		key, pit, _ := b.entryAt(i)
		if pit >= rules.Pits() || key[pit] == 0 {
			return nil, false
		}
		if before, _, _ := b.entryAt(max(i-1, 0)); i > 0 && bytes.Compare(before, key) >= 0 {
			return nil, false
		}
	}
	return b, true
}

// merged returns a book with the positions of both. Where both have a position, b's entry is kept.
func (b *Book) merged(other *Book) *Book {
	if b == nil || other == nil {
		return cmp.Or(b, other)
	}
	positions := maps.Collect(other.All())
	maps.Insert(positions, b.All())
	return New(b.rules, positions)
}

func (b *Book) entrySize() int { return 2*b.rules.Pits() + 2 }

// Len returns the number of positions.
func (b *Book) Len() int {
	if b == nil {
		return 0
	}
	return len(b.entries) / b.entrySize()
}

func (b *Book) entryAt(i int) (key []byte, pit, gain int) {
	entry := b.entries[i*b.entrySize():][:b.entrySize()]
	return entry[:len(entry)-2], int(entry[len(entry)-2]), int(int8(entry[len(entry)-1]))
}

// Find looks a position up.
func (b *Book) Find(position mancala.Position) (Entry, bool) {
	want := []byte(Key(position))
	i, found := sort.Find(b.Len(), func(i int) int {
		key, _, _ := b.entryAt(i)
		return bytes.Compare(want, key)
	})
	if !found {
		return Entry{}, false
	}
	_, pit, gain := b.entryAt(i)
	return Entry{position.Lead(position.Turn()) + gain, mancala.NewMove(position.Turn(), pit)}, true
}

// All yields every position, with empty stores and South to move.
func (b *Book) All() iter.Seq2[mancala.Position, Entry] {
	return func(yield func(mancala.Position, Entry) bool) {
		for i := range b.Len() {
			key, pit, gain := b.entryAt(i)
			counts := make([]int, len(key)+2)
			for j, seeds := range key {
				counts[j] = int(seeds)
			}
			position, err := b.rules.NewPosition(counts, mancala.South)
			if err == nil && !yield(position, Entry{gain, mancala.NewMove(mancala.South, pit)}) {
				return
			}
		}
	}
}

// Line returns the position's value and the book's moves from it, for as long as it has
// them. It has none for a move that would repeat a position, since the book knows no history.
func (b *Book) Line(game *mancala.Game) (value int, line []mancala.Move) {
	first, found := b.Find(game.Position())
	if !found {
		return 0, nil
	}
	game = game.Clone()
	for e := first; found && game.Play(e.Move) == nil && game.Ending() != mancala.Repetition; e, found = b.Find(game.Position()) {
		line = append(line, e.Move)
	}
	return first.Value, line
}
