package record

import (
	"github.com/sower/sower/internal/text/i18n"
)

// Error reports a problem at a line of a file. It wraps the cause, which is a [*mancala.Error] if
// the rules, the position or a move is invalid.
type Error struct {
	line  int
	cause error
}

// Line returns the line of the file, counted from 1.
func (e *Error) Line() int { return e.line }

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.cause }

// Error returns one line of English that names the line, the cause and how to fix it.
func (e *Error) Error() string { return e.withLine().Error() }

// Code and [Error.Values] let a program translate the error.
func (e *Error) Code() string { return e.withLine().Code() }

// Values returns the "line" and the "cause".
func (e *Error) Values() map[string]string { return e.withLine().Values() }

func (e *Error) withLine() i18n.Coded {
	return i18n.NewError("record-line", i18n.Values{"line": e.line, "cause": e.cause})
}
