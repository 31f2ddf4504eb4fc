package analysis

import (
	"cmp"
	"slices"

	"github.com/sower/sower/mancala"
	"github.com/sower/sower/solve"
)

// Evaluation is what is known about a position, for the side to move.
type Evaluation struct {
	Done  bool        `json:"done"`
	Turn  string      `json:"turn" enum:"south,north"`
	Depth int         `json:"depth"` // of the estimates: in moves, or in turns if the game has long chains
	Value Value       `json:"value"`
	Best  string      `json:"best"`
	Chain string      `json:"chain"` // Line, to the end of this turn
	Banks int         `json:"banks"` // the seeds that Chain adds to the mover's store, if the game has stores
	Line  string      `json:"line"`
	Moves []MoveValue `json:"moves"`

	line          []mancala.Move
	immediateWins []string // the moves that end the game with a win
}

// MoveValue is what a move is worth to the player who makes it.
type MoveValue struct {
	Move  string `json:"move"`
	Value Value  `json:"value"`
}

// evaluation combines the estimates and the proofs. The game must be at this position. Moves are
// played in it and undone again.
func (e *positionValues) evaluation(game *mancala.Game) Evaluation {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	plain, proven, seeds := e.candidates[0].trivial, e.bounds(), e.estimatesWithinBounds()
	a := Evaluation{Turn: e.position.Turn().String(), Depth: e.depth}
	choices := make([]rankedMove, len(e.candidates))
	for i, c := range e.candidates {
		plain = maxBounds(plain, c.trivial)
		choices[i] = rankMove(game, c, seeds[i])
		a.Moves = append(a.Moves, MoveValue{c.move.String(), choices[i].value})
		if choices[i].endsGame && choices[i].value.Lower > 0 {
			a.immediateWins = append(a.immediateWins, c.move.String())
		}
	}
	best := slices.MaxFunc(choices, compareMoves)
	if best.endsGame && game.Rules().Options().Majority && (best.value.Outcome != solve.Draw || proven.Exact()) {
		a.Value, a.line = best.value, []mancala.Move{best.move}
	} else {
		a.Value = newValue(best.value.Seeds, proven, plain).under(game.Rules())
		a.line = legalPrefix(game, e.bestLine(best.candidate, a.Value))
	}
	a.Best, a.Line, a.Chain = a.line[0].String(), mancala.FormatMoves(a.line), mancala.FormatMoves(firstTurnOf(a.line))
	a.Banks = seedsBanked(game, firstTurnOf(a.line))
	return a
}

// seedsBanked returns what a turn adds to its player's store. The game is left as it was.
func seedsBanked(game *mancala.Game, turn []mancala.Move) int {
	before := game.Position()
	for _, move := range turn {
		if game.Play(move) != nil {
			break
		}
		defer game.Undo()
	}
	return game.Position().Store(before.Turn()) - before.Store(before.Turn())
}

// estimatesWithinBounds returns each move's estimate, adjusted to agree with every proven bound.
func (e *positionValues) estimatesWithinBounds() (seeds []int) {
	proven := e.bounds()
	bestEstimated := slices.MaxFunc(e.candidates, func(a, b candidate) int { return cmp.Compare(a.estimate.unrounded, b.estimate.unrounded) })
	// If the estimates are all too high, they are lowered together, which keeps the gaps between
	// moves. Estimates that are too low are not raised together, or a poor move would get a value
	// that was proven for another.
	shift := min(0, proven.Upper-bestEstimated.estimate.seeds)
	bestProvenWin := 0
	for i, c := range e.candidates {
		if seeds = append(seeds, clamp(c.estimate.seeds+shift, c.proven)); c.proven.Lower > 0 {
			bestProvenWin = max(bestProvenWin, seeds[i])
		}
	}
	bestReachingBound := -1 // the best-looking move that may reach the position's lower bound
	for i, c := range e.candidates {
		if bestProvenWin > 0 { // a move that might not win never looks better than one that does
			seeds[i] = min(seeds[i], bestProvenWin)
		}
		if c.proven.Upper >= proven.Lower && (bestReachingBound < 0 || seeds[i] > seeds[bestReachingBound]) {
			bestReachingBound = i
		}
	}
	if bestReachingBound >= 0 {
		seeds[bestReachingBound] = max(seeds[bestReachingBound], proven.Lower)
	}
	return seeds
}

// bestLine returns the line to show for the best move.
func (e *positionValues) bestLine(best candidate, value Value) []mancala.Move {
	for _, c := range e.candidates {
		if len(e.perfectLine) > 0 && c.move == e.perfectLine[0] && c.proven.Lower == value.Seeds {
			return e.perfectLine
		}
	}
	// Show only the move if the estimated line would mislead: beside an exact value it would look
	// proven, and if the proof promises more than the estimate, its turn is not the one that the
	// proof found.
	if value.Certainty == Exact || len(firstTurnOf(best.estimate.line)) > 1 && best.estimate.seeds < value.Lower-1 {
		return []mancala.Move{best.move}
	}
	return best.estimate.line
}

// legalPrefix cuts a line where a majority or a repetition would end the game.
func legalPrefix(game *mancala.Game, line []mancala.Move) []mancala.Move {
	played := 0
	for played < len(line) && game.Play(line[played]) == nil {
		played++
	}
	for range played {
		game.Undo()
	}
	return line[:played]
}

// firstTurnOf returns a line up to the end of its first turn.
func firstTurnOf(line []mancala.Move) []mancala.Move {
	if end := slices.IndexFunc(line, func(move mancala.Move) bool { return move.Side() != line[0].Side() }); end >= 0 {
		return line[:end]
	}
	return line
}
