package tui

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/app/puzzles"
	"github.com/sower/sower/internal/app/training"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// puzzleAttempt is the player's try at one puzzle.
type puzzleAttempt struct {
	*puzzleRun
	sheet        puzzles.Sheet
	labels       labeller
	start, game  *mancala.Game  // game is at the move to find
	line         []mancala.Move // the solution and its continuation
	asked        int            // how many moves of line are the solution
	step, hints  int            // which of the player's moves is to be found, and the hints given for it
	failed, over bool
	rated        training.Rated
	saveErr      error
	explained    *explanation // of the last wrong move or of the solution, or nil
}

// explanation is a line that can be stepped through.
type explanation struct {
	from  *mancala.Game
	moves []mancala.Move
	pits  []string // that its reason names
	shown int
}

func newPuzzleAttempt(run *puzzleRun, sheet puzzles.Sheet) (*puzzleAttempt, error) {
	start, err := mancala.NewGameFrom(sheet.Rules, sheet.Position)
	if err != nil {
		return nil, err
	}
	line, err := mancala.ParseMoves(mancala.JoinMoves(sheet.Line, sheet.Continuation))
	return &puzzleAttempt{
		puzzleRun: run, sheet: sheet, labels: run.Display.labeller(sheet.Rules),
		start: start, game: start.Clone(), line: line, asked: len(mancala.SplitMoves(sheet.Line)),
	}, err
}

// obey acts on a line of input, and reports whether the player goes on to the next puzzle.
func (a *puzzleAttempt) obey(line string) (done bool, err error) {
	switch line {
	case "":
		return a.over, nil
	case "n", "next":
		return true, nil
	case "q", "quit":
		return true, io.EOF
	case "help":
		a.listCommands()
	case "?", "rules":
		a.print(RulesPage(a.Lang, a.sheet.Rules, usualWidth-1))
	case "board":
		a.showTask()
	case ">", "forward":
		err = a.stepBy(1)
	case "<", "back":
		err = a.stepBy(-1)
	default:
		err = a.try(line)
	}
	if a.saveErr != nil {
		return true, a.saveErr
	}
	return false, a.reportInputError(err)
}

func (a *puzzleAttempt) try(line string) error {
	switch {
	case a.over:
		return i18n.NewError("puzzle-over", nil)
	case line == "hint":
		return a.hint()
	case line == "solution":
		return a.finish(false)
	}
	if a.explained != nil && a.explained.shown > 0 { // the move may be meant for the board that was drawn last
		a.showTask()
		a.say(a.Lang.Text("terminal.puzzle.back"))
		return nil
	}
	move, err := a.readMove(a.game, a.labels, line)
	if err != nil {
		return err
	} else if err := a.labels.check(a.game, move); err != nil {
		return err
	} else if wrong, found := a.sheet.Wrong[a.step][move.String()]; found {
		return a.refute(move, wrong)
	}
	return a.advance()
}

// advance plays the right move and the replies to it.
func (a *puzzleAttempt) advance() error {
	from := len(a.game.Moves())
	replies := slices.IndexFunc(a.line[from+1:a.asked], func(move mancala.Move) bool { return move.Side() == a.player() })
	if replies < 0 {
		return a.finish(true)
	}
	moves := a.line[from : from+1+replies]
	a.say(a.write(a.game, moves)+".", a.Lang.Text("page.puzzle.goOn"))
	a.game, a.step, a.hints, a.explained = after(a.game, moves), a.step+1, 0, nil
	a.showTask()
	return nil
}

func (a *puzzleAttempt) refute(move mancala.Move, wrong puzzles.Refutation) error {
	if err := a.fail(); err != nil {
		return err
	}
	reply, err := mancala.ParseMoves(wrong.Line)
	if err != nil {
		return err
	}
	moves := slices.Insert(reply, 0, move)
	a.explained = &explanation{from: a.game, moves: moves, pits: wrong.Reason.Pits}
	a.say(a.Lang.Text("page.puzzle.wrong")+".", wrong.Explain(a.labels.label))
	a.say(a.Lang.Text("terminal.puzzle.line", i18n.Values{"moves": a.write(a.game, moves)}))
	a.say(a.Lang.Text("terminal.puzzle.retry"))
	return nil
}

// hint says what to look for or, the second time, which pit to play.
func (a *puzzleAttempt) hint() error {
	if err := a.fail(); err != nil {
		return err
	}
	a.hints++
	switch label := a.labels.label(a.line[len(a.game.Moves())]); {
	case a.hints == 1:
		a.say(a.sheet.Hints[a.step])
	case a.sheet.Rules.FourRows():
		a.say(a.Lang.Text("page.puzzle.hintMove", i18n.Values{"move": label}))
	default:
		a.say(a.Lang.Text("page.puzzle.hint", i18n.Values{"pit": label}))
	}
	return nil
}

