//go:build !amd64 || purego

package endgame

import "github.com/sower/sower/internal/search/packed"

type vectorClassifier struct{}

func newVectorClassifier(*packed.Narrow, *GuaranteedSeeds) *vectorClassifier { return nil }

// It is never reached, as there is no vectorClassifier.
var classifyVectors func(*vectorClassifier, packed.Row, packed.Row, int, int, int, *packed.Children[packed.NarrowPosition]) (int, uint, uint)
