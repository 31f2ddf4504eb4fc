package cli

import (
	"fmt"
	"strconv"
	"time"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/solve"
)

type solveResult struct {
	Rules    string         `json:"rules"`
	Position string         `json:"position"`
	Lower    int            `json:"lower"`
	Upper    int            `json:"upper"`
	Value    *int           `json:"value,omitzero"`
	Estimate *int           `json:"estimate,omitzero"`
	Outcome  solve.Outcome  `json:"outcome,omitzero"`
	Holds    *bool          `json:"holds,omitzero"`
	Move     string         `json:"move"`
	Line     string         `json:"line"`
	Moves    map[string]any `json:"moves,omitzero"`
	Nodes    uint64         `json:"nodes"`
}

func (s *solving) print(game *mancala.Game, result solve.Result, took time.Duration) error {
	rules, position := game.Rules(), game.Position()
	if rules.FourRows() {
		return s.printFourRows(game, result, took)
	}
	if !game.Over() {
		rules, _ = rules.With("majority", "no") // which any rules allow
	}
	if *s.asJSON {
		return s.printJSON(s.fieldsOf(rules, position, result))
	}
	values := i18n.Values{
		"position": position, "name": s.lang.Text("side." + position.Turn().String()), "value": s.boundsText(result.Bounds),
		"estimate": withSign(result.Estimate), "move": result.Move, "line": mancala.FormatMoves(result.Line),
	}
	lines := []string{s.lang.Text("solve.position", values), s.lang.Text("solve.value", values)}
	if values["rules"] = rules; rules != game.Rules() {
		lines = append(lines, s.lang.Text("solve.rules", values))
	}
	if outcome := result.Outcome(); outcome != solve.Unknown {
		lines = append(lines, s.lang.Text("solve.outcome."+string(outcome), values))
	}
	if holds := s.holds(result); holds != nil {
		values["least"] = withSign(*s.request.AtLeast)
		lines = append(lines, s.lang.Text("solve.holds."+strconv.FormatBool(*holds), values))
	}
	if s.hasEstimate(result) {
		lines = append(lines, s.lang.Text("solve.estimate", values))
	}
	switch {
	case result.Move == (mancala.Move{}):
		return s.printLines(append(lines, s.lang.Text("solve.over"))...)
	case result.Exact():
		lines = append(lines, s.lang.Text("solve.best", values))
	default:
		values["lower"] = withSign(result.Lower)
		lines = append(lines, s.lang.Text("solve.move", values))
	}
	if len(result.Line) > 0 {
		lines = append(lines, s.lang.Text("solve.line", values))
	}
	for _, move := range result.Moves {
		lines = append(lines, fmt.Sprintf("  %s  %s", move.Move, s.boundsText(move.Bounds)))
	}
	return s.printLines(append(lines, s.workText(result, took))...)
}

// hasEstimate is false under --outcome and --at-least, which do not compute an estimate.
func (s *solving) hasEstimate(result solve.Result) bool {
	return !result.Exact() && !s.request.OutcomeOnly && s.request.AtLeast == nil
}

// holds answers --at-least, once that is proven.
func (s *solving) holds(result solve.Result) *bool {
	if s.request.AtLeast != nil {
		if holds, known := result.Reaches(*s.request.AtLeast); known {
			return &holds
		}
	}
	return nil
}

func (s *solving) fieldsOf(rules mancala.Rules, position mancala.Position, result solve.Result) solveResult {
	fields := solveResult{
		Rules: rules.String(), Position: position.String(), Lower: result.Lower, Upper: result.Upper,
		Line: mancala.FormatMoves(result.Line), Nodes: result.Nodes, Holds: s.holds(result),
	}
	if result.Move != (mancala.Move{}) {
		fields.Move = result.Move.String()
	}
	if result.Exact() {
		fields.Value = &result.Lower
	}
	if s.hasEstimate(result) {
		fields.Estimate = &result.Estimate
	}
	if s.request.OutcomeOnly {
		fields.Outcome = result.Outcome()
	}
	if s.request.Each {
		fields.Moves = map[string]any{}
	}
	for _, move := range result.Moves {
		if fields.Moves[move.Move.String()] = move.Lower; !move.Exact() {
			fields.Moves[move.Move.String()] = [2]int{move.Lower, move.Upper}
		}
	}
	return fields
}

func (p *program) boundsText(b solve.Bounds) string {
	if b.Exact() {
		return withSign(b.Lower)
	}
	return p.lang.Text("solve.between", i18n.Values{"lower": withSign(b.Lower), "upper": withSign(b.Upper)})
}

func (s *solving) workText(result solve.Result, took time.Duration) string {
	values := i18n.Values{"nodes": result.Nodes, "time": roughly(took), "seeds": result.TableSeeds}
	if result.TableSeeds == 0 {
		return s.lang.Text("solve.work", values)
	}
	return s.lang.Text("solve.work.table", values)
}
