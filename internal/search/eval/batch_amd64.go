//go:build !purego

package eval

import "golang.org/x/sys/cpu"

var wideVectors = cpu.X86.HasAVX512BW && cpu.X86.HasAVX512VL

//go:noescape
func inferBatch(pits *[pitInputs]weights, extras, outputs *weights, queries *query, count int)
