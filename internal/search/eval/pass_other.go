//go:build !amd64 || purego

package eval

var (
	vectors         = false
	passVectors     = passPortable
	forwardVectors  = forwardPortable
	backwardVectors = backwardPortable
)
