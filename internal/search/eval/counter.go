package eval

import (
	"context"

	"github.com/sower/sower/internal/search/control"
)

// NodeCounter counts the nodes of a shallow search, and stops it when its context ends.
type NodeCounter struct {
	Context context.Context
	Nodes   uint64 // positions expanded
	Stopped bool   // the search's results mean nothing
}

func (c *NodeCounter) addNode() {
	const pollEvery = 128
	if c.Nodes++; c.Nodes%pollEvery == 0 {
		c.Stopped = control.Err(c.Context) != nil
	}
}
