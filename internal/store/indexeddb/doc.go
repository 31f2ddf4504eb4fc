// Package indexeddb is the store of a browser. It builds only for GOOS=js, and keeps private games only.
//
// A game and its library entry are two records under one key: a head, with all that a list or a
// search needs, and a body, with the notes and the review. Each commit stamps its heads with the
// next number of a counter, and goes through only if the heads that it was decided from still
// have their stamps, so that tabs cannot overwrite each other. Queries are answered from the
// heads in memory, after those with newer stamps have been read.
package indexeddb
