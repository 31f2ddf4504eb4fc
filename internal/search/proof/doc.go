// Package proof is the search behind package solve. It answers one kind of question:
// can the side to move gain at least so many of the seeds still on the board?
//
// The stores play no part in that, so they are not in a position or its key. Estimates
// decide only what is tried first; every bound that comes out is proven.
package proof
