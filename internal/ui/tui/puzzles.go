package tui

import (
	"context"
	"io"
	"slices"
	"strings"

	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/app/puzzles"
	"github.com/sower/sower/internal/app/training"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// PuzzleConfig says which puzzles to try.
type PuzzleConfig struct {
	Rules    mancala.Rules
	Mode     puzzles.Mode
	Theme    analysis.Theme
	Position string // of the one puzzle to try, in place of a mode
	Date     string // the person's, for the daily puzzle
	Display  Display
	Lang     i18n.Language
	Training *training.Service
}

// puzzleRun offers one puzzle after another. Its methods return io.EOF when the player has left.
type puzzleRun struct {
	PuzzleConfig
	*console
	ctx context.Context
}

// SolvePuzzles offers puzzles as plain text, one move or command a line, until they or the input
// end. Each result is saved as soon as it is known. A refused line is explained on errs.
func SolvePuzzles(ctx context.Context, config PuzzleConfig, in io.Reader, out, errs io.Writer) error {
	r := &puzzleRun{config, newConsole(ctx, config.Lang, in, out, errs), ctx}
	return r.outcome(r.run())
}

func (r *puzzleRun) caller() model.Caller { return model.Caller{Role: model.Owner, Lang: r.Lang} }

func (r *puzzleRun) run() error {
	if r.Position != "" {
		return r.offer(game.Spec{Rules: r.Rules.String(), Position: r.Position}, true)
	}
	request := training.PracticeRequest{Rules: r.Rules.String(), Date: r.Date, Mode: r.Mode, Theme: r.Theme}
	for r.writeErr == nil {
		practice, err := r.Training.Practice(r.ctx, r.caller(), request)
		if err != nil {
			return err
		}
		first := request.After == ""
		if first && practice.Warning != "" {
			r.printError(practice.Warning)
		}
		if practice.Next == nil {
			if err := r.checkAvailable(practice); err != nil {
				return err
			}
			r.say(r.Lang.Text("page.puzzles.noMore"), onlyIf(practice.Waiting > 0, r.Lang.Count("page.puzzles.waiting", practice.Waiting)))
			return nil
		}
		request.After = practice.Next.Position.String()
		if err := r.offer(game.Spec{Rules: practice.Next.Rules.String(), Position: request.After}, first); err != nil || r.Mode == puzzles.Daily {
			return err
		}
	}
	return nil
}

// checkAvailable refuses a game or a theme that has no puzzles at all.
func (r *puzzleRun) checkAvailable(practice training.Practice) error {
	var themes []string
	for _, tally := range practice.Themes {
		themes = append(themes, string(tally.Theme))
	}
	switch {
	case r.Mode == puzzles.Again || r.Mode == puzzles.Own:
	case practice.Puzzles.Count == 0:
		return i18n.NewError("puzzles-none", i18n.Values{"rules": r.Rules})
	case r.Mode == puzzles.ByTheme && !slices.Contains(themes, string(r.Theme)):
		return i18n.NewError("puzzles-no-theme", i18n.Values{"rules": r.Rules, "theme": r.Theme, "themes": strings.Join(themes, ", ")})
	}
	return nil
}

func onlyIf(wanted bool, text string) string {
	if wanted {
		return text
	}
	return ""
}

func joinSentences(sentences ...string) string {
	return strings.Join(slices.DeleteFunc(sentences, func(s string) bool { return s == "" }), " ")
}

// say prints some sentences as one paragraph.
func (r *puzzleRun) say(sentences ...string) {
	r.paragraph(joinSentences(sentences...))
}

func (r *puzzleRun) listCommands() {
	r.say(r.Lang.Text("terminal.puzzle.commands", i18n.Values{"commands": "hint, solution, >, <, board, next, rules, help, quit"}))
}

// offer lets the player try the puzzle at a position, until they go on.
func (r *puzzleRun) offer(spec game.Spec, first bool) error {
	known, err := r.Training.Puzzles(r.ctx, r.caller(), training.PuzzlesRequest{Rules: spec.Rules, Positions: []string{spec.Position}})
	if err == nil && len(known.Puzzles) == 0 {
		known.Puzzles = make([]puzzles.Sheet, 1)
		known.Puzzles[0], err = r.Training.ProvePuzzle(r.ctx, r.caller(), spec)
	}
	if err != nil {
		return err
	}
	a, err := newPuzzleAttempt(r, known.Puzzles[0])
	if err != nil {
		return err
	}
	if first {
		r.listCommands()
	}
	r.print("", title(r.Lang, a.sheet.Rules), caption(r.Lang, a.sheet.Position))
	a.showTask()
	for done := false; !done && err == nil && r.writeErr == nil; {
		var line string
		if line, err = r.readLine(); err == nil {
			done, err = a.obey(strings.ToLower(line))
		}
	}
	return err
}

// writeLine writes moves that are legal in a game as its players do, with the replies to the
// player in square brackets, since the landing notation uses round ones.
func writeLine(game *mancala.Game, moves []mancala.Move, player mancala.Side, display Display) string {
	game, labels, words := game.Clone(), display.labeller(game.Rules()), make([]string, len(moves))
	isReply := func(i int) bool { return i >= 0 && i < len(moves) && moves[i].Side() != player }
	for i, move := range moves {
		words[i] = onlyIf(isReply(i) && !isReply(i-1), "[") + labels.written(game, move) + onlyIf(isReply(i) && !isReply(i+1), "]")
		_ = game.Play(move) // it is legal
	}
	return strings.Join(words, " ")
}

// writeSolution writes the first moves of a line, which are asked of the player, and after an arrow
// the rest.
func writeSolution(start *mancala.Game, line []mancala.Move, asked int, display Display) string {
	player := start.Position().Turn()
	text := writeLine(start, line[:asked], player, display)
	if asked < len(line) {
		text += " → " + writeLine(after(start, line[:asked]), line[asked:], player, display)
	}
	return text
}

// PuzzleAnswer returns a puzzle's solution and its reason, with the pits named as on its board.
func PuzzleAnswer(lang i18n.Language, puzzle *puzzles.Puzzle, display Display) (solution, reason string) {
	return writeSolution(puzzle.Start(), puzzle.WholeLine(), len(mancala.SplitMoves(puzzle.Line)), display),
		puzzle.Reason(lang).WithLabels(display.labeller(puzzle.Rules).label)
}
