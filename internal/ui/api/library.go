package api

import (
	"io"
	"math"

	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/app/archive"
	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/habits"
	"github.com/sower/sower/internal/app/library"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/text/charset"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/record"
)

func (c *call) list() error {
	limit, err := c.number("limit", library.DefaultPageSize, library.MaxPageSize)
	if err != nil {
		return err
	}
	return c.answer(c.App.Library.List(c.ctx, c.Caller, library.ListRequest{Search: c.search(), After: c.Query.Get("after"), Limit: int(limit)}))
}

func (c *call) habits() error {
	limit, err := c.number("limit", habits.DefaultLimit, habits.MaxLimit)
	if err != nil {
		return err
	}
	return c.answer(c.App.Habits.Report(c.ctx, c.Caller, habits.Request{Search: c.search(), Limit: int(limit)}))
}

func (c *call) search() library.Search {
	get := c.Query.Get
	return library.Search{Text: get("q"), Player: get("player"), Rules: get("rules"), Result: get("result"), From: get("from"), To: get("to")}
}

func (c *call) players() error { return c.answer(c.App.Library.Players(c.ctx, c.Caller)) }
func (c *call) profile() error { return c.answer(c.App.Library.Profile(c.ctx, c.Caller, c.search())) }
func (c *call) trash() error   { return forward(c, library.TrashRequest{}, c.App.Library.Trash) }
func (c *call) restore() error { return forward(c, library.Trashed{}, c.App.Library.Restore) }
func (c *call) saveNotes() error {
	return forward(c, library.NotesRequest{Ref: game.Ref{ID: c.ID}}, c.App.Library.SaveNotes)
}
func (c *call) saveTree() error { return forward(c, library.TreeRequest{}, c.App.Library.SaveTree) }

func (c *call) results() error {
	return c.answer(c.App.Library.Results(c.ctx, c.Caller, c.Query.Get("game")))
}

func (c *call) rating() error {
	return c.answer(c.App.Library.Rating(c.ctx, c.Caller, c.Query.Get("game"), c.Query.Get("changeBy")))
}

func (c *call) noteHelp() error {
	if err := c.decode(&struct{}{}); err != nil {
		return err
	}
	return c.answer(struct{}{}, c.App.Library.NoteHelp(c.ctx, c.Caller, c.ID))
}

func (c *call) notes() error {
	if err := c.App.Play.CheckReviewMayBeRead(c.ctx, c.Caller, c.ID); err != nil {
		return err
	}
	return c.answer(c.App.Library.Notes(c.ctx, c.Caller, c.ID))
}

func (c *call) savedReview() error {
	if err := c.App.Play.CheckReviewMayBeRead(c.ctx, c.Caller, c.ID); err != nil {
		return err
	}
	return c.answer(c.App.Library.SavedReview(c.ctx, c.Caller, c.ID))
}

func (c *call) acceptReview() error {
	var review analysis.Review
	if err := c.decode(&review); err != nil {
		return err
	}
	return c.answer(c.App.Library.AcceptReview(c.ctx, c.Caller, c.ID, &review))
}

func (c *call) delete() error {
	revision, err := c.number("revision", library.AnyRevision, math.MaxInt64)
	if err != nil {
		return err
	}
	return c.noContent(c.App.Play.Delete(c.ctx, c.Caller, game.Ref{ID: c.ID, Revision: revision}))
}

func (c *call) exportGame() error {
	records, err := c.App.Library.RecordsToExport(c.ctx, c.Caller, c.ID, library.Format(c.Query.Get("format")))
	if err != nil {
		return err
	}
	return c.downloadRecords(c.ID, records...)
}

func (c *call) exportTree() error {
	var request library.TreeRequest
	if err := c.decode(&request); err != nil {
		return err
	}
	made, err := c.App.Library.RecordOfTree(c.ctx, c.Caller, request)
	if err != nil {
		return err
	}
	return c.downloadRecords("analysis", made)
}

func (c *call) exportLibrary() error { return c.export(c.search()) }

func (c *call) exportChosen() error {
	var search library.Search
	if err := c.decode(&search); err != nil {
		return err
	}
	return c.export(search)
}

func (c *call) export(search library.Search) error {
	if c.Query.Get("format") == archive.Format {
		if search.Games != nil || search.Text+search.Player+search.Rules+search.Result+search.From+search.To != "" {
			return model.BadField("format") // an archive has everything
		}
		return c.download("sower-archive.jsonl", "application/jsonl", func(w io.Writer) error {
			_, err := c.App.Archive.Export(c.ctx, c.Caller, w)
			return err
		})
	}
	return c.download("sower-games.ogn", ognType, func(w io.Writer) error {
		_, err := c.App.Library.Export(c.ctx, c.Caller, search, library.Format(c.Query.Get("format")), w)
		return err
	})
}

// importFile answers only at the end, because a browser reads nothing while it uploads.
func (c *call) importFile() error {
	problems, err := c.number("problems", 0, library.MostProblems)
	if err != nil {
		return err
	}
	encoding, err := charset.Lookup(c.Query.Get("encoding"))
	if err != nil {
		return err
	}
	text := encoding.ConvertFile(c.Body, record.MaxFileSize)
	defer text.Close()
	imported, err := c.App.Archive.Import(c.ctx, c.Caller, library.ImportRequest{
		File: text, Rules: c.Query.Get("rules"), Ask: c.Query.Has("ask"), Problems: int(problems),
		Layout: mancala.Layout(c.Query.Get("layout")), Numbering: mancala.Numbering(c.Query.Get("numbering")),
	})
	_, _ = io.CopyN(io.Discard, c.Body, record.MaxFileSize) // a client that is still sending would see only a reset
	return c.answer(imported, err)
}
