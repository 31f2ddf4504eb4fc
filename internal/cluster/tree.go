package cluster

import (
	"errors"

	"github.com/sower/sower/internal/search/packed"
	"github.com/sower/sower/internal/search/proof"
	"github.com/sower/sower/mancala"
)

// node is a position of a job's tree. Its values are net gains for the mover.
//
// Paths that reach the same board share a node, unless a repetition could tell them apart: where
// positions can recur, they meet only after a capture. In between, a repetition is an end of the
// game, as the rules say.
type node struct {
	proof.Bounds
	seeds int
	// The move by which it was first reached; parent is nil for the job's position.
	parent  *node
	move    mancala.Move
	shared  bool
	parents []*node          // every node that has a move to this one
	edges   []edge           // nil until it is expanded
	tests   []*thresholdTest // one for each threshold that was asked
	line    []int            // perfect play from here, if a unit found it
}

type edge struct {
	pit       int
	gain      int // seeds gained, including the final sweep if the move ends the game
	extraMove bool
	to        *node // nil if it ends the game
}

func (e edge) value() proof.Bounds {
	if e.to == nil {
		return proof.Bounds{Lower: e.gain, Upper: e.gain}
	}
	return e.to.After(e.gain, e.extraMove)
}

// threshold returns the threshold to test after the move, to learn whether the move has at least the
// given value.
func (e edge) threshold(value int) int {
	return (&packed.Child[bool]{Gain: int16(e.gain), Again: e.extraMove}).Threshold(value)
}

// tree is the nodes of a job, and a game to walk them with.
type tree struct {
	traits packed.Traits
	start  *mancala.Game
	root   *node
	boards map[mancala.Position]*node
	// dropsRootHistory makes each position after the first move the start of a new game, so that
	// returning to the root is not a repetition.
	dropsRootHistory bool
}

var errResultMismatch = errors.New("a result does not fit the job")

func newTree(start *mancala.Game, each bool) *tree {
	traits := packed.TraitsOf(start.Rules())
	t := &tree{traits: traits.ForPosition(start.Start()), start: start, boards: map[mancala.Position]*node{}}
	t.root, t.dropsRootHistory = t.newNode(start.Start()), each && !t.traits.PathDependent
	t.root.shared = true
	t.expand(t.root, start.Clone())
	return t
}

func seedsOf(p mancala.Position) int { return p.Row(mancala.South) + p.Row(mancala.North) }

func (t *tree) newNode(p mancala.Position) *node {
	return &node{Bounds: proof.Bounds{Lower: -seedsOf(p), Upper: seedsOf(p)}, seeds: seedsOf(p)}
}

// boardOf returns a position without its stores.
func (t *tree) boardOf(p mancala.Position) mancala.Position {
	board, _ := t.start.Rules().NewPosition(append(p.Counts()[:2*p.Pits()], 0, 0), p.Turn()) // cannot fail, since p is valid
	return board
}

// expand lists the moves of a node. The game must be at the node's position.
func (t *tree) expand(n *node, game *mancala.Game) {
	if n.edges != nil {
		return
	}
	mover := game.Position().Turn()
	lead := game.Position().Lead(mover)
	for _, move := range game.Legal() {
		_ = game.Play(move) // it is legal
		after := game.Position()
		e := edge{pit: move.Pit(), gain: after.Lead(mover) - lead, extraMove: after.Turn() == mover}
		if shared := !t.traits.CanRepeat || seedsOf(after) < n.seeds; !game.Over() {
			if e.to = t.boards[t.boardOf(after)]; e.to == nil || !shared {
				e.to = t.newNode(after)
				e.to.parent, e.to.move, e.to.shared = n, move, shared
			}
			if shared {
				t.boards[t.boardOf(after)] = e.to
			}
			e.to.parents = append(e.to.parents, n)
		}
		n.edges = append(n.edges, e)
		game.Undo()
	}
}

// cursor is a node together with a game at that node's position.
type cursor struct {
	*tree
	*node
	game *mancala.Game
}

func (t *tree) atRoot() *cursor { return &cursor{t, t.root, t.start.Clone()} }

func (c *cursor) edge(pit int) (edge, error) {
	c.expand(c.node, c.game)
	for _, e := range c.edges {
		if e.pit == pit && e.to != nil {
			return e, nil
		}
	}
	return edge{}, errResultMismatch
}

// follow plays a move that does not end the game.
func (c *cursor) follow(pit int) (edge, error) {
	e, err := c.edge(pit)
	if err == nil {
		err = c.game.Play(mancala.NewMove(c.game.Position().Turn(), pit))
	}
	if err == nil && c.dropsRootHistory && c.node == c.root {
		c.game, err = mancala.NewGameFrom(c.game.Rules(), c.game.Position())
	}
	c.node = e.to
	return e, err
}

// find follows a path of moves from the root, and also returns the nodes that it passed through.
func (t *tree) find(path string) (c *cursor, ancestors []*node, err error) {
	c = t.atRoot()
	for _, letter := range []byte(path) {
		ancestors = append(ancestors, c.node)
		if _, err := c.follow(int(letter|0x20) - 'a'); err != nil {
			return nil, nil, err
		}
	}
	return c, ancestors, nil
}

func (n *node) path() string {
	if n.parent == nil {
		return ""
	}
	return n.parent.path() + n.move.String()
}

// addBounds tightens a node's proven bounds, and propagates the change to all its ancestors. The
// bounds therefore depend only on the set of results, and replaying the journal restores them.
func (t *tree) addBounds(n *node, known proof.Bounds) {
	before := n.Bounds
	n.Bounds = n.Intersect(known)
	if t.traits.AwardsEverySeed() {
		n.Lower, n.Upper = n.Lower+(n.Lower+n.seeds)&1, n.Upper-(n.Upper+n.seeds)&1
	}
	if n.Bounds != before {
		for _, parent := range n.parents {
			t.addBounds(parent, parent.boundsFromMoves())
		}
	}
}

// boundsFromMoves returns the bounds of an expanded node that follow from those of its moves.
func (n *node) boundsFromMoves() proof.Bounds {
	known := proof.Bounds{Lower: -n.seeds, Upper: -n.seeds}
	for _, e := range n.edges {
		known = proof.Bounds{Lower: max(known.Lower, e.value().Lower), Upper: max(known.Upper, e.value().Upper)}
	}
	return known
}

// best returns the move of an expanded node that has the greatest lower bound.
func (n *node) best() edge {
	best := n.edges[0]
	for _, e := range n.edges {
		if e.value().Lower > best.value().Lower {
			best = e
		}
	}
	return best
}
