package library

import (
	"cmp"
	"slices"

	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/record"
)

// node is a move in a tree of variations, in which no move appears twice in one position. That
// makes it the form in which two sets of notes can be joined. Its first child is the main line.
type node struct {
	move     string
	preface  string // the comment before the move, where it begins a line
	comment  string
	clock    float64
	children []*node
}

// child returns the node after a move, and whether it had to be added.
func (n *node) child(move string) (child *node, added bool) {
	if at := slices.IndexFunc(n.children, func(c *node) bool { return c.move == move }); at >= 0 {
		return n.children[at], false
	}
	n.children = append(n.children, &node{move: move})
	return n.children[len(n.children)-1], true
}

// addMoves adds moves with no notes.
func (n *node) addMoves(moves []mancala.Move) {
	for _, move := range moves {
		n, _ = n.child(move.String())
	}
}

// add joins a line and its variations to the tree, and reports whether that gained anything.
func (n *node) add(line analysis.Line) (gained bool) {
	for i, noted := range line.Moves {
		parent := n
		child, added := parent.child(noted.Move)
		n = child
		if i == 0 {
			preface := &n.preface
			if parent.move != "" && n == parent.children[0] { // it continues a line, so it has no place for a preface
				preface = &parent.comment
			}
			gained = addText(preface, line.Comment)
		}
		clock := cmp.Or(n.clock, noted.Clock)
		gained = addText(&n.comment, noted.Comment) || gained || added || clock != n.clock
		n.clock = clock
		for _, variation := range noted.Variations {
			gained = parent.add(variation) || gained
		}
	}
	return gained
}

// addText joins another text to one, and reports whether that gained anything.
func addText(text *string, other string) bool {
	before := *text
	*text = analysis.JoinTexts(before, other)
	return *text != before
}

// line returns the line that begins with the node. Its siblings are variations of its first move.
func (n *node) line(siblings []*node) analysis.Line {
	line := analysis.Line{Comment: n.preface}
	for {
		noted := analysis.NotedMove{Move: n.move, Comment: n.comment, Clock: n.clock}
		for _, sibling := range siblings {
			noted.Variations = append(noted.Variations, sibling.line(nil))
		}
		if line.Moves = append(line.Moves, noted); len(n.children) == 0 {
			return line
		}
		n, siblings = n.children[0], n.children[1:]
	}
}

// endingWith returns a tree whose main line is some moves, and reports whether that tree can
// hold all of the given one. What follows the last move becomes a variation that repeats it.
func endingWith(line analysis.Line, moves []mancala.Move) (analysis.Line, bool) {
	count := len(moves)
	if len(line.Moves) < count || count == 0 && len(line.Moves) > 0 ||
		!slices.EqualFunc(line.Moves[:count], moves, func(noted analysis.NotedMove, move mancala.Move) bool { return noted.Move == move.String() }) {
		return line, false
	}
	if rest := line.Moves[count:]; len(rest) > 0 {
		line.Moves = slices.Clone(line.Moves[:count])
		last := &line.Moves[count-1]
		onward := analysis.Line{Moves: slices.Concat([]analysis.NotedMove{{Move: last.Move}}, rest)}
		last.Variations = slices.Concat([]analysis.Line{onward}, last.Variations)
	}
	return line, true
}

// recordOf returns a tree as the record of a game, which must be how its main line begins,
// with the title and tags of another record.
func (n *node) recordOf(board *mancala.Game, source *record.Record) (*record.Record, error) {
	made := source.WithGame(board)
	if !slices.Equal(source.MainLine().Moves(), board.Moves()) {
		dropReview(made)
	}
	if len(n.children) == 0 {
		made.MainLine().SetComment(0, source.MainLine().Comment(0))
		return made, nil
	}
	line, _ := endingWith(n.children[0].line(n.children[1:]), board.Moves())
	return line.Record(made)
}

// moveNotes returns a record of a game that has been played on or taken back since its notes
// were written. The notes stay, and the moves that the game no longer has become a variation.
func moveNotes(old *record.Record, board *mancala.Game) (*record.Record, error) {
	if len(board.Moves()) == 0 && len(old.MainLine().Moves()) > 0 {
		return old, nil // there is no move to hang a variation on
	}
	notes, root := analysis.NotesOf(old).Line, &node{}
	if root.addMoves(board.Moves()); len(root.children) > 0 {
		root.children[0].preface, notes.Comment = notes.Comment, ""
	}
	root.add(notes)
	return root.recordOf(board, old)
}

func dropReview(found *record.Record) {
	for _, name := range analysis.ReviewTags() {
		_ = found.SetTag(name, "") // only a bad name fails
	}
}
