// Package indexeddb is the [app.Store] of a browser. It builds only for GOOS=js.
//
// A game is two records under one key: a head, with what a list or a search needs, and a
// body. Each commit stamps its heads with the next number of a counter, and goes through only
// if the heads that it was decided from still have their stamps, so that tabs cannot overwrite
// each other. Queries are answered from the heads in memory, after those with newer stamps
// have been read.
package indexeddb
