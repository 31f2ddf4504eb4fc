package reference

import (
	"cmp"
	"slices"

	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/mancala"
)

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
	Rules    string    `json:"rules"` // as given, or as the position names them
	Readings []Reading `json:"readings"`
}

// AllReadings tries a position in every layout that it leaves open, and moves in every
// numbering. It fails only if none makes sense of them.
func AllReadings(spec game.Spec) (all Readings, err error) {
	rules, err := game.ParseRulesFor(spec.Rules, spec.Position)
	if err != nil {
		return all, err
	}
	all.Rules = rules.String()
	layouts := []mancala.Layout{mancala.PitsFirst}
	if spec.Position != "" {
		boards, err := rules.Readings(spec.Position)
		if err != nil {
			return all, err
		}
		layouts = nil
		for _, board := range boards {
			layouts = append(layouts, board.Layout)
		}
	}
	for _, spec.Layout = range layouts {
		for _, spec.Numbering = range mancala.Numberings() {
			board, fault := spec.Play()
			if err = cmp.Or(err, fault); fault != nil {
				continue
			}
			reading := Reading{spec.Layout, spec.Numbering, board.Start().String(), mancala.FormatMoves(board.Moves()), analysis.BoardOf(board.Position())}
			if len(board.Moves()) == 0 {
				reading.Board = analysis.BoardOf(board.Start()) // before any sweep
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
