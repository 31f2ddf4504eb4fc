package mancala

import (
	"errors"
	"strings"

	"github.com/sower/sower/internal/text/i18n"
)

// Error reports invalid input. Its code and values let a program handle it, or translate it. The
// codes are:
//
//   - in rules: unknown-game, ambiguous-game, unknown-option, option-syntax,
//     option-twice, option-range, option-value, endless-relay, no-scoring, kept-relay,
//     claim-needs, claim-alone, next-needs, beyond-needs, no-options
//   - in a position: position-number, position-length, too-many-seeds, empty-cell,
//     position-label, position-conflict, position-too-long, position-notation,
//     position-game, claim-rules, claim-store, claim-has-claimed,
//     claim-last-pit, claim-same-number, closed-rules, closed-row
//   - in a position of Bao: bao-position-length, bao-position-field, bao-house, bao-blocked,
//     bao-reserves, bao-total, bao-kujifunza, four-row-drawing
//   - in a move: move-syntax, wrong-side, empty-pit, pit-is-closed, must-cross, must-feed,
//     slam-forbidden, game-over, move-missing, move-round, move-mixed, move-letter,
//     move-landing, move-dots, move-direction
//   - in a move of Bao: bao-move-syntax, bao-reserve-front, bao-single, bao-must-capture,
//     bao-entry-end, bao-no-safari, bao-lone-end, bao-front-first, bao-pit-blocked,
//     bao-house-rests, bao-larger-first
//   - in ending a game: already-over
//   - in a position or a list that has several readings: layout-doubt, numbering-doubt.
//     Their values have each reading under its [Layout] or [Numbering], as in "reading-ring"
//
// Later versions may add codes and values, and reword the messages.
type Error struct {
	coded i18n.Coded
}

// Code names the kind of error, such as "must-cross".
func (e *Error) Code() string { return e.coded.Code() }

// Values returns the details that the message mentions. The user's own text is quoted, shortened
// and free of control characters.
func (e *Error) Values() map[string]string { return e.coded.Values() }

// Error returns one line of English that names the cause and how to fix it.
func (e *Error) Error() string { return e.coded.Error() }

func newError(code string, values i18n.Values) *Error { return &Error{i18n.NewError(code, values)} }

// withNumberingAdvice adds a hint to an error: the numberings under which the moves are legal.
// The values have the moves that each of them gives.
func withNumberingAdvice(err error, choices []string, values i18n.Values) error {
	fault, ok := errors.AsType[*Error](err)
	if !ok || len(choices) == 0 {
		return err
	}
	values[i18n.Advice], values["numbering"] = "numbering", strings.Join(choices, ", --numbering ")
	for name, value := range fault.Values() {
		values[name] = value
	}
	return newError(fault.Code(), values)
}
