package app

import (
	"bufio"
	"cmp"
	"context"
	"io"

	"github.com/sower/sower/internal/text/describe"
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

// These keep the answer small, however large the file.
const (
	mostListed = 100
	// MostProblems is how many a request may ask for.
	MostProblems = 20_000
)

// ImportRequest is a game file.
type ImportRequest struct {
	File  io.Reader
	Rules string // of games that name none, in place of Oware
	// Layout and Numbering are those of positions and moves that are bare numbers.
	Layout    mancala.Layout
	Numbering mancala.Numbering
	// Ask holds back the games whose rules, layout or numbering would be a guess.
	Ask bool
	// Problems is how many to list, or zero for 100.
	Problems int
	// Report, if set, is told of every game in order, once it is saved.
	Report func(ImportedGame)
}

// ImportedGame is what became of one game of a file.
type ImportedGame struct {
	Number    int    // in the file, from 1
	ID        string // "" if Err is set
	Duplicate bool   // the library has it, as ID
	Err       error  // a *record.Error
	Warnings  []error
}

// ImportTotals counts the games of a file.
type ImportTotals struct {
	Imported   int `json:"imported"`
	Duplicates int `json:"duplicates"`
	Failed     int `json:"failed"`
	Warned     int `json:"warned"`
	// Puzzles is set for a file of progress, and counts the puzzles that it changed.
	Puzzles *int `json:"puzzles,omitzero"`
}

// Imported is what became of a file.
type Imported struct {
	ImportTotals
	Games    []string  `json:"games"`    // the first IDs
	Problems []Problem `json:"problems"` // the first ones, and Stopped
	// Held is how many games wait for the answer to Questions: "rules", "layout" or "numbering".
	Held      int      `json:"held"`
	Questions []string `json:"questions"`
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
// the library has. It fails only if it got to no game. A file of progress in the puzzles is
// merged with the caller's.
func (a *App) Import(ctx context.Context, caller Caller, request ImportRequest) (Imported, error) {
	if err := caller.mayUseLibrary(); err != nil {
		return Imported{}, err
	}
	file := bufio.NewReader(request.File)
	request.File = file
	reader, err := a.readerOf(request)
	if err != nil {
		return Imported{}, err
	}
	if !a.imports.TryAcquire(1) {
		return Imported{}, ErrBusy
	}
	defer a.imports.Release(1)
	a.refreshKeys(ctx)
	im := importer{
		App: a, caller: caller, request: request, twins: map[string]*twins{},
		answer: Imported{Games: []string{}, Problems: []Problem{}, Questions: []string{}},
	}
	if isProgress(file) {
		changed, err := a.importProgress(ctx, caller, file)
		if err != nil {
			return Imported{}, err
		}
		im.answer.Puzzles = &changed
	} else if err := im.readAll(ctx, reader); err != nil {
		if im.reported == 0 {
			return Imported{}, err
		}
		im.answer.Stopped = err
		im.answer.Problems = append(im.answer.Problems, Problem{im.reported + 1, "stopped", describe.Error(caller.Lang, err)})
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
	} else if request.Ask {
		reader.RequireRules()
	}
	return reader, cmp.Or(checkChoice("layout", request.Layout, mancala.Layouts()), checkChoice("numbering", request.Numbering, mancala.Numberings()))
}
