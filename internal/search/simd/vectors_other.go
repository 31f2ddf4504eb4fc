//go:build !amd64 || purego

package simd

const vectors = false

// These are never reached, as vectors is false.
var (
	lowerVectors      func(dst, src []byte)
	complementVectors func(dst, src []byte, total byte)
	mergeVectors      func(dst, src, keep []byte) bool
	gatherVectors     func(dst []byte, sources [][]byte, runs []Run)
	transposeTile     func(dst *byte, dstStride int, src *byte, srcStride int)
)
