package api

import (
	"strings"

	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/puzzles"
	"github.com/sower/sower/internal/app/study"
	"github.com/sower/sower/internal/app/training"
)

func (c *call) puzzles() error {
	get := c.Query.Get
	return c.answer(c.App.Training.Puzzles(c.ctx, c.Caller, training.PuzzlesRequest{
		Rules: get("rules"), Positions: strings.FieldsFunc(get("positions"), func(r rune) bool { return r == ',' }),
		Theme: analysis.Theme(get("theme")), Difficulty: puzzles.Difficulty(get("difficulty")), Kind: training.Kind(get("kind")),
	}))
}

func (c *call) practice() error {
	get := c.Query.Get
	return c.answer(c.App.Training.Practice(c.ctx, c.Caller, training.PracticeRequest{
		Rules: get("rules"), Date: get("date"), Mode: puzzles.Mode(get("mode")), Theme: analysis.Theme(get("theme")), After: get("after"),
	}))
}

func (c *call) progress() error    { return c.answer(c.App.Training.Progress(c.ctx, c.Caller)) }
func (c *call) provePuzzle() error { return forward(c, game.Spec{}, c.App.Training.ProvePuzzle) }
func (c *call) recordAttempt() error {
	return forward(c, training.AttemptRequest{}, c.App.Training.RecordAttempt)
}
func (c *call) findMistakes() error {
	return forward(c, training.MistakesRequest{}, c.App.Training.FindMistakes)
}
func (c *call) explore() error { return forward(c, study.ExploreRequest{}, c.App.Study.Explore) }
