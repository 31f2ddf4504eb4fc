package endgame

import (
	"context"
	"math"

	"github.com/sower/sower/internal/search/control"
)

// A state is twice a position's number, plus whether the prover is moving or waiting there.
const (
	moving = iota
	waiting
)

const undecided = math.MinInt8

type vertex struct {
	repetitionGain int8       // the mover's gain if the game ends by coming back here
	exit           GainBounds // of the best move that captures, or of the end of the game
}

// quietGraph is one layer's positions and their moves that capture nothing. For each threshold it
// solves a co-Büchi game: the prover must leave the layer with that much, or stay in it so that
// every cycle has only positions whose repetition gives that much.
type quietGraph struct {
	vertices           []vertex
	firstMove, moves   []uint32 // moves[firstMove[i]:firstMove[i+1]] lead from position i
	pits               []uint8  // of those moves
	firstFrom, sources []uint32 // likewise, the positions that lead to position i

	value []int8  // by state, the greatest threshold that the prover wins
	pit   []uint8 // by position, the move that wins it
	// By state, the moves that lead to a state not yet won, and those that stay in the safe ones.
	open, safeMoves []uint8
	safe            []bool
	queue           []uint32
}

func newQuietGraph(positions int) *quietGraph {
	return &quietGraph{vertices: make([]vertex, 0, positions), firstMove: make([]uint32, 1, positions+1)}
}

func (g *quietGraph) addMove(to int, pit uint8) {
	g.moves, g.pits = append(g.moves, uint32(to)), append(g.pits, pit)
}

// addVertex follows the vertex's moves.
func (g *quietGraph) addVertex(v vertex) {
	g.vertices, g.firstMove = append(g.vertices, v), append(g.firstMove, uint32(len(g.moves)))
}

func (g *quietGraph) movesOf(state uint32) []uint32 {
	return g.moves[g.firstMove[state/2]:g.firstMove[state/2+1]]
}

func (g *quietGraph) sourcesOf(state uint32) []uint32 {
	return g.sources[g.firstFrom[state/2]:g.firstFrom[state/2+1]]
}

// adjacentState returns the state of a position that is one move before or after another state.
func adjacentState(position, state uint32) uint32 { return 2*position + (1 - state%2) }

func (g *quietGraph) reverse() {
	g.firstFrom, g.sources = make([]uint32, len(g.vertices)+1), make([]uint32, len(g.moves))
	for _, to := range g.moves {
		g.firstFrom[to]++
	}
	for i := range g.vertices {
		g.firstFrom[i+1] += g.firstFrom[i]
	}
	for from := range uint32(len(g.vertices)) {
		for _, to := range g.movesOf(2 * from) {
			g.firstFrom[to]--
			g.sources[g.firstFrom[to]] = from
		}
	}
}

// solve lowers the threshold step by step, since what is won stays won.
func (g *quietGraph) solve(ctx context.Context, seeds int) error {
	states := 2 * len(g.vertices)
	g.value, g.pit = make([]int8, states), make([]uint8, states/2)
	g.open, g.safeMoves, g.safe = make([]uint8, states), make([]uint8, states), make([]bool, states)
	left := make([]uint32, states)
	for state := range uint32(states) {
		g.value[state], g.open[state], left[state] = undecided, uint8(len(g.movesOf(state))), state
	}
	for threshold := int8(seeds); len(left) > 0; threshold-- {
		g.winExits(left, threshold)
		for first := true; first || len(g.queue) > 0; first = false {
			if err := control.Err(ctx); err != nil {
				return err
			}
			g.attract(threshold)
			left = g.stillUndecided(left)
			g.winCycles(left, threshold)
		}
	}
	return nil
}

func (g *quietGraph) stillUndecided(states []uint32) []uint32 {
	left := states[:0]
	for _, state := range states {
		if g.value[state] == undecided {
			left = append(left, state)
		}
	}
	return left
}

func (g *quietGraph) win(state uint32, threshold int8) {
	g.value[state], g.queue = threshold, append(g.queue, state)
}

// exitsHold reports whether no capture by the mover keeps a waiting prover from a threshold.
func (g *quietGraph) exitsHold(state uint32, threshold int8) bool {
	return -g.vertices[state/2].exit.Upper >= threshold
}

func (g *quietGraph) winExits(states []uint32, threshold int8) {
	for _, state := range states {
		if exit := g.vertices[state/2].exit; state%2 == moving && exit.Lower >= threshold {
			g.pit[state/2] = exit.Pit
			g.win(state, threshold)
		} else if state%2 == waiting && g.open[state] == 0 && g.exitsHold(state, threshold) {
			g.win(state, threshold)
		}
	}
}

// attract wins every state from which the prover can force one that is won.
func (g *quietGraph) attract(threshold int8) {
	for i := 0; i < len(g.queue); i++ { //nolint:intrange // the queue grows meanwhile
		won := g.queue[i]
		for _, source := range g.sourcesOf(won) {
			state := adjacentState(source, won)
			switch g.open[state]--; {
			case g.value[state] != undecided:
			case state%2 == moving:
				g.choose(state, func(next uint32) bool { return next == won })
				g.win(state, threshold)
			case g.open[state] == 0 && g.exitsHold(state, threshold):
				g.win(state, threshold)
			}
		}
	}
	g.queue = g.queue[:0]
}

func (g *quietGraph) choose(state uint32, good func(next uint32) bool) {
	for i, to := range g.movesOf(state) {
		if good(adjacentState(to, state)) {
			g.pit[state/2] = g.pits[int(g.firstMove[state/2])+i]
			return
		}
	}
}

// winCycles wins the states among which the prover can stay while a repetition would do.
func (g *quietGraph) winCycles(states []uint32, threshold int8) {
	for _, state := range states {
		repeated := g.vertices[state/2].repetitionGain
		g.safeMoves[state] = g.open[state]
		g.safe[state] = state%2 == moving && repeated >= threshold && g.open[state] > 0 ||
			state%2 == waiting && -repeated >= threshold && g.exitsHold(state, threshold)
		if !g.safe[state] {
			g.queue = append(g.queue, state)
		}
	}
	for i := 0; i < len(g.queue); i++ {
		unsafe := g.queue[i]
		for _, source := range g.sourcesOf(unsafe) {
			if state := adjacentState(source, unsafe); g.safe[state] {
				if g.safeMoves[state]--; state%2 == waiting || g.safeMoves[state] == 0 {
					g.safe[state], g.queue = false, append(g.queue, state)
				}
			}
		}
	}
	g.queue = g.queue[:0]
	for _, state := range states {
		if g.safe[state] {
			if state%2 == moving {
				g.choose(state, func(next uint32) bool { return g.safe[next] })
			}
			g.win(state, threshold)
		}
	}
	for _, state := range g.queue {
		g.safe[state] = false
	}
}
