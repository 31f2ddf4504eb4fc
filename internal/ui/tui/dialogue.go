package tui

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/text/describe"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/internal/text/lines"
	"github.com/sower/sower/mancala"
)

// ErrRefusedInput ends a dialogue in which some line was refused. The reason has
// been given already.
var ErrRefusedInput = errors.New("a line of input was refused")

// Converse plays a game as plain text, one move or command a line, until the game
// or the input ends. A refused line is explained on errs, and play goes on.
func Converse(ctx context.Context, config Config, in io.Reader, out, errs io.Writer) error {
	s, err := newSession(ctx, config)
	if err != nil {
		return err
	}
	d := &dialogue{session: s, in: lines.NewReader(in), out: out, errs: errs}
	d.print(title(s.Lang, s.game.Rules()), d.commands())
	d.drawBoard()
	for err == nil && d.writeErr == nil && !d.game.Over() {
		if d.computerToMove() {
			err = d.computerTurn()
		} else {
			err = d.personTurn()
		}
	}
	if d.game.Over() {
		d.print(status(s.Lang, s.game, s.labels()))
	}
	switch {
	case d.writeErr != nil:
		return d.writeErr
	case err != nil && !errors.Is(err, io.EOF):
		return err
	case d.refused:
		return ErrRefusedInput
	}
	return nil
}

// dialogue's methods return io.EOF when the player has left.
type dialogue struct {
	*session
	in        *lines.Reader
	out, errs io.Writer
	refused   bool
	writeErr  error // of the first write that failed
}

func (d *dialogue) personTurn() error {
	d.print(status(d.Lang, d.game, d.labels()))
	line, err := d.readLine()
	if err != nil || line == "" {
		return err
	}
	if isCommand, err := d.runCommand(line); isCommand {
		return err
	}
	move, err := d.labels().parse(d.game, line)
	if err == nil {
		err = d.sow(move)
	}
	return d.reportInputError(err)
}

func (d *dialogue) computerTurn() error {
	choice, err := d.search(nil)(d.ctx)
	if err != nil {
		return err
	}
	if choice.notice != "" {
		d.printError(choice.notice)
	}
	for revision := d.saved.Revision; d.Pause; {
		d.print(d.say("terminal.chosen.line", i18n.Values{"move": d.labels().label(choice.move)}))
		line, err := d.readLine()
		if err != nil {
			return err
		}
		isCommand, err := d.runCommand(line)
		if err != nil || d.saved.Revision != revision {
			return err
		}
		if !isCommand {
			break
		}
	}
	return d.sow(choice.move)
}

func (d *dialogue) sow(move mancala.Move) error {
	_, story, err := d.play(move)
	if err == nil {
		d.print(story)
		d.drawBoard()
	}
	return err
}

// runCommand runs a line if it is a command, and reports whether it was one.
func (d *dialogue) runCommand(line string) (bool, error) {
	word := strings.ToLower(line)
	switch word {
	case "q", "quit":
		return true, io.EOF
	case "?", "rules":
		d.print(RulesPage(d.Lang, d.game.Rules(), usualWidth-1))
	case "x", "s": // the dialogue ends with the game, so a slip of the finger could not be undone
		return false, nil
	case "help":
		d.print(d.commands())
	default:
		command, ok := findAction(word)
		if !ok {
			return false, nil
		}
		if err := command.do(d.session); err != nil {
			return true, d.reportInputError(err)
		}
		d.drawBoard()
	}
	return true, nil
}

// reportInputError prints an error in the player's input and returns nil, so that play goes on.
// It returns any other error.
func (d *dialogue) reportInputError(err error) error {
	if _, coded := errors.AsType[i18n.Coded](err); !coded || model.IsStoreFault(err) || errors.Is(err, model.ErrNotFound) {
		return err
	}
	d.refused = true
	d.printError(describe.Error(d.Lang, err))
	return nil
}

func (d *dialogue) readLine() (string, error) {
	line, err := d.in.Next(d.ctx)
	if errors.Is(err, lines.ErrTooLong) {
		_ = d.reportInputError(i18n.NewError("line-too-long", nil)) // an input error, so it is printed
		return "", io.EOF
	} else if _, badText := errors.AsType[i18n.Coded](err); badText {
		_ = d.reportInputError(err) // likewise
		return "", io.EOF
	}
	return strings.TrimSpace(line), err
}

func (d *dialogue) commands() string {
	var words []string
	for _, command := range actions {
		words = append(words, command.word)
	}
	list := strings.Join(append(words, "rules", "help", "quit"), ", ")
	return Wrap(d.say("terminal.commands", i18n.Values{"commands": list}), usualWidth-1)
}

func (d *dialogue) drawBoard() {
	d.print(newBoardDrawing(d.Lang, d.shownGame(), d.Display).draw(usualWidth), d.scoreline(), "")
	if d.hint != nil {
		d.print(Wrap(d.hintText(), usualWidth-1))
	}
}

func (d *dialogue) print(texts ...string) {
	if d.writeErr == nil {
		_, d.writeErr = fmt.Fprintln(d.out, ansi.Strip(strings.Join(texts, "\n")))
	}
}

func (d *dialogue) printError(text string) { fmt.Fprintln(d.errs, "sower:", text) }
