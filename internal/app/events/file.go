package events

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"slices"

	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/pairing/trf"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/internal/text/lines"
	"github.com/sower/sower/internal/text/spreadsheet"
)

// File is an export.
type File struct {
	Name, Type string
	Write      func(io.Writer) error
}

// Export returns an event as "trf", as the CSV of its "standings", "pairings" or "teams", or for an arbiter as the whole "event".
func (s *Service) Export(ctx context.Context, caller model.Caller, id, format string) (File, error) {
	e, arbiter, err := s.load(ctx, caller, id)
	if err != nil {
		return File{}, err
	}
	rows := map[string]func(i18n.Language) [][]any{"standings": e.standingRows, "pairings": e.pairingRows, "teams": e.teamRows}[format]
	switch name := "event-" + id; {
	case rows != nil:
		return File{name + "-" + format + ".csv", "text/csv", func(w io.Writer) error { return spreadsheet.Begin(w, rows(caller.Lang)...) }}, nil
	case format == "trf" || format == "":
		return File{name + ".trf", "text/plain", func(w io.Writer) error { return trf.Write(w, e.tournament()) }}, nil
	case format != "event":
		return File{}, model.BadField("format")
	case !arbiter:
		return File{}, model.ErrForbidden
	default:
		return File{name + ".json", "application/json", func(w io.Writer) error { return json.NewEncoder(w).Encode(e.portable()) }}, nil
	}
}

// portable returns the event without what belongs to one host. It can go on there, or anywhere, on real boards.
func (e *Event) portable() *Event {
	next := e.clone()
	next.Club, next.Due = "", 0
	next.rewrite(func(step *Step) {
		for i := range step.Entries {
			step.Entries[i].Person = ""
		}
		if step.Setup != nil {
			step.Setup.Online = nil
		}
	})
	next.Games = slices.DeleteFunc(next.Games, func(g Game) bool { return g.Result == "" })
	for i := range next.Games {
		next.Games[i].ID = ""
	}
	return next
}

// rewrite lets a function change the entries and the setup of each of a clone's steps.
func (e *Event) rewrite(change func(*Step)) {
	for _, steps := range [][]Step{e.Steps, e.Undone} {
		for i := range steps {
			if steps[i].Entries = slices.Clone(steps[i].Entries); steps[i].Setup != nil {
				steps[i].Setup = new(*steps[i].Setup)
			}
			change(&steps[i])
		}
	}
}

// Archive passes on each of the caller's own events, as its file has it. One that cannot be read is reported after the rest.
func (s *Service) Archive(ctx context.Context, caller model.Caller, each func(json.RawMessage) error) error {
	ids, unread := s.ownIDs(ctx, caller.Person())
	for _, id := range ids {
		e, err := eventIn(s.document(ctx, caller.Person(), id))
		if err != nil {
			unread = errors.Join(unread, err)
			continue
		}
		text, err := json.Marshal(e.portable())
		if err == nil {
			err = each(text)
		}
		if err != nil {
			return err
		}
	}
	return unread
}

// ImportRequest is a TRF file, or an event as Sower exports it.
type ImportRequest struct {
	File io.Reader
	// Name and Rules are for a TRF file, which may have no name and never has rules.
	Name, Rules string
	Key         string
}

// Import adds an event from a file.
func (s *Service) Import(ctx context.Context, caller model.Caller, request ImportRequest) (View, error) {
	text, err := io.ReadAll(io.LimitReader(lines.Decode(request.File), MaxBytes+1))
	if err != nil {
		return View{}, err
	} else if len(text) > MaxBytes {
		return View{}, errTooLarge
	}
	if bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) {
		return s.importEvent(ctx, caller, text)
	}
	file, err := trf.Parse(bytes.NewReader(text))
	if err != nil {
		return View{}, err
	}
	if request.Name == "" {
		request.Name = caller.Lang.Text("event.untitled")
	}
	return s.create(ctx, caller, model.RequestID(caller, request.Key), "", stepsOf(file, Setup{Name: request.Name, Rules: request.Rules}))
}

func (s *Service) importEvent(ctx context.Context, caller model.Caller, text []byte) (View, error) {
	theirs, err := parsePortable(text)
	if err != nil {
		return View{}, err
	}
	id, err := s.merge(ctx, caller, theirs)
	if err != nil {
		return View{}, err
	}
	ours, arbiter, err := s.load(ctx, caller, id)
	if err != nil {
		return View{}, err
	}
	view := ours.view(caller, arbiter)
	view.KeptNewer = !theirs.contains(ours.portable())
	return view, nil
}

func parsePortable(text []byte) (*Event, error) {
	e, err := parse(text)
	if err != nil {
		return nil, err
	}
	e = e.portable()
	return e, e.replay()
}

// Merge takes in an event as Sower exports it, and returns its ID here. If the caller has it, the
// copy that has gone further wins. If each has steps that the other lacks, both are kept.
func (s *Service) Merge(ctx context.Context, caller model.Caller, text []byte) (id string, err error) {
	theirs, err := parsePortable(text)
	if err != nil {
		return "", err
	}
	return s.merge(ctx, caller, theirs)
}

func (s *Service) merge(ctx context.Context, caller model.Caller, theirs *Event) (id string, err error) {
	err = model.RetryIfStale(func() error {
		for id = theirs.ID; ; id = model.HashID(id, caller.Person()) {
			if done, err := s.mergeAs(ctx, caller, id, theirs); done || err != nil {
				return err
			}
		}
	})
	return id, err
}

// mergeAs reports false if the ID is that of another person's event, or of one that has gone another way.
func (s *Service) mergeAs(ctx context.Context, caller model.Caller, id string, theirs *Event) (done bool, err error) {
	if owner, err := s.host.ownerOf(ctx, id); err != nil || owner != "" && owner != caller.Person() {
		return false, err
	}
	ours, err := eventIn(s.document(ctx, caller.Person(), id))
	switch {
	case errors.Is(err, errNoSuchEvent):
		ours = &Event{ID: id, owner: caller.Person()}
	case err != nil:
		return false, err
	case ours.contains(theirs):
		return true, nil
	case !theirs.contains(ours) || ours.setup.Online != nil:
		return false, nil
	}
	next := theirs.clone()
	next.ID, next.Club, next.owner, next.revision = id, ours.Club, ours.owner, ours.revision
	return true, s.host.save(ctx, ours, next, model.Change{By: caller, CheckQuota: true})
}

// contains reports whether the event begins with all the steps of another, and has as many games.
func (e *Event) contains(other *Event) bool {
	return len(e.Steps) >= len(other.Steps) && len(e.Games) >= len(other.Games) &&
		slices.EqualFunc(e.Steps[:len(other.Steps)], other.Steps, func(a, b Step) bool { return a.Key == b.Key })
}
