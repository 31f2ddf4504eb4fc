package mancala

import (
	"maps"
	"strconv"
	"strings"
)

// Error is a fault in a user's input. Its code and values let a program word it
// in another language; [ErrorMessages] lists the codes.
type Error struct {
	code   string
	values map[string]string
}

var errorMessages = map[string]string{
	"unknown-game":    "unknown game {text}; the games are {games}",
	"ambiguous-game":  "{text} is the name of several games; choose one of {games}",
	"unknown-option":  "unknown option {text}; the options are {options}",
	"option-syntax":   "option {text} has no value; write it as name=value, such as seeds=6",
	"option-twice":    "option {option} is given twice; keep one",
	"option-range":    "{option} cannot be {text}; use a whole number from 1 to {max}",
	"option-value":    "{option} cannot be {text}; use one of {values}",
	"endless-relay":   "store=unsown cannot go with relay=yes, since a move might never stop; change one of them",
	"no-scoring":      "store=unsown cannot go with capture=none, since nobody could score; change one of them",
	"position-number": "{text} in the position is not a count of seeds; write a position like {example}",
	"position-length": "the position has {count} numbers, but {rules} needs {pits} pits and 2 stores, like {example}",
	"too-many-seeds":  "the position has more than {max} seeds, which is the limit",
	"move-syntax":     "move {number} ({text}) is not a pit; use the letters {south} and {north}, or the numbers 1 to {max}",
	"game-over":       "move {number} ({move}) comes after the end of the game; remove it or take a move back",
	"already-over":    "the game is already over; take a move back or start a new one",
	"wrong-side":      "move {number} ({move}) is illegal: that pit is the opponent's; legal moves are {legal}",
	"empty-pit":       "move {number} ({move}) is illegal: that pit is empty; legal moves are {legal}",
	"must-cross":      "move {number} ({move}) is illegal: in {rules} a move must reach the opponent's row; legal moves are {legal}",
	"must-feed":       "move {number} ({move}) is illegal: in {rules} a move must feed an opponent who has no seeds; legal moves are {legal}",
	"slam-forbidden":  "move {number} ({move}) is illegal: in {rules} a move may not capture all the opponent's seeds; legal moves are {legal}",
}

// ErrorMessages returns the English message of every error code. A name in
// braces stands for one of the error's values.
func ErrorMessages() map[string]string { return maps.Clone(errorMessages) }

// Code names the kind of fault, such as "must-cross".
func (e *Error) Code() string { return e.code }

// Values returns the particulars that the message mentions. The user's own text
// is quoted, shortened and free of control characters.
func (e *Error) Values() map[string]string { return maps.Clone(e.values) }

// Error returns one line of English that names the cause and the way out.
func (e *Error) Error() string {
	var pairs []string
	for name, value := range e.values {
		pairs = append(pairs, "{"+name+"}", value)
	}
	return strings.NewReplacer(pairs...).Replace(errorMessages[e.code])
}

func newError(code string, namesAndValues ...string) *Error {
	values := make(map[string]string)
	for i := 0; i < len(namesAndValues); i += 2 {
		values[namesAndValues[i]] = namesAndValues[i+1]
	}
	return &Error{code: code, values: values}
}

// quote makes a user's text safe to show on one line.
func quote(text string) string {
	const longest = 40
	text = strings.TrimSpace(text)
	count := 0
	for offset := range text {
		if count++; count > longest {
			return strconv.Quote(text[:offset] + "…")
		}
	}
	return strconv.Quote(text)
}
