package record

import (
	"slices"
	"strings"
	"time"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// Line is the main line of a record or a variation. Its methods count its own
// moves from 1.
type Line struct {
	record   *Record
	parent   *Line // nil for the main line
	replaces int   // the move of the parent that it is an alternative to
	depth    int

	moves      []mancala.Move
	gains      []int // by move, as its +n says
	comments   map[int]string
	clocks     map[int]time.Duration
	variations map[int][]*Line
}

// Moves returns the moves of the line.
func (l *Line) Moves() []mancala.Move { return slices.Clone(l.moves) }

// Comment returns the comment after move n, or before the first move if n is 0.
func (l *Line) Comment(n int) string { return l.comments[n] }

// SetComment sets or removes the comment that [Line.Comment] returns, and reports
// whether the line has such a place. Runs of white space become one space, and a
// closing brace, which OGN cannot escape, becomes a parenthesis. A time such as
// [%clk 0:04:58] goes to [Line.Clock].
func (l *Line) SetComment(n int, text string) bool {
	if n < 0 || n > len(l.moves) {
		return false
	}
	if l.comments == nil {
		l.comments = map[int]string{}
	}
	l.comments[n] = oneLine(l.extractClocks(n, oneLine(strings.ReplaceAll(text, "}", ")"))))
	return true
}

// Variations returns the alternatives to move n.
func (l *Line) Variations(n int) []*Line { return slices.Clone(l.variations[n]) }

// AddVariation adds legal moves as an alternative to move n, and returns their line.
// Variations nest at most 64 deep.
func (l *Line) AddVariation(n int, moves ...mancala.Move) (*Line, error) {
	if len(moves) == 0 {
		return nil, i18n.NewError("record-lone-variation", nil)
	}
	variation, err := l.newVariation(n)
	if err != nil {
		return nil, err
	}
	game, err := l.record.gameAfterPath(l.path(n - 1))
	if err != nil {
		return nil, err
	}
	for _, move := range moves {
		if err := variation.extend(game, move); err != nil {
			return nil, err
		}
	}
	l.attach(variation)
	return variation, nil
}

// extend adds a move to the line, in a game that follows the line.
func (l *Line) extend(game *mancala.Game, move mancala.Move) error {
	l.resume(game)
	before := game.Position().Store(move.Side())
	err := game.Play(move)
	l.moves, l.gains = append(l.moves, move), append(l.gains, game.Position().Store(move.Side())-before)
	return err
}

// resume continues past a repetition, and removes the seeds of its sweep from the last move's
// gain.
func (l *Line) resume(game *mancala.Game) {
	swept := game.Position()
	if last := len(l.moves) - 1; game.Resume() && last >= 0 {
		side := l.moves[last].Side()
		l.gains[last] -= swept.Store(side) - game.Position().Store(side)
	}
}

// newVariation returns an empty variation on move n, not yet attached.
func (l *Line) newVariation(n int) (*Line, error) {
	switch {
	case n < 1 || n > len(l.moves):
		return nil, i18n.NewError("record-lone-variation", nil)
	case l.depth == maxDepth:
		return nil, i18n.NewError("record-too-deep", i18n.Values{"max": maxDepth})
	}
	return &Line{record: l.record, parent: l, replaces: n, depth: l.depth + 1}, nil
}

func (l *Line) attach(variation *Line) {
	if l.variations == nil {
		l.variations = map[int][]*Line{}
	}
	l.variations[variation.replaces] = append(l.variations[variation.replaces], variation)
}

// path returns every move from the start of the game up to move n of this line.
func (l *Line) path(n int) []mancala.Move {
	if l.parent == nil {
		return slices.Clone(l.moves[:n])
	}
	return append(l.parent.path(l.replaces-1), l.moves[:n]...)
}
