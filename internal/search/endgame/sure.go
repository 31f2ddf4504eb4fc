package endgame

import (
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
	// lapping is the worst that can follow for a row that its owner's sowing is about to
	// enter again, with any number of seeds in hand.
	lapping []uint8
}

// newSureSeeds raises every value from 0 until none changes. Each step rests only on values
// that are already sure.
func newSureSeeds(rules sureRules) *SureSeeds {
	g := sureGame{SureSeeds: new(SureSeeds), sureRules: rules}
	rows := []packed.Row{0}
	for slot := range rules.pits {
		overshoots, stride := slot+2, len(rows)
		for seeds := range g.terms[slot] {
			g.terms[slot][seeds] = uint16(min(seeds, overshoots) * stride)
		}
		for i := range overshoots * stride {
			rows = append(rows, rows[i]+packed.Seed(slot))
		}
	}
	g.cells, g.lapping = make([]sureCell, len(rows)), make([]uint8, len(rows))
	for changed := true; changed; {
		changed = false
		for i, row := range rows {
			before, lapping := g.cells[i], g.lapping[i]
			g.cells[i][moving] = uint8(g.bestMove(row, int(before[moving])))
			g.cells[i][waiting] = uint8(g.worstReply(row, int(before[waiting])))
			g.lapping[i] = uint8(g.worstLap(row, int(lapping)))
			changed = changed || g.cells[i] != before || g.lapping[i] != lapping
		}
	}
	return g.SureSeeds
}

// bestMove, like the next two, is given what is sure so far, and stops once it cannot beat that.
// None exceeds the row's seeds, which are what its owner gets if the game ends.
func (g *sureGame) bestMove(row packed.Row, best int) int {
	for slot := range g.pits {
		seeds := row.At(slot)
		if seeds == 0 {
			continue
		}
		last := max(0, slot-seeds)
		after := row.Without(slot) + (packed.Seed(slot)-packed.Seed(last))/0xff
		switch {
		case seeds <= slot:
			best = max(best, g.landing(after, last, false))
		case seeds == slot+1:
			best = max(best, 1+g.Moving(after))
		default:
			best = max(best, 1+min(g.Waiting(after), int(g.lapping[g.index(after)])))
		}
	}
	return min(best, row.Sum())
}

// landing returns what is sure once a last seed has fallen in a slot of the row.
func (g *sureGame) landing(row packed.Row, slot int, lapped bool) int {
	if row.At(slot) != 1 || g.facing == packed.Facing {
		return g.Waiting(row)
	}
	taken := g.Waiting(row.Without(slot))
	switch {
	case lapped: // so the facing pit is not empty
		return 2 + taken
	case g.facing == packed.Always:
		return 1 + taken
	}
	return min(g.Waiting(row), 2+taken)
}

func (g *sureGame) worstLap(row packed.Row, sure int) int {
	worst := maxSeeds
	for slot := g.pits - 1; slot >= 0 && worst > sure; slot-- {
		row += packed.Seed(slot)
		worst = min(worst, g.landing(row, slot, true))
	}
	return max(sure, min(worst, 1+g.Moving(row), 1+g.Waiting(row), 1+int(g.lapping[g.index(row)])))
}

func (g *sureGame) worstReply(row packed.Row, sure int) int {
	for worst := row.Sum(); ; {
		before := g.index(row)
		for slot := 0; slot < g.pits && worst > sure; slot++ {
			worst = min(worst, g.Moving(row.Without(slot)))
		}
		for slot := g.pits - 1; slot >= 0 && worst > sure; slot-- {
			worst = min(worst, g.Moving(row))
			row += packed.Seed(slot)
		}
		if worst <= sure || g.index(row) == before { // or else the opponent may go round again
			return max(worst, sure)
		}
	}
}
