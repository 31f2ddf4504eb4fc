package cluster

import "github.com/sower/sower/mancala"

// perfectLine follows moves that keep the proven value, to the end of the game. If work is needed
// first it returns the test that it got to, and if no line can be had, neither.
func (j *Job) perfectLine() (line []mancala.Move, at *test) {
	if j.Question.Goal != goalValue {
		return nil, nil
	}
	var pits []int
	for n, value := j.root, j.root.Lower; n != nil; {
		if n.line != nil {
			pits = append(pits, n.line...)
			break
		}
		if n.edges == nil || n.best().worth().Lower < value {
			if n.edges != nil && n.byMoves().Upper < value { // every way on would repeat the line
				return nil, nil
			}
			return nil, n.testOf(value)
		}
		e := n.best()
		if pits, n, value = append(pits, e.pit), e.to, value-e.gain; !e.again {
			value = -value
		}
	}
	// Where positions can recur, a unit's moves may run into earlier ones, and so lose the value.
	game := j.start.Clone()
	for _, pit := range pits {
		if game.Play(mancala.NewMove(game.Position().Turn(), pit)) != nil {
			break
		}
	}
	if !game.Over() || game.Position().Lead(j.start.Start().Turn()) != j.root.Lower+j.lead {
		return nil, nil
	}
	return game.Moves(), nil
}

// lineUnits asks for the rest of the line at once, if a worker is free and none has been asked.
func (j *Job) lineUnits(at *test, count, workers int) []Unit {
	if _, out := j.issued[Place{at.path(), at.threshold, true}]; out || count <= 0 {
		return nil
	}
	return []Unit{j.issue(at, new(float64), j.budget(workers, 1), true)}
}
