// Package endgame builds, stores and probes tables that hold the value of every
// position with up to so many seeds on the board.
//
// A table has a layer for each number of seeds, k. A layer has a matrix for each
// split of those seeds between the rows. The matrix has a line for each row that the
// waiting side can have and a column for each row of the mover's, both in the order
// of [Index.Rank]. A cell is one byte: k plus the net gain of the mover from there on.
//
// That offset takes the captured seeds out of the arithmetic. Whatever a move gains,
// its worth is 2k minus the cell of the position that the opponent then faces; call
// that cell the move's cost. A position's cell is 2k minus the least cost of its moves.
package endgame
