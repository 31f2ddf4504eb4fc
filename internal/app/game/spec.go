package game

import (
	"cmp"

	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/mancala"
)

// DefaultRules are those of a request that names none.
const DefaultRules = "awari"

// ParseRules reads the rules of a request, which may be left out.
func ParseRules(text string) (mancala.Rules, error) {
	return mancala.ParseRules(cmp.Or(text, DefaultRules))
}

// ParseRulesFor is [ParseRules] for a request with a position. If the rules are left out, they are
// those that the position's text names.
func ParseRulesFor(text, position string) (mancala.Rules, error) {
	if text == "" {
		if named, found := mancala.RulesNamedIn(position); found {
			return named, nil
		}
	}
	return ParseRules(text)
}

// ParseStart reads a starting position, which may be left out.
func ParseStart(rules mancala.Rules, text string, layout mancala.Layout) (mancala.Position, error) {
	if text == "" {
		return rules.Start(), nil
	}
	if err := model.CheckChoice("layout", layout, mancala.Layouts()); err != nil {
		return mancala.Position{}, err
	}
	return rules.ParseLayout(text, layout)
}

// Spec spells out a game that need not be saved. Any field may be left out.
type Spec struct {
	Rules    string `json:"rules"`
	Position string `json:"position"`
	Moves    string `json:"moves"`

	Layout    mancala.Layout    `json:"layout"`
	Numbering mancala.Numbering `json:"numbering"`
	// PlayedOn says that the game went on from here, so that a repeated position does not end it.
	PlayedOn bool `json:"playedOn"`
	// South and North are what sentences call the players.
	South string `json:"south"`
	North string `json:"north"`
}

// Names returns what sentences call the players.
func (s Spec) Names() analysis.Names { return analysis.Names{FitName(s.South), FitName(s.North)} }

// Play returns the game after its moves.
func (s Spec) Play() (*mancala.Game, error) {
	rules, err := ParseRulesFor(s.Rules, s.Position)
	if err != nil {
		return nil, err
	}
	start, err := ParseStart(rules, s.Position, s.Layout)
	if err != nil {
		return nil, err
	}
	board, err := mancala.NewGameFrom(rules, start)
	if err != nil {
		return nil, err
	}
	if err := model.CheckChoice("numbering", s.Numbering, mancala.Numberings()); err != nil {
		return nil, err
	}
	err = board.PlayList(s.Moves, mancala.ListOptions{Numbering: s.Numbering, PlayOn: true})
	if s.PlayedOn {
		board.Resume()
	}
	return board, err
}

// MoveRules returns what rules have in common when the same moves follow from any position:
// their name, their seeds at the start and their stopping at a majority do not matter.
func MoveRules(rules mancala.Rules) mancala.Options {
	options := rules.Options()
	options.Seeds, options.Majority = 0, false
	return options
}
