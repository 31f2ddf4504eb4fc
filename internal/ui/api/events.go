package api

import (
	"io"
	"math"

	"github.com/sower/sower/internal/app/events"
	"github.com/sower/sower/internal/text/charset"
)

func eventRoutes() []Route {
	return []Route{
		{Method: "GET", Path: "/api/events", Access: WithLibrary, Answer: events.List{}, handle: (*call).listEvents},
		{Method: "POST", Path: "/api/events", Access: WithLibrary, Limits: Limits{TakesSeat: true}, Body: events.CreateRequest{}, Answer: events.View{}, handle: (*call).createEvent},
		{
			Method: "POST", Path: "/api/event-import", Access: WithLibrary, Kind: Upload, Limits: Limits{OwnerBody: events.MaxBytes, OthersBody: events.MaxBytes},
			Query: []string{"name", "rules", "encoding"}, Body: File{}, Answer: events.View{}, handle: (*call).importEvent,
		},
		{Method: "POST", Path: "/api/roster", Access: WithLibrary, Body: events.RosterRequest{}, Answer: events.Roster{}, handle: (*call).readRoster},
		{Method: "GET", Path: "/api/events/{id}", Access: Anyone, Answer: events.View{}, handle: (*call).event},
		{Method: "GET", Path: "/api/events/{id}/news", Access: Anyone, Query: []string{"revision"}, Answer: events.News{}, handle: (*call).eventNews},
		{Method: "GET", Path: "/api/events/{id}/export", Access: Anyone, Query: formatQuery, Answer: File{}, handle: (*call).exportEvent},
		{Method: "POST", Path: "/api/events/{id}/steps", Access: WithLibrary, Body: events.StepRequest{}, Answer: events.View{}, handle: (*call).takeStep},
		{Method: "POST", Path: "/api/events/{id}/undo", Access: WithLibrary, Body: events.UndoRequest{}, Answer: events.View{}, handle: (*call).undoStep},
		{Method: "POST", Path: "/api/events/{id}/redo", Access: WithLibrary, Body: events.UndoRequest{}, Answer: events.View{}, handle: (*call).redoStep},
		{Method: "DELETE", Path: "/api/events/{id}", Access: WithLibrary, handle: (*call).purgeEvent},
	}
}

func (c *call) listEvents() error { return c.answer(c.App.Events.List(c.ctx, c.Caller)) }
func (c *call) event() error      { return c.answer(c.App.Events.Get(c.ctx, c.Caller, c.ID)) }
func (c *call) purgeEvent() error { return c.noContent(c.App.Events.Purge(c.ctx, c.Caller, c.ID)) }
func (c *call) readRoster() error { return forward(c, events.RosterRequest{}, events.ReadRoster) }
func (c *call) undoStep() error   { return forward(c, events.UndoRequest{ID: c.ID}, c.App.Events.Undo) }
func (c *call) redoStep() error   { return forward(c, events.UndoRequest{ID: c.ID}, c.App.Events.Redo) }

func (c *call) createEvent() error {
	return forward(c, events.CreateRequest{Key: c.Key}, c.App.Events.Create)
}

func (c *call) takeStep() error {
	return forward(c, events.StepRequest{ID: c.ID, Key: c.Key}, c.App.Events.Take)
}

func (c *call) eventNews() error {
	revision, err := c.number("revision", 0, math.MaxInt64)
	if err != nil {
		return err
	}
	return c.answer(c.App.Events.News(c.ctx, c.Caller, c.ID, revision))
}

func (c *call) exportEvent() error {
	file, err := c.App.Events.Export(c.ctx, c.Caller, c.ID, c.Query.Get("format"))
	if err != nil {
		return err
	}
	return c.download(file.Name, file.Type, file.Write)
}

func (c *call) importEvent() error {
	encoding, err := charset.Lookup(c.Query.Get("encoding"))
	if err != nil {
		return err
	}
	text := encoding.ConvertFile(c.Body, events.MaxBytes)
	defer text.Close()
	imported, err := c.App.Events.Import(c.ctx, c.Caller, events.ImportRequest{File: text, Name: c.Query.Get("name"), Rules: c.Query.Get("rules"), Key: c.Key})
	_, _ = io.CopyN(io.Discard, c.Body, events.MaxBytes) // a client that is still sending would see only a reset
	return c.answer(imported, err)
}
