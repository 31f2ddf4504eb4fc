package endgame

import (
	"slices"

	"github.com/sower/sower/internal/search/packed"
	"github.com/sower/sower/mancala"
)

const maxPatternPits = 6

// GuaranteedSeeds is a pattern database: for one row alone, the seeds that its owner is
// guaranteed to score whatever the other row holds. Most of a proof is lines where one side needs
// only a few more seeds, and this ends them early.
//
// It solves a simpler game that favours the opponent, who on every turn may sow any number
// of seeds into the row, capture any pit or end the game. A pit that overshoots the store
// is one pattern whatever it holds, and the opponent chooses how much that is.
type GuaranteedSeeds struct {
	terms [maxPatternPits][256]uint16 // what a slot's count adds to a pattern's index
	cells []patternCell
}

type patternCell [2]uint8 // for an owner who is moving, and for one who is waiting

// Moving returns the seeds that the owner of a row will score, if it is their turn.
func (s *GuaranteedSeeds) Moving(row packed.Row) int { return int(s.cells[s.index(row)][moving]) }

// Waiting is Moving for the other side.
func (s *GuaranteedSeeds) Waiting(row packed.Row) int { return int(s.cells[s.index(row)][waiting]) }

func (s *GuaranteedSeeds) index(r packed.Row) uint16 {
	t := &s.terms
	return t[0][uint8(r)] + t[1][uint8(r>>8)] + t[2][uint8(r>>16)] + t[3][uint8(r>>24)] + t[4][uint8(r>>32)] + t[5][uint8(r>>40)]
}

// Bound returns a bound on the mover's gain from a position with the given number of seeds, if
// there is one that tells whether the gain reaches a threshold. The database may be nil.
func (s *GuaranteedSeeds) Bound(p packed.NarrowPosition, seeds, threshold int) (bound int, decides bool) {
	switch {
	case threshold <= -seeds:
		return -seeds, true
	case threshold > seeds:
		return seeds, true
	case s == nil:
		return 0, false
	case threshold <= 0:
		bound = 2*s.Moving(p.Own) - seeds
		return bound, bound >= threshold
	}
	bound = seeds - 2*s.Waiting(p.Opp)
	return bound, bound < threshold
}

type relaxedRules struct {
	pits   int
	facing mancala.FacingCapture
}

var guaranteedSeedsCache memo[relaxedRules, *GuaranteedSeeds]

// GuaranteedSeedsFor returns the database for games like Kalah and Awari, and nil for others.
func GuaranteedSeedsFor(board *packed.Narrow) *GuaranteedSeeds {
	keepsRow := board.Sweep(0, 1) == -1 && board.Sweep(1, 0) == 1
	if !board.KalahLike() || board.Pits > maxPatternPits || board.SkipOrigin || board.KeepOrigin || !board.EndOnEmptyRow || !keepsRow {
		return nil
	}
	return guaranteedSeedsCache.get(relaxedRules{board.Pits, board.Facing}, newGuaranteedSeeds)
}

// relaxedGame is the simpler game while it is being solved. For each pattern it has three values:
// for an owner who is to move, for one who is waiting, and for one whose own sowing is about to
// enter the row again with any number of seeds in hand.
type relaxedGame struct {
	*GuaranteedSeeds
	relaxedRules
	rows []packed.Row // by pattern
}

const (
	lapping          = waiting + 1
	valuesPerPattern = 3
)

// outcome is a number of seeds that are scored, and the index of the value that follows. Value 0,
// that of the empty row, is nothing.
type outcome struct {
	value uint16
	seeds uint8
}

// choice is two outcomes, of which the opponent picks the worse.
type choice [2]outcome

func (c *choice) worth(values *[1 << 16]uint8) uint8 {
	return min(c[0].seeds+values[c[0].value], c[1].seeds+values[c[1].value])
}

// pattern has, by slot, what can follow a row with no pit past its cap.
type pattern struct {
	moves, laps    [maxPatternPits]choice // the owner sows the pit, or comes round to end in it
	taken, entered [maxPatternPits]uint16 // the opponent captures it, or ends a sowing in it
}

