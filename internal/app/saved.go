package app

import (
	"crypto/sha256"
	"encoding/base32"
	"slices"
	"strings"
	"time"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// savedGame is a stored game with its moves replayed, ready to be changed.
type savedGame struct {
	Header
	play   *mancala.Game
	undone []mancala.Move // in the order that redo plays them
	movers [2]string      // see creditedMover

	owner                    string
	live                     *live // of a game between friends
	unrated                  bool
	origin                   Origin
	ogn, review, fingerprint string // as in a StoredGame
}

func newSavedGame(play *mancala.Game, seats [2]Seat) (g *savedGame, err error) {
	g = &savedGame{play: play.Clone()}
	g.Header = Header{ID: randomID(), Revision: 1, Created: now()}
	g.Updated = g.Created
	for side, seat := range seats {
		if g.Seats[side], err = seat.canonical(); err != nil {
			return nil, err
		}
	}
	for _, move := range play.Moves() {
		g.credit(move)
	}
	return g, nil
}

const idLength = 12 // 60 bits

func randomID() string { return strings.ToLower(randomText()[:idLength]) }

func hashedID(key string) string {
	sum := sha256.Sum256([]byte(key))
	return strings.ToLower(base32.StdEncoding.EncodeToString(sum[:])[:idLength])
}

// becomeCopy makes the game a new one, which leaves its original as it is stored.
func (g *savedGame) becomeCopy(id string, origin Origin) {
	g.ID, g.Revision, g.Created, g.Updated = id, 1, now(), now()
	g.origin, g.unrated, g.fingerprint = origin, true, ""
}

// now is the time as precisely as it is stored.
func now() time.Time { return time.UnixMicro(time.Now().UnixMicro()) }

func (g *savedGame) toMove() Seat { return g.Seats[g.play.Position().Turn()] }

// resigner is the side that gives up unless told otherwise: the person's, or the side
// to move if both or neither are people.
func (g *savedGame) resigner() mancala.Side {
	side := g.play.Position().Turn()
	if !g.Seats[side].IsHuman() && g.Seats[side.Other()].IsHuman() {
		return side.Other()
	}
	return side
}

// move makes a move for the side to move, and forgets the undone moves.
func (g *savedGame) move(move mancala.Move) error {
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

func (g *savedGame) credit(move mancala.Move) {
	g.movers[move.Side()] = creditedMover(g.movers[move.Side()], g.Seats[move.Side()].Player)
}

// canUndo reports whether undo has anything to take back.
func (g *savedGame) canUndo() bool {
	return g.endedAfterMoves() ||
		slices.ContainsFunc(g.play.Moves(), func(move mancala.Move) bool { return g.stopsAt(move.Side()) })
}

// undo takes back a resignation or an agreement. Otherwise it goes back to before
// a person's last move, or by one move if two computers play.
func (g *savedGame) undo() error {
	if !g.canUndo() {
		return i18n.NewError("nothing-to-undo", nil)
	}
	if g.endedAfterMoves() {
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

// canRedo reports whether redo has anything to bring back.
func (g *savedGame) canRedo() bool { return len(g.undone) > 0 && !g.play.Over() }

// redo replays undone moves up to a person's next turn, or one if two computers play.
func (g *savedGame) redo() error {
	if !g.canRedo() {
		return i18n.NewError("nothing-to-redo", nil)
	}
	for {
		if err := g.play.Play(g.undone[0]); err != nil {
			return err
		}
		if g.undone = g.undone[1:]; len(g.undone) > 0 {
			g.play.Resume() // its players went on from here
		}
		if len(g.undone) == 0 || g.stopsAt(g.undone[0].Side()) {
			return nil
		}
	}
}

// stopsAt reports whether undo and redo stop at a side's turn.
func (g *savedGame) stopsAt(side mancala.Side) bool {
	return g.Seats[side].IsHuman() || !g.Seats[side.Other()].IsHuman()
}

// setSeat changes who plays a side of a game that is not over.
func (g *savedGame) setSeat(side mancala.Side, seat Seat) error {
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

// agree stops the game and shares out the rows. The computer does not agree to lose a game
// that it might yet save.
func (g *savedGame) agree() error {
	position := g.play.Position()
	for _, side := range sides {
		person := side.Other()
		loses := position.Lead(side)+position.Row(side) < position.Row(person)
		if !g.play.Over() && !g.Seats[side].IsHuman() && g.Seats[person].IsHuman() && loses && 2*position.Store(person) <= position.Total() {
			return i18n.NewError("offer-refused", nil)
		}
	}
	return g.play.Agree()
}

// endedAfterMoves reports whether the game ended by something other than a move.
func (g *savedGame) endedAfterMoves() bool {
	return g.play.Ending().ByPlayers() || g.play.Ending() == mancala.Majority && g.play.Rules().Option("majority") == "no"
}

// listed reports whether the game was imported or anyone has moved. A board that was
// only looked at would clutter the list, and a game between friends is listed as each one's copy.
func (g *savedGame) listed() bool { return g.live == nil && (g.begun() || g.ogn != "") }

func (g *savedGame) begun() bool { return len(g.play.Moves())+len(g.undone) > 0 }
