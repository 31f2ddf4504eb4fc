package api

import (
	"github.com/sower/sower/internal/app"
	"github.com/sower/sower/internal/app/lessons"
	"github.com/sower/sower/internal/text/describe"
)

func (c *call) catalogue() error { return c.answer(c.App.Catalogue(c.Caller), nil) }

func (c *call) messages() error { return c.answer(c.Caller.Lang.Messages(), nil) }

func (c *call) rules() error {
	return c.answer(c.App.ExplainRules(c.Caller, c.Query.Get("rules"), describe.Start(c.Query.Get("start"))))
}

func (c *call) view() error {
	var play app.Play
	if err := c.decode(&play); err != nil {
		return err
	}
	return c.answer(c.App.View(c.Caller, play))
}

func (c *call) readings() error {
	var play app.Play
	if err := c.decode(&play); err != nil {
		return err
	}
	return c.answer(c.App.Readings(c.Caller, play))
}

func (c *call) lesson() error {
	found, ok := lessons.For(c.Caller.Lang, c.ID)
	if !ok {
		return ErrNoRoute
	}
	return c.answer(found, nil)
}
