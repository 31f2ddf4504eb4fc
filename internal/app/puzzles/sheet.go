package puzzles

import (
	"strings"

	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/solve"
)

// Sheet is a puzzle in the form that an interface shows. It marshals to the JSON of the HTTP API.
type Sheet struct {
	Ref
	Board      analysis.Board   `json:"board"`
	Turn       string           `json:"turn" enum:"south,north"`
	Goal       Goal             `json:"goal"`
	Line       string           `json:"line"`
	Themes     []analysis.Theme `json:"themes"`
	Rating     int              `json:"rating"`
	Level      int              `json:"level"`
	Difficulty Difficulty       `json:"difficulty" enum:"easy,medium,hard,expert"`
	// Wrong has the other legal moves at each of the player's steps, keyed by the move's text.
	Wrong []map[string]Refutation `json:"wrong,omitempty"`
}

// Refutation answers a wrong move.
type Refutation struct {
	Line  string `json:"line"`
	Loss  int    `json:"loss"` // in seeds; at least this many unless Exact
	Exact bool   `json:"exact"`
	Text  string `json:"text"`
}

// Card returns a [Sheet] without the wrong moves, for lists and previews.
func (p *Puzzle) Card() Sheet {
	return Sheet{p.Ref(), analysis.BoardOf(p.Position), p.Position.Turn().String(), p.Goal, p.Line, p.Themes, p.Rating, p.Level(), p.Difficulty(), nil}
}

// Sheet returns all that is needed to play the puzzle.
func (p *Puzzle) Sheet(lang i18n.Language) Sheet {
	sheet := p.Card()
	for _, options := range p.Steps {
		best, _ := onlyBest(options, p.Goal)
		wrong := map[string]Refutation{}
		for _, o := range options {
			if o.Move != best.Move {
				wrong[o.Move.String()] = refutationOf(lang, p.Rules, best, o)
			}
		}
		sheet.Wrong = append(sheet.Wrong, wrong)
	}
	return sheet
}

func refutationOf(lang i18n.Language, rules mancala.Rules, best, wrong Option) Refutation {
	r := Refutation{Line: wrong.Refutation, Loss: best.Lower - wrong.Upper, Exact: best.Exact() && wrong.Exact()}
	sentences := []string{lang.Count("puzzles.cost.bound", r.Loss)}
	if r.Exact {
		sentences[0] = lang.Count("puzzles.cost.exact", r.Loss)
	}
	switch {
	case best.Lower > 0 && wrong.Upper < 0:
		sentences = append(sentences, lang.Text("puzzles.cost.win-to-loss"))
	case best.Lower > 0 && wrong.Outcome() == solve.Draw:
		sentences = append(sentences, lang.Text("puzzles.cost.win-to-draw"))
	case best.Lower > 0 && wrong.Upper == 0:
		sentences = append(sentences, lang.Text("puzzles.cost.no-win"))
	case best.Outcome() == solve.Draw:
		sentences = append(sentences, lang.Text("puzzles.cost.draw-to-loss"))
	}
	if rules.Options().Majority && len(sentences) > 1 { // the game stops before those seeds are counted
		sentences = sentences[1:]
	}
	r.Text = strings.Join(sentences, " ")
	return r
}
