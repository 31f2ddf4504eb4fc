package api

import (
	"io"

	"github.com/sower/sower/internal/app"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/record"
)

func (c *call) settings() error { return c.answer(c.App.Settings(c.ctx, c.Caller)) }

func (c *call) mergeSettings() error {
	patch, err := c.readBody()
	if err != nil {
		return err
	}
	return c.answer(c.App.MergeSettings(c.ctx, c.Caller, patch))
}

func (c *call) list() error {
	limit, err := c.number("limit", app.DefaultPageSize, app.MaxPageSize)
	if err != nil {
		return err
	}
	return c.answer(c.App.List(c.ctx, c.Caller, app.ListRequest{After: c.Query.Get("after"), Limit: int(limit)}))
}

func (c *call) results() error { return c.answer(c.App.Results(c.ctx, c.Caller, c.Query.Get("game"))) }

func (c *call) notes() error { return c.answer(c.App.Notes(c.ctx, c.Caller, c.ID)) }

func (c *call) exportGame() error {
	found, err := c.App.Record(c.ctx, c.Caller, c.ID)
	if err != nil {
		return err
	}
	return c.downloadRecord(c.ID, found)
}

func (c *call) exportTree() error {
	var request app.TreeRequest
	if err := c.decode(&request); err != nil {
		return err
	}
	made, err := c.App.RecordOfTree(c.ctx, c.Caller, request)
	if err != nil {
		return err
	}
	return c.downloadRecord("analysis", made)
}

func (c *call) exportLibrary() error {
	return c.download("sower-games", func(w io.Writer) error {
		_, err := c.App.Export(c.ctx, c.Caller, w)
		return err
	})
}

// importFile answers only at the end, because a browser reads nothing while it uploads.
func (c *call) importFile() error {
	if c.Size > record.MaxFileSize {
		return tooLarge(record.MaxFileSize)
	}
	return c.answer(c.App.Import(c.ctx, c.Caller, app.ImportRequest{
		File: c.Body, Rules: c.Query.Get("rules"),
		Layout: mancala.Layout(c.Query.Get("layout")), Numbering: mancala.Numbering(c.Query.Get("numbering")),
	}))
}
