package endgame

import (
	"slices"

	"github.com/sower/sower/internal/search/packed"
)

const surePits = 6

// SureSeeds is a pattern database: for one row alone, the seeds that its owner is sure to
// bank whatever the other row holds. Most of a proof is lines where one side needs only a
// few more seeds, and this ends them early.
//
// It solves a simpler game that favours the opponent, who on every turn may sow any number
// of seeds into the row, capture any pit or end the game. A pit that overshoots the store
// is one pattern whatever it holds, and the opponent chooses how much that is.
type SureSeeds struct {
	terms [surePits][256]uint16 // what a slot's count adds to a pattern's index
	cells []sureCell
}

type sureCell [2]uint8 // for an owner who is moving, and for one who is waiting

// Moving returns the seeds that the owner of a row will bank, if it is their turn.
func (s *SureSeeds) Moving(row packed.Row) int { return int(s.cells[s.index(row)][moving]) }

// Waiting is Moving for the other side.
func (s *SureSeeds) Waiting(row packed.Row) int { return int(s.cells[s.index(row)][waiting]) }

// Of is Moving or Waiting.
func (s *SureSeeds) Of(row packed.Row, moves bool) int {
	turn := waiting
	if moves {
		turn = moving
	}
	return int(s.cells[s.index(row)][turn])
}

func (s *SureSeeds) index(r packed.Row) uint16 {
	t := &s.terms
	return t[0][uint8(r)] + t[1][uint8(r>>8)] + t[2][uint8(r>>16)] + t[3][uint8(r>>24)] + t[4][uint8(r>>32)] + t[5][uint8(r>>40)]
}

// Bound returns a bound on the mover's gain from a position with so many seeds, if there is
// one that tells whether the gain reaches a threshold. The database may be nil.
func (s *SureSeeds) Bound(p packed.NarrowPosition, seeds, threshold int) (bound int, decides bool) {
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

type sureRules struct {
	pits   int
	facing packed.FacingCapture
}

var sureSeeds memo[sureRules, *SureSeeds]

// SureSeedsFor returns the database for games like Kalah and Awari, and nil for others.
func SureSeedsFor(board *packed.Narrow) *SureSeeds {
	keepsRow := board.Sweep(0, 1) == -1 && board.Sweep(1, 0) == 1
	if !board.KalahLike() || board.Pits > surePits || board.SkipOrigin || board.KeepOrigin || !board.EndOnEmptyRow || !keepsRow {
		return nil
	}
	return sureSeeds.get(sureRules{board.Pits, board.Facing}, newSureSeeds)
}

// sureGame is the simpler game while it is being solved.
type sureGame struct {
	*SureSeeds
	sureRules
	patterns []pattern
}

// pattern is a row with no pit past its cap. By slot, it has the patterns that follow when the
// pit is captured, when its seeds are sown, and when a sowing from outside ends in it.
type pattern struct {
	row                    packed.Row
	taken, lifted, entered [surePits]uint16
	// lapping is the least that is sure if the owner's sowing is about to enter the row again,
	// with any number of seeds in hand.
	lapping uint8
}

// newSureSeeds raises every value from 0 until none changes. Each step rests only on values
// that are already sure, and none exceeds the row's seeds, which its owner gets if the game ends.
func newSureSeeds(rules sureRules) *SureSeeds {
	g := sureGame{SureSeeds: new(SureSeeds), sureRules: rules}
	g.listPatterns()
	g.cells = make([]sureCell, len(g.patterns))
	for changed := true; changed; {
		changed = false
		for i := range g.patterns {
			g.cells[i][moving] = g.bestMove(&g.patterns[i])
		}
		for i := range slices.Backward(g.patterns) { // seeds from outside lead to a later pattern
			reply, lap := g.worstReply(i), g.worstLap(i)
			changed = changed || reply != g.cells[i][waiting] || lap != g.patterns[i].lapping
			g.cells[i][waiting], g.patterns[i].lapping = reply, lap
		}
	}
	return g.SureSeeds
}

func (g *sureGame) listPatterns() {
	rows := []packed.Row{0}
	for slot := range g.pits {
		overshoots, stride := slot+2, len(rows)
		for seeds := range g.terms[slot] {
			g.terms[slot][seeds] = uint16(min(seeds, overshoots) * stride)
		}
		for i := range overshoots * stride {
			rows = append(rows, rows[i]+packed.Seed(slot))
		}
	}
	oneEach := func(from, below int) packed.Row { return (packed.Seed(below) - packed.Seed(from)) / 0xff }
	g.patterns = make([]pattern, len(rows))
	for i, row := range rows {
		p := &g.patterns[i]
		p.row = row
		for slot := range g.pits {
			p.taken[slot] = uint16(i) - g.terms[slot][row.At(slot)]
			p.lifted[slot] = g.index(row.Without(slot) + oneEach(max(0, slot-row.At(slot)), slot))
			p.entered[slot] = g.index(row + oneEach(slot, g.pits))
		}
	}
}

func (g *sureGame) bestMove(p *pattern) (best uint8) {
	for slot, after := range p.lifted[:g.pits] {
		switch seeds := p.row.At(slot); {
		case seeds == 0:
		case seeds <= slot:
			best = max(best, g.landing(after, slot-seeds, false))
		case seeds == slot+1:
			best = max(best, 1+g.cells[after][moving])
		default:
			best = max(best, 1+min(g.cells[after][waiting], g.patterns[after].lapping))
		}
	}
	return min(best, uint8(p.row.Sum()))
}

// landing returns what is sure once a last seed has fallen in a slot, and made a pattern.
func (g *sureGame) landing(made uint16, slot int, lapped bool) uint8 {
	p, kept := &g.patterns[made], g.cells[made][waiting]
	if p.row.At(slot) != 1 || g.facing == packed.Facing {
		return kept
	}
	taken := g.cells[p.taken[slot]][waiting]
	switch {
	case lapped: // so the facing pit is not empty
		return 2 + taken
	case g.facing == packed.Always:
		return 1 + taken
	}
	return min(kept, 2+taken)
}

func (g *sureGame) worstLap(i int) uint8 {
	p := &g.patterns[i]
	round := p.entered[0]
	worst := 1 + min(g.cells[round][moving], g.cells[round][waiting])
	if int(round) != i {
		worst = min(worst, 1+g.patterns[round].lapping)
	}
	for slot, made := range p.entered[:g.pits] {
		worst = min(worst, g.landing(made, slot, true))
	}
	return worst
}

func (g *sureGame) worstReply(i int) uint8 {
	p := &g.patterns[i]
	worst := g.cells[i][moving]
	if round := p.entered[0]; int(round) != i { // the opponent may go round first
		worst = min(worst, g.cells[round][waiting])
	}
	for slot := range g.pits {
		worst = min(worst, g.cells[p.taken[slot]][moving], g.cells[p.entered[slot]][moving])
	}
	return worst
}
