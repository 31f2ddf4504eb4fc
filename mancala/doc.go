// Package mancala holds the rules of two-row sowing games: Awele, Awari, Kalah,
// Oware, Avalanche, Toguz kumalak, Bestemshe, Mangala and any mix of their
// options.
//
// [Rules] name a game, a [Position] is the seeds at one moment, and a [Game]
// plays moves, remembers them and knows when and why play has ended.
//
//	       f  e  d  c  b  a         North
//	store                    store
//	North                    South
//	       A  B  C  D  E  F         South
//
// The package is plain rather than fast: it is the reference that the searches
// are tested against. Bad input gives an [*Error], which can be translated.
package mancala

// The limits of a game.
const (
	MaxPits       = 12     // pits a side
	MaxSeeds      = 40     // seeds a pit at the usual start
	MaxTotalSeeds = 1000   // seeds in a position, stores included
	MaxMoves      = 10_000 // moves after which a game ends
)
