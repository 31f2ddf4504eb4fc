package app

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"io"
	"time"

	"github.com/sower/sower/internal/text/describe"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/record"
)

// A batch is saved in one transaction. It is large enough to spread the cost of a
// sync, and small enough that a move played meanwhile hardly waits.
const (
	batchGames = 500
	batchBytes = 512 << 10
)

// importsAtOnce bounds the games and batches that are held in memory.
const importsAtOnce = 2

// mostListed keeps the answer small, however large the file.
const mostListed = 100

// ImportRequest is a game file.
type ImportRequest struct {
	File  io.Reader
	Rules string // of games that name none, in place of Oware
	// Layout and Numbering are those of positions and moves that are bare numbers.
	Layout    mancala.Layout
	Numbering mancala.Numbering
	// Report, if set, is told of every game in order, once it is saved.
	Report func(ImportedGame)
}

// ImportedGame is what became of one game of a file.
type ImportedGame struct {
	Number    int    // in the file, from 1
	ID        string // "" if Err is set
	Duplicate bool   // an earlier import saved it, as ID
	Err       error  // a *record.Error
	Warnings  []error
}

// ImportTotals counts the games of a file.
type ImportTotals struct {
	Imported   int `json:"imported"`
	Duplicates int `json:"duplicates"`
	Failed     int `json:"failed"`
	Warned     int `json:"warned"`
}

// Imported is what became of a file.
type Imported struct {
	ImportTotals
	Games    []string  `json:"games"`    // the first IDs
	Problems []Problem `json:"problems"` // the first ones, and Stopped
	// Stopped is why the rest of the file could not be read or saved, or nil.
	Stopped error `json:"-"`
}

// Problem is something wrong with one game of a file.
type Problem struct {
	Game    int    `json:"game"`
	Kind    string `json:"kind"` // error, warning or stopped
	Message string `json:"message"`
}

// Import saves the games of a file, each one whole or not at all, and skips those that
// an earlier import saved. It fails only if it got to no game.
func (a *App) Import(ctx context.Context, caller Caller, request ImportRequest) (Imported, error) {
	if err := caller.mayUseLibrary(); err != nil {
		return Imported{}, err
	}
	reader, err := a.readerOf(request)
	if err != nil {
		return Imported{}, err
	}
	if !a.imports.TryAcquire(1) {
		return Imported{}, ErrBusy
	}
	defer a.imports.Release(1)
	im := importer{
		store: a.store, lang: caller.Lang, report: request.Report,
		answer: Imported{Games: []string{}, Problems: []Problem{}}, seen: map[digest]uint32{},
	}
	if err := im.readAll(ctx, reader); err != nil {
		if im.reported == 0 {
			return Imported{}, err
		}
		im.answer.Stopped = err
		im.answer.Problems = append(im.answer.Problems, Problem{im.reported + 1, "stopped", describe.Error(im.lang, err)})
	}
	return im.answer, nil
}

func (a *App) readerOf(request ImportRequest) (*record.Reader, error) {
	reader := record.NewReader(request.File)
	reader.SetLayout(request.Layout)
	reader.SetNumbering(request.Numbering)
	reader.SetGameLimit(a.gameLimit)
	if request.Rules != "" {
		rules, err := mancala.ParseRules(request.Rules)
		if err != nil {
			return nil, err
		}
		reader.SetDefaultRules(rules)
	}
	return reader, cmp.Or(checkChoice("layout", request.Layout, mancala.Layouts()), checkChoice("numbering", request.Numbering, mancala.Numberings()))
}

type digest [16]byte

type importer struct {
	store    Store
	lang     i18n.Language
	report   func(ImportedGame)
	answer   Imported
	reported int
	seen     map[digest]uint32 // how often each text has come up in this file
	latest   time.Time

	// The batch: every game that was read, and those of them that are to be saved.
	read  []ImportedGame
	sound []StoredGame
	bytes int
}

func (im *importer) readAll(ctx context.Context, reader *record.Reader) error {
	for number := 1; ; number++ {
		found, err := reader.Read()
		switch _, badGame := errors.AsType[*record.Error](err); {
		case badGame:
			im.read, err = append(im.read, ImportedGame{Number: number, Err: err}), nil
		case errors.Is(err, io.EOF) && number == 1:
			return i18n.NewError("nothing-to-import", nil)
		case err == nil:
			err = im.add(number, found)
		}
		if err != nil || len(im.read) == batchGames || im.bytes >= batchBytes {
			if err := im.save(ctx); err != nil {
				return err
			}
		}
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

func (im *importer) add(number int, found *record.Record) error {
	g, err := newSavedGame(found.Game(), [2]Seat{seatOf(found, mancala.South), seatOf(found, mancala.North)})
	if err != nil {
		return err
	}
	if !g.Created.After(im.latest) { // a coarse clock must not shuffle the file's order
		g.Created = im.latest.Add(time.Microsecond)
	}
	g.Updated, im.latest = g.Created, g.Created
	g.ogn = textOf(found)
	stored := g.stored()
	stored.Fingerprint = im.fingerprint(g.ogn)
	im.read = append(im.read, ImportedGame{Number: number, ID: g.ID, Warnings: found.Warnings()})
	im.sound = append(im.sound, stored)
	im.bytes += len(g.ogn)
	return nil
}

// fingerprint stands for a game's text and for which copy of it this is, because two
// games of one file may have gone the same way.
func (im *importer) fingerprint(text string) string {
	sum := sha256.Sum256([]byte(text))
	key := digest(sum[:len(digest{})])
	im.seen[key]++
	return string(binary.BigEndian.AppendUint32(key[:], im.seen[key]))
}

func (im *importer) save(ctx context.Context) error {
	ids, err := im.store.Add(ctx, im.sound)
	if err != nil {
		return err
	}
	for _, game := range im.read {
		if game.Err == nil {
			game.ID, game.Duplicate, ids = ids[0], ids[0] != game.ID, ids[1:]
		}
		im.count(game)
		if im.reported = game.Number; im.report != nil {
			im.report(game)
		}
	}
	im.read, im.sound, im.bytes = nil, nil, 0
	return nil
}

func (im *importer) count(game ImportedGame) {
	answer := &im.answer
	problem := func(kind string, err error) {
		if len(answer.Problems) < mostListed {
			answer.Problems = append(answer.Problems, Problem{game.Number, kind, describe.Error(im.lang, err)})
		}
	}
	switch {
	case game.Err != nil:
		answer.Failed++
		problem("error", game.Err)
	case game.Duplicate:
		answer.Duplicates++
	default:
		answer.Imported++
	}
	if game.Err == nil && len(answer.Games) < mostListed {
		answer.Games = append(answer.Games, game.ID)
	}
	if len(game.Warnings) > 0 {
		answer.Warned++
	}
	for _, warning := range game.Warnings {
		problem("warning", warning)
	}
}
