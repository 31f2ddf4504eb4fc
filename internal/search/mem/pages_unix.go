//go:build linux || darwin || freebsd

package mem

import (
	"os"
	"unsafe"

	"golang.org/x/sys/unix"
)

func allocPages(size int) (Block, error) {
	pages, err := unix.Mmap(-1, 0, size+2*hugePage, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
	if err != nil {
		return Block{}, err
	}
	adviseHuge(pages)
	aligned := int(-uintptr(unsafe.Pointer(&pages[0])) % hugePage)
	return mapped(pages, pages[aligned:aligned+size:aligned+size]), nil
}

// Map gives read-only access to the first size bytes of a file, which may then be closed.
func Map(file *os.File, size int) (Block, error) {
	pages, err := unix.Mmap(int(file.Fd()), 0, size, unix.PROT_READ, unix.MAP_SHARED)
	if err != nil {
		return Block{}, err
	}
	return mapped(pages, pages), nil
}

func mapped(pages, used []byte) Block {
	return Block{used, func() { _ = unix.Munmap(pages) }} // it fails only for a range that was never mapped
}

// DiskFree returns the bytes that this user can still write in a folder.
func DiskFree(dir string) (bytes int64, known bool) {
	var stat unix.Statfs_t
	if unix.Statfs(dir, &stat) != nil {
		return 0, false
	}
	return int64(float64(stat.Bavail) * float64(stat.Bsize)), true // the fields' types differ by system
}
