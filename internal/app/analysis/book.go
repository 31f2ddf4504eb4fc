package analysis

import (
	"github.com/sower/sower/internal/search/book"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/solve"
)

// bookLookups bounds the positions that are looked up for one move, since a turn may have millions of ends.
const bookLookups = 400

// BookValues returns what a book and the rules alone say of each move. A game that the players
// stopped is taken as it stood, and is returned so.
func BookValues(opening *book.Book, game *mancala.Game) (*mancala.Game, []MoveValue, error) {
	if game = withoutPlayersEnding(game); game.Over() {
		return game, nil, nil
	}
	open, err := withoutMajority(game, game.Moves())
	if err != nil {
		return nil, nil, err
	}
	e, err := newEvidence(open)
	if err != nil {
		return nil, nil, err
	}
	e.addBook(opening)
	return game, e.appraisal(game.Clone()).Moves, nil
}

// addBook adds what a book proves, and reports whether it has the position's value and best move.
func (e *evidence) addBook(opening *book.Book) (settled bool) {
	if opening.Len() == 0 {
		return false
	}
	game, _ := mancala.NewGameFrom(e.rules, e.position) // it has been played to
	result := solve.Result{Bounds: plainBounds(game, e.position.Turn())}
	for _, move := range game.Legal() {
		lookups := bookLookups
		known, _ := boundsAfter(opening, game, move, &lookups)
		result.Moves = append(result.Moves, solve.MoveValue{Move: move, Bounds: known})
	}
	value, line := opening.Line(game)
	if len(line) > 0 {
		result.Bounds, result.Move, result.Line = solve.Bounds{Lower: value, Upper: value}, line[0], line
	}
	e.addProof(result)
	return len(line) > 0 && !e.repeats
}

// boundsAfter returns what a book proves of a move, and whether it knows anything of it. Where
// it has the positions that a turn leads to and not the turn's own, it takes the best of them.
func boundsAfter(opening *book.Book, game *mancala.Game, move mancala.Move, lookups *int) (known solve.Bounds, found bool) {
	_ = game.Play(move) // it is legal
	defer game.Undo()
	*lookups--
	plain, again := plainBounds(game, move.Side()), game.Position().Turn() == move.Side()
	entry, found := opening.Find(game.Position())
	switch {
	case game.Over():
	case found && again:
		return solve.Bounds{Lower: entry.Value, Upper: entry.Value}, true
	case found:
		return solve.Bounds{Lower: -entry.Value, Upper: -entry.Value}, true
	case again && *lookups > 0:
		known = solve.Bounds{Lower: plain.Lower, Upper: plain.Lower}
		for _, next := range game.Legal() {
			later, foundLater := boundsAfter(opening, game, next, lookups)
			known, found = maxBounds(known, later), found || foundLater
		}
		if found {
			return known, true
		}
	}
	return plain, false
}
