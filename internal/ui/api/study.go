package api

import (
	"context"

	"github.com/sower/sower/internal/app/study"
)

func (c *call) subject() (study.Subject, error) {
	var request study.Request
	if err := c.decode(&request); err != nil {
		return study.Subject{}, err
	}
	return c.App.Study.Subject(c.ctx, c.Caller, request)
}

func (c *call) hint() error {
	subject, err := c.subject()
	if err != nil {
		return err
	}
	return c.answer(c.App.Study.Hint(c.ctx, c.Caller, subject))
}

func (c *call) choose() error {
	var request study.ChooseRequest
	if err := c.decode(&request); err != nil {
		return err
	}
	return c.stream(func(ctx context.Context, observer study.Observer) (any, error) {
		choice, err := c.App.Study.Choose(ctx, c.Caller, request, observer)
		return MoveLine{"move", choice}, err
	})
}

func (c *call) analyse() error {
	subject, err := c.subject()
	if err != nil {
		return err
	}
	return c.stream(func(ctx context.Context, observer study.Observer) (any, error) {
		last, err := c.App.Study.Analyse(ctx, subject, observer)
		return AnalysisLine{"analysis", last}, err
	})
}

func (c *call) review() error {
	subject, err := c.subject()
	if err != nil {
		return err
	}
	return c.stream(func(ctx context.Context, observer study.Observer) (any, error) {
		review, err := c.App.Study.Review(ctx, c.Caller, subject, observer)
		return ReviewLine{"review", review}, err
	})
}
