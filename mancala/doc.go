// Package mancala holds the rules of sowing games. Those with two rows are Awele, Awari,
// Kalah, Oware, Avalanche, Toguz kumalak, Bestemshe, Mangala, Congkak, Pallanguzhi and
// any mix of their options.
//
// [Rules] name a game, a [Position] is the seeds at one moment, and a [Game]
// plays moves, remembers them and knows when and why play has ended.
//
//	       f  e  d  c  b  a         North
//	store                    store
//	North                    South
//	       A  B  C  D  E  F         South
//
// Bao and Kujifunza have four rows and no stores, and use the same types: see [Rules.FourRows].
//
//	b8 b7 b6 b5 b4 b3 b2 b1
//	a8 a7 a6 a5 a4 a3 a2 a1      North
//	A1 A2 A3 A4 A5 A6 A7 A8      South
//	B1 B2 B3 B4 B5 B6 B7 B8
//
// The package is plain rather than fast: it is the reference that the searches
// are tested against. Bad input gives an [*Error], which can be translated.
package mancala

// The limits of a game.
const (
	MaxPits       = 12     // pits a side of a two-row game
	MaxSeeds      = 40     // seeds a pit at the usual start
	MaxTotalSeeds = 1000   // seeds in a position, stores included
	MaxMoves      = 10_000 // moves after which a game ends
	MaxLaps       = 500    // laps after which a turn of Bao, or one under relay=next, ends
)
