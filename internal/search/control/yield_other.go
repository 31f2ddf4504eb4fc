//go:build !js

package control

// yield has nothing to do where the runtime pre-empts goroutines.
func yield() {}
