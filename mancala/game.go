package mancala

import (
	"slices"
	"strings"

	"github.com/sower/sower/internal/text/i18n"
)

// Game is a starting position and the moves played from it. Make one with
// [NewGame] or [NewGameFrom]. Its methods that only read may run concurrently.
type Game struct {
	rules   Rules
	options Options // of the rules, kept at hand for every move
	start   Position
	moves   []Move
	// states has one entry for the start, one for each move, and one more if the
	// players ended the game.
	states []state
	// hashes has a one-byte hash of each state's position, so that a repetition is quick to find
	// in a long game.
	hashes []byte
}

type state struct {
	position Position // after any sweep
	ending   Ending
	loser    Side // who resigned, forfeited or ran out of time
}

// NewGame starts a game from the usual position.
func NewGame(rules Rules) *Game { return startGame(rules, rules.Start()) }

// NewGameFrom starts a game from any position with the rules' number of pits, and no
// claimed or closed pit unless they allow it. The game may be over at once.
func NewGameFrom(rules Rules, start Position) (*Game, error) {
	if rules.FourRows() && !start.FourRows() {
		return nil, newError("bao-position-length", i18n.Values{"found": 2*start.Pits() + 3, "wanted": baoFields})
	}
	if start.Pits() != rules.Pits() {
		return nil, rules.lengthError(2*start.Pits() + 2)
	}
	if start.HasClaims() && !rules.Options().Claims {
		return nil, rules.claimError()
	}
	if start.HasClosedPits() && !rules.HasRounds() {
		return nil, rules.closedError()
	}
	if rules.FourRows() {
		if err := rules.fourRows().admit(start.fourRows); err != nil {
			return nil, err
		}
	}
	return startGame(rules, start), nil
}

func startGame(rules Rules, start Position) *Game {
	g := &Game{rules: rules, options: rules.Options(), start: start}
	t := workingPosition{Position: start}
	ending := g.endIfOver(&t, 0)
	g.pushState(state{position: t.Position, ending: ending})
	return g
}

// Clone returns an independent copy.
func (g *Game) Clone() *Game {
	return &Game{g.rules, g.options, g.start, slices.Clone(g.moves), slices.Clone(g.states), slices.Clone(g.hashes)}
}

// Rules returns the rules in force.
func (g *Game) Rules() Rules { return g.rules }

// Start returns the position that the game began from, before any sweep.
func (g *Game) Start() Position { return g.start }

// Position returns the current position, after the sweep if the game has ended.
func (g *Game) Position() Position { return g.currentState().position }

// Moves returns the moves played so far.
func (g *Game) Moves() []Move { return slices.Clone(g.moves) }

// History returns the position in which each of the moves was played.
func (g *Game) History() []Position {
	positions := make([]Position, len(g.moves))
	for i := range positions {
		positions[i] = g.states[i].position
	}
	return positions
}

// Over reports whether the game has ended.
func (g *Game) Over() bool { return g.Ending() != "" }

// Ending returns why the game ended, or "" while play goes on.
func (g *Game) Ending() Ending { return g.currentState().ending }

// Winner returns the outcome, or "" while play goes on.
func (g *Game) Winner() Winner {
	now := g.currentState()
	lead := now.position.Lead(South)
	switch {
	case now.ending == "":
		return ""
	case now.ending == DrawAgreed:
		return Draw
	case now.ending.Outright():
		return Winner(now.loser.Other().String())
	case g.rules.FourRows() && (now.ending == EmptyRow || now.ending == NoMove):
		return Winner(now.position.Turn().Other().String())
	case g.rules.FourRows():
		return Draw
	case lead > 0:
		return SouthWins
	case lead < 0:
		return NorthWins
	}
	return Draw
}

// Legal returns the legal moves in order of pit; none once the game is over.
func (g *Game) Legal() []Move {
	if g.Over() {
		return nil
	}
	if g.rules.FourRows() {
		return g.Position().fourRows.legal()
	}
	return g.options.legal(g.Position())
}

// Check returns why a move cannot be played now, or nil if it can.
func (g *Game) Check(move Move) error {
	var code string
	switch {
	case move.Pit() < 0 || move.Pit() >= g.start.Pits() || move.isFourRow() != g.rules.FourRows():
		return g.syntaxError(move.String(), Around)
	case g.Over():
		code = "game-over"
	case move.Side() != g.Position().Turn():
		code = "wrong-side"
	case g.Position().Closed(move.Side(), move.Pit()):
		code = "pit-is-closed"
	case g.rules.FourRows():
		code = g.Position().fourRows.illegalReason(move)
	default:
		code = g.options.illegalReasons(g.Position())[move.Pit()]
	}
	if code == "" {
		return nil
	}
	legal := strings.Join(SplitMoves(FormatMoves(g.Legal())), " ")
	return newError(code, i18n.Values{
		"number": len(g.moves) + 1, "move": move.String(), "rules": g.rules.String(), "legal": legal,
	})
}

// Play makes a move. An illegal one leaves the game as it was.
func (g *Game) Play(move Move) error {
	if err := g.Check(move); err != nil {
		return err
	}
	g.playLegal(move)
	return nil
}

func (g *Game) playLegal(move Move) {
	next := g.stateAfter(&workingPosition{Position: g.Position()}, move)
	g.moves = append(g.moves, move)
	g.pushState(next)
}

// Events returns what a move would do, step by step, without playing it.
func (g *Game) Events(move Move) ([]Event, error) {
	if err := g.Check(move); err != nil {
		return nil, err
	}
	t := workingPosition{Position: g.Position(), recording: true}
	t.events = make([]Event, 0, t.Seeds(move.Side(), move.Pit())+3) // enough for most moves
	g.stateAfter(&t, move)
	return t.events, nil
}

func (g *Game) stateAfter(t *workingPosition, move Move) state {
	again := g.apply(t, move)
	ending := g.endIfOver(t, len(g.moves)+1)
	if again && ending == "" {
		t.record(Event{Kind: ExtraMove, Side: t.turn, Pit: StorePit})
	}
	return state{position: t.Position, ending: ending}
}

// apply plays a move in a position, and reports whether its player moves again.
func (g *Game) apply(t *workingPosition, move Move) (again bool) {
	if t.FourRows() {
		t.Position, t.events = t.afterFourRows(move)
		return false
	}
	return g.options.sow(t, move.Pit()).again
}

// Undo takes back an ending that came after the last move, such as a resignation, and
// otherwise that move. It reports whether there was anything to take back.
func (g *Game) Undo() bool {
	if len(g.states) == 1 {
		return false
	}
	g.states = g.states[:len(g.states)-1]
	g.hashes = g.hashes[:len(g.states)]
	g.moves = g.moves[:len(g.states)-1]
	return true
}

func (g *Game) pushState(next state) {
	g.states = append(g.states, next)
	g.hashes = append(g.hashes, hashOf(next.position))
}

func (g *Game) currentState() state { return g.states[len(g.states)-1] }
