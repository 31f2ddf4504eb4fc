package library

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"

	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/text/describe"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/internal/text/spool"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/record"
)

// importsAtOnce bounds the games and batches that are held in memory. Other imports wait.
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
	Size  int64  // of File, if it is known, so that a large one is refused unread
	Rules string // of games that name none, in place of Oware
	// Layout and Numbering are those of positions and moves that are bare numbers.
	Layout    mancala.Layout
	Numbering mancala.Numbering
	// Ask holds back the games whose rules, layout or numbering the person must choose.
	Ask bool
	// Problems is how many to list, or zero for 100.
	Problems int
	// Report, if set, is told of every game in order, once it is saved.
	Report func(ImportedGame)
}

// ImportedGame is what became of one game of a file.
type ImportedGame struct {
	Number    int     // in the file, from 1
	ID        string  // "" if Err is set
	Duplicate bool    // the library had it, as ID
	Updated   bool    // and it gained moves or notes
	Progress  float64 // the share of the file that has been read
	Err       error
	Warnings  []error
}

// ImportTotals counts the games of a file.
type ImportTotals struct {
	Imported   int `json:"imported"`
	Duplicates int `json:"duplicates"`
	Updated    int `json:"updated,omitzero"` // those of the duplicates that gained moves or notes
	Failed     int `json:"failed"`
	Warned     int `json:"warned"`
}

// ImportResult is what became of a file's games.
type ImportResult struct {
	ImportTotals
	Games    []string  `json:"games"`    // the first IDs
	Problems []Problem `json:"problems"` // the first ones, and Stopped
	// Held is how many games wait for the answer to Questions: "rules", "layout" or "numbering".
	Held      int      `json:"held"`
	Questions []string `json:"questions" enum:"rules,layout,numbering"`
	// Readings are what each answer makes of the first game that waits for a layout or a numbering.
	Readings []HeldReading `json:"readings,omitempty"`
	// Stopped is why the rest of the file could not be read or saved, or nil.
	Stopped error `json:"-"`
}

// HeldReading is the position or the moves that a game has under one answer to a question.
type HeldReading struct {
	Game     int    `json:"game"`
	Question string `json:"question" enum:"layout,numbering"`
	Answer   string `json:"answer"`
	Text     string `json:"text"`
}

// NothingImported returns the answer for a file with no games.
func NothingImported() ImportResult {
	return ImportResult{Games: []string{}, Problems: []Problem{}, Questions: []string{}}
}

// Problem is something wrong with one game of a file.
type Problem struct {
	Game    int    `json:"game"`
	Kind    string `json:"kind" enum:"error,warning,stopped"` // error, warning or stopped
	Message string `json:"message"`
}

// gameError is a fault that costs one game of a file, and not the rest.
type gameError struct{ error }

func (e gameError) Unwrap() error { return e.error }

// Import saves the games of a file, each one whole or not at all, and merges those that the
// library has. It fails only if it got to no game.
func (l *Service) Import(ctx context.Context, caller model.Caller, request ImportRequest) (ImportResult, error) {
	if request.Size > record.MaxFileSize {
		return ImportResult{}, spool.TooLarge(record.MaxFileSize)
	}
	file := &importedFile{limit: record.MaxFileSize}
	reader, err := l.readerOf(file, request)
	if err != nil {
		return ImportResult{}, err
	}
	answer, err := l.importAll(ctx, caller, request, file, func() (incoming, error) {
		found, err := reader.Read()
		if _, badGame := errors.AsType[*record.Error](err); badGame {
			return incoming{}, gameError{err}
		} else if err != nil {
			return incoming{}, err
		}
		return l.incomingOf(caller, found)
	})
	if err == nil && answer.Stopped == nil && answer.Held == 0 && answer.ImportTotals == (ImportTotals{}) {
		return ImportResult{}, i18n.NewError("nothing-to-import", nil)
	}
	return answer, err
}

func (l *Service) readerOf(file io.Reader, request ImportRequest) (*record.Reader, error) {
	reader := record.NewReader(file)
	reader.SetLayout(request.Layout)
	reader.SetNumbering(request.Numbering)
	reader.SetGameLimit(l.gameLimit)
	if request.Rules != "" {
		rules, err := mancala.ParseRules(request.Rules)
		if err != nil {
			return nil, err
		}
		reader.SetDefaultRules(rules)
	} else if request.Ask {
		reader.RequireRules()
	}
	return reader, cmp.Or(model.CheckChoice("layout", request.Layout, mancala.Layouts()), model.CheckChoice("numbering", request.Numbering, mancala.Numberings()))
}

