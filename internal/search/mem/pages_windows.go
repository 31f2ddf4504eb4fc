package mem

import (
	"os"
	"unsafe"

	"golang.org/x/sys/windows"
)

func allocPages(size int) (Block, error) {
	address, err := windows.VirtualAlloc(0, uintptr(size), windows.MEM_COMMIT|windows.MEM_RESERVE, windows.PAGE_READWRITE)
	if err != nil {
		return Block{}, err
	}
	return Block{bytesAt(address, size), func() { _ = windows.VirtualFree(address, 0, windows.MEM_RELEASE) }}, nil
}

// Map gives read-only access to the first size bytes of a file, which may then be closed.
func Map(file *os.File, size int) (Block, error) {
	mapping, err := windows.CreateFileMapping(windows.Handle(file.Fd()), nil, windows.PAGE_READONLY, 0, 0, nil)
	if err != nil {
		return Block{}, err
	}
	defer func() { _ = windows.CloseHandle(mapping) }() // the view keeps the mapping alive
	address, err := windows.MapViewOfFile(mapping, windows.FILE_MAP_READ, 0, 0, uintptr(size))
	if err != nil {
		return Block{}, err
	}
	return Block{bytesAt(address, size), func() { _ = windows.UnmapViewOfFile(address) }}, nil
}

func bytesAt(address uintptr, size int) []byte {
	return unsafe.Slice((*byte)(unsafe.Add(nil, address)), size)
}

// DiskFree returns the bytes that this user can still write in a folder.
func DiskFree(dir string) (bytes int64, known bool) {
	var free uint64
	path, err := windows.UTF16PtrFromString(dir)
	if err != nil || windows.GetDiskFreeSpaceEx(path, &free, nil, nil) != nil {
		return 0, false
	}
	return int64(free), true
}
