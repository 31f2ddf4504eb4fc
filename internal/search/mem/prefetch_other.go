//go:build !(amd64 || arm64) || purego

package mem

import "unsafe"

// Prefetch is only a hint, which this processor goes without.
func Prefetch(unsafe.Pointer) {}
