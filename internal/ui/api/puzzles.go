package api

import (
	"strings"

	"github.com/sower/sower/internal/app"
	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/app/puzzles"
)

func (c *call) puzzles() error {
	get := c.Query.Get
	return c.answer(c.App.Puzzles(c.ctx, c.Caller, app.PuzzlesRequest{
		Rules: get("rules"), Positions: strings.FieldsFunc(get("positions"), func(r rune) bool { return r == ',' }),
		Theme: analysis.Theme(get("theme")), Difficulty: puzzles.Difficulty(get("difficulty")),
	}))
}

func (c *call) practice() error {
	get := c.Query.Get
	return c.answer(c.App.Practice(c.ctx, c.Caller, app.PracticeRequest{
		Rules: get("rules"), Date: get("date"), Mode: puzzles.Mode(get("mode")), Theme: analysis.Theme(get("theme")), After: get("after"),
	}))
}

func (c *call) progress() error      { return c.answer(c.App.Progress(c.ctx, c.Caller)) }
func (c *call) provePuzzle() error   { return relay(c, app.Play{}, c.App.ProvePuzzle) }
func (c *call) recordAttempt() error { return relay(c, app.AttemptRequest{}, c.App.RecordAttempt) }
func (c *call) findMistakes() error  { return relay(c, app.MistakesRequest{}, c.App.FindMistakes) }
func (c *call) explore() error       { return relay(c, app.ExploreRequest{}, c.App.Explore) }
