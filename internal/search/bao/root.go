package bao

import "github.com/sower/sower/mancala"

// root is the position that a search is asked about.
type root struct {
	position position
	side     mancala.Side
	moves    []rootMove
}

type rootMove struct {
	position position
	score    int
	line     []move // starts with the move
}

func newRoot(game *mancala.Game) *root {
	r := &root{position: load(game.Position()), side: game.Position().Turn()}
	var c children
	r.position.expand(&c)
	r.moves = make([]rootMove, c.count)
	for i := range r.moves {
		r.moves[i] = rootMove{position: c.positions[i], line: []move{c.moves[i]}}
	}
	return r
}

func (r *root) notation(line []move) []mancala.Move { return r.position.notation(r.side, line) }

// leadAfter returns the lead in seeds, at the end of a line, of the side that begins it.
func (r *root) leadAfter(line []move) int {
	p := r.position
	for _, m := range line {
		_, captures := p.starts()
		p.play(m, captures, &p)
	}
	return p.lead() * (1 - len(line)%2*2)
}

// sort puts the better moves first, and keeps the order of equal ones.
func (r *root) sort() {
	for i := range r.moves {
		for j := i; j > 0 && r.moves[j].score > r.moves[j-1].score; j-- {
			r.moves[j], r.moves[j-1] = r.moves[j-1], r.moves[j]
		}
	}
}

// ranking keeps children in order of a priority, the highest first.
type ranking struct {
	count int
	keys  [maxMoves]int32
}

func (r *ranking) add(child, priority int) {
	key, at := int32(priority*maxMoves+child), r.count
	for ; at > 0 && r.keys[(at-1)%maxMoves] < key; at-- {
		r.keys[at%maxMoves] = r.keys[(at-1)%maxMoves]
	}
	r.keys[at%maxMoves] = key
	r.count++
}

func (r *ranking) child(rank int) int { return int(r.keys[rank] & (maxMoves - 1)) }
