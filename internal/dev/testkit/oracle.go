package testkit

import "github.com/sower/sower/mancala"

// Minimax returns the value of a game for the side to move, by playing out every continuation. It
// is right for any rules, and only quick for a handful of seeds. It gives up, and returns false,
// after the given number of moves.
func Minimax(t Failer, game *mancala.Game, moves int) (value int, ok bool) {
	var best func(side mancala.Side) int
	best = func(side mancala.Side) int {
		if moves--; game.Over() || moves < 0 {
			return game.Position().Lead(side)
		}
		mover, top := game.Position().Turn(), -mancala.MaxTotalSeeds
		for _, move := range game.Legal() {
			Play(t, game, move)
			top = max(top, best(mover))
			game.Undo()
		}
		if mover != side {
			return -top
		}
		return top
	}
	return best(game.Position().Turn()), moves >= 0
}

// Oracle finds values where endless play gains nothing, in a way unlike the solver's
// and the tables': for each margin, it grows the set of positions from which a side
// can force that margin. It holds every position that it can reach in memory.
type Oracle struct {
	t      Failer
	rules  mancala.Rules
	values map[mancala.Position]int // for South, by position with empty stores
}

// NewOracle returns an oracle for rules with majority=no, and repetition=nobody if
// positions can recur.
func NewOracle(t Failer, rules mancala.Rules) *Oracle {
	return &Oracle{t, rules, map[mancala.Position]int{}}
}

// Value returns the value of a position for the side to move.
func (o *Oracle) Value(position mancala.Position) int {
	value := o.forSouth(position)
	if position.Turn() == mancala.North {
		return -value
	}
	return value
}

func (o *Oracle) forSouth(position mancala.Position) int {
	bare := o.withoutStores(position)
	if _, known := o.values[bare]; !known {
		o.settle(o.explore(bare))
	}
	return position.Lead(mancala.South) + o.values[bare]
}

func (o *Oracle) withoutStores(position mancala.Position) mancala.Position {
	bare, err := o.rules.NewPosition(append(position.Counts()[:2*position.Pits()], 0, 0), position.Turn())
	if err != nil {
		o.t.Fatal(err)
	}
	return bare
}

// vertex is a position among those that can be reached without scoring.
type vertex struct {
	position mancala.Position
	exits    []int // the values for South of the moves that lead to positions already solved
	parents  []*vertex
	moves    int
}

func (o *Oracle) explore(start mancala.Position) []*vertex {
	graph := []*vertex{{position: start}}
	seen := map[mancala.Position]*vertex{start: graph[0]}
	for i := 0; i < len(graph); i++ {
		v := graph[i]
		game := GameFrom(o.t, o.rules, v.position)
		if v.moves = len(game.Legal()); game.Over() {
			v.exits, v.moves = []int{game.Position().Lead(mancala.South)}, 1
		}
		for _, move := range game.Legal() {
			Play(o.t, game, move)
			after := game.Position()
			_, known := o.values[after]
			switch {
			case game.Over():
				v.exits = append(v.exits, after.Lead(mancala.South))
			case known || after.Store(mancala.South)+after.Store(mancala.North) > 0:
				v.exits = append(v.exits, o.forSouth(after))
			default:
				if seen[after] == nil {
					seen[after] = &vertex{position: after}
					graph = append(graph, seen[after])
				}
				seen[after].parents = append(seen[after].parents, v)
			}
			game.Undo()
		}
	}
	return graph
}

func (o *Oracle) settle(graph []*vertex) {
	for _, v := range graph {
		o.values[v.position] = 0
	}
	for side, sign := range map[mancala.Side]int{mancala.South: 1, mancala.North: -1} {
		for margin := 1; margin <= graph[0].position.Total(); margin++ {
			for _, v := range attractor(graph, side, func(exit int) bool { return sign*exit >= margin }) {
				o.values[v.position] = sign * margin
			}
		}
	}
}

// attractor returns the vertices from which a side can force a good exit.
func attractor(graph []*vertex, side mancala.Side, good func(exit int) bool) (won []*vertex) {
	goodMoves := map[*vertex]int{}
	credit := func(v *vertex) {
		goodMoves[v]++
		if mine := v.position.Turn() == side; mine && goodMoves[v] == 1 || !mine && goodMoves[v] == v.moves {
			won = append(won, v)
		}
	}
	for _, v := range graph {
		for _, exit := range v.exits {
			if good(exit) {
				credit(v)
			}
		}
	}
	for done := 0; done != len(won); done++ { // won grows meanwhile
		for _, parent := range won[done].parents {
			credit(parent)
		}
	}
	return won
}
