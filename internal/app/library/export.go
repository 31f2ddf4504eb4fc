package library

import (
	"context"
	"io"
	"strings"

	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/record"
)

// Record returns a saved game with all that is written about it.
func (l *Service) Record(ctx context.Context, caller model.Caller, id string) (*record.Record, error) {
	_, found, err := l.loadRecord(ctx, caller, id)
	return found, err
}

func (l *Service) loadRecord(ctx context.Context, caller model.Caller, id string) (Saved, *record.Record, error) {
	saved, err := l.Load(ctx, caller, id)
	if err != nil {
		return saved, nil, err
	}
	found, err := saved.Record()
	if err != nil {
		return saved, nil, l.damaged()
	}
	return saved, found, nil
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
	switch f {
	case "", OGN:
		return record.Write(w, found)
	case Auale:
		return record.WriteAuale(w, found)
	case PlayOK:
		return record.WritePlayOK(w, found)
	}
	return model.BadField("format")
}

// Export writes the games of a search, the oldest first and each match whole, and returns how many it wrote. Damaged
// games are named only after all the others have been written. PlayOK's notation leaves out the
// games that cannot be written in it.
func (l *Service) Export(ctx context.Context, caller model.Caller, search Search, format Format, w io.Writer) (count int, err error) {
	if err := model.CheckChoice("format", format, []Format{OGN, PlayOK}); err != nil {
		return 0, err
	}
	filter, err := search.filter(caller)
	if err == nil {
		filter, _, err = l.withWholeMatches(ctx, filter, false)
	}
	if err != nil {
		return 0, err
	}
	return l.eachExported(ctx, filter, func(_ *model.Item, text string) (written bool, err error) {
		if format == PlayOK {
			if text, written = asPlayOK(text); !written {
				return false, nil
			}
		}
		_, err = io.WriteString(w, text)
		return true, err
	})
}

func (l *Service) eachExported(ctx context.Context, filter model.Filter, write func(item *model.Item, text string) (written bool, err error)) (count int, err error) {
	var lost []string
	for item, err := range l.store.All(ctx, filter) {
		if err != nil {
			return count, err
		}
		if text, ok := exportedText(&item); !ok {
			lost = append(lost, item.Game.ID)
		} else if written, err := write(&item, text); err != nil {
			return count, err
		} else if written {
			count++
		}
	}
	if len(lost) > 0 {
		err = i18n.NewError("library-lost-games", i18n.Values{"path": l.store.Location(), "count": count, "games": strings.Join(lost, ", ")})
	}
	return count, err
}

// exportedText returns a game as OGN, and reports whether it is undamaged.
func exportedText(item *model.Item) (string, bool) {
	// The index of an open game is not rewritten at each move.
	if notes := item.Entry.Notes; notes != "" && !item.Game.IsOpen() && model.Hash(notes) == item.Entry.TextHash {
		return notes, true
	}
	saved, ok := replay(*item)
	if !ok {
		return "", false
	}
	found, err := saved.Record()
	if err != nil {
		return "", false
	}
	return textOf(found), true
}

func asPlayOK(ogn string) (string, bool) {
	var text strings.Builder
	found, err := readRecord(ogn)
	if err == nil {
		err = record.WritePlayOK(&text, found)
	}
	return text.String(), err == nil
}
