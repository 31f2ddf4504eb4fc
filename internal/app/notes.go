package app

import (
	"context"
	"errors"
	"slices"

	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/record"
)

// Notes are a saved game's tags, comments and variations, at one revision.
type Notes struct {
	analysis.Notes
	Revision int64 `json:"revision"`
	Own      bool  `json:"own"` // the caller may change them
}

// Notes returns what is written about a saved game.
func (a *App) Notes(ctx context.Context, caller Caller, id string) (Notes, error) {
	g, err := a.loadToStudy(ctx, caller, id)
	if err != nil {
		return Notes{}, err
	}
	found, err := g.record()
	if err != nil {
		return Notes{}, a.damaged()
	}
	return Notes{analysis.NotesOf(found), g.Revision, g.live == nil}, nil
}

// TreeRequest is a tree of variations, from the start of a saved game or from a position.
type TreeRequest struct {
	Game     string        `json:"game"`
	Rules    string        `json:"rules"`
	Position string        `json:"position"`
	Line     analysis.Line `json:"line"`
	// These replace the saved game's, if they are given.
	Title string `json:"title"`
	South string `json:"south"`
	North string `json:"north"`
	Key   string `json:"key"` // as in a StartRequest
}

// RecordOfTree returns a tree of variations as a record, and saves nothing.
func (a *App) RecordOfTree(ctx context.Context, caller Caller, request TreeRequest) (*record.Record, error) {
	source, err := a.recordOf(ctx, caller, request.Game, Play{Rules: request.Rules, Position: request.Position})
	if err != nil {
		return nil, err
	}
	made, err := withLine(source, request.Line)
	if err != nil {
		return nil, err
	}
	if request.Title != "" {
		made.SetTitle(request.Title)
	}
	for side, name := range []string{request.South, request.North} {
		if name != "" {
			err = errors.Join(err, made.SetTag(nameTags[side], name))
		}
	}
	return made, err
}

func withLine(source *record.Record, line analysis.Line) (*record.Record, error) {
	made, err := line.Record(source)
	if err != nil {
		return nil, err
	}
	was, is := source.MainLine(), made.MainLine()
	before, after := was.Moves(), is.Moves()
	if !slices.Equal(before, after) {
		dropReview(made)
	}
	for n := 1; n <= min(len(before), len(after)) && before[n-1] == after[n-1]; n++ {
		if left, ok := was.Clock(n); ok {
			is.SetClock(n, left)
		}
	}
	return made, nil
}

// SaveTree saves a tree of variations as a new game.
func (a *App) SaveTree(ctx context.Context, caller Caller, request TreeRequest) (*Game, error) {
	if err := caller.mayUseLibrary(); err != nil {
		return nil, err
	}
	made, err := a.RecordOfTree(ctx, caller, request)
	if err != nil {
		return nil, err
	}
	g, err := savedGameOf(made, FromAnalysis)
	if err != nil {
		return nil, err
	}
	g.becomeCopy(caller.idFor(request.Key), FromAnalysis)
	return a.add(ctx, caller, g)
}

// NotesRequest replaces a game's comments and variations.
type NotesRequest struct {
	Ref
	Line  analysis.Line `json:"line"`
	Title *string       `json:"title"`
}

// SaveNotes saves a tree with its game. The moves of a game that was played stay as they
// were: a tree that goes on past them is kept as a variation, and one whose main line leaves
// them is saved as a copy, under the request's Copy.
func (a *App) SaveNotes(ctx context.Context, caller Caller, request NotesRequest) (*Game, error) {
	g, err := a.loadToStudy(ctx, caller, request.ID)
	if err == nil {
		err = g.checkChange(caller, request.Ref)
	}
	if err != nil {
		return nil, err
	}
	old, err := g.record()
	if err != nil {
		return nil, a.damaged()
	}
	line, fits := request.Line, g.origin == FromAnalysis
	if !fits {
		line, fits = endingWith(line, g.play.Moves())
	}
	made, err := withLine(old, line)
	if err != nil {
		return nil, err
	}
	if request.Title != nil {
		made.SetTitle(*request.Title)
	}
	if played := made.Game(); !slices.Equal(played.Moves(), g.play.Moves()) {
		g.play, g.undone, g.review = played, nil, ""
	}
	g.annotate(old, made)
	if g.Updated = now(); fits {
		return a.replace(ctx, caller, g)
	}
	g.becomeCopy(caller.idFor(request.Copy), FromAnalysis)
	return a.add(ctx, caller, g)
}

// annotate gives a game new notes. An import of the game as it was before any is still a duplicate.
func (g *savedGame) annotate(old, made *record.Record) {
	if g.ogn = textOf(made); g.fingerprint == "" {
		g.fingerprint = digestOf(textOf(old))
	}
}

// endingWith returns a tree whose main line is some moves, and reports whether that tree can
// hold all of the given one. What follows the last move becomes a variation that repeats it.
func endingWith(line analysis.Line, moves []mancala.Move) (analysis.Line, bool) {
	count := len(moves)
	if len(line.Moves) < count || count == 0 && len(line.Moves) > 0 ||
		!slices.EqualFunc(line.Moves[:count], moves, func(noted analysis.NotedMove, move mancala.Move) bool { return noted.Move == move.String() }) {
		return line, false
	}
	if rest := line.Moves[count:]; len(rest) > 0 {
		line.Moves = slices.Clone(line.Moves[:count])
		last := &line.Moves[count-1]
		onward := analysis.Line{Moves: slices.Concat([]analysis.NotedMove{{Move: last.Move}}, rest)}
		last.Variations = slices.Concat([]analysis.Line{onward}, last.Variations)
	}
	return line, true
}
