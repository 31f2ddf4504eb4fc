package app

import (
	"cmp"
	"slices"

	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/mancala"
)

// DefaultRules are those of a request that names none.
const DefaultRules = "awari"

var sides = [...]mancala.Side{mancala.South, mancala.North}

func parseSide(field, text string) (mancala.Side, error) {
	for _, side := range sides {
		if text == side.String() {
			return side, nil
		}
	}
	return mancala.South, BadField(field)
}

func parseRules(text string) (mancala.Rules, error) {
	return mancala.ParseRules(cmp.Or(text, DefaultRules))
}

// parseStart reads a starting position, which may be left out.
func parseStart(rules mancala.Rules, text string, layout mancala.Layout) (mancala.Position, error) {
	if text == "" {
		return rules.Start(), nil
	}
	if err := checkChoice("layout", layout, mancala.Layouts()); err != nil {
		return mancala.Position{}, err
	}
	return rules.ParseLayout(text, layout)
}

// Play spells out a game that need not be saved. Any field may be left out.
type Play struct {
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

func (p Play) names() analysis.Names { return analysis.Names{FitName(p.South), FitName(p.North)} }

func (p Play) game() (*mancala.Game, error) {
	rules, err := parseRules(p.Rules)
	if err != nil {
		return nil, err
	}
	start, err := parseStart(rules, p.Position, p.Layout)
	if err != nil {
		return nil, err
	}
	game, err := mancala.NewGameFrom(rules, start)
	if err != nil {
		return nil, err
	}
	if err := checkChoice("numbering", p.Numbering, mancala.Numberings()); err != nil {
		return nil, err
	}
	err = game.PlayList(p.Moves, mancala.ListOptions{Numbering: p.Numbering, PlayOn: true})
	if p.PlayedOn {
		game.Resume()
	}
	return game, err
}

// checkChoice refuses a field that is neither empty nor one of some values.
func checkChoice[T ~string](field string, value T, values []T) error {
	if value != "" && !slices.Contains(values, value) {
		return BadField(field)
	}
	return nil
}

// Reading is one thing that a text may mean.
type Reading struct {
	Layout    mancala.Layout    `json:"layout"`
	Numbering mancala.Numbering `json:"numbering"`
	Start     string            `json:"start"`
	Moves     string            `json:"moves"`
	Board     analysis.Board    `json:"board"` // after the moves
}

// Readings are the different games that a position and moves may mean, the usual one first.
type Readings struct {
	Readings []Reading `json:"readings"`
}

// Readings tries a position in every layout that it leaves open, and moves in every
// numbering. It fails only if none makes sense of them.
func (*App) Readings(_ Caller, play Play) (all Readings, err error) {
	rules, err := parseRules(play.Rules)
	if err != nil {
		return all, err
	}
	layouts := mancala.Layouts()
	if readings, _ := rules.Readings(play.Position); len(readings) == 1 || play.Position == "" {
		layouts = layouts[:1]
	}
	for _, play.Layout = range layouts {
		for _, play.Numbering = range mancala.Numberings() {
			game, fault := play.game()
			if err = cmp.Or(err, fault); fault != nil {
				continue
			}
			reading := Reading{play.Layout, play.Numbering, game.Start().String(), mancala.FormatMoves(game.Moves()), analysis.BoardOf(game.Position())}
			if len(game.Moves()) == 0 {
				reading.Board = analysis.BoardOf(game.Start()) // before any sweep
			}
			if !slices.ContainsFunc(all.Readings, func(r Reading) bool { return r.Start == reading.Start && r.Moves == reading.Moves }) {
				all.Readings = append(all.Readings, reading)
			}
		}
	}
	if len(all.Readings) > 0 {
		return all, nil
	}
	return all, err
}
