//go:build !linux

package mem

import "math"

// containerLimit is no limit, since only Linux has control groups.
func containerLimit() int64 { return math.MaxInt64 }
