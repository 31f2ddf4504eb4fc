package record

import (
	"github.com/sower/sower/internal/text/i18n"
)

// Error is a fault in a file. It wraps the cause, which is a [*mancala.Error]
// where the rules, the position or a move is at fault.
type Error struct {
	line  int
	cause error
}

// Line returns the line of the file, counted from 1.
func (e *Error) Line() int { return e.line }

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.cause }

// Error returns one line of English that names the place, the cause and the way out.
func (e *Error) Error() string { return e.place().Error() }

// Code and [Error.Values] let a program word the error in another language.
func (e *Error) Code() string { return e.place().Code() }

// Values returns the "line" and the "cause".
func (e *Error) Values() map[string]string { return e.place().Values() }

func (e *Error) place() i18n.Coded {
	return i18n.NewError("record-line", i18n.Values{"line": e.line, "cause": e.cause})
}
