package proof

// cycleGraph is a game on a graph: the first state that is reached a second time decides it.
type cycleGraph struct {
	states []graphState
	// Scratch, by state.
	won, safe       []bool
	open, safeMoves []int8
	queue           []int32
}

type graphState struct {
	mover      side
	favours    side // if the game comes back here
	winningPit int8 // of a move that wins whatever the path, or -1
	onPath     bool
	moves      []graphMove // the others that do not lose whatever the path
	sources    []int32
}

type graphMove struct {
	to  int32
	pit uint8
}

func (g *cycleGraph) link(from, to int32, pit uint8) {
	g.states[from].moves = append(g.states[from].moves, graphMove{to, pit})
	g.states[to].sources = append(g.states[to].sources, from)
}

// search reports whether the mover wins from a state, and by which pit. It gives up once
// proceed, which is told of the work, returns false.
func (g *cycleGraph) search(at int32, proceed func(work int) bool) (pit uint8, won bool) {
	s := &g.states[at]
	if s.winningPit >= 0 {
		return uint8(s.winningPit), true
	}
	s.onPath = true
	defer func() { s.onPath = false }()
	if !g.findWon(s.mover, proceed) {
		return 0, false
	}
	for _, move := range s.moves {
		if g.won[move.to] {
			return move.pit, true
		}
	}
	g.findWon(1-s.mover, proceed)
	var undecided []graphMove
	for _, move := range s.moves {
		if !g.won[move.to] {
			undecided = append(undecided, move)
		}
	}
	for _, move := range undecided {
		if _, lost := g.search(move.to, proceed); !lost {
			return move.pit, true
		}
	}
	return 0, false
}

// findWon marks the states from which a side has a strategy that needs no history: it forces a
// win, or cycles only through states that favour it.
func (g *cycleGraph) findWon(player side, proceed func(work int) bool) (finished bool) {
	if count := len(g.states); g.won == nil {
		g.won, g.safe, g.open, g.safeMoves = make([]bool, count), make([]bool, count), make([]int8, count), make([]int8, count)
	}
	g.queue = g.queue[:0]
	for i := range g.states {
		s := &g.states[i]
		g.open[i], g.won[i] = int8(len(s.moves)), s.favours == player
		if !s.onPath {
			g.won[i] = s.mover == player && s.winningPit >= 0 || s.mover != player && s.winningPit < 0 && len(s.moves) == 0
		}
		if g.won[i] {
			g.queue = append(g.queue, int32(i))
		}
	}
	for proceed(4 * len(g.states)) {
		g.attract(player)
		if g.winCycles(player); len(g.queue) == 0 {
			return true
		}
	}
	return false
}

func (s *graphState) ends() bool { return s.onPath || s.winningPit >= 0 }

func (g *cycleGraph) attract(player side) {
	for len(g.queue) > 0 {
		won := g.queue[len(g.queue)-1]
		g.queue = g.queue[:len(g.queue)-1]
		for _, i := range g.states[won].sources {
			g.open[i]--
			if s := &g.states[i]; !g.won[i] && !s.ends() && (s.mover == player || g.open[i] == 0) {
				g.won[i], g.queue = true, append(g.queue, i)
			}
		}
	}
}

func (g *cycleGraph) winCycles(player side) {
	for i := range g.states {
		s := &g.states[i]
		g.safe[i], g.safeMoves[i] = !g.won[i] && !s.ends() && s.favours == player && g.open[i] > 0, g.open[i]
		if !g.won[i] && !g.safe[i] {
			g.queue = append(g.queue, int32(i))
		}
	}
	for len(g.queue) > 0 {
		unsafe := g.queue[len(g.queue)-1]
		g.queue = g.queue[:len(g.queue)-1]
		for _, i := range g.states[unsafe].sources {
			if g.safeMoves[i]--; g.safe[i] && (g.states[i].mover != player || g.safeMoves[i] == 0) {
				g.safe[i], g.queue = false, append(g.queue, i)
			}
		}
	}
	for i, safe := range g.safe {
		if safe {
			g.won[i], g.queue = true, append(g.queue, int32(i))
		}
	}
}
