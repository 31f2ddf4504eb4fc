//go:build !purego

package eval

import (
	"golang.org/x/sys/cpu"

	"github.com/sower/sower/internal/search/packed"
)

var vectors = cpu.X86.HasAVX2

//go:noescape
func inferVectors(pits *[pitInputs]weights, own, opp packed.Row, extraA, extraB *weights, outputs *[2]weights) (x, y int32)

//go:noescape
func forwardVectors(t *trace) (x, y float32)

//go:noescape
func backwardVectors(t *trace, stepX, stepY, outerX, outerY float32)
