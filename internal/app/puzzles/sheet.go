package puzzles

import (
	"slices"
	"strings"

	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/app/reasons"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/solve"
)

// Sheet is a puzzle in the form that an interface shows. It marshals to the JSON of the HTTP API.
type Sheet struct {
	Ref
	Board analysis.Board `json:"board"`
	Turn  string         `json:"turn" enum:"south,north"`
	Goal  Goal           `json:"goal"`
	Target
	Task         string           `json:"task"`
	Proof        Proof            `json:"proof"`
	Line         string           `json:"line"`
	Continuation string           `json:"continuation"`
	Themes       []analysis.Theme `json:"themes"`
	Rating       int              `json:"rating"`
	Level        int              `json:"level"`
	Difficulty   Difficulty       `json:"difficulty" enum:"easy,medium,hard,expert"`

	// A card has none of the fields below.

	// Notation has the line and the continuation in the landing notation, under rules that use it.
	Notation []string `json:"notation,omitempty"`
	// Reason says why the solution is right.
	Reason reasons.Reason `json:"reason,omitzero"`
	// Hints says what to look for at each of the player's steps.
	Hints []string `json:"hints,omitempty"`
	// Wrong has the other legal moves at each of the player's steps, keyed by the move's text.
	Wrong []map[string]Refutation `json:"wrong,omitempty"`
}

// Refutation answers a wrong move.
type Refutation struct {
	Line  string `json:"line"`
	Loss  int    `json:"loss"` // in seeds; at least this many unless Exact, or an estimate under [Best]; 0 if seeds are not the point
	Exact bool   `json:"exact"`
	Text  string `json:"text"` // what the move costs
	// Reason says why it fails, without giving the right move away.
	Reason reasons.Reason `json:"reason"`
}

// Explain puts the reason and the cost together, with the more definite of them first.
func (r Refutation) Explain(label func(mancala.Move) string) string {
	if r.Reason.Kind == reasons.Unclear {
		return r.Text + " " + r.Reason.WithLabels(label)
	}
	return r.Reason.WithLabels(label) + " " + r.Text
}

// Card returns a [Sheet] without the explanations, for lists and previews.
func (p *Puzzle) Card(lang i18n.Language) Sheet {
	return Sheet{
		Ref: p.Ref(), Board: analysis.BoardOf(p.Position), Turn: p.Position.Turn().String(),
		Goal: p.Goal, Target: p.Target, Task: p.Task(lang), Proof: p.Proof(), Line: p.Line, Continuation: p.Continuation,
		Themes: p.Themes, Rating: p.Rating, Level: p.Level(), Difficulty: p.Difficulty(),
	}
}

// Reason says why the solution is right.
func (p *Puzzle) Reason(lang i18n.Language) reasons.Reason {
	return reasons.ForSolution(lang, p.Start(), p.WholeLine(), p.aim())
}

func (p *Puzzle) aim() reasons.Aim {
	switch {
	case p.Goal != Gain:
		return reasons.AnyAim
	case p.Claim:
		return reasons.ToClaim
	case p.Gain == 0:
		return reasons.ToDefend
	default:
		return reasons.ToGain
	}
}

// Sheet returns all that is needed to play the puzzle.
func (p *Puzzle) Sheet(lang i18n.Language) Sheet {
	sheet, game, line := p.Card(lang), p.Start(), p.WholeLine()
	sheet.Reason = p.Reason(lang)
	for i, move := range line {
		if step := len(sheet.Wrong); move.Side() == p.Position.Turn() && step < len(p.Steps) {
			sheet.Hints = append(sheet.Hints, reasons.ForSolution(lang, game, line[i:], p.aim()).Kind.Hint(lang))
			sheet.Wrong = append(sheet.Wrong, p.refutations(lang, game, p.Steps[step], line[i:]))
		}
		_ = game.Play(move) // it is legal
	}
	if p.Rules.LandingNotation() {
		sheet.Notation = game.Notation()
	}
	return sheet
}

// refutations answers each wrong move of one step. rest is the solution from that step on.
func (p *Puzzle) refutations(lang i18n.Language, game *mancala.Game, options []Option, rest []mancala.Move) map[string]Refutation {
	best, _ := onlyBest(options, p.Goal)
	wrong := map[string]Refutation{}
	for _, o := range options {
		if o.Move != best.Move {
			r := p.costOf(lang, best, o)
			reply, _ := mancala.ParseMoves(o.Refutation) // the reason uses as much as is legal
			r.Reason = reasons.ForWrongTry(lang, game, slices.Insert(reply, 0, o.Move), rest, p.aim())
			wrong[o.Move.String()] = r
		}
	}
	return wrong
}

// costOf says by how much a wrong move falls short of the puzzle's goal.
func (p *Puzzle) costOf(lang i18n.Language, best, wrong Option) Refutation {
	r := Refutation{Line: wrong.Refutation, Loss: best.Lower - wrong.Upper, Exact: best.Exact() && wrong.Exact()}
	switch {
	case p.Claim:
		r.Loss, r.Exact, r.Text = 0, false, lang.Text("puzzles.cost.claim")
	case p.Rules.FourRows() && (p.Goal != Gain || wrong.Upper == -gameValue):
		r.Loss, r.Exact, r.Text = 0, false, p.costWithoutSeeds(lang, best, wrong)
	case p.Goal == Best:
		r.Exact, r.Text = false, lang.Count("puzzles.cost.estimate", r.Loss)
	case p.Goal != Gain || !r.Exact:
		r.Text = p.costInSeeds(lang, r, best, wrong)
	case wrong.Upper > 0:
		r.Text = lang.Count("puzzles.cost.gains-less", wrong.Upper, i18n.Values{"goal": p.Gain})
	case wrong.Upper == 0:
		r.Text = lang.Text("puzzles.cost.gains-nothing")
	default:
		r.Text = lang.Count("puzzles.cost.loses", -wrong.Upper)
	}
	return r
}

// costWithoutSeeds says what a move on four rows does to the player's hopes of winning.
func (p *Puzzle) costWithoutSeeds(lang i18n.Language, best, wrong Option) string {
	switch {
	case p.Goal == Best:
		return lang.Text("puzzles.cost.chances", i18n.Values{"best": best.Lower, "wrong": wrong.Upper})
	case wrong.Upper < 0:
		return lang.Text("puzzles.cost.game")
	}
	return lang.Text("puzzles.cost.late")
}

// costInSeeds gives the seeds that a move loses and, in an ending, the change of outcome.
func (p *Puzzle) costInSeeds(lang i18n.Language, r Refutation, best, wrong Option) string {
	sentences := []string{lang.Count("puzzles.cost.bound", r.Loss)}
	if r.Exact {
		sentences[0] = lang.Count("puzzles.cost.exact", r.Loss)
	}
	switch {
	case p.Goal == Gain:
	case best.Lower > 0 && wrong.Upper < 0:
		sentences = append(sentences, lang.Text("puzzles.cost.win-to-loss"))
	case best.Lower > 0 && wrong.Outcome() == solve.Draw:
		sentences = append(sentences, lang.Text("puzzles.cost.win-to-draw"))
	case best.Lower > 0 && wrong.Upper == 0:
		sentences = append(sentences, lang.Text("puzzles.cost.no-win"))
	case best.Outcome() == solve.Draw:
		sentences = append(sentences, lang.Text("puzzles.cost.draw-to-loss"))
	}
	if p.Rules.Options().Majority && len(sentences) > 1 { // the game stops before those seeds are counted
		sentences = sentences[1:]
	}
	return strings.Join(sentences, " ")
}
