package library

import (
	"slices"
	"time"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// Header identifies a saved game.
type Header struct {
	ID               string
	Revision         int64 // from 1, and one more for each change
	Created, Updated time.Time
	Seats            [2]Seat // by mancala.Side; change them with Game.SetSeat
}

// Game is a copy of a saved game. The methods that change it are for the function
// given to [Library.Update], which saves the result.
type Game struct {
	Header
	play   *mancala.Game
	undone []mancala.Move // in the order that Redo plays them
	movers [2]string      // see creditedMover

	ogn         string // the record that it was imported from, or ""
	fingerprint []byte // only while it is being imported
}

// State returns a copy of the moves played and the position reached.
func (g *Game) State() *mancala.Game { return g.play.Clone() }

// ToMove returns who plays the side to move.
func (g *Game) ToMove() Seat { return g.Seats[g.play.Position().Turn()] }

// Play makes a move for the side to move, and forgets the undone moves.
func (g *Game) Play(move mancala.Move) error {
	first := len(g.play.Moves()) == 0
	if err := g.play.Play(move); err != nil {
		return err
	}
	if first {
		g.movers = [2]string{}
	}
	g.credit(move)
	g.undone = nil
	return nil
}

func (g *Game) credit(move mancala.Move) {
	g.movers[move.Side()] = creditedMover(g.movers[move.Side()], g.Seats[move.Side()].Player)
}

// CanUndo reports whether Undo has anything to take back.
func (g *Game) CanUndo() bool {
	return chosen(g.play.Ending()) ||
		slices.ContainsFunc(g.play.Moves(), func(move mancala.Move) bool { return g.stopsAt(move.Side()) })
}

// Undo takes back a resignation or an agreement. Otherwise it goes back to before
// a person's last move, or by one move if two computers play.
func (g *Game) Undo() error {
	if !g.CanUndo() {
		return i18n.NewError("nothing-to-undo", nil)
	}
	if chosen(g.play.Ending()) {
		g.play.Undo()
		return nil
	}
	for _, move := range slices.Backward(g.play.Moves()) {
		g.play.Undo()
		g.undone = slices.Insert(g.undone, 0, move)
		if g.stopsAt(move.Side()) {
			break
		}
	}
	return nil
}

// CanRedo reports whether Redo has anything to bring back.
func (g *Game) CanRedo() bool { return len(g.undone) > 0 && !g.play.Over() }

// Redo replays undone moves up to a person's next turn, or one if two computers play.
func (g *Game) Redo() error {
	if !g.CanRedo() {
		return i18n.NewError("nothing-to-redo", nil)
	}
	for {
		if err := g.play.Play(g.undone[0]); err != nil {
			return err
		}
		g.undone = g.undone[1:]
		if len(g.undone) == 0 || g.stopsAt(g.undone[0].Side()) {
			return nil
		}
	}
}

// stopsAt reports whether undo and redo stop at a side's turn.
func (g *Game) stopsAt(side mancala.Side) bool {
	return g.Seats[side].IsHuman() || !g.Seats[side.Other()].IsHuman()
}

// Resign ends the game as a loss for one side.
func (g *Game) Resign(side mancala.Side) error { return g.play.Resign(side) }

// Agree ends the game by agreement.
func (g *Game) Agree() error { return g.play.Agree() }

// SetSeat changes who plays a side of a game that is not over.
func (g *Game) SetSeat(side mancala.Side, seat Seat) error {
	seat, err := seat.canonical()
	if err != nil {
		return err
	}
	if g.play.Over() {
		return i18n.NewError("already-over", nil)
	}
	g.Seats[side] = seat
	return nil
}

func chosen(ending mancala.Ending) bool {
	return ending == mancala.Resignation || ending == mancala.Forfeit || ending == mancala.Agreement
}

// listed reports whether the game was imported or anyone has moved. A board that was
// only looked at would clutter the list.
func (g *Game) listed() bool { return g.begun() || g.ogn != "" }

func (g *Game) begun() bool { return len(g.play.Moves())+len(g.undone) > 0 }
