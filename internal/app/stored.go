package app

import (
	"context"

	"github.com/sower/sower/mancala"
)

// load returns a saved game, or ErrNotFound.
func (a *App) load(ctx context.Context, id string) (*savedGame, error) {
	stored, err := a.store.Get(ctx, id)
	if err != nil {
		return nil, err
	}
	g, ok := stored.replay()
	if !ok {
		return nil, a.damaged()
	}
	return g, nil
}

func (g *savedGame) stored() StoredGame {
	moves := g.play.Moves()
	level, outcome := g.result()
	return StoredGame{
		StoredSummary: StoredSummary{
			Header: g.Header, Rules: g.play.Rules().String(), Position: g.play.Position().String(),
			MoveCount: len(moves), Ending: g.play.Ending(), Winner: g.play.Winner(),
		},
		Start: g.play.Start().String(), Moves: mancala.FormatMoves(moves), Undone: mancala.FormatMoves(g.undone),
		Movers: g.movers, OGN: g.ogn,
		Listed: g.listed(), Game: g.play.Rules().Name(), Level: level, Outcome: outcome,
	}
}

// replay rebuilds a game from its moves, and reports whether they lead to its stored end.
func (s StoredGame) replay() (*savedGame, bool) {
	play, err := Play{Rules: s.Rules, Position: s.Start, Moves: s.Moves, PlayedOn: s.Ending != mancala.Repetition}.game()
	if err != nil {
		return nil, false
	}
	g := &savedGame{Header: s.Header, play: play, movers: s.Movers, ogn: s.OGN}
	for _, letter := range s.Undone {
		move, err := play.ParseMove(string(letter))
		if err != nil {
			return nil, false
		}
		g.undone = append(g.undone, move)
	}
	loser := mancala.South
	if s.Winner == mancala.SouthWins {
		loser = mancala.North
	}
	switch s.Ending {
	case mancala.Resignation:
		err = play.Resign(loser)
	case mancala.Forfeit:
		err = play.Forfeit(loser)
	case mancala.Timeout:
		err = play.LoseOnTime(loser)
	case mancala.DrawAgreed:
		err = play.AgreeDraw()
	case mancala.Majority:
		play.ClaimMajority() // unless the rules have
	case mancala.Agreement:
		err = play.Agree()
	default: // the replay brings about the rest
	}
	return g, err == nil && s.Rules != "" && s.Start != "" && play.Ending() == s.Ending && play.Position().String() == s.Position
}
