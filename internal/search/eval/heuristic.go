package eval

import (
	"github.com/sower/sower/internal/search/packed"
	"github.com/sower/sower/mancala"
)

// Heuristic is the evaluation without a net, for positions of any size under any rules.
type Heuristic struct {
	pits     int
	closable bool // a pit may be closed
	perSeed  int  // more in the mover's row than in the opponent's
	perMove  int  // likewise, of the pits that are not empty
	tempo    int  // for being the one to move
}

// HeuristicFor returns the evaluation of rules that have no weights.
func HeuristicFor(rules mancala.Rules) Heuristic {
	traits := packed.TraitsOf(rules)
	if traits.SownStore {
		// Without a tempo, a line that ends on an extra move would look no better.
		// Counting the rows too lost matches on large boards.
		return Heuristic{pits: traits.Pits, closable: traits.Relays(), tempo: 2 * Seed}
	}
	return Heuristic{
		pits:     traits.Pits,
		closable: traits.Relays(),
		perSeed:  (traits.Sweep(1, 0) - traits.Sweep(0, 1)) * Seed / 8, // a part of what the final sweep would give
		perMove:  Seed / 2,                                             // an empty pit can be captured in, and is a move less
	}
}

// FromCounts is like [Evaluator.Value], given the seeds and the occupied pits of each row.
func (g Heuristic) FromCounts(own, opp, ownPits, oppPits int) int {
	return g.tempo + g.perSeed*(own-opp) + g.perMove*(ownPits-oppPits)
}

func (g Heuristic) wide(p *packed.WidePosition) int {
	var seeds, occupied [2]int
	for row := range seeds {
		for _, count := range p[row*g.pits:][:g.pits] {
			count &^= packed.WideClaim
			seeds[row], occupied[row] = seeds[row]+int(count), occupied[row]+min(int(count), 1)
		}
	}
	return g.FromCounts(seeds[0], seeds[1], occupied[0], occupied[1])
}
