//go:build (!amd64 || purego) && !(wasm && site)

package eval

var (
	vectors         = false
	inferVectors    = inferPortable
	forwardVectors  = forwardPortable
	backwardVectors = backwardPortable
)
