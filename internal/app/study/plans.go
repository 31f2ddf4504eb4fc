package study

import (
	"sync"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/mancala"
)

// maxPlannedMoves is far more than the turns that are being played at once have.
const maxPlannedMoves = 4096

// plans remembers the rest of each turn whose search ran out of time. A turn of Congkak has dozens
// of moves, and a level would otherwise use all its time again for each of the first ten.
type plans struct {
	mutex sync.Mutex
	moves map[planKey]engine.Choice
}

type planKey struct {
	rules    mancala.Rules
	level    engine.Level
	position mancala.Position
}

// keep notes the extra moves in the line of a choice.
func (p *plans) keep(board *mancala.Game, level engine.Level, choice engine.Choice) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.moves == nil || len(p.moves) > maxPlannedMoves {
		p.moves = map[planKey]engine.Choice{}
	}
	board = board.Clone()
	for i, move := range choice.Line {
		key := planKey{board.Rules(), level, board.Position()}
		if move.Side() != choice.Move.Side() || board.Play(move) != nil {
			return
		}
		if i > 0 {
			p.moves[key] = engine.Choice{Move: move, Line: choice.Line[i:], Depth: choice.Depth, TimedOut: true}
		}
	}
}

// take returns the move that was planned for a position, once.
func (p *plans) take(board *mancala.Game, level engine.Level) (choice engine.Choice, found bool) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	key := planKey{board.Rules(), level, board.Position()}
	choice, found = p.moves[key]
	delete(p.moves, key)
	return choice, found
}
