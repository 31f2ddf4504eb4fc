//go:build !(linux || darwin || freebsd || windows)

package mem

import (
	"os"
	"runtime"
)

func allocPages(size int) (Block, error) {
	runtime.GC() // so that a block that was released is used again, and the heap need not grow
	return onHeap(size), nil
}

// Map reads the first size bytes of a file, as this system cannot map it.
func Map(file *os.File, size int) (Block, error) {
	block := onHeap(size)
	_, err := file.ReadAt(block.Bytes, 0)
	return block, err
}

// DiskFree would return the bytes that can still be written in a folder.
func DiskFree(string) (bytes int64, known bool) { return 0, false }
