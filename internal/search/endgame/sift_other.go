//go:build !amd64 || purego

package endgame

import "github.com/sower/sower/internal/search/packed"

type wideSifter struct{}

func newWideSifter(*packed.Narrow, *SureSeeds) *wideSifter { return nil }

// It is never reached, as there is no wideSifter.
var siftVectors func(*wideSifter, packed.Row, packed.Row, int, int, int, *packed.Children[packed.NarrowPosition]) (int, uint, uint)
