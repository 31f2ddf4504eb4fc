package uci

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

const (
	// DefaultMargin is how late an engine may answer, unless its Program says otherwise.
	DefaultMargin = 2 * time.Second
	// An engine has some margins to start or get ready, and many for a search that has no time limit.
	marginsToStart  = 5
	marginsToSearch = 30
)

// Option is a value for one of an engine's options.
type Option struct{ Name, Value string }

// Program says how to run an outside engine.
type Program struct {
	Command  []string
	Options  []Option // that it must offer
	Defaults []Option // set first, if it offers them
	Margin   time.Duration
}

// Client plays an outside engine. An engine that fails is ended, and started again
// when it is next needed. Its methods may be called from any goroutine.
type Client struct {
	program Program
	name    string

	mutex   sync.Mutex
	process *process // nil while it is not running
	offers  offers
	last    *mancala.Game // that the running process was last asked about
	closed  bool
}

// IsSetupError reports whether an error lies with the command or the options that
// a client was given, and not with the engine's conduct.
func IsSetupError(err error) bool {
	coded, ok := errors.AsType[i18n.Coded](err)
	return ok && (coded.Code() == "engine-missing" || coded.Code() == "engine-option")
}

// Start runs an engine and waits until it is ready. The caller must close it.
func Start(ctx context.Context, program Program) (*Client, error) {
	program.Margin = cmp.Or(program.Margin, DefaultMargin)
	c := &Client{program: program}
	name, err := c.start(ctx)
	if err != nil {
		c.abandon()
		return nil, cmp.Or(ctx.Err(), err)
	}
	c.name = name
	return c, nil
}

// Name returns what the engine calls itself, made printable. It may be empty.
func (c *Client) Name() string { return c.name }

// Close ends the engine, once any search has returned.
func (c *Client) Close() {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.process != nil {
		c.process.quit()
	}
	c.process, c.closed = nil, true
}

// Choose asks for a legal move in a game that is not over. Unless the context has
// ended, an error is the engine's fault. Progress may be nil.
func (c *Client) Choose(ctx context.Context, game *mancala.Game, limits Limits, progress func(engine.Progress)) (engine.Choice, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.closed || ctx.Err() != nil {
		return engine.Choice{}, cmp.Or(ctx.Err(), fs.ErrClosed)
	}
	choice, err := c.choose(ctx, game, limits, progress)
	if err != nil {
		c.abandon()
	}
	return choice, cmp.Or(ctx.Err(), err)
}

func (c *Client) choose(ctx context.Context, game *mancala.Game, limits Limits, progress func(engine.Progress)) (engine.Choice, error) {
	if c.process == nil {
		if _, err := c.start(ctx); err != nil {
			return engine.Choice{}, err
		}
	}
	if !continues(game, c.last) {
		told := c.offers.among(Option{rulesOption, game.Rules().String()}, Option{"EngineTurn", game.Position().Turn().String()})
		if err := c.getReady(ctx, append(c.unlessGiven(told), "ucinewgame")); err != nil {
			return engine.Choice{}, err
		}
	}
	c.last = game.Clone()

	var choice engine.Choice
	started, patience := time.Now(), limits.Time+c.program.Margin
	if limits.Time == 0 {
		patience = marginsToSearch * c.program.Margin
	}
	words, err := c.process.ask(ctx, exchange{
		commands: []string{positionCommand(game), limits.command()}, answer: "bestmove", patience: patience,
		hear: func(words []string) {
			if readInfo(&choice, words) && progress != nil {
				fraction := min(1, float64(time.Since(started))/float64(cmp.Or(limits.Time, patience)))
				progress(engine.Progress{Fraction: fraction, Depth: choice.Depth, Nodes: choice.Nodes})
			}
		},
	})
	if err != nil {
		return engine.Choice{}, err
	}
	choice.Move, err = readBestMove(game, words)
	choice.Line = []mancala.Move{choice.Move}
	return choice, err
}

// continues reports whether a game is an earlier one, further on and with the same side to move.
func continues(game, earlier *mancala.Game) bool {
	if earlier == nil || game.Rules() != earlier.Rules() || game.Start() != earlier.Start() {
		return false
	}
	moves, before := game.Moves(), earlier.Moves()
	return game.Position().Turn() == earlier.Position().Turn() && len(moves) > len(before) && slices.Equal(moves[:len(before)], before)
}

func (c *Client) start(ctx context.Context) (name string, err error) {
	if c.process, err = startProcess(c.program.Command); err != nil {
		if missing, ok := errors.AsType[*exec.Error](err); ok {
			err = missing.Err
		}
		if failure, ok := errors.AsType[*fs.PathError](err); ok {
			err = failure.Err
		}
		return "", i18n.NewError("engine-missing", i18n.Values{"cause": err})
	}
	c.last, c.offers = nil, offers{}
	_, err = c.process.ask(ctx, exchange{
		commands: []string{"uci"}, answer: "uciok", patience: marginsToStart * c.program.Margin,
		hear: func(words []string) {
			name = cmp.Or(readName(words), name)
			c.offers.read(words)
		},
	})
	if err != nil {
		return "", err
	}
	for _, option := range c.program.Options {
		if len(c.offers.among(option)) == 0 {
			return "", i18n.NewError("engine-option", i18n.Values{"text": i18n.Quote(option.Name), "options": c.offers.names()})
		}
	}
	return name, c.getReady(ctx, append(c.unlessGiven(c.offers.among(c.program.Defaults...)), commandsFor(c.offers.among(c.program.Options...))...))
}

// unlessGiven returns the commands that set options, but for those that the user chose.
func (c *Client) unlessGiven(options []Option) []string {
	return commandsFor(slices.DeleteFunc(options, func(option Option) bool {
		return slices.ContainsFunc(c.program.Options, func(given Option) bool { return strings.EqualFold(given.Name, option.Name) })
	}))
}

func commandsFor(options []Option) (commands []string) {
	for _, option := range options {
		command := "setoption name " + option.Name
		if option.Value != "" { // a button has none
			command += " value " + option.Value
		}
		commands = append(commands, command)
	}
	return commands
}

func (c *Client) getReady(ctx context.Context, commands []string) error {
	_, err := c.process.ask(ctx, exchange{
		commands: append(commands, "isready"), answer: "readyok", patience: marginsToStart * c.program.Margin,
	})
	return err
}

func (c *Client) abandon() {
	if c.process != nil {
		c.process.end()
		c.process = nil
	}
}
