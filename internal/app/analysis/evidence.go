package analysis

import (
	"cmp"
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
		e.candidates = append(e.candidates, candidate{move: move, plain: plain, proven: plain})
		e.repeats = e.repeats || open.Ending() == mancala.Repetition || open.Ending() == mancala.Limit
		open.Undo()
	}
	return e, nil
}

// withoutMajority plays some moves from a game's start with majority=no, as values are defined.
func withoutMajority(game *mancala.Game, moves []mancala.Move) (*mancala.Game, error) {
	rules, err := game.Rules().With("majority", "no")
	if err != nil {
		return nil, err
	}
	return gameAfter(rules, game.Start(), moves)
}

func gameAfter(rules mancala.Rules, start mancala.Position, moves []mancala.Move) (*mancala.Game, error) {
	game, err := mancala.NewGameFrom(rules, start)
	for _, move := range moves {
		if err == nil {
			err = game.Play(move)
		}
	}
	return game, err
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
	if !e.repeats {
		e.lowerBound = max(e.lowerBound, result.Lower)
	}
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
}

// allExact reports whether every move's value is proven.
func (e *evidence) allExact() bool {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	return !slices.ContainsFunc(e.candidates, func(c candidate) bool { return !c.proven.Exact() })
}

// Appraisal is what is known about a position, for the side to move.
type Appraisal struct {
	Done  bool        `json:"done"`
	Turn  string      `json:"turn"`
	Depth int         `json:"depth"` // in moves, of the estimates
	Value Value       `json:"value"`
	Best  string      `json:"best"`
	Chain string      `json:"chain"` // Line, to the end of this turn
	Line  string      `json:"line"`
	Moves []MoveValue `json:"moves"`

	line []mancala.Move
}

// MoveValue is what a move is worth to the player who makes it.
type MoveValue struct {
	Move  string `json:"move"`
	Value Value  `json:"value"`
}

// appraisal combines the estimates and the proofs. It is given the game at that position,
// plays on in it, and takes the moves back.
func (e *evidence) appraisal(game *mancala.Game) Appraisal {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	plain, proven, estimated := e.candidates[0].plain, e.candidates[0].proven, e.candidates[0].estimate.seeds
	for _, c := range e.candidates {
		plain, proven, estimated = maxBounds(plain, c.plain), maxBounds(proven, c.proven), max(estimated, c.estimate.seeds)
	}
	proven.Lower = max(proven.Lower, e.lowerBound)
	// If a proof shows that the estimates are off, they are still the best guide to the
	// gaps between moves.
	shift := clamp(estimated, proven) - estimated

	a := Appraisal{Turn: e.position.Turn().String(), Depth: e.depth}
	best := 0
	for i, c := range e.candidates {
		value := newValue(c.estimate.seeds+shift, c.proven, c.plain)
		a.Moves = append(a.Moves, MoveValue{c.move.String(), value})
		rival := a.Moves[best].Value
		if cmp.Or(value.Seeds-rival.Seeds, value.Lower-rival.Lower, cmp.Compare(c.estimate.unrounded, e.candidates[best].estimate.unrounded)) > 0 {
			best = i
		}
	}
	a.Value = newValue(a.Moves[best].Value.Seeds, proven, plain)
	a.line = playable(game, e.lineFrom(e.candidates[best], a.Value))
	a.Best, a.Line, a.Chain = a.line[0].String(), mancala.FormatMoves(a.line), mancala.FormatMoves(chainOf(a.line))
	return a
}

func (e *evidence) lineFrom(best candidate, value Value) []mancala.Move {
	for _, c := range e.candidates {
		if len(e.perfect) > 0 && c.move == e.perfect[0] && c.proven.Lower == value.Seeds {
			return e.perfect
		}
	}
	if value.Certainty == Exact { // an estimated line would be taken for a proven one
		return []mancala.Move{best.move}
	}
	return best.estimate.line
}

// playable cuts a line where a majority or a repetition would end the game.
func playable(game *mancala.Game, line []mancala.Move) []mancala.Move {
	played := 0
	for played < len(line) && game.Play(line[played]) == nil {
		played++
	}
	for range played {
		game.Undo()
	}
	return line[:played]
}

// chainOf returns a line up to the end of its first turn.
func chainOf(line []mancala.Move) []mancala.Move {
	if end := slices.IndexFunc(line, func(move mancala.Move) bool { return move.Side() != line[0].Side() }); end >= 0 {
		return line[:end]
	}
	return line
}
