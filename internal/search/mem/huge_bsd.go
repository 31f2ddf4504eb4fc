//go:build darwin || freebsd

package mem

// adviseHuge has nothing to ask for: these systems choose page sizes themselves.
func adviseHuge([]byte) {}
