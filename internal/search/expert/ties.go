package expert

// Long turns that gain the same can differ in the position that they leave. If only a few seeds
// remain, a search of tieDepth turns and tieNodes nodes chooses between them, even beyond the
// limits.
const (
	tieMoves, tieSeeds = 4, 20
	tieDepth, tieNodes = 24, 50_000
	maxTies            = 32 // for each first move
)

// breakTies puts first the best of the turns that score most. The others lose the smallest unit
// of a score.
func (w *worker[P]) breakTies(first *iteration, turns []greedyTurns[P]) {
	most := first.moves[0]
	var ties []chain[P]
	for _, m := range first.moves {
		if m.score == most.score {
			ties = append(ties, turns[m.child].best...)
		}
	}
	if len(ties) == 1 || len(first.lines[most.child]) < tieMoves || w.path[w.root()].seeds-ties[0].gained > tieSeeds {
		return
	}
	line := w.bestTurn(ties).pits()
	for i, m := range first.moves {
		if first.lines[m.child][0] == line[0] {
			first.lines[m.child] = line
		} else if m.score == most.score {
			first.moves[i].score--
		}
	}
}

func (w *worker[P]) seedsIn(position P) int {
	own, opp := w.board.RowSums(position)
	return own + opp
}

// bestTurn compares turns by iterative deepening.
func (w *worker[P]) bestTurn(turns []chain[P]) *chain[P] {
	w.allowNodes(tieNodes)
	for depth := 1; depth <= tieDepth && w.nodes.Load() < w.minNodes; depth++ {
		best := -infinity
		for i := range turns {
			whole := turns[i].last // the turn as one move
			whole.Gain = int16(turns[i].gained) - whole.Sweep
			whole.Banked = int16(w.path[w.root()].seeds - w.seedsIn(whole.Position))
			score, final := w.exactScore(w.root(), &whole)
			if !final {
				score = w.searchChild(w.root(), &whole, depth*ply, best, infinity)
			}
			if w.stopped {
				return &turns[0]
			}
			if score > best {
				best, turns[0], turns[i] = score, turns[i], turns[0]
			}
		}
	}
	return &turns[0]
}
