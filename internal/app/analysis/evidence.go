package analysis

import (
	"slices"
	"sync"

	"github.com/sower/sower/mancala"
	"github.com/sower/sower/solve"
)

// evidence gathers the estimates and the proofs about one position that is not over. It
// holds no game, since a review has one for every move. Its methods may run concurrently.
type evidence struct {
	rules    mancala.Rules // with majority=no
	position mancala.Position

	mutex      sync.Mutex
	candidates []candidate // the legal moves
	depth      int         // of the estimates
	lowerBound int         // the best move is proven to be worth this much
	perfect    []mancala.Move
	repeats    bool // a move ends the game because of earlier ones, of which the solver knows nothing
}

// candidate is a legal move, and what is known of its value to the mover.
type candidate struct {
	move          mancala.Move
	estimate      estimate
	plain, proven solve.Bounds
}

// newEvidence starts with what the rules alone say about a game with majority=no. It
// leaves the game as it was.
func newEvidence(open *mancala.Game) (*evidence, error) {
	e := &evidence{rules: open.Rules(), position: open.Position(), lowerBound: -mancala.MaxTotalSeeds}
	for _, move := range open.Legal() {
		if err := open.Play(move); err != nil {
			return nil, err
		}
		plain := plainBounds(open, move.Side())
		lead := open.Position().Lead(move.Side()) // the estimate until the expert has one
		e.candidates = append(e.candidates, candidate{move, estimate{lead, float64(lead), []mancala.Move{move}}, plain, plain})
		e.repeats = e.repeats || open.Ending() == mancala.Repetition || open.Ending() == mancala.Limit
		open.Undo()
	}
	return e, nil
}

// addEstimates keeps the estimates of the deepest iteration, or of a final one: an endgame
// table may have grown since a deeper one.
func (e *evidence) addEstimates(depth int, final bool, estimates map[mancala.Move]estimate) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	if depth >= e.depth || final {
		e.depth = max(e.depth, depth)
		for i := range e.candidates {
			e.candidates[i].estimate = estimates[e.candidates[i].move]
		}
	}
}

// addProof adds to what is proven.
func (e *evidence) addProof(result solve.Result) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	if len(result.Line) > 0 {
		e.perfect = result.Line
	}
	for i := range e.candidates {
		c := &e.candidates[i]
		if c.plain.Exact() { // it ends the game, perhaps by a repetition
			continue
		}
		c.proven.Upper = min(c.proven.Upper, result.Upper)
		if c.move == result.Move {
			c.proven = intersect(c.proven, result.Bounds)
		}
		if i < len(result.Moves) {
			c.proven = intersect(c.proven, result.Moves[i].Bounds)
		}
	}
	if !e.repeats {
		e.narrow(result.Bounds)
	}
}

// allExact reports whether every move's value is proven.
func (e *evidence) allExact() bool {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	return !slices.ContainsFunc(e.candidates, func(c candidate) bool { return !c.proven.Exact() })
}

func (e *evidence) candidate(move mancala.Move) *candidate {
	return &e.candidates[slices.IndexFunc(e.candidates, func(c candidate) bool { return c.move == move })]
}

// bounds returns what is proven of the position's value.
func (e *evidence) bounds() solve.Bounds {
	proven := e.candidates[0].proven
	for _, c := range e.candidates {
		proven = maxBounds(proven, c.proven)
	}
	proven.Lower = max(proven.Lower, e.lowerBound)
	return proven
}

// narrow applies bounds on the position's value to its moves. None is worth more, and if
// only one can reach the lower bound, it does.
func (e *evidence) narrow(position solve.Bounds) {
	e.lowerBound = max(e.lowerBound, position.Lower)
	var reaching []*candidate
	for i := range e.candidates {
		c := &e.candidates[i]
		if c.proven.Upper = min(c.proven.Upper, position.Upper); c.proven.Upper >= e.lowerBound {
			reaching = append(reaching, c)
		}
	}
	if len(reaching) == 1 {
		reaching[0].proven.Lower = max(reaching[0].proven.Lower, e.lowerBound)
	}
}
