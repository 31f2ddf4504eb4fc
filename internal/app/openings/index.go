// Package openings is the opening explorer's index of a library's games, and the making and
// checking of perfect books.
package openings

import (
	"hash/maphash"
	"iter"
	"slices"

	"github.com/sower/sower/internal/search/packed"
	"github.com/sower/sower/mancala"
)

// IndexedMoves is how many of a game's first moves are indexed.
const IndexedMoves = 400

// Index finds the games that reach a position, by any order of moves. Their rules must all give
// the same moves, but may differ in name, seeds at the start and majority. It holds a 64-bit key
// for each position of each game, and a search goes through every game, which takes a few
// milliseconds for 50,000 games. It is not safe for concurrent use.
type Index[Game any] struct {
	seed   maphash.Seed
	boards map[boardKind]walker
	byID   map[string]int
	games  []indexed[Game]
}

type indexed[Game any] struct {
	game Game
	id   string
	keys []uint64 // of the position before each move
	// filter has one bit set for each key, so that a search can pass over most games without reading their keys.
	filter [filterBits / 64]uint64
}

const filterBits = 512

func filterBit(key uint64) (word, mask uint64) { return key % filterBits / 64, 1 << (key % 64) }

type boardKind struct {
	rules mancala.Rules
	wide  bool
}

// walker returns the keys of the positions that some moves are played in, up to any that is not legal.
type walker func(start mancala.Position, moves []mancala.Move) []uint64

// NewIndex returns an empty index.
func NewIndex[Game any]() *Index[Game] {
	return &Index[Game]{seed: maphash.MakeSeed(), boards: map[boardKind]walker{}, byID: map[string]int{}}
}

// Put adds a game, or replaces the one with its ID.
func (x *Index[Game]) Put(id string, game Game, rules mancala.Rules, start mancala.Position, moves []mancala.Move) {
	x.Remove(id)
	x.byID[id] = len(x.games)
	added := indexed[Game]{game: game, id: id, keys: x.walkerFor(rules, start)(start, moves[:min(len(moves), IndexedMoves)])}
	for _, key := range added.keys {
		word, mask := filterBit(key)
		added.filter[word] |= mask
	}
	x.games = append(x.games, added)
}

// Remove takes a game out, if it is there.
func (x *Index[Game]) Remove(id string) {
	at, found := x.byID[id]
	if !found {
		return
	}
	last := len(x.games) - 1
	x.games[at], x.byID[x.games[last].id] = x.games[last], at
	x.games = slices.Delete(x.games, last, last+1)
	delete(x.byID, id)
}

// Through yields each game in which a move was played in a position, with the number of moves
// before it first was.
func (x *Index[Game]) Through(game *mancala.Game) iter.Seq2[*Game, int] {
	return func(yield func(*Game, int) bool) {
		if game.Over() {
			return
		}
		key := x.walkerFor(game.Rules(), game.Position())(game.Position(), game.Legal()[:1])[0]
		word, mask := filterBit(key)
		for i := range x.games {
			if x.games[i].filter[word]&mask == 0 {
				continue
			}
			if at := slices.Index(x.games[i].keys, key); at >= 0 && !yield(&x.games[i].game, at) {
				return
			}
		}
	}
}

// walkerFor chooses the board by all the seeds, so that it is the same throughout a game.
func (x *Index[Game]) walkerFor(rules mancala.Rules, position mancala.Position) walker {
	if rules.FourRows() || position.HasClosedPits() {
		return walkByRules(rules, x.seed)
	}
	kind := boardKind{rules, position.Total() > packed.NarrowSeeds}
	if x.boards[kind] != nil {
		return x.boards[kind]
	}
	switch board := packed.KindFor(rules, position); {
	case kind.wide || board == packed.WideKind:
		x.boards[kind] = walkOn(packed.NewWide(rules), x.seed)
	case board == packed.ToguzKind:
		x.boards[kind] = walkOn(packed.NewToguz(rules), x.seed)
	default:
		x.boards[kind] = walkOn(packed.NewNarrow(rules), x.seed)
	}
	return x.boards[kind]
}

// walkByRules is slower than a packed board, and serves any position.
func walkByRules(rules mancala.Rules, seed maphash.Seed) walker {
	return func(start mancala.Position, moves []mancala.Move) (keys []uint64) {
		game, err := mancala.NewGameFrom(rules, start)
		if err != nil {
			return nil
		}
		for _, move := range moves {
			position := game.Position()
			if game.PlayOn(move) != nil {
				break
			}
			keys = append(keys, maphash.String(seed, position.String()))
		}
		return keys
	}
}

func walkOn[P comparable](board packed.Board[P], seed maphash.Seed) walker {
	var children packed.Children[P]
	return func(start mancala.Position, moves []mancala.Move) []uint64 {
		position, mover, keys := board.Load(start), start.Turn(), make([]uint64, 0, len(moves))
		stores := [2]int{start.Store(mancala.South), start.Store(mancala.North)}
		for _, move := range moves {
			pit := uint8(move.Pit())
			at := slices.IndexFunc(children[:board.Expand(position, &children)], func(c packed.Child[P]) bool { return c.Pit == pit })
			if at < 0 || move.Side() != mover {
				break
			}
			rest := uint64(stores[0])<<32 | uint64(stores[1])<<1 | uint64(mover)
			keys = append(keys, maphash.Comparable(seed, position)^maphash.Comparable(seed, rest))
			child := &children[at]
			own, opp := child.Shares()
			stores[mover], stores[mover.Other()], position = stores[mover]+own, stores[mover.Other()]+opp, child.Position
			if child.Over {
				break
			} else if !child.Again {
				mover = mover.Other()
			}
		}
		return keys
	}
}
