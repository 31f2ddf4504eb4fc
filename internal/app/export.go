package app

import (
	"context"
	"io"
	"strings"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/record"
)

// Record returns a saved game with all that is written about it.
func (a *App) Record(ctx context.Context, caller Caller, id string) (*record.Record, error) {
	g, err := a.loadToStudy(ctx, caller, id)
	if err != nil {
		return nil, err
	}
	found, err := g.record()
	if err != nil {
		return nil, a.damaged()
	}
	return found, nil
}

// recordOf returns the saved game with an id or, if there is no id, the one spelled out.
func (a *App) recordOf(ctx context.Context, caller Caller, id string, spelled Play) (*record.Record, error) {
	if id != "" {
		if spelled != (Play{}) {
			return nil, BadField("game")
		}
		return a.Record(ctx, caller, id)
	}
	game, err := spelled.game()
	if err != nil {
		return nil, err
	}
	return record.New(game), nil
}

// Format is a form of game file.
type Format string

// The formats. The zero value stands for OGN.
const (
	OGN    Format = "ogn"
	Auale  Format = "auale"  // one game of Oware, in the part of OGN that Aualé reads
	PlayOK Format = "playok" // games that have the landing notation
)

// Formats returns the formats, the usual one first.
func Formats() []Format { return []Format{OGN, Auale, PlayOK} }

// Write writes a record in the format.
func (f Format) Write(w io.Writer, found *record.Record) error {
	if err := checkChoice("format", f, Formats()); err != nil {
		return err
	}
	if f == Auale {
		return record.WriteAuale(w, found)
	}
	if f == PlayOK {
		return record.WritePlayOK(w, found)
	}
	return record.Write(w, found)
}

// Export writes the games of a search, the oldest first, and returns how many it wrote. Damaged
// games are named only after all the others have been written. PlayOK's notation leaves out the
// games that cannot be written in it.
func (a *App) Export(ctx context.Context, caller Caller, search Search, format Format, w io.Writer) (count int, err error) {
	if err := checkChoice("format", format, []Format{OGN, PlayOK}); err != nil {
		return 0, err
	}
	filter, err := a.filterFor(ctx, caller, search)
	if err != nil {
		return 0, err
	}
	var lost []string
	for stored, err := range a.store.All(ctx, filter) {
		if err != nil {
			return count, err
		}
		text, ok := stored.text()
		if !ok {
			lost = append(lost, stored.ID)
			continue
		}
		if format == PlayOK {
			if text, ok = asPlayOK(text); !ok {
				continue
			}
		}
		if _, err := io.WriteString(w, text); err != nil {
			return count, err
		}
		count++
	}
	if len(lost) > 0 {
		err = i18n.NewError("library-lost-games", i18n.Values{
			"path": a.store.Location(), "count": count, "games": strings.Join(lost, ", "),
		})
	}
	return count, err
}

// text returns a game as OGN, and reports whether it is sound.
func (s StoredGame) text() (string, bool) {
	if s.OGN != "" && digestOf(s.OGN) == s.Digest { // nothing has changed since it was written
		return s.OGN, true
	}
	g, ok := s.replay()
	if !ok {
		return "", false
	}
	found, err := g.record()
	if err != nil {
		return "", false
	}
	return textOf(found), true
}

func textOf(found *record.Record) string {
	var text strings.Builder
	_ = record.Write(&text, found) // only the writer can fail, and this one never does
	return text.String()
}

func asPlayOK(ogn string) (string, bool) {
	var text strings.Builder
	found, err := record.NewReader(strings.NewReader(ogn)).Read()
	if err == nil {
		err = record.WritePlayOK(&text, found)
	}
	return text.String(), err == nil
}
