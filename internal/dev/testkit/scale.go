package testkit

import (
	"os"
	"testing"
)

// Fewer scales a number of cases down under -short, as the race detector needs.
func Fewer(cases int) int {
	if testing.Short() {
		return max(1, cases/10)
	}
	return cases
}

// Deep reports whether SOWER_DEEP asks for the slower tests, as CI does.
func Deep() bool { return os.Getenv("SOWER_DEEP") != "" }

// More scales a size up if the tests are [Deep].
func More(size int) int {
	if Deep() {
		return 3 * size
	}
	return size
}
