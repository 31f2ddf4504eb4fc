package api

import (
	"github.com/sower/sower/internal/app/account"
	"github.com/sower/sower/internal/app/lessons"
	"github.com/sower/sower/internal/app/training"
)

// Outlines are the lessons of every course, in order.
type Outlines struct {
	Lessons []lessons.Outline `json:"lessons"`
}

func (c *call) courses() error { return c.answer(Outlines{lessons.Outlines(c.Caller.Lang)}, nil) }

func (c *call) course() error {
	found, ok := lessons.CourseOf(c.Caller.Lang, c.ID)
	if !ok {
		return ErrNoRoute
	}
	return c.answer(found, nil)
}

func (c *call) introduction() error {
	found, ok := lessons.IntroductionTo(c.Caller.Lang, c.ID)
	if !ok {
		return ErrNoRoute
	}
	return c.answer(found, nil)
}

func (c *call) lessonPuzzles() error {
	answer, err := c.App.Training.Puzzles(c.ctx, c.Caller, training.PuzzlesRequest{Rules: c.ID})
	if err != nil {
		return err
	}
	if answer.Puzzles = lessons.PuzzlesAfter(c.ID, c.Query.Get("lesson"), answer.Puzzles); answer.Puzzles == nil {
		return ErrNoRoute
	}
	return c.answer(answer, nil)
}

func (c *call) addSolvedStep() error {
	return forward(c, account.SolvedStep{}, c.App.Account.AddSolvedStep)
}
