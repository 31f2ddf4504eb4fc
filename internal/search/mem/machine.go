package mem

import (
	"io/fs"
	"math"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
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
	return min(total, groupLimit(os.DirFS("/")))
})

// groupLimit returns the least limit of this process's control groups and of those
// above them. Only Linux has any.
func groupLimit(root fs.FS) int64 {
	least := int64(math.MaxInt64)
	climb := func(mount, group, file string) {
		for group = path.Clean("/" + group); ; group = path.Dir(group) {
			text, _ := fs.ReadFile(root, path.Join(mount, group, file)) // most groups have no limit
			if limit, err := strconv.ParseInt(strings.TrimSpace(string(text)), 10, 64); err == nil {
				least = min(least, limit)
			}
			if group == "/" {
				return
			}
		}
	}
	groups, _ := fs.ReadFile(root, "proc/self/cgroup")
	for line := range strings.Lines(string(groups)) {
		switch fields := strings.SplitN(strings.TrimSpace(line), ":", 3); {
		case len(fields) < 3:
		case fields[1] == "":
			climb("sys/fs/cgroup", fields[2], "memory.max")
		case slices.Contains(strings.Split(fields[1], ","), "memory"):
			climb("sys/fs/cgroup/memory", fields[2], "memory.limit_in_bytes")
		}
	}
	return least
}
