//go:build !purego

package simd

import "golang.org/x/sys/cpu"

var vectors = cpu.X86.HasAVX2

//go:noescape
func lowerVectors(dst, src []byte)

//go:noescape
func complementVectors(dst, src []byte, total byte)

//go:noescape
func gatherVectors(dst []byte, sources [][]byte, runs []Run)

//go:noescape
func transposeTile(dst *byte, dstStride int, src *byte, srcStride int)

//go:noescape
func mergeVectors(dst, src, keep []byte) bool