// importedFile is the copy of a request's file that its games are read from.
type importedFile struct {
	*spool.Text // nil until the import has begun
	limit       int64
	count       int // the bytes read so far
}

func (f *importedFile) Read(buffer []byte) (int, error) {
	count, err := f.Text.Read(buffer)
	f.count += count
	return count, err
}

// importAll loads the request's file, so that nothing is saved from one that is refused, and a slow
// sender keeps no other import waiting. It then saves the games that next returns, in batches, up
// to its io.EOF.
func (l *Service) importAll(ctx context.Context, caller model.Caller, request ImportRequest, file *importedFile, next func() (incoming, error)) (ImportResult, error) {
	var err error
	if file.Text, err = spool.Load(request.File, file.limit); err != nil {
		return ImportResult{}, err
	}
	defer file.Close()
	if err := l.imports.Acquire(ctx, 1); err != nil {
		return ImportResult{}, err
	}
	defer l.imports.Release(1)
	tally := &importTally{request: request, lang: caller.Lang, answer: NothingImported()}
	batch := l.newBatch(caller, tally)
	for number, savedBytes := 1, 0; err == nil; number++ {
		var read incoming
		if read, err = next(); ctx.Err() != nil {
			err = ctx.Err()
			break
		}
		switch bad, isBadGame := errors.AsType[gameError](err); {
		case tally.holdsBack(number, bad.error):
			tally.reported, err = number, nil
		case isBadGame, err == nil:
			read.outcome.Number, read.outcome.Err, err = number, bad.error, nil
			read.outcome.Progress = float64(file.count) / float64(max(file.Size(), 1))
			batch.games = append(batch.games, read)
		}
		if err != nil || len(batch.games) == batchGames || file.count-savedBytes >= batchBytes {
			err, savedBytes = cmp.Or(batch.save(ctx), err), file.count
		}
	}
	switch {
	case errors.Is(err, io.EOF):
	case tally.reported == 0:
		return ImportResult{}, err
	default:
		tally.answer.Stopped = err
		tally.answer.Problems = append(tally.answer.Problems, Problem{tally.reported + 1, "stopped", describe.Error(caller.Lang, err)})
	}
	return tally.answer, nil
}

// importTally builds the answer to an import.
type importTally struct {
	request  ImportRequest
	lang     i18n.Language
	answer   ImportResult
	reported int // the number of the last game that is accounted for
}

// holdsBack reports whether a game waits for an answer, and notes the question.
func (t *importTally) holdsBack(number int, err error) bool {
	cause, coded := errors.AsType[i18n.Coded](errors.Unwrap(err))
	if !t.request.Ask || !coded {
		return false
	}
	question := cmp.Or(questions[cause.Code()], cause.Values()[i18n.Advice])
	if question == "" {
		return false
	}
	if !slices.Contains(t.answer.Questions, question) {
		t.answer.Questions = append(t.answer.Questions, question)
	}
	switch {
	case t.answer.Readings != nil:
	case question == "layout":
		t.answer.Readings = readingsIn(cause, number, question, mancala.Layouts())
	case question == "numbering":
		t.answer.Readings = readingsIn(cause, number, question, mancala.Numberings())
	}
	t.answer.Held++
	return true
}

// readingsIn returns the readings that a refusal lists.
func readingsIn[Answer ~string](refusal i18n.Coded, game int, question string, answers []Answer) (readings []HeldReading) {
	for _, answer := range answers {
		if text, found := refusal.Values()["reading-"+string(answer)]; found {
			readings = append(readings, HeldReading{game, question, string(answer), text})
		}
	}
	return readings
}

// questions are the fields of a request that settle a refusal, by its code.
var questions = map[string]string{"record-no-rules": "rules", "layout-doubt": "layout", "numbering-doubt": "numbering"}

func (t *importTally) count(game ImportedGame) {
	answer := &t.answer
	problem := func(kind string, err error) {
		if len(answer.Problems) < cmp.Or(t.request.Problems, mostListed) {
			answer.Problems = append(answer.Problems, Problem{game.Number, kind, describe.Error(t.lang, err)})
		}
	}
	switch {
	case game.Err != nil:
		answer.Failed++
		problem("error", game.Err)
	case game.Updated:
		answer.Updated++
		fallthrough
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
	if t.reported = max(t.reported, game.Number); t.request.Report != nil {
		t.request.Report(game)
	}
}
