package mem

import (
	"sync"

	"github.com/pbnjay/memory"
)

// Machine returns the bytes of memory that the machine, or the container, has.
func Machine() int64 { return machine() }

var machine = sync.OnceValue(func() int64 {
	total := int64(memory.TotalMemory())
	if total <= 0 {
		total = 1 << 30 // the system does not say
	}
	return min(total, containerLimit())
})
