package analysis

import (
	"cmp"
	"slices"
	"sync"

	"github.com/sower/sower/mancala"
	"github.com/sower/sower/solve"
)

// study gathers the estimates and the proofs about one position that is not over.
// It holds no game, since a review has a study for every move. Its methods may run
// concurrently.
type study struct {
	rules    mancala.Rules // open-ended
	position mancala.Position

	mutex   sync.Mutex
	options []option // the legal moves
	depth   int      // how many moves ahead the guesses look
	floor   int      // the best move is proven to be worth this much
	perfect []mancala.Move
	repeats bool // a move ends the game because of earlier ones, of which the solver knows nothing
}

// option is a legal move, and what is known of its worth to the mover.
type option struct {
	move          mancala.Move
	guess         guess
	plain, proven solve.Bounds
}

// newStudy studies an open-ended game as it stands, and leaves it so.
func newStudy(open *mancala.Game) (*study, error) {
	s := &study{rules: open.Rules(), position: open.Position(), floor: -mancala.MaxTotalSeeds}
	for _, move := range open.Legal() {
		if err := open.Play(move); err != nil {
			return nil, err
		}
		plain := plainBounds(open, move.Side())
		s.options = append(s.options, option{move: move, plain: plain, proven: plain})
		s.repeats = s.repeats || open.Ending() == mancala.Repetition || open.Ending() == mancala.Limit
		open.Undo()
	}
	return s, nil
}

// openEnded plays some moves from a game's start with majority=no, as values are defined.
func openEnded(game *mancala.Game, moves []mancala.Move) (*mancala.Game, error) {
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

// takeGuesses keeps the guesses of the deepest look, or of one that left nothing to see:
// a table may have grown since a deeper one.
func (s *study) takeGuesses(depth int, final bool, guesses map[mancala.Move]guess) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if depth >= s.depth || final {
		s.depth = max(s.depth, depth)
		for i := range s.options {
			s.options[i].guess = guesses[s.options[i].move]
		}
	}
}

// takeProof adds to what is proven.
func (s *study) takeProof(result solve.Result) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if !s.repeats {
		s.floor = max(s.floor, result.Lower)
	}
	if len(result.Line) > 0 {
		s.perfect = result.Line
	}
	for i := range s.options {
		o := &s.options[i]
		if o.plain.Exact() { // it ends the game, perhaps by a repetition
			continue
		}
		o.proven.Upper = min(o.proven.Upper, result.Upper)
		if o.move == result.Move {
			o.proven = intersect(o.proven, result.Bounds)
		}
		if i < len(result.Moves) {
			o.proven = intersect(o.proven, result.Moves[i].Bounds)
		}
	}
}

// settled reports whether every move's value is exact.
func (s *study) settled() bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return !slices.ContainsFunc(s.options, func(o option) bool { return !o.proven.Exact() })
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

// appraisal puts the guesses and the proofs together, for the game that is studied.
// It plays on in that game, and takes the moves back.
func (s *study) appraisal(game *mancala.Game) Appraisal {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	plain, proven, guessed := s.options[0].plain, s.options[0].proven, s.options[0].guess.seeds
	for _, o := range s.options {
		plain, proven, guessed = betterOf(plain, o.plain), betterOf(proven, o.proven), max(guessed, o.guess.seeds)
	}
	proven.Lower = max(proven.Lower, s.floor)
	// Where a proof shows the guesses to be off, they are still the best guide to the gaps between moves.
	shift := clamp(guessed, proven) - guessed

	a := Appraisal{Turn: s.position.Turn().String(), Depth: s.depth}
	best := 0
	for i, o := range s.options {
		value := newValue(o.guess.seeds+shift, o.proven, o.plain)
		a.Moves = append(a.Moves, MoveValue{o.move.String(), value})
		rival := a.Moves[best].Value
		if cmp.Or(value.Seeds-rival.Seeds, value.Lower-rival.Lower, cmp.Compare(o.guess.unrounded, s.options[best].guess.unrounded)) > 0 {
			best = i
		}
	}
	a.Value = newValue(a.Moves[best].Value.Seeds, proven, plain)
	a.line = playable(game, s.lineFrom(s.options[best], a.Value))
	a.Best, a.Line, a.Chain = a.line[0].String(), mancala.FormatMoves(a.line), mancala.FormatMoves(chainOf(a.line))
	return a
}

func (s *study) lineFrom(best option, value Value) []mancala.Move {
	for _, o := range s.options {
		if len(s.perfect) > 0 && o.move == s.perfect[0] && o.proven.Lower == value.Seeds {
			return s.perfect
		}
	}
	if value.Certainty == Exact { // a guessed line would pass for a proven one
		return []mancala.Move{best.move}
	}
	return best.guess.line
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
