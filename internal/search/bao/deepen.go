package bao

import "slices"

// iteration is the result of searching the root to one depth.
type iteration struct {
	root
	depth int
	final bool // more depth would change little
}

// firstIteration has a result whatever the limits.
func (w *worker) firstIteration(r *root, request *Request) iteration {
	if moves := r.moves; request.Random != nil {
		request.Random.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
	}
	for i := range r.moves {
		r.moves[i].score = w.judgeRootMove(&r.moves[i]).score
	}
	r.sort()
	return iteration{root: *r, depth: 1, final: !request.Each && isDecided(r.moves[0].score)}
}

func (w *worker) judgeRootMove(m *rootMove) *node {
	n := &w.frame(0).nodes[0]
	if *n = (node{score: won - 1}); !m.position.lost() {
		w.judge(&m.position, n)
	}
	return n
}

// deepen searches one turn deeper each time, for as long as keepGoing and the limits allow. An
// iteration that is cut short still counts for the moves that it has scored.
func (w *worker) deepen(table *transpositionTable, last iteration, request *Request, keepGoing func(before, now *iteration) bool) iteration {
	// A win that is proven is often not the quickest, so the search goes on a little.
	const afterProof = 4
	for provenFor := 0; !last.final && last.depth < request.Depth && !w.stopped; {
		before := last
		w.table, w.reachedHorizon, last.moves = table.view(w.counted()), false, slices.Clone(before.moves)
		if request.Each && request.Compare == nil {
			w.scoreEach(&last)
		} else {
			w.findBest(&last, request)
		}
		if w.stopped {
			if request.Each {
				return before
			}
			if last.moves[0].score < -decided { // one that it has not come to may still hold
				last.sort()
			}
			break
		}
		last.depth++
		if longest, proven := last.provenWithin(request); proven {
			provenFor++
			last.final = longest <= last.depth || provenFor > afterProof
		}
		last.final = last.final || !w.reachedHorizon
		if !keepGoing(&before, &last) {
			break
		}
	}
	return last
}

// provenWithin reports whether each move that is asked about is a proven win or loss, and the
// most moves of both sides that one takes.
func (it *iteration) provenWithin(request *Request) (longest int, proven bool) {
	for i, m := range it.moves {
		if i > 0 && (!request.Each || request.Compare != nil && !it.isCompared(&m, request)) {
			continue
		}
		if !isDecided(m.score) {
			return 0, false
		}
		longest = max(longest, won-max(m.score, -m.score))
	}
	return longest, true
}

func (it *iteration) isCompared(m *rootMove, request *Request) bool {
	return request.Each && request.Compare != nil && it.notation(m.line[:1])[0] == *request.Compare
}

// findBest brings the best move to the front. The others' scores are only upper bounds, but for
// that of a move to compare.
func (w *worker) findBest(it *iteration, request *Request) {
	best := -infinity
	for i, m := range it.moves {
		if i == 0 || it.isCompared(&m, request) {
			m.score = w.fullScore(&m, it.depth)
		} else {
			m.score = w.searchMove(0, w.judgeRootMove(&m), i, it.depth*turn, best, infinity)
		}
		if w.stopped {
			return
		}
		if m.score > best || request.Each {
			m.line = w.line(&m, it.depth)
		}
		if it.moves[i] = m; m.score > best {
			best = m.score
			copy(it.moves[1:i+1], it.moves)
			it.moves[0] = m
		}
	}
	if request.Each {
		it.sort()
	}
}

func (w *worker) scoreEach(it *iteration) {
	for i := range it.moves {
		m := &it.moves[i]
		m.score = w.fullScore(m, it.depth)
		m.line = w.line(m, it.depth)
	}
	it.sort()
}

func (w *worker) fullScore(m *rootMove, depth int) int {
	return w.searchMove(0, w.judgeRootMove(m), 0, depth*turn, -infinity, infinity)
}

// line returns the play that the transposition table expects after a root move, starting with it.
func (w *worker) line(m *rootMove, depth int) []move {
	if isDecided(m.score) {
		depth = won - max(m.score, -m.score)
	}
	line, p, c, before := append(make([]move, 0, depth+1), m.line[0]), m.position, &w.frame(1).children, len(w.hashes)
	for len(line) <= depth && !p.lost() && !w.draws(&p, p.hash()) {
		w.push(&p, p.hash())
		child := p.expand(c)
		if child < 0 && c.count == 1 {
			child = 0
		} else if child < 0 {
			child = slices.Index(c.moves[:c.count], w.table.probe(p.hash()).move())
		}
		if child < 0 {
			break
		}
		line, p = append(line, c.moves[child]), c.positions[child]
	}
	for len(w.hashes) > before {
		w.pop()
	}
	return line
}
