package mancala

// Resign ends the game as a loss for one side, whatever the stores hold.
func (g *Game) Resign(side Side) error { return g.stop(state{g.Position(), Resignation, side}) }

// Forfeit is like [Game.Resign], for a side that broke a rule of the contest.
func (g *Game) Forfeit(side Side) error { return g.stop(state{g.Position(), Forfeit, side}) }

// LoseOnTime is like [Game.Resign], for a side whose clock has run out.
func (g *Game) LoseOnTime(side Side) error { return g.stop(state{g.Position(), Timeout, side}) }

// AgreeDraw ends the game as a draw, whatever the stores hold.
func (g *Game) AgreeDraw() error { return g.stop(state{position: g.Position(), ending: DrawAgreed}) }

// Agree ends the game by agreement: each side takes its own row.
func (g *Game) Agree() error {
	t := table{Position: g.Position()}
	t.sweep(South, North)
	return g.stop(state{position: t.Position, ending: Agreement})
}

// ClaimMajority ends a game whose rules play on past a majority, and reports whether it
// did: a store must hold more than half of the seeds.
func (g *Game) ClaimMajority() bool {
	return g.Position().hasMajority() && g.stop(state{position: g.Position(), ending: Majority}) == nil
}

func (g *Game) stop(final state) error {
	if g.Over() {
		return newError("already-over", nil)
	}
	g.enter(final)
	return nil
}

// Resume lets play go on from the repeated position that ended the game, as players and
// some programs do, and reports whether it did. A later repetition ends the game again.
func (g *Game) Resume() bool {
	last := len(g.moves)
	if g.Ending() != Repetition || last >= MaxMoves {
		return false
	}
	unswept := table{Position: g.states[last-1].position}
	g.options.sow(&unswept, g.moves[last-1].Pit())
	g.states[last], g.digests[last] = state{position: unswept.Position}, digestOf(unswept.Position)
	return true
}

// PlayOn is [Game.Play] for the moves of a game that has been played: it goes on past a
// repeated position.
func (g *Game) PlayOn(move Move) error {
	restore := g.bookmark()
	g.Resume()
	err := g.Play(move)
	if err != nil {
		restore()
	}
	return err
}

// bookmark returns a function that takes back all that is played or resumed from now on.
func (g *Game) bookmark() (restore func()) {
	moves, states, now := len(g.moves), len(g.states), g.now()
	return func() {
		g.moves, g.states, g.digests = g.moves[:moves], g.states[:states-1], g.digests[:states-1]
		g.enter(now)
	}
}
