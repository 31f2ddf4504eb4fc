package cli

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/solve"
)

// verdictResult is what is proven in a four-row game, which has no value.
type verdictResult struct {
	Outcome  solve.Outcome `json:"outcome,omitzero"`
	WinIn    int           `json:"winIn,omitzero"`
	Quickest bool          `json:"quickest,omitzero"`
}

type fourRowResult struct {
	Rules    string `json:"rules"`
	Position string `json:"position"`
	verdictResult
	Move  string                   `json:"move"`
	Line  string                   `json:"line"`
	Moves map[string]verdictResult `json:"moves,omitzero"`
	Nodes uint64                   `json:"nodes"`
}

func verdictOf(result solve.Result) verdictResult {
	return verdictResult{result.Outcome(), result.WinIn, result.Quickest}
}

// checkSolveFlags refuses those that need a value or an endgame table, if the game has four rows.
func checkSolveFlags(command *cobra.Command, rules mancala.Rules) error {
	for _, name := range []string{"at-least", "proof", "job", "table-up-to"} {
		if rules.FourRows() && command.Flags().Changed(name) {
			return badInput(i18n.NewError("four-rows-solve", i18n.Values{"flag": "--" + name, "rules": rules}))
		}
	}
	return nil
}

func (s *solving) printFourRows(game *mancala.Game, result solve.Result, took time.Duration) error {
	mover := game.Position().Turn()
	fields := fourRowResult{
		Rules: game.Rules().String(), Position: game.Position().String(), verdictResult: verdictOf(result),
		Move: result.Move.String(), Line: mancala.FormatMoves(result.Line), Nodes: result.Nodes,
	}
	if s.request.Each {
		fields.Moves = map[string]verdictResult{}
	}
	for _, move := range result.Moves {
		fields.Moves[move.Move.String()] = verdictResult{move.Outcome(), move.WinIn, move.Quickest}
	}
	if *s.asJSON {
		return s.printJSON(fields)
	}
	values := i18n.Values{
		"position": fields.Position, "verdict": s.verdictText(mover, fields.verdictResult), "move": fields.Move, "line": fields.Line,
		"name": s.lang.Text("side." + mover.String()),
	}
	keys := []string{"solve.position", "solve.verdict", "solve.best"}
	switch {
	case game.Over():
		keys = []string{"solve.position", "solve.outcome." + string(fields.Outcome), "solve.over"}
	case fields.Outcome == solve.Unknown:
		keys[2] = "solve.promising"
	case fields.Line != "" && fields.Quickest:
		keys = append(keys, "solve.line")
	case fields.Line != "":
		keys = append(keys, "terminal.best.line")
	}
	var lines []string
	for _, key := range keys {
		lines = append(lines, s.lang.Text(key, values))
	}
	for _, move := range result.Moves {
		lines = append(lines, fmt.Sprintf("  %-4s  %s", move.Move, s.verdictText(mover, fields.Moves[move.Move.String()])))
	}
	if !game.Over() {
		lines = append(lines, s.workText(result, took))
	}
	return s.printLines(lines...)
}

func (p *program) verdictText(mover mancala.Side, verdict verdictResult) string {
	switch {
	case verdict.WinIn != 0:
		return p.winText(mover, verdict.WinIn, verdict.Quickest)
	case verdict.Outcome == solve.Draw:
		return p.lang.Text("solve.drawn")
	}
	return p.lang.Text("solve.unproven")
}

func (p *program) winText(mover mancala.Side, winIn int, quickest bool) string {
	if winIn < 0 {
		mover, winIn = mover.Other(), -winIn
	}
	values := i18n.Values{"name": p.lang.Text("side." + mover.String()), "count": winIn}
	if quickest {
		return p.lang.Text("solve.win-in", values)
	}
	return p.lang.Text("solve.win-within", values)
}
