package api

import (
	"context"

	"github.com/sower/sower/internal/app"
)

func (c *call) study() (app.Study, error) {
	var request app.StudyRequest
	if err := c.decode(&request); err != nil {
		return app.Study{}, err
	}
	return c.App.Study(c.ctx, c.Caller, request)
}

func (c *call) hint() error {
	study, err := c.study()
	if err != nil {
		return err
	}
	return c.answer(c.App.Hint(c.ctx, c.Caller, study))
}

func (c *call) choose() error {
	var request app.ChooseRequest
	if err := c.decode(&request); err != nil {
		return err
	}
	return c.stream(func(ctx context.Context, observer app.Observer) (any, error) {
		choice, err := c.App.Choose(ctx, c.Caller, request, observer)
		return moveLine{"move", choice}, err
	})
}

func (c *call) analyse() error {
	study, err := c.study()
	if err != nil {
		return err
	}
	return c.stream(func(ctx context.Context, observer app.Observer) (any, error) {
		last, err := c.App.Analyse(ctx, c.Caller, study, observer)
		return analysisLine{"analysis", last}, err
	})
}

func (c *call) review() error {
	study, err := c.study()
	if err != nil {
		return err
	}
	return c.stream(func(ctx context.Context, observer app.Observer) (any, error) {
		review, err := c.App.Review(ctx, c.Caller, study, observer)
		return reviewLine{"review", review}, err
	})
}