// finish explains the solution, which the player has found or asked for.
func (a *puzzleAttempt) finish(found bool) error {
	if !found || !a.failed {
		if err := a.record(found); err != nil {
			return err
		}
	}
	heading, reason := "page.puzzle.solution", a.sheet.Reason
	a.over, a.explained = true, &explanation{from: a.start, moves: a.line, pits: reason.Pits}
	if found {
		heading, a.explained.shown = "page.puzzle.solved", a.asked
	}
	a.drawBoard(after(a.start, a.line[:a.explained.shown]), reason.Pits)
	a.say(a.Lang.Text(heading)+":", writeSolution(a.start, a.line, a.asked, a.Display))
	a.say(reason.WithLabels(a.labels.label))
	a.say(
		onlyIf(a.rated.Change != 0, a.Lang.Text("page.puzzle.rated", i18n.Values{"rating": a.rated.Rating, "change": fmt.Sprintf("%+d", a.rated.Change)})),
		onlyIf(a.rated.ComesBack, a.Lang.Text("page.puzzle.returns")),
		a.Lang.Text("terminal.puzzle.over"),
	)
	return nil
}

func (a *puzzleAttempt) fail() error {
	if a.failed {
		return nil
	}
	a.failed = true
	return a.record(false)
}

// record saves a result. A failure ends the dialogue, so that nothing is given away unrecorded.
func (a *puzzleAttempt) record(solved bool) error {
	request := training.AttemptRequest{Rules: a.sheet.Rules.String(), Position: a.sheet.Position.String(), Solved: &solved}
	rated, err := a.Training.RecordAttempt(a.ctx, a.caller(), request)
	rated.Change = cmp.Or(rated.Change, a.rated.Change)
	a.rated, a.saveErr = rated, err
	return err
}

func (a *puzzleAttempt) stepBy(moves int) error {
	e := a.explained
	if e == nil {
		return i18n.NewError("puzzle-no-line", nil)
	}
	e.shown = max(0, min(e.shown+moves, len(e.moves)))
	shown := after(e.from, e.moves[:e.shown])
	a.drawBoard(shown, e.pits)
	a.say(a.Lang.Text("terminal.puzzle.step", i18n.Values{"shown": e.shown, "all": len(e.moves), "moves": cmp.Or(a.write(e.from, e.moves[:e.shown]), "–")}))
	if shown.Over() {
		a.say(status(a.Lang, shown, a.labels))
	}
	return nil
}

// showTask draws the position in which a move is to be found.
func (a *puzzleAttempt) showTask() {
	shown := a.game
	if a.over {
		shown = a.start
	}
	if a.explained != nil {
		a.explained.shown = 0
	}
	a.drawBoard(shown, nil)
	rule := "page.puzzle.find." + string(a.sheet.Goal)
	if a.sheet.Claim {
		rule = "page.puzzle.find.claim"
	} else if a.sheet.Goal == puzzles.Win && a.sheet.Turns > 0 {
		rule = "page.puzzle.find.win-in"
	}
	if len(shown.Moves()) == 0 {
		a.say(a.sheet.Task, a.Lang.Text(rule), a.sheet.Proof.Text(a.Lang))
	}
	a.print(askForMove(a.Lang, shown, a.labels))
}

// drawBoard has the player's row at the bottom, and marks some pits.
func (a *puzzleAttempt) drawBoard(game *mancala.Game, pits []string) {
	display := a.Display
	display.Turned = a.player() == mancala.North
	drawing := newBoardDrawing(a.Lang, game, display)
	for at := range drawing.seeds.counts {
		if at.pit != mancala.StorePit && slices.Contains(pits, analysis.PitName(game.Position(), at.side, at.pit)) {
			drawing.marks[at] = chosen
		}
	}
	a.print(drawing.draw(usualWidth))
}

func (a *puzzleAttempt) player() mancala.Side { return a.sheet.Position.Turn() }

func (a *puzzleAttempt) write(game *mancala.Game, moves []mancala.Move) string {
	return writeLine(game, moves, a.player(), a.Display)
}

// after returns a copy of a game with some legal moves played.
func after(game *mancala.Game, moves []mancala.Move) *mancala.Game {
	game = game.Clone()
	for _, move := range moves {
		_ = game.Play(move) // it is legal
	}
	return game
}
