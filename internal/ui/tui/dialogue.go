package tui

import (
	"context"
	"io"
	"strings"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// Converse plays a game as plain text, one move or command a line, until the game, or its match,
// or the input ends. A refused line is explained on errs, and play goes on.
func Converse(ctx context.Context, config Config, in io.Reader, out, errs io.Writer) error {
	s, err := newSession(ctx, config)
	if err != nil {
		return err
	}
	d := &dialogue{s, newConsole(ctx, s.Lang, in, out, errs)}
	d.print(d.heading(), d.commands())
	err = d.playGame()
	for err == nil && d.writeErr == nil && d.matchGoesOn() {
		if err = d.nextGame(); err == nil {
			d.print("", d.heading())
			err = d.playGame()
		}
	}
	return d.outcome(err)
}

// dialogue's methods return io.EOF when the player has left.
type dialogue struct {
	*session
	*console
}

func (d *dialogue) playGame() (err error) {
	d.drawBoard()
	for err == nil && d.writeErr == nil && !d.game.Over() {
		if d.computerToMove() {
			err = d.computerTurn()
		} else {
			err = d.personTurn()
		}
	}
	if d.game.Over() {
		d.paragraph(d.ratingNews) // first, as the result is the last line
		d.print(status(d.Lang, d.game, d.labels()))
		d.paragraph(d.matchNews())
	}
	return err
}

func (d *dialogue) personTurn() error {
	if d.swapIsOpen() {
		d.paragraph(d.say("terminal.swap.line"))
	}
	d.print(askForMove(d.Lang, d.game, d.labels()))
	line, err := d.readLine()
	if err != nil || line == "" {
		return err
	}
	if isCommand, err := d.runCommand(line); isCommand {
		return err
	}
	move, err := d.readMove(d.game, d.labels(), line)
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
	if choice.answered != nil {
		err = d.takeSwapAnswer(choice.answered, nil)
		d.paragraph(d.takeNews())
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
	if err != nil {
		return err
	}
	d.print(fitFourRows(d.game.Rules(), story))
	d.drawBoard()
	return nil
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
	case "moves":
		d.listMoves(d.game, d.labels(), d.game.Legal())
	case "help":
		d.print(d.commands())
	default:
		command, ok := d.findAction(word)
		if !ok {
			return false, nil
		}
		if err := command.do(d.session); err != nil {
			return true, d.reportInputError(err)
		}
		d.paragraph(d.takeNews())
		d.drawBoard()
	}
	return true, nil
}

func (d *dialogue) commands() string {
	var words []string
	for _, command := range d.offeredActions() {
		words = append(words, command.word)
	}
	list := strings.Join(append(words, "moves", "rules", "help", "quit"), ", ")
	return Wrap(askForCommands(d.Lang, d.game.Rules(), list), usualWidth-1)
}

func (d *dialogue) drawBoard() {
	d.print(newBoardDrawing(d.Lang, d.shownGame(), d.display()).draw(usualWidth), d.scoreline(), "")
	if d.hint != nil {
		d.paragraph(d.hintText())
	}
}
