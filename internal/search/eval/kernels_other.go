//go:build !amd64 || purego

package eval

var (
	vectors         = false
	inferVectors    = inferPortable
	forwardVectors  = forwardPortable
	backwardVectors = backwardPortable
)
