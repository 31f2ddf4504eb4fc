// Package archive moves a person between devices. It writes all that they have as one file, and
// imports any file that Sower exports: an archive, games or puzzle progress.
//
// An archive is a series of JSON objects, one on each line: a header, each event and game, and an end that
// shows the file to be whole. So neither writing nor reading holds more than one game.
package archive

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"regexp"

	"github.com/sower/sower/internal/app/account"
	"github.com/sower/sower/internal/app/events"
	"github.com/sower/sower/internal/app/library"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/app/training"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/internal/text/lines"
)

// Format is the name by which an export asks for an archive.
const Format = "archive"

const (
	formatName = "sower-archive"
	// version goes up with any change that an earlier Sower would misread.
	// Version 2 added events.
	version = 2
	// maxLine is the most bytes of the header or of one game.
	maxLine = 16 << 20
)

// line is the header, an event, a game or the end.
type line struct {
	Format   string          `json:"format,omitzero"`
	Version  int             `json:"version,omitzero"`
	Settings json.RawMessage `json:"settings,omitzero"` // with the lessons that are done
	Progress json.RawMessage `json:"progress,omitzero"`
	// Account is for the person to read. An import leaves it out, since a name and ratings belong to one host.
	Account json.RawMessage `json:"account,omitzero"`

	Event json.RawMessage       `json:"event,omitzero"`
	Game  *library.ArchivedGame `json:"game,omitzero"`

	Games *int `json:"games,omitzero"` // how many came before
}

// Service serves any number of callers at once.
type Service struct {
	Account  *account.Service
	Events   *events.Service
	Library  *library.Service
	Training *training.Service
	// ExportAccount is set on a host, and returns nil for a visitor with no account.
	ExportAccount func(context.Context, model.Caller) (json.RawMessage, error)
}

// Export writes the caller's archive, and returns how many games it has. A damaged game, or
// damaged settings, progress or events, is reported only after all the rest has been written.
func (s *Service) Export(ctx context.Context, caller model.Caller, w io.Writer) (int, error) {
	header := line{Format: formatName, Version: version}
	settings, badSettings := s.Account.Settings(ctx, caller)
	if badSettings == nil {
		header.Settings = settings
	}
	progress, badProgress := s.Training.Progress(ctx, caller)
	if badProgress == nil {
		header.Progress, badProgress = json.Marshal(progress)
	}
	if s.ExportAccount != nil {
		var err error
		if header.Account, err = s.ExportAccount(ctx, caller); err != nil {
			return 0, err
		}
	}
	out := json.NewEncoder(w)
	out.SetEscapeHTML(false)
	if err := out.Encode(header); err != nil {
		return 0, err
	}
	badEvents := s.Events.Archive(ctx, caller, func(event json.RawMessage) error { return out.Encode(line{Event: event}) })
	count, err := s.Library.Archive(ctx, caller, func(game library.ArchivedGame) error { return out.Encode(line{Game: &game}) })
	if coded, ok := errors.AsType[i18n.Coded](err); err == nil || ok && coded.Code() == "library-lost-games" {
		err = errors.Join(out.Encode(line{Games: &count}), err)
	}
	return count, errors.Join(err, badSettings, badProgress, badEvents)
}

// Imported is what became of a file.
type Imported struct {
	library.ImportResult
	// Puzzles is set for a file with puzzle progress, and counts the puzzles that it changed.
	Puzzles *int `json:"puzzles,omitzero"`
	// Archive says that the file was one, and so had settings and lessons too.
	Archive bool `json:"archive,omitzero"`
	// Events counts the tournaments that an archive had.
	Events int `json:"events,omitzero"`
}

// These tell Sower's JSON files from a game file, which may begin with a brace too. Their
// fields may be in any order.
var (
	archiveStart  = regexp.MustCompile(`^\s*\{\s*("version"\s*:\s*\d+\s*,\s*)?"(settings|progress|account|format"\s*:\s*"` + formatName + `)"`)
	progressStart = regexp.MustCompile(`^\s*\{\s*"(format|version|attempts|mistakes|searched)"\s*:`)
)

// Import merges a file with what the caller has. Repeating it changes nothing more.
func (s *Service) Import(ctx context.Context, caller model.Caller, request library.ImportRequest) (answer Imported, err error) {
	file := bufio.NewReader(request.File)
	request.File = file
	raw, _ := file.Peek(256) // a fault comes again when it is read
	switch start, _ := io.ReadAll(lines.DecodeOutput(bytes.NewReader(raw))); {
	case archiveStart.Match(start):
		return s.importArchive(ctx, caller, request)
	case progressStart.Match(start):
		text, err := io.ReadAll(io.LimitReader(lines.Decode(file), training.MaxProgressFile+1))
		if err != nil {
			return answer, err
		}
		changed, err := s.Training.MergeProgress(ctx, caller, text)
		return Imported{ImportResult: library.NothingImported(), Puzzles: &changed}, err
	}
	answer.ImportResult, err = s.Library.Import(ctx, caller, request)
	return answer, err
}

func (s *Service) importArchive(ctx context.Context, caller model.Caller, request library.ImportRequest) (answer Imported, err error) {
	answer.Archive, answer.Puzzles = true, new(0)
	answer.ImportResult, err = s.Library.ImportArchived(ctx, caller, request, func(file io.Reader) func() (library.ArchivedGame, error) {
		return newReader(file, func(l line) (err error) {
			if l.Event != nil {
				answer.Events++
				_, err = s.Events.Merge(ctx, caller, l.Event)
			}
			if l.Progress != nil {
				*answer.Puzzles, err = s.Training.MergeProgress(ctx, caller, l.Progress)
			}
			if err == nil && l.Settings != nil {
				err = s.Account.MergeSettings(ctx, caller, l.Settings)
			}
			return err
		}).next
	})
	return answer, err
}
