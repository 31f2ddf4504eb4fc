package analysis

import (
	"cmp"
	"slices"

	"github.com/sower/sower/mancala"
)

// Appraisal is what is known about a position, for the side to move.
type Appraisal struct {
	Done  bool        `json:"done"`
	Turn  string      `json:"turn"`
	Depth int         `json:"depth"` // of the estimates: in moves, or in turns if the game has long chains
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
	plain, proven, seeds := e.candidates[0].plain, e.bounds(), e.clampedEstimates()
	a := Appraisal{Turn: e.position.Turn().String(), Depth: e.depth}
	best := 0
	for i, c := range e.candidates {
		plain = maxBounds(plain, c.plain)
		value := newValue(seeds[i], c.proven, c.plain)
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

// clampedEstimates returns each move's estimate, made to agree with every proven bound.
func (e *evidence) clampedEstimates() (seeds []int) {
	proven := e.bounds()
	favourite := slices.MaxFunc(e.candidates, func(a, b candidate) int { return cmp.Compare(a.estimate.unrounded, b.estimate.unrounded) })
	// Estimates that are all too high still give the gaps between moves. Those that are too
	// low stay, or a poor move would be raised to a value that was proven of another.
	shift := min(0, proven.Upper-favourite.estimate.seeds)
	hopeful := -1 // the best-looking move that may reach the position's lower bound
	for i, c := range e.candidates {
		seeds = append(seeds, clamp(c.estimate.seeds+shift, c.proven))
		if c.proven.Upper >= proven.Lower && (hopeful < 0 || seeds[i] > seeds[hopeful]) {
			hopeful = i
		}
	}
	if hopeful >= 0 {
		seeds[hopeful] = max(seeds[hopeful], proven.Lower)
	}
	return seeds
}

// lineFrom returns the line to show for the best move.
func (e *evidence) lineFrom(best candidate, value Value) []mancala.Move {
	for _, c := range e.candidates {
		if len(e.perfect) > 0 && c.move == e.perfect[0] && c.proven.Lower == value.Seeds {
			return e.perfect
		}
	}
	// An estimated line would be taken for a proven one. And where a proof promises more than
	// the estimate, beyond its rounding, the chain is not the one that the proof found.
	if value.Certainty == Exact || len(chainOf(best.estimate.line)) > 1 && best.estimate.seeds < value.Lower-1 {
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
