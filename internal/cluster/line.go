package cluster

import "github.com/sower/sower/mancala"

// perfectLine follows moves that keep the proven value, to the end of the game. If more search is
// needed first, it returns the test at which it stopped. If no line can be found, both results are
// nil.
func (j *Job) perfectLine() (line []mancala.Move, at *thresholdTest) {
	if j.Question.Goal != goalValue {
		return nil, nil
	}
	var pits []int
	for n, value := j.root, j.root.Lower; n != nil; {
		if n.line != nil {
			pits = append(pits, n.line...)
			break
		}
		if n.edges == nil || n.best().value().Lower < value {
			if n.edges != nil && n.boundsFromMoves().Upper < value { // every continuation would repeat a position of the line
				return nil, nil
			}
			return nil, n.testOf(value)
		}
		e := n.best()
		if pits, n, value = append(pits, e.pit), e.to, value-e.gain; !e.extraMove {
			value = -value
		}
	}
	// Where positions can recur, the moves that one unit found may repeat an earlier position of the
	// line, which changes the result. Replay the line to check it.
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

// lineUnits returns one unit that asks for the whole rest of the line, if a worker is free and that
// unit is not pending already.
func (j *Job) lineUnits(at *thresholdTest, count, workers int) []Unit {
	if _, out := j.pending[UnitKey{at.path(), at.threshold, true}]; out || count <= 0 {
		return nil
	}
	return []Unit{j.issueUnit(at, new(float64), j.budget(workers, 1), true)}
}
