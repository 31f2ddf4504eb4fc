package api

import (
	"strings"

	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/reference"
	"github.com/sower/sower/internal/text/describe"
)

func (c *call) catalogue() error {
	return c.answer(reference.NewCatalogue(c.Caller, c.App.Version, c.App.Play.HasReferee()), nil)
}

func (c *call) messages() error {
	return c.answer(c.Caller.Lang.Messages(strings.Split(c.Query.Get("omit"), ",")...), nil)
}

func (c *call) rules() error {
	return c.answer(reference.ExplainRules(c.Caller, c.Query.Get("rules"), describe.Start(c.Query.Get("start"))))
}

func (c *call) view() error {
	var spec game.Spec
	if err := c.decode(&spec); err != nil {
		return err
	}
	return c.answer(reference.View(c.Caller, spec))
}

func (c *call) readings() error {
	var spec game.Spec
	if err := c.decode(&spec); err != nil {
		return err
	}
	return c.answer(reference.AllReadings(spec))
}
