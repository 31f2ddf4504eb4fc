package analysis

import (
	"github.com/sower/sower/internal/search/book"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/solve"
)

// maxBookLookups limits the positions that are looked up for one move, since a turn with extra
// moves can end in millions of positions.
const maxBookLookups = 400

// BookValues returns the value of each move by the book and the rules alone, with no search. If
// the players ended the game, that ending is undone first, in the returned copy.
func BookValues(openingBook *book.Book, game *mancala.Game) (*mancala.Game, []MoveValue, error) {
	if game = withoutPlayersEnding(game); game.Over() {
		return game, nil, nil
	} else if game.Rules().FourRows() {
		return game, unsearchedValues(game), nil
	}
	noMajority, err := withoutMajority(game, game.Moves())
	if err != nil {
		return nil, nil, err
	}
	e, err := newPositionValues(noMajority)
	if err != nil {
		return nil, nil, err
	}
	e.addBook(openingBook)
	return game, e.evaluation(game.Clone()).Moves, nil
}

// addBook adds what a book proves, and reports whether it has the position's value and best move.
func (e *positionValues) addBook(openingBook *book.Book) (settled bool) {
	if openingBook.Len() == 0 {
		return false
	}
	game, _ := mancala.NewGameFrom(e.rules, e.position) // the position came from a game with these rules
	result := solve.Result{Bounds: trivialBounds(game, e.position.Turn())}
	for _, move := range game.Legal() {
		lookups := maxBookLookups
		known, _ := boundsAfter(openingBook, game, move, &lookups)
		result.Moves = append(result.Moves, solve.MoveValue{Move: move, Bounds: known})
	}
	value, line := openingBook.Line(game)
	if len(line) > 0 {
		result.Bounds, result.Move, result.Line = solve.Bounds{Lower: value, Upper: value}, line[0], line
	}
	e.addProof(result)
	return len(line) > 0 && !e.endsByHistory
}

// boundsAfter returns the bounds that a book proves for a move, and whether the book has anything
// on it. If the move earns another and its position is not in the book, it takes the best of the
// positions that the turn can end in.
func boundsAfter(openingBook *book.Book, game *mancala.Game, move mancala.Move, lookups *int) (known solve.Bounds, found bool) {
	_ = game.Play(move) // it is legal
	defer game.Undo()
	*lookups--
	plain, again := trivialBounds(game, move.Side()), game.Position().Turn() == move.Side()
	entry, found := openingBook.Find(game.Position())
	switch {
	case game.Over():
	case found && again:
		return solve.Bounds{Lower: entry.Value, Upper: entry.Value}, true
	case found:
		return solve.Bounds{Lower: -entry.Value, Upper: -entry.Value}, true
	case again && *lookups > 0:
		known = solve.Bounds{Lower: plain.Lower, Upper: plain.Lower}
		for _, next := range game.Legal() {
			later, foundLater := boundsAfter(openingBook, game, next, lookups)
			known, found = maxBounds(known, later), found || foundLater
		}
		if found {
			return known, true
		}
	}
	return plain, false
}
