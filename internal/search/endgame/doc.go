// Package endgame builds, stores and probes endgame tables (tablebases), which hold the value of
// every position with up to a certain number of seeds on the board. They are built by retrograde
// analysis, indexed by the combinatorial number system, and mapped from files.
//
// A table has a layer for each number of seeds, k. A layer has a matrix for each
// split of those seeds between the rows. The matrix has a line for each row that the
// waiting side can have and a column for each row of the mover's, both in the order
// of [Index.Rank]. A cell is one byte: k plus the net gain of the mover from there on.
//
// With that offset, a move's gain drops out of the arithmetic: the cell that a move would
// give its position is 2k minus the cell that the opponent then faces. This package calls
// the latter the move's cost. So a position's cell is 2k minus the least cost of its
// moves. Each seed that a move gives to the opponent adds 2 to its cost.
package endgame
