// Package mem gives the searches memory outside the garbage collector: huge pages for
// transposition tables and memory-mapped files for endgame tables, with plain slices where
// the system has neither. It also prefetches, and tells how much memory and disk there is.
package mem

import (
	"fmt"
	"unsafe"
)

const hugePage = 2 << 20

// Program is the memory to allow for the program itself and its garbage.
const Program = 32 << 20

// Block is memory that must be released, and not used afterwards.
type Block struct {
	Bytes   []byte
	release func()
}

// Alloc returns zeroed memory, aligned to a word at least.
func Alloc(size int) (Block, error) {
	if size < hugePage {
		return onHeap(size), nil
	}
	block, err := allocPages(size)
	if err != nil {
		return Block{}, fmt.Errorf("cannot get %d bytes of memory (%w); set a lower limit on memory", size, err)
	}
	return block, nil
}

func onHeap(size int) Block {
	words := make([]uint64, size/8+1)
	return Block{Bytes: unsafe.Slice((*byte)(unsafe.Pointer(&words[0])), size)}
}

// Release gives the memory back. It does nothing to the zero Block.
func (b *Block) Release() {
	if b.release != nil {
		b.release()
	}
	*b = Block{}
}

// As views a block as a slice of a type without pointers.
func As[T any](b Block) []T {
	var element T
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(b.Bytes))), len(b.Bytes)/int(unsafe.Sizeof(element)))
}
