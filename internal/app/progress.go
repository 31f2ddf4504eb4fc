package app

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"io"
	"math/rand/v2"
	"regexp"
	"time"

	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/app/puzzles"
	"github.com/sower/sower/internal/text/describe"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/internal/text/lines"
	"github.com/sower/sower/mancala"
)

// progressName is the name under which a store keeps a caller's progress, beside their settings.
func progressName(caller Caller) string { return "progress/" + caller.library() }

func readStoredProgress(stored []byte) (*puzzles.Progress, error) {
	if string(stored) == "{}" {
		return puzzles.NewProgress(), nil
	}
	return puzzles.ReadProgress(stored)
}

// Progress returns all that the caller has done with puzzles. Its JSON is a file for [App.Import].
func (a *App) Progress(ctx context.Context, caller Caller) (*puzzles.Progress, error) {
	if err := caller.mayUseLibrary(); err != nil {
		return nil, err
	}
	stored, err := a.store.Settings(ctx, progressName(caller))
	if err != nil {
		return nil, err
	}
	return readStoredProgress(stored)
}

// changeProgress may call change more than once.
func (a *App) changeProgress(ctx context.Context, caller Caller, change func(*puzzles.Progress)) error {
	if err := caller.mayUseLibrary(); err != nil {
		return err
	}
	return a.store.ChangeSettings(ctx, progressName(caller), func(old []byte) ([]byte, error) {
		progress, err := readStoredProgress(old)
		if err != nil {
			return nil, err
		}
		change(progress)
		changed, err := json.Marshal(progress)
		if len(changed) > puzzles.MaxProgressBytes {
			return nil, errProgressTooLarge
		}
		return changed, err
	})
}

var errProgressTooLarge = i18n.NewError("progress-too-large", i18n.Values{"max": puzzles.MaxProgressBytes >> 20})

// PracticeRequest asks how a person is doing in one game, or for their next puzzle.
type PracticeRequest struct {
	Rules string
	Date  string // the person's, as 2026-12-31; today's in UTC if it is left out
	Mode  puzzles.Mode
	Theme analysis.Theme
	After string // the position of the puzzle that is being left
}

// Practice is how a person is doing in one game.
type Practice struct {
	puzzles.Standing
	// Next is the puzzle that the request's mode chooses, if it has one and there is any.
	Next *NextPuzzle `json:"next"`
	// Warning says why some puzzles, or the person's progress, cannot be had.
	Warning string `json:"warning"`
}

// NextPuzzle names a puzzle. Played and Game are set if it is from one of the person's games.
type NextPuzzle struct {
	puzzles.Ref
	Played mancala.Move `json:"played"`
	Game   string       `json:"game"`
}

// Practice serves a guest too, as someone who has tried nothing.
func (a *App) Practice(ctx context.Context, caller Caller, request PracticeRequest) (answer Practice, err error) {
	p := puzzles.Practice{Now: now()}
	if p.Rules, err = parseRules(request.Rules); err != nil {
		return answer, err
	}
	if p.Day, err = time.Parse(time.DateOnly, cmp.Or(request.Date, p.Now.UTC().Format(time.DateOnly))); err != nil {
		return answer, BadField("date")
	}
	var left mancala.Position
	if request.After != "" && left.UnmarshalText([]byte(request.After)) != nil {
		return answer, BadField("after")
	} else if request.Mode == puzzles.ByTheme && request.Theme == "" {
		return answer, BadField("theme")
	} else if err := cmp.Or(checkChoice("mode", request.Mode, puzzles.Modes()), checkChoice("theme", request.Theme, analysis.Themes())); err != nil {
		return answer, err
	}
	p.Pack, p.Progress = a.packs.Open(p.Rules), puzzles.NewProgress()
	answer.Warning = warningFor(caller, p.Pack.Fault)
	switch progress, err := a.Progress(ctx, caller); {
	case err == nil:
		p.Progress = progress
	case IsStoreFault(err):
		return answer, err
	case caller.mayUseLibrary() == nil:
		answer.Warning = describe.Error(caller.Lang, err)
	}
	answer.Standing = p.Standing()
	a.draw(func(random *rand.Rand) {
		if ref, found := p.Next(request.Mode, request.Theme, left, random); found {
			answer.Next = &NextPuzzle{Ref: ref}
			if own := p.Progress.Mistake(ref); own != nil {
				answer.Next.Played, answer.Next.Game = own.Played, own.Game
			}
		}
	})
	return answer, nil
}

// AttemptRequest says how a puzzle went. A wrong move, a hint or giving up fails it.
type AttemptRequest struct {
	Rules    string `json:"rules"`
	Position string `json:"position"`
	Solved   *bool  `json:"solved"`
}

// Rated is a person's rating in a game, and how much a puzzle has just changed it.
type Rated struct {
	Rating int `json:"rating"`
	Change int `json:"change"`
}

// RecordAttempt saves a try at a puzzle. Repeating it changes nothing.
func (a *App) RecordAttempt(ctx context.Context, caller Caller, request AttemptRequest) (rated Rated, err error) {
	if err := caller.mayUseLibrary(); err != nil {
		return rated, err
	} else if request.Position == "" {
		return rated, BadField("position")
	} else if request.Solved == nil {
		return rated, BadField("solved")
	}
	game, err := Play{Rules: request.Rules, Position: request.Position}.game()
	if err != nil {
		return rated, err
	}
	ref, rating := puzzles.Ref{Rules: game.Rules(), Position: game.Start()}, 0
	if known := a.packs.Open(ref.Rules).Find(ref.Position); known != nil {
		rating = known.Rating
	}
	err = a.changeProgress(ctx, caller, func(p *puzzles.Progress) {
		before := p.Rating(ref.Rules.Name())
		p.Record(ref, rating, *request.Solved, now())
		rated.Rating = p.Rating(ref.Rules.Name())
		rated.Change = rated.Rating - before
	})
	return rated, err
}

// progressStart allows the fields in any order. A game file may begin with a brace too.
var progressStart = regexp.MustCompile(`^\s*\{\s*"(format|version|attempts|mistakes|searched)"\s*:`)

// isProgress looks at the start of a file, and leaves it to be read.
func isProgress(file *bufio.Reader) bool {
	start, _ := file.Peek(256) // a fault comes again when it is read
	text, _ := io.ReadAll(lines.Decode(bytes.NewReader(start)))
	return progressStart.Match(text)
}

// importProgress returns how many puzzles a file of progress changed.
func (a *App) importProgress(ctx context.Context, caller Caller, file io.Reader) (changed int, err error) {
	const largest = 4 * puzzles.MaxProgressBytes // an editor may have indented it
	text, err := io.ReadAll(io.LimitReader(lines.Decode(file), largest))
	if err != nil {
		return 0, err
	} else if len(text) == largest {
		return 0, errProgressTooLarge
	}
	theirs, err := puzzles.ReadProgress(text)
	if err != nil {
		return 0, err
	}
	err = a.changeProgress(ctx, caller, func(p *puzzles.Progress) { changed = p.Merge(theirs) })
	return changed, err
}
