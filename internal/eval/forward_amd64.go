//go:build !purego

package eval

import (
	"golang.org/x/sys/cpu"

	"github.com/sower/sower/internal/packed"
)

var vectors = cpu.X86.HasAVX2

func forward(n *Net, own, opp packed.Row) int32 {
	if vectors {
		return forwardVectors(n, own, opp)
	}
	return forwardPortable(n, own, opp)
}

//go:noescape
func forwardVectors(n *Net, own, opp packed.Row) int32
