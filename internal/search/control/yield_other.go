//go:build !js

package control

import "context"

// yield has nothing to do where the runtime pre-empts goroutines.
func yield(context.Context) {}
