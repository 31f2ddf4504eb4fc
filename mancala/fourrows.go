package mancala

import (
	"regexp"
	"slices"
	"strings"

	"github.com/sower/sower/internal/text/i18n"
)

// A four-row board has a front row and a back row for each side. Its pits count from 0 to 7 along
// the front row and from 8 to 15 along the back one, each from the owner's left.
const (
	RowPits     = 8           // in each of the four rows
	FourRowPits = 2 * RowPits // a side
)

// fourRowBoard is a position of a four-row game, with that game's rules. It is an immutable value
// that == compares. History, repetition, lists of moves and the players' endings belong to [Game],
// so another such game needs only one of these and a row in presets.
type fourRowBoard interface {
	sideToMove() Side
	withTurn(Side) fourRowBoard
	pit(side Side, pit int) fourRowPit
	reserve(Side) int
	// legal returns the moves in order of pit, with left before right.
	legal() []Move
	// illegalReason returns the code of the error that a move of the side to move is, or "".
	illegalReason(Move) string
	// after plays a legal move, and tells record of each step.
	after(move Move, record func(Event)) fourRowBoard
	// loss returns why the side to move has lost, or "".
	loss() Ending
	String() string
}

type fourRowPit struct {
	seeds          int
	house, blocked bool
}

// fourRowGame is what a preset of the four-row family has in place of options.
type fourRowGame struct {
	start fourRowBoard
	seeds int // in each pit of the start, or 0 if they differ
	// parse reads the notation.
	parse func(text string) (fourRowBoard, error)
	// admit returns why a board is not one of this game's, or nil.
	admit func(fourRowBoard) error
}

// FourRows reports whether the game has four rows and no stores, as Bao does. Such a game has no
// options, and is won or lost with no margin.
func (r Rules) FourRows() bool { return r.fourRows() != nil }

func (r Rules) fourRows() *fourRowGame { return presets[r.preset].fourRows }

// FourRows reports whether this is a position of a game with [Rules.FourRows].
func (p Position) FourRows() bool { return p.fourRows != nil }

func positionOf(board fourRowBoard) Position {
	return Position{twoRows: twoRows{pits: FourRowPits, turn: board.sideToMove()}, fourRows: board}
}

// Reserve returns the seeds that a side of a four-row game has yet to bring into play.
func (p Position) Reserve(side Side) int {
	if !p.FourRows() {
		return 0
	}
	return p.fourRows.reserve(side)
}

// House reports whether a pit is a house (nyumba) that its side still owns.
func (p Position) House(side Side, pit int) bool {
	return p.FourRows() && p.fourRows.pit(side, pit).house
}

// Blocked reports whether a pit may not be lifted in this turn (takasia).
func (p Position) Blocked(side Side, pit int) bool {
	return p.FourRows() && p.fourRows.pit(side, pit).blocked
}

func (r Rules) parseFourRows(text string) (Position, error) {
	if len(text) > maxPositionText {
		return Position{}, newError("position-too-long", i18n.Values{"max": maxPositionText >> 10})
	}
	if text = normalizeText(text); isDrawn(text) {
		var err error
		if text, err = r.notationOfDrawing(text); err != nil {
			return Position{}, err
		}
	}
	board, err := r.fourRows().parse(text)
	if err == nil {
		err = r.fourRows().admit(board)
	}
	if err != nil {
		return Position{}, err
	}
	return positionOf(board), nil
}

// Direction is the way that a move of a four-row game goes, as its player sees it.
type Direction byte

// The directions. A move of a two-row game has neither.
const (
	Left  Direction = 'L'
	Right Direction = 'R'
)

// NewFourRowMove returns a move of a four-row game. It returns the zero Move if there is no such
// pit or direction.
func NewFourRowMove(side Side, pit int, direction Direction, safari bool) Move {
	if side > North || pit < 0 || pit >= FourRowPits || direction != Left && direction != Right {
		return Move{}
	}
	return Move{letter: firstLetters[side] + byte(pit/RowPits), number: uint8(pit%RowPits + 1), direction: direction, safari: safari}
}

// Direction returns the way that the first seed travels along its row. For a capture with a
// reserve seed it is the end at which the captured seeds enter. It is 0 in a two-row game.
func (m Move) Direction() Direction { return m.direction }

// Safari reports whether the player goes on from their house, where they could have stopped.
func (m Move) Safari() bool { return m.safari }

func (m Move) isFourRow() bool { return m.direction != 0 }

func fourRowPitName(side Side, pit int) string {
	return NewFourRowMove(side, pit, Left, false).String()[:2]
}

var fourRowMoveText = regexp.MustCompile(`^([ABab])([1-8])([LRlr]?)(>?)$`)

// splitFourRowMove reads a move whose direction may be missing. It is then Left.
func splitFourRowMove(text string) (move Move, hasDirection, ok bool) {
	parts := fourRowMoveText.FindStringSubmatch(text)
	if parts == nil {
		return Move{}, false, false
	}
	move = Move{letter: text[0], number: text[1] - '0', direction: Left, safari: parts[4] != ""}
	if strings.EqualFold(parts[3], "R") {
		move.direction = Right
	}
	return move, parts[3] != "", true
}

// parseFourRowMove reads a move as people write it: a * means nothing, and the direction may be
// left out where only one is legal. If anyCase is set, the pit is the side to move's.
func (g *Game) parseFourRowMove(text string, anyCase bool) (Move, error) {
	move, hasDirection, ok := splitFourRowMove(strings.ReplaceAll(text, "*", ""))
	if !ok {
		return Move{}, g.syntaxError(text, Around)
	}
	side := move.Side()
	if anyCase {
		side = g.Position().Turn()
	}
	move = NewFourRowMove(side, move.Pit(), move.direction, move.safari)
	if hasDirection {
		return move, nil
	}
	fitting := slices.DeleteFunc(g.Legal(), func(m Move) bool {
		return m.letter != move.letter || m.number != move.number || m.safari != move.safari
	})
	switch len(fitting) {
	case 0:
		return move, nil // playing it names the rule that it breaks
	case 1:
		return fitting[0], nil
	}
	return Move{}, newError("move-direction", i18n.Values{"number": len(g.moves) + 1, "text": i18n.Quote(text), "legal": FormatMoves(fitting)})
}
