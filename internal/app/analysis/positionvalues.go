package analysis

import (
	"slices"
	"sync"

	"github.com/sower/sower/mancala"
	"github.com/sower/sower/solve"
)

// positionValues collects the estimates and the proven bounds for one position that is not over,
// and for each of its moves. It holds no game, to keep it small, since a review has one for every
// move. Its methods may run concurrently.
type positionValues struct {
	rules    mancala.Rules // with majority=no
	position mancala.Position

	mutex         sync.Mutex
	candidates    []candidate // the legal moves
	depth         int         // of the estimates
	noise         float64     // in a review, the seeds by which the estimated loss of the move played may be too high
	lowerBound    int         // the best move is proven to be worth this much
	perfectLine   []mancala.Move
	endsByHistory bool // some move ends the game by repetition or by the move limit, which the solver does not know about
}

// candidate is a legal move, and what is known of its value to the mover.
type candidate struct {
	move            mancala.Move
	estimate        estimate
	trivial, proven solve.Bounds
}

// newPositionValues starts from the bounds that need no search. The game must have majority=no,
// and is left unchanged.
func newPositionValues(noMajority *mancala.Game) (*positionValues, error) {
	e := &positionValues{rules: noMajority.Rules(), position: noMajority.Position(), lowerBound: -mancala.MaxTotalSeeds}
	for _, move := range noMajority.Legal() {
		if err := noMajority.Play(move); err != nil {
			return nil, err
		}
		plain := trivialBounds(noMajority, move.Side())
		lead := noMajority.Position().Lead(move.Side()) // the estimate until the expert has one
		e.candidates = append(e.candidates, candidate{move, estimate{lead, float64(lead), []mancala.Move{move}}, plain, plain})
		e.endsByHistory = e.endsByHistory || noMajority.Ending() == mancala.Repetition || noMajority.Ending() == mancala.Limit
		noMajority.Undo()
	}
	return e, nil
}

// addEstimates keeps the estimates of the deepest iteration so far. A final iteration replaces
// them even if it is shallower, since an endgame table may have grown in between.
func (e *positionValues) addEstimates(depth int, final bool, estimates map[mancala.Move]estimate) {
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
func (e *positionValues) addProof(result solve.Result) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	if len(result.Line) > 0 {
		e.perfectLine = result.Line
	}
	for i := range e.candidates {
		c := &e.candidates[i]
		if c.trivial.Exact() { // it ends the game, perhaps by a repetition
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
	if !e.endsByHistory {
		e.applyBounds(result.Bounds)
	}
}

// allExact reports whether every move's value is proven.
func (e *positionValues) allExact() bool {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	return !slices.ContainsFunc(e.candidates, func(c candidate) bool { return !c.proven.Exact() })
}

func (e *positionValues) candidate(move mancala.Move) *candidate {
	return &e.candidates[slices.IndexFunc(e.candidates, func(c candidate) bool { return c.move == move })]
}

// bounds returns what is proven of the position's value.
func (e *positionValues) bounds() solve.Bounds {
	proven := e.candidates[0].proven
	for _, c := range e.candidates {
		proven = maxBounds(proven, c.proven)
	}
	proven.Lower = max(proven.Lower, e.lowerBound)
	return proven
}

// applyBounds applies bounds on the position's value to its moves. No move is worth more than the
// upper bound, and if only one move can reach the lower bound, that move does.
func (e *positionValues) applyBounds(position solve.Bounds) {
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