// newGuaranteedSeeds raises every value from 0 until none changes. Each step rests only on values
// that are already sure, and none exceeds the row's seeds, which its owner gets if the game ends.
func newGuaranteedSeeds(rules relaxedRules) *GuaranteedSeeds {
	g := relaxedGame{GuaranteedSeeds: new(GuaranteedSeeds), relaxedRules: rules, rows: []packed.Row{0}}
	for slot := range g.pits {
		overshoots, stride := slot+2, len(g.rows)
		for seeds := range g.terms[slot] {
			g.terms[slot][seeds] = uint16(min(seeds, overshoots) * stride)
		}
		for i := range overshoots * stride {
			g.rows = append(g.rows, g.rows[i]+packed.Seed(slot))
		}
	}
	patterns, values := make([]pattern, len(g.rows)), new([1 << 16]uint8)
	for i, row := range g.rows {
		g.describe(&patterns[i], row)
	}
	for g.raise(patterns, values) {
		continue
	}
	g.cells = make([]patternCell, len(patterns), len(patterns)+1) // vectors read a cell too far
	for i := range g.cells {
		g.cells[i] = patternCell(values[valuesPerPattern*i:])
	}
	return g.GuaranteedSeeds
}

func (g *relaxedGame) describe(p *pattern, row packed.Row) {
	oneEach := func(from, below int) packed.Row { return (packed.Seed(below) - packed.Seed(from)) / 0xff }
	for slot := range g.pits {
		seeds := row.At(slot)
		lifted, entered := row.Without(slot)+oneEach(max(0, slot-seeds), slot), row+oneEach(slot, g.pits)
		switch after := valuesPerPattern * g.index(lifted); {
		case seeds == 0:
		case seeds <= slot:
			p.moves[slot] = g.landing(after, lifted, slot-seeds, false)
		case seeds == slot+1:
			p.moves[slot] = choice{{after + moving, 1}, {after + moving, 1}}
		default:
			p.moves[slot] = choice{{after + waiting, 1}, {after + lapping, 1}}
		}
		p.taken[slot], p.entered[slot] = valuesPerPattern*g.index(row.Without(slot)), valuesPerPattern*g.index(entered)
		p.laps[slot] = g.landing(p.entered[slot], entered, slot, true)
	}
}

// landing returns what follows once a last seed has fallen in a slot of a row, whose values are
// at an offset.
func (g *relaxedGame) landing(at uint16, row packed.Row, slot int, lapped bool) choice {
	kept := outcome{at + waiting, 0}
	switch taken := kept.value - valuesPerPattern*g.terms[slot][1]; {
	case row.At(slot) != 1 || g.facing == mancala.FacingOnly:
		return choice{kept, kept}
	case lapped: // so the facing pit is not empty
		return choice{{taken, 2}, {taken, 2}}
	case g.facing == mancala.FacingAlways:
		return choice{{taken, 1}, {taken, 1}}
	default:
		return choice{kept, {taken, 2}}
	}
}

// raise works out every value again, and reports whether one changed.
func (g *relaxedGame) raise(patterns []pattern, values *[1 << 16]uint8) (changed bool) {
	for i := range patterns {
		var best uint8
		for slot := range g.pits {
			best = max(best, patterns[i].moves[slot].worth(values))
		}
		values[uint16(valuesPerPattern*i+moving)] = min(best, uint8(g.rows[i].Sum()))
	}
	for i := range slices.Backward(patterns) { // seeds from outside lead to a later pattern
		p, at := &patterns[i], uint16(valuesPerPattern*i)
		round := p.entered[0]
		reply, lap := values[at+moving], 1+min(values[round+moving], values[round+waiting])
		if round != at { // either side may go round again
			reply, lap = min(reply, values[round+waiting]), min(lap, 1+values[round+lapping])
		}
		for slot := range g.pits {
			reply, lap = min(reply, values[p.taken[slot]+moving], values[p.entered[slot]+moving]), min(lap, p.laps[slot].worth(values))
		}
		changed = changed || reply != values[at+waiting] || lap != values[at+lapping]
		values[at+waiting], values[at+lapping] = reply, lap
	}
	return changed
}
