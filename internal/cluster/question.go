package cluster

import (
	"strconv"

	"github.com/sower/sower/internal/search/proof"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/solve"
)

// Question is what a job proves. Its JSON is part of a job's folder.
type Question struct {
	Rules    string `json:"rules"` // with majority=no
	Position string `json:"position"`
	// Goal is "value", "outcome" or "at-least".
	Goal    string `json:"goal"`
	AtLeast int    `json:"atLeast,omitzero"`
	Each    bool   `json:"each,omitzero"`
}

const (
	goalValue   = "value"
	goalOutcome = "outcome"
	goalAtLeast = "at-least"
)

// NewQuestion turns a solver request into a question. The game must not be over.
func NewQuestion(rules mancala.Rules, position mancala.Position, request solve.Request) Question {
	if changed, err := rules.With("majority", "no"); err == nil {
		rules = changed
	}
	q := Question{Rules: rules.String(), Position: position.String(), Goal: goalValue, Each: request.Each}
	if request.AtLeast != nil {
		q.Goal, q.AtLeast = goalAtLeast, *request.AtLeast
	} else if request.OutcomeOnly {
		q.Goal = goalOutcome
	}
	return q
}

// String returns the arguments of "sower solve" that ask the question.
func (q Question) String() string {
	text := q.Rules + " --position " + q.Position
	switch q.Goal {
	case goalOutcome:
		text += " --outcome"
	case goalAtLeast:
		text += " --at-least " + strconv.Itoa(q.AtLeast)
	}
	if q.Each {
		text += " --each"
	}
	return text
}

func (q Question) game() (*mancala.Game, error) {
	rules, err := mancala.ParseRules(q.Rules)
	if err == nil {
		_, err = rules.With("majority", "no") // which refuses four rows, as a job must
	}
	if err != nil {
		return nil, err
	}
	position, err := rules.ParsePosition(q.Position)
	if err != nil {
		return nil, err
	}
	return mancala.NewGameFrom(rules, position)
}

// window returns the lowest and highest thresholds that the question depends on. They are net gains,
// so the mover's present lead is subtracted.
func (q Question) window(lead int) proof.Bounds {
	switch q.Goal {
	case goalOutcome:
		return proof.Bounds{Lower: -lead, Upper: 1 - lead}
	case goalAtLeast:
		return proof.Bounds{Lower: q.AtLeast - lead, Upper: q.AtLeast - lead}
	}
	return proof.Bounds{Lower: -mancala.MaxTotalSeeds, Upper: mancala.MaxTotalSeeds}
}
