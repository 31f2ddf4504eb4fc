package engine

import (
	"context"

	"github.com/sower/sower/internal/search/bao"
	"github.com/sower/sower/mancala"
)

func chooseByCount(ctx context.Context, game *mancala.Game, turns int, options Options) (Choice, error) {
	choiceOf := func(result bao.CountResult, index int) Choice {
		move := result.Moves[index]
		return Choice{
			Move: move.Line[0], Score: move.Lead, Estimate: float64(move.Lead), WinIn: move.WinIn, Proven: move.WinIn != 0,
			Line: move.Line, Depth: result.Turns, Nodes: result.Nodes, TimedOut: result.TimedOut,
		}
	}
	request := bao.CountRequest{Turns: turns, Time: options.Time, Nodes: options.Nodes, Progress: options.progress()}
	if options.Report != nil {
		request.Report = func(result bao.CountResult) { options.Report(choiceOf(result, 0)) }
	}
	result, err := bao.Count(ctx, game, request)
	if err != nil {
		return Choice{}, err
	}
	return choiceOf(result, options.Random.IntN(len(result.Moves))), nil
}

func chooseByChance(ctx context.Context, game *mancala.Game, options Options) (Choice, error) {
	choiceOf := func(result bao.Result) Choice {
		move := result.Moves[0]
		return Choice{
			Move: move.Line[0], Chance: move.Chance, HasChance: true, WinIn: move.WinIn, Proven: move.WinIn != 0,
			Line: move.Line, Depth: result.Depth, Nodes: result.Nodes,
		}
	}
	request := bao.Request{
		Time: options.Time, Usual: max(0, options.UsualTime), Nodes: options.Nodes, Depth: max(0, options.Depth), Random: options.Random,
		Progress: options.progress(),
	}
	if options.Report != nil {
		request.Report = func(result bao.Result) { options.Report(choiceOf(result)) }
	}
	options.Workspace.inner.Reserve(options.Workspace.fourRows.Memory)
	result, err := options.Workspace.fourRows.Search(ctx, game, request)
	if err != nil {
		return Choice{}, err
	}
	return choiceOf(result), nil
}
