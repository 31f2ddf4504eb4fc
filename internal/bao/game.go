package bao

import (
	"slices"
	"strings"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// Game is a position with those that led to it.
type Game struct {
	history []Position // the present one last
	seen    map[Position]int
}

// NewGame begins one in a position.
func NewGame(start Position) *Game { return &Game{[]Position{start}, map[Position]int{start: 1}} }

// Position returns the present one.
func (g *Game) Position() Position { return g.history[len(g.history)-1] }

// Legal returns the moves in order of pit, with left before right, or none if the game is over.
func (g *Game) Legal() []Move {
	moves, _ := g.state()
	return moves
}

// Ending returns why the game is over, or "".
func (g *Game) Ending() mancala.Ending {
	_, ending := g.state()
	return ending
}

func (g *Game) state() ([]Move, mancala.Ending) {
	p := g.Position()
	switch moves := p.moves(); {
	case p.mover().frontPitsWith(1) == 0:
		return nil, mancala.EmptyRow
	case len(moves) == 0:
		return nil, mancala.NoMove
	case g.seen[p] > 1:
		return nil, mancala.Repetition
	case len(g.history) > mancala.MaxMoves:
		return nil, mancala.Limit
	default:
		return moves, ""
	}
}

// Winner returns "" while the game is going on.
func (g *Game) Winner() mancala.Winner {
	switch g.Ending() {
	case "":
		return ""
	case mancala.EmptyRow, mancala.NoMove:
		return mancala.Winner(g.Position().turn.Other().String())
	default:
		return mancala.Draw
	}
}

// Play makes a move, or refuses it and changes nothing.
func (g *Game) Play(move Move) error {
	if legal := g.Legal(); !slices.Contains(legal, move) {
		return refusal(move.String(), legal)
	}
	g.playLegal(move)
	return nil
}

func (g *Game) playLegal(move Move) {
	next := g.Position().after(move)
	g.history = append(g.history, next)
	g.seen[next]++
}

func refusal(move string, legal []Move) error {
	if len(legal) == 0 {
		return i18n.NewError("bao-game-over", i18n.Values{"move": i18n.Quote(move)})
	}
	return i18n.NewError("bao-move-illegal", i18n.Values{"move": i18n.Quote(move), "legal": FormatMoves(legal)})
}

// PlayMoves plays a list with spaces between its moves, up to the first that it refuses.
func (g *Game) PlayMoves(list string) error {
	for word := range strings.FieldsSeq(list) {
		move, err := g.ParseMove(word)
		if err != nil {
			return err
		}
		g.playLegal(move)
	}
	return nil
}

// Undo takes back the last move, and reports whether there was one.
func (g *Game) Undo() bool {
	if len(g.history) == 1 {
		return false
	}
	last := g.Position()
	if g.seen[last]--; g.seen[last] == 0 {
		delete(g.seen, last)
	}
	g.history = g.history[:len(g.history)-1]
	return true
}

// Perft counts the lines of exactly so many moves.
func (g *Game) Perft(depth int) (leaves uint64) {
	if depth <= 0 {
		return 1
	}
	for _, move := range g.Legal() {
		g.playLegal(move)
		leaves += g.Perft(depth - 1)
		g.Undo()
	}
	return leaves
}
