package api

import (
	"errors"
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
	return c.answer(c.App.List(c.ctx, c.Caller, app.ListRequest{Search: c.search(), After: c.Query.Get("after"), Limit: int(limit)}))
}

func (c *call) search() app.Search {
	get := c.Query.Get
	return app.Search{Text: get("q"), Player: get("player"), Rules: get("rules"), Result: get("result"), From: get("from"), To: get("to")}
}

func (c *call) listPlayers() error { return c.answer(c.App.Players(c.ctx, c.Caller)) }
func (c *call) profile() error     { return c.answer(c.App.Profile(c.ctx, c.Caller, c.search())) }
func (c *call) trash() error       { return relay(c, app.TrashRequest{}, c.App.Trash) }
func (c *call) restore() error     { return relay(c, app.Trashed{}, c.App.Restore) }
func (c *call) saveNotes() error   { return relay(c, app.NotesRequest{Ref: c.ref()}, c.App.SaveNotes) }
func (c *call) saveTree() error    { return relay(c, app.TreeRequest{}, c.App.SaveTree) }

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

func (c *call) exportLibrary() error { return c.export(c.search()) }

func (c *call) exportChosen() error {
	var search app.Search
	if err := c.decode(&search); err != nil {
		return err
	}
	return c.export(search)
}

func (c *call) export(search app.Search) error {
	return c.download("sower-games", func(w io.Writer) error {
		_, err := c.App.Export(c.ctx, c.Caller, search, app.Format(c.Query.Get("format")), w)
		return err
	})
}

// importFile answers only at the end, because a browser reads nothing while it uploads.
func (c *call) importFile() error {
	if c.Size > record.MaxFileSize {
		return TooLarge(record.MaxFileSize)
	}
	problems, err := c.number("problems", 0, app.MostProblems)
	if err != nil {
		return err
	}
	imported, err := c.App.Import(c.ctx, c.Caller, app.ImportRequest{
		File: c.Body, Rules: c.Query.Get("rules"), Ask: c.Query.Has("ask"), Problems: int(problems),
		Layout: mancala.Layout(c.Query.Get("layout")), Numbering: mancala.Numbering(c.Query.Get("numbering")),
	})
	if !errors.Is(err, app.ErrBusy) && !errors.Is(err, app.ErrForbidden) {
		_, _ = io.CopyN(io.Discard, c.Body, record.MaxFileSize) // a client that is still sending would see only a reset
	}
	return c.answer(imported, err)
}
