package tui

import (
	"errors"
	"strconv"
	"strings"
	"unicode"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// Labels is a way of naming the pits. The zero value is the game's own.
type Labels string

// The styles of label.
const (
	Around   Labels = "around"   // from 1, round the board
	Distance Labels = "distance" // from the owner's store
	Side     Labels = "side"     // from 1 along each row
	Letters  Labels = "letters"
)

// LabelStyles returns the styles of label.
func LabelStyles() []Labels { return []Labels{Around, Distance, Letters, Side} }

// Rotation is the way that seeds go round a board of two rows. The zero value is the game's own.
type Rotation string

// The ways round.
const (
	Clockwise     Rotation = "clockwise"
	Anticlockwise Rotation = "anticlockwise"
)

// Display is how a board is drawn. It has no effect on play. Only Turned applies to four rows.
type Display struct {
	Labels   Labels
	Rotation Rotation
	Turned   bool // North is at the bottom
}

func (d Display) clockwise(rules mancala.Rules) bool {
	return !rules.FourRows() && (d.Rotation == Clockwise || d.Rotation == "" && rules.Clockwise())
}

func (d *Display) mirror(rules mancala.Rules) {
	if d.clockwise(rules) {
		d.Rotation = Anticlockwise
	} else {
		d.Rotation = Clockwise
	}
}

func (d Display) bottom() mancala.Side {
	if d.Turned {
		return mancala.North
	}
	return mancala.South
}

// countsRight reports whether a side's pits count from left to right on the screen.
func (d Display) countsRight(rules mancala.Rules, side mancala.Side) bool {
	return (side == d.bottom()) != d.clockwise(rules)
}

// labeller names the pits of one board.
type labeller struct {
	style Labels
	pits  int
}

func (d Display) labeller(rules mancala.Rules) labeller {
	style := d.Labels
	if rules.FourRows() {
		style = Letters
	} else if style == "" {
		switch rules.Name() {
		case "awele":
			style = Around
		case "awari":
			style = Distance
		case "toguz", "bestemshe", "mangala":
			style = Side
		default:
			style = Letters
		}
	}
	return labeller{style, rules.Pits()}
}

// PitLabels returns what a board calls each pit under some rules, unless other labels were chosen.
func PitLabels(rules mancala.Rules) func(mancala.Move) string { return Display{}.labeller(rules).label }

func (l labeller) label(move mancala.Move) string {
	if l.style == Letters {
		return move.String()
	}
	return l.number(move)
}

// written returns a legal move as a list of moves has it.
func (l labeller) written(game *mancala.Game, move mancala.Move) string {
	if l.style == Side && game.Rules().LandingNotation() {
		text, _ := game.Notate(move) // it is legal
		return text
	}
	return l.label(move)
}

// number is what a digit key means: the label, or the count round the board where
// the labels are letters.
func (l labeller) number(move mancala.Move) string {
	return strconv.Itoa(l.numbering().Of(move, l.pits))
}

func (l labeller) numbering() mancala.Numbering {
	switch l.style {
	case Distance:
		return mancala.Distance
	case Side:
		return mancala.AlongSide
	default:
		return mancala.Around
	}
}

// Numbering returns how the labels number the pits. Letters count as around the board.
func (d Display) Numbering(rules mancala.Rules) mancala.Numbering {
	return d.labeller(rules).numbering()
}

func (l labeller) list(moves []mancala.Move) string {
	labels := make([]string, len(moves))
	for i, move := range moves {
		labels[i] = l.label(move)
	}
	return strings.Join(labels, " ")
}

// row returns a side's pits in sowing order, on a board of two rows.
func (l labeller) row(side mancala.Side) []mancala.Move {
	moves := make([]mancala.Move, l.pits)
	for pit := range moves {
		moves[pit] = mancala.NewMove(side, pit)
	}
	return moves
}

// parse reads a number, or a letter in either case, as a pit. A label that both rows share means
// the pit of the side to move. Text that names no pit may be a move in the landing notation.
func (l labeller) parse(game *mancala.Game, text string) (mancala.Move, error) {
	if game.Rules().FourRows() {
		return parseFourRowMove(game, text)
	}
	turn := game.Position().Turn()
	for _, move := range append(l.row(turn), l.row(turn.Other())...) {
		if text == l.number(move) || strings.EqualFold(text, move.String()) {
			return move, nil
		}
	}
	if game.Over() {
		return mancala.Move{}, i18n.NewError("already-over", nil)
	}
	move, err := game.ParseLanding(text)
	if !hasCode(err, "move-syntax") {
		return move, err
	}
	return mancala.Move{}, i18n.NewError("no-such-label", i18n.Values{"text": i18n.Quote(text), "legal": l.list(game.Legal())})
}

// parseFourRowMove reads a move of the side to move, in either case. With no letter for the row, the
// pit is in the front one.
func parseFourRowMove(game *mancala.Game, text string) (mancala.Move, error) {
	if game.Over() {
		return mancala.Move{}, i18n.NewError("already-over", nil)
	}
	word := strings.ToLower(strings.Join(strings.Fields(text), ""))
	if strings.IndexFunc(word, unicode.IsDigit) == 0 {
		word = "a" + word
	}
	if game.Position().Turn() == mancala.South {
		word = strings.ToUpper(word)
	}
	move, err := game.ParseMove(word)
	if hasCode(err, "bao-move-syntax") {
		err = i18n.NewError("no-such-label", i18n.Values{"text": i18n.Quote(text), "legal": mancala.FormatMoves(game.Legal())})
	}
	return move, err
}

func hasCode(err error, code string) bool {
	coded, ok := errors.AsType[i18n.Coded](err)
	return ok && coded.Code() == code
}

// check is [mancala.Game.Check], with the pits named as the player sees them.
func (l labeller) check(game *mancala.Game, move mancala.Move) error {
	if game.Over() {
		return i18n.NewError("already-over", nil)
	}
	err := game.Check(move)
	refusal, ok := errors.AsType[*mancala.Error](err)
	if !ok {
		return err
	}
	values := i18n.Values{}
	for name, value := range refusal.Values() {
		values[name] = value
	}
	values["move"], values["legal"] = l.label(move), l.list(game.Legal())
	return i18n.NewError(refusal.Code(), values)
}
