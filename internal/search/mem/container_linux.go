package mem

import (
	"math"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

// containerLimit returns the least memory limit of this process's control group and of
// those above it.
func containerLimit() int64 {
	limit, err := memlimit.FromCgroup()
	if err != nil { // there is no group, or it has no limit
		return math.MaxInt64
	}
	return int64(min(limit, math.MaxInt64))
}
