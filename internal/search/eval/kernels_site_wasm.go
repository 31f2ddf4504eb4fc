//go:build site

package eval

import (
	"encoding/binary"
	"unsafe"

	"github.com/sower/sower/internal/search/packed"
)

var (
	vectors         = true
	forwardVectors  = forwardPortable
	backwardVectors = backwardPortable
)

// UseVectors says whether the browser can run infer, which needs WebAssembly's SIMD instructions.
// It must be called before any search.
func UseVectors(use bool) { vectors = use }

// infer is written with vector instructions in internal/ui/site/kernel.go.
//
//go:wasmimport sower infer
//go:noescape
func infer(rows, on unsafe.Pointer, groups, groupBytes int32, rowA, rowB, outputs unsafe.Pointer) int64

const rowBytes = int32(unsafe.Sizeof(weights{}))

func inferVectors(pits *[pitInputs]weights, own, opp packed.Row, extraA, extraB *weights, outputs *[2]weights) (x, y int32) {
	var on [NetPits + 8]byte
	binary.LittleEndian.PutUint64(on[:], uint64(own))
	binary.LittleEndian.PutUint64(on[NetPits:], uint64(opp))
	both := infer(unsafe.Pointer(pits), unsafe.Pointer(&on), 2*NetPits, counts*rowBytes,
		unsafe.Pointer(extraA), unsafe.Pointer(extraB), unsafe.Pointer(outputs))
	return int32(both), int32(both >> 32)
}

func inferGroups(inputs []weights, in *groupInputs, groups, length int, outputs *[2]weights) (x, y int32) {
	if !vectors {
		return inferGroupsPortable(inputs, in, groups, length, outputs)
	}
	a, b := groups-2, groups-1
	both := infer(unsafe.Pointer(&inputs[0]), unsafe.Pointer(&in.on), int32(a), int32(length)*rowBytes,
		unsafe.Pointer(&inputs[a*length+int(in.on[a])]), unsafe.Pointer(&inputs[b*length+int(in.on[b])]), unsafe.Pointer(outputs))
	return int32(both), int32(both >> 32)
}
