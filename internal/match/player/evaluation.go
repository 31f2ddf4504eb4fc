package player

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/internal/match/kgp"
	"github.com/sower/sower/internal/search/bao"
	"github.com/sower/sower/internal/search/lookahead"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// turns returns the search depth of a numbered level, and 0 for any other player.
func (s Spec) turns() int {
	turns, _ := strconv.Atoi(s.Kind())
	return turns
}

func parseEvaluation(text string) (lookahead.Evaluation, error) {
	var names []string
	for _, evaluation := range lookahead.Evaluations() {
		names = append(names, string(evaluation))
	}
	if name := strings.ToLower(text); slices.Contains(names, name) {
		return lookahead.Evaluation(name), nil
	}
	return "", i18n.NewError("option-value", i18n.Values{"option": "eval", "text": i18n.Quote(text), "values": strings.Join(names, ", ")})
}

// CheckRules refuses rules that the player cannot play.
func (s Spec) CheckRules(rules mancala.Rules) error {
	if s.SpeaksKGP() {
		return kgp.CheckRules(rules)
	}
	if rules.FourRows() && !slices.Contains([]lookahead.Evaluation{"", lookahead.Stores, lookahead.Learned}, s.evaluation) {
		return i18n.NewError("four-rows-eval", i18n.Values{"name": s.evaluation, "rules": rules})
	}
	return nil
}

// chooseByEvaluation plays a numbered level with a named evaluation. The evaluations exist only to be
// compared in matches, so they are not part of the public package engine.
func (s Spec) chooseByEvaluation(ctx context.Context, game *mancala.Game, options engine.Options) (engine.Choice, error) {
	if game.Rules().FourRows() {
		return s.chooseInFourRows(ctx, game, options)
	}
	request := lookahead.Request{Turns: s.turns(), Evaluation: s.evaluation, Time: cmp.Or(options.Time, engine.DefaultTime), Nodes: options.Nodes}
	if options.Progress != nil {
		request.Progress = func(fraction float64, turns int, nodes uint64) {
			options.Progress(engine.Progress{Fraction: fraction, Depth: turns, Nodes: nodes})
		}
	}
	result, err := lookahead.Search(ctx, game, request)
	if err != nil {
		return engine.Choice{}, err
	}
	line := result.Lines[options.Random.IntN(len(result.Lines))]
	return engine.Choice{Move: line[0], Line: line, Depth: result.Turns, Nodes: result.Nodes, TimedOut: result.TimedOut}, nil
}

func (s Spec) chooseInFourRows(ctx context.Context, game *mancala.Game, options engine.Options) (engine.Choice, error) {
	result, err := bao.Count(ctx, game, bao.CountRequest{
		Turns: s.turns(), Learned: s.evaluation == lookahead.Learned, Time: cmp.Or(options.Time, engine.DefaultTime), Nodes: options.Nodes,
	})
	if err = cmp.Or(s.CheckRules(game.Rules()), err); err != nil {
		return engine.Choice{}, err
	}
	line := result.Moves[options.Random.IntN(len(result.Moves))].Line
	return engine.Choice{Move: line[0], Line: line, Depth: result.Turns, Nodes: result.Nodes, TimedOut: result.TimedOut}, nil
}
