// Package proof is the search behind package solve. It closes in on a value by null-window
// alpha-beta tests, as MTD(f) does: can the side to move gain at least a threshold of the
// seeds still on the board? It uses a lock-free transposition table with exact keys,
// enhanced transposition cutoffs, endgame tables, move ordering by a net, and ABDADA for
// threads.
//
// The stores play no part in a test, so they are not in a position or its key. Estimates
// decide only what is tried first; every bound that comes out is proven.
package proof
