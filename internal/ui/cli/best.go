package cli

import (
	"fmt"
	"math"

	"github.com/spf13/cobra"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/internal/app/study"
	"github.com/sower/sower/internal/match/player"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

type bestResult struct {
	Move   string   `json:"move"`
	Score  *int     `json:"score,omitzero"`
	Chance *float64 `json:"chance,omitzero"`
	WinIn  int      `json:"winIn,omitzero"`
	Proven bool     `json:"proven"`
	Line   string   `json:"line"`
	Depth  int      `json:"depth"`
	Nodes  uint64   `json:"nodes"`
}

func bestResultOf(choice engine.Choice) bestResult {
	result := bestResult{
		Move: choice.Move.String(), Score: &choice.Score, WinIn: choice.WinIn, Proven: choice.Proven,
		Line: mancala.FormatMoves(choice.Line), Depth: choice.Depth, Nodes: choice.Nodes,
	}
	if choice.HasChance {
		result.Score, result.Chance = nil, new(rounded(100*choice.Chance))
	}
	return result
}

func (p *program) bestCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "best [RULES]",
		Short:   "Choose a move",
		Example: "  sower best awari --moves CF\n  sower best awele --level 6 --json",
	}
	flags, search, asJSON := p.addGameFlags(command), addThinkingFlags(command), addJSONFlag(command)
	level := addLevelFlag(command)
	flags.display = addLabelsFlag(command)
	search.addNodesFlag(command)

	command.RunE = func(command *cobra.Command, args []string) error {
		game, err := flags.game(args)
		if err != nil {
			return err
		}
		if game.Over() {
			return badInput(i18n.NewError("already-over", nil))
		}
		chooser, err := player.Start(command.Context(), player.Of(*level).Within(search.limits()), p.resources(search, 1))
		if err != nil {
			return err
		}
		defer chooser.Close()
		bar := p.newProgressBar()
		choice, err := chooser.Choose(command.Context(), game, search.random, func(sofar engine.Progress) {
			bar.update(sofar.Fraction, p.lang.Text("terminal.depth", i18n.Values{"depth": sofar.Depth}))
		})
		bar.clear()
		if err != nil {
			return err
		}
		if notice := study.TimeoutNotice(p.lang, choice); notice != "" {
			fmt.Fprintln(p.stderr, "sower:", notice)
		}
		result := bestResultOf(choice)
		if *asJSON {
			return p.printJSON(result)
		}
		values := i18n.Values{
			"move": flags.display.Line(game, []mancala.Move{choice.Move}), "line": flags.display.Line(game, choice.Line),
			"score": withSign(choice.Score), "depth": result.Depth,
			"nodes": result.Nodes, "name": p.lang.Text("side." + choice.Move.Side().String()),
		}
		score := p.lang.Text("terminal.best.score", values)
		switch {
		case choice.WinIn != 0:
			score = p.lang.Text("solve.verdict", i18n.Values{"verdict": p.winText(choice.Move.Side(), choice.WinIn, choice.WinIn == 1)})
		case choice.HasChance: // only a proof is certain
			values["chance"] = int(max(1, min(math.Round(100*choice.Chance), 99)))
			score = p.lang.Text("terminal.best.chance", values)
		case choice.Proven:
			score = p.lang.Text("terminal.best.proven", values)
		}
		return p.printLines(p.lang.Text("terminal.best", values), score,
			p.lang.Text("terminal.best.line", values), p.lang.Text("terminal.best.work", values))
	}
	return command
}
