package mancala

// Resign ends the game as a loss for one side, whatever the stores hold.
func (g *Game) Resign(side Side) error { return g.endByPlayers(state{g.Position(), Resignation, side}) }

// Forfeit is like [Game.Resign], for a side that broke a rule of the contest.
func (g *Game) Forfeit(side Side) error { return g.endByPlayers(state{g.Position(), Forfeit, side}) }

// LoseOnTime is like [Game.Resign], for a side whose clock has run out.
func (g *Game) LoseOnTime(side Side) error { return g.endByPlayers(state{g.Position(), Timeout, side}) }

// AgreeDraw ends the game as a draw, whatever the stores hold.
func (g *Game) AgreeDraw() error {
	return g.endByPlayers(state{position: g.Position(), ending: DrawAgreed})
}

// Agree ends the game by agreement: each side takes its own row. A four-row game is drawn.
func (g *Game) Agree() error {
	t := workingPosition{Position: g.Position()}
	if !t.FourRows() {
		t.sweep(South, North)
	}
	return g.endByPlayers(state{position: t.Position, ending: Agreement})
}

// ClaimMajority ends the game if a store holds more than half of the seeds, even under
// majority=no. It reports whether it did.
func (g *Game) ClaimMajority() bool {
	return g.Position().hasMajority() && g.endByPlayers(state{position: g.Position(), ending: Majority}) == nil
}

func (g *Game) endByPlayers(final state) error {
	if g.Over() {
		return newError("already-over", nil)
	}
	g.pushState(final)
	return nil
}

// Resume reopens a game that ended by repetition, since some players and programs ignore that
// rule, and reports whether it did. A later repetition ends the game again.
func (g *Game) Resume() bool {
	last := len(g.moves)
	if g.Ending() != Repetition || last >= MaxMoves {
		return false
	}
	unswept := workingPosition{Position: g.states[last-1].position}
	g.apply(&unswept, g.moves[last-1])
	g.states[last], g.hashes[last] = state{position: unswept.Position}, hashOf(unswept.Position)
	return true
}

// PlayOn is like [Game.Play], but first resumes a game that a repetition ended. Use it to replay
// a recorded game, whose players may have ignored the repetition.
func (g *Game) PlayOn(move Move) error {
	restore := g.snapshot()
	g.Resume()
	err := g.Play(move)
	if err != nil {
		restore()
	}
	return err
}

// snapshot returns a function that restores the game to its present state.
func (g *Game) snapshot() (restore func()) {
	moves, states, now := len(g.moves), len(g.states), g.currentState()
	return func() {
		g.moves, g.states, g.hashes = g.moves[:moves], g.states[:states-1], g.hashes[:states-1]
		g.pushState(now)
	}
}
