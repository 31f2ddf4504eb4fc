//go:build !amd64 || purego

package eval

import "github.com/sower/sower/internal/packed"

func forward(n *Net, own, opp packed.Row) int32 { return forwardPortable(n, own, opp) }
