package mem

import "golang.org/x/sys/unix"

// adviseHuge asks for 2 MiB pages, which spare most of a random access's address
// translation. A kernel without them refuses, and nothing is lost.
func adviseHuge(pages []byte) { _ = unix.Madvise(pages, unix.MADV_HUGEPAGE) }
