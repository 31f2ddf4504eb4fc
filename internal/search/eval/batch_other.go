//go:build !amd64 || purego

package eval

var wideVectors = false

func inferBatch(*[pitInputs]weights, *weights, *weights, *query, int) {}
