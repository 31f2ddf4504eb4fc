package tui

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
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

// console reads lines and prints plain text, for the dialogues of games and of puzzles.
type console struct {
	nextLine  func() (string, error)
	unread    func() (string, error) // gives a line that was put back, if there is one
	lang      i18n.Language
	out, errs io.Writer
	refused   bool
	writeErr  error // of the first write that failed
}

func newConsole(ctx context.Context, lang i18n.Language, in io.Reader, out, errs io.Writer) *console {
	reader := lines.NewReader(in)
	return &console{nextLine: func() (string, error) { return reader.Next(ctx) }, lang: lang, out: out, errs: errs}
}

// outcome returns the error of a dialogue that stopped with err, which is io.EOF if the player left.
func (c *console) outcome(err error) error {
	switch {
	case c.writeErr != nil:
		return c.writeErr
	case err != nil && !errors.Is(err, io.EOF):
		return err
	case c.refused:
		return ErrRefusedInput
	}
	return nil
}

// reportInputError prints an error in the player's input and returns nil, so that play goes on.
// It returns any other error.
func (c *console) reportInputError(err error) error {
	if _, coded := errors.AsType[i18n.Coded](err); !coded || model.IsStoreFault(err) || errors.Is(err, model.ErrNotFound) {
		return err
	}
	c.refused = true
	c.printError(describe.Error(c.lang, err))
	return nil
}

// readMove reads a move from a line. If that is a pit with two directions, it shows where each
// leads and asks which. Any other answer is left to be read again.
func (c *console) readMove(game *mancala.Game, labels labeller, line string) (mancala.Move, error) {
	move, err := labels.parse(game, line)
	if !hasCode(err, "move-direction") || strings.HasSuffix(line, ">") {
		return move, err
	}
	left, _ := labels.parse(game, line+string(mancala.Left)) // the line is a pit
	pit := spotOf(left)
	options := movesFrom(game, pit)
	c.listMoves(game, labels, options)
	c.paragraph(joinSentences(c.lang.Text("terminal.ask.direction", i18n.Values{"pit": pit.fourRowName()}), explainSafari(c.lang, options)))
	answer, readErr := c.readLine()
	if slices.Contains([]string{"l", "r", "l>", "r>"}, strings.ToLower(answer)) {
		return labels.parse(game, line+answer)
	} else if whole, err := labels.parse(game, answer); err == nil && spotOf(whole) == pit {
		return whole, nil
	}
	c.unread = func() (string, error) { return answer, readErr }
	return move, err
}

// listMoves says what each of some legal moves would do.
func (c *console) listMoves(game *mancala.Game, labels labeller, moves []mancala.Move) {
	for _, move := range moves {
		c.paragraph(explainMove(c.lang, game, labels, move))
	}
}

func (c *console) readLine() (string, error) {
	if again := c.unread; again != nil {
		c.unread = nil
		return again()
	}
	line, err := c.nextLine()
	if errors.Is(err, lines.ErrTooLong) {
		_ = c.reportInputError(i18n.NewError("line-too-long", nil)) // an input error, so it is printed
		return "", io.EOF
	} else if _, badText := errors.AsType[i18n.Coded](err); badText {
		_ = c.reportInputError(err) // likewise
		return "", io.EOF
	}
	return strings.TrimSpace(line), err
}

func (c *console) print(texts ...string) {
	if c.writeErr == nil {
		_, c.writeErr = fmt.Fprintln(c.out, ansi.Strip(strings.Join(texts, "\n")))
	}
}

// paragraph prints a text in lines that fit, unless it is empty.
func (c *console) paragraph(text string) {
	if text != "" {
		c.print(Wrap(text, usualWidth-1))
	}
}

func (c *console) printError(text string) { fmt.Fprintln(c.errs, "sower:", text) }
