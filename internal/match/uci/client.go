package uci

import (
	"cmp"
	"context"
	"io/fs"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/internal/match/clock"
	"github.com/sower/sower/internal/match/outside"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// marginsPerUntimedSearch is how many margins an engine has for a search with no time limit.
const marginsPerUntimedSearch = 30

// Option is a value for one of an engine's options.
type Option struct{ Name, Value string }

// Program says how to run an outside engine.
type Program struct {
	Command  []string
	Options  []Option // it is an error if the engine lacks one of these
	Defaults []Option // set before Options, and skipped if the engine lacks them
	Margin   time.Duration
}

// Client plays an outside engine. An engine that fails is ended, and started again
// when it is next needed. Its methods may be called from any goroutine.
type Client struct {
	program Program
	name    atomic.Pointer[string]

	mutex          sync.Mutex
	process        *process     // nil while it is not running
	log            *outside.Log // of the last process
	offeredOptions offeredOptions
	last           *mancala.Game // that the running process was last asked about
	prepared       bool          // for the next search
	closed         bool
}

// NewClient returns a client, which must be closed. It starts the engine when it first needs it.
func NewClient(program Program) *Client {
	program.Margin = cmp.Or(program.Margin, outside.DefaultMargin)
	return &Client{program: program, log: outside.NewLog()}
}

// Start runs the engine, unless it is running, and waits until it is ready.
func (c *Client) Start(ctx context.Context) error {
	return c.withProcess(ctx, func() error { return c.start(ctx) })
}

// Name returns what the engine called itself when it first started, made printable. It may be empty.
func (c *Client) Name() string { return *cmp.Or(c.name.Load(), new("")) }

// Log returns the log of the most recent process. Call it after an error.
func (c *Client) Log() *outside.Log { return c.log }

// Close ends the engine, once any search has returned.
func (c *Client) Close() {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.process != nil {
		c.process.quit()
	}
	c.process, c.closed = nil, true
}

// withProcess calls work under the lock, and kills the engine after any error.
func (c *Client) withProcess(ctx context.Context, work func() error) error {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.closed || ctx.Err() != nil {
		return cmp.Or(ctx.Err(), fs.ErrClosed)
	}
	err := work()
	if err != nil && c.process != nil {
		c.process.end()
		c.process = nil
	}
	return cmp.Or(ctx.Err(), err)
}

// Prepare starts the engine and sets up a new game if needed, so that this takes no time from its
// clock.
func (c *Client) Prepare(ctx context.Context, game *mancala.Game) error {
	return c.withProcess(ctx, func() error { return c.prepare(ctx, game) })
}

func (c *Client) prepare(ctx context.Context, game *mancala.Game) error {
	if err := c.start(ctx); err != nil || c.prepared {
		return err
	}
	if c.prepared = true; continues(game, c.last) {
		return nil
	}
	gameOptions := c.offeredOptions.supported(Option{rulesOption, game.Rules().String()}, Option{"EngineTurn", game.Position().Turn().String()})
	return c.sendAndWaitReady(ctx, append(c.commandsUnlessOverridden(gameOptions), "ucinewgame"))
}

// Choose asks for a legal move in a game that is not over. Unless the context has
// ended, an error is the engine's fault. Clocks and progress may be nil.
func (c *Client) Choose(ctx context.Context, game *mancala.Game, limits Limits, clocks *clock.Clocks, progress func(engine.Progress)) (choice engine.Choice, err error) {
	err = c.withProcess(ctx, func() (err error) {
		choice, err = c.choose(ctx, game, limits, clocks, progress)
		return err
	})
	return choice, err
}

func (c *Client) choose(ctx context.Context, game *mancala.Game, limits Limits, clocks *clock.Clocks, progress func(engine.Progress)) (engine.Choice, error) {
	if err := c.prepare(ctx, game); err != nil {
		return engine.Choice{}, err
	}
	c.last, c.prepared = game.Clone(), false

	var choice engine.Choice
	var timeoutError error
	started, timeout := time.Now(), limits.Time+c.program.Margin
	switch mover := game.Position().Turn(); {
	case clocks != nil:
		timeout, timeoutError = clocks.Left[mover], clocks.TimeoutError(mover)
	case limits.Time == 0:
		timeout = marginsPerUntimedSearch * c.program.Margin
	}
	words, err := c.process.ask(ctx, exchange{
		commands: []string{positionCommand(game), limits.command(clocks)}, answer: "bestmove", timeout: timeout, timeoutError: timeoutError,
		onLine: func(words []string) {
			if readInfo(&choice, words) && progress != nil {
				fraction := min(1, float64(time.Since(started))/float64(cmp.Or(limits.Time, timeout)))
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

// continues reports whether game is a continuation of earlier, with the same side to move.
func continues(game, earlier *mancala.Game) bool {
	if earlier == nil || game.Rules() != earlier.Rules() || game.Start() != earlier.Start() {
		return false
	}
	moves, before := game.Moves(), earlier.Moves()
	return game.Position().Turn() == earlier.Position().Turn() && len(moves) > len(before) && slices.Equal(moves[:len(before)], before)
}

func (c *Client) start(ctx context.Context) (err error) {
	if c.process != nil {
		return nil
	}
	c.log, c.last, c.prepared, c.offeredOptions = outside.NewLog(), nil, false, offeredOptions{}
	if c.process, err = startProcess(c.program.Command, c.log); err != nil {
		return err
	}
	var name string
	_, err = c.process.ask(ctx, exchange{
		commands: []string{"uci"}, answer: "uciok", timeout: outside.MarginsToStart * c.program.Margin,
		onLine: func(words []string) {
			name = cmp.Or(readName(words), name)
			c.offeredOptions.read(words)
		},
	})
	if err != nil {
		return err
	}
	c.name.CompareAndSwap(nil, &name)
	for _, option := range c.program.Options {
		if len(c.offeredOptions.supported(option)) == 0 {
			return i18n.NewError("engine-option", i18n.Values{"text": i18n.Quote(option.Name), "options": c.offeredOptions.names()})
		}
	}
	return c.sendAndWaitReady(ctx, append(c.commandsUnlessOverridden(c.offeredOptions.supported(c.program.Defaults...)), commandsFor(c.offeredOptions.supported(c.program.Options...))...))
}

// commandsUnlessOverridden returns the commands that set options, leaving out those that the user has
// set.
func (c *Client) commandsUnlessOverridden(options []Option) []string {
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

func (c *Client) sendAndWaitReady(ctx context.Context, commands []string) error {
	_, err := c.process.ask(ctx, exchange{
		commands: append(commands, "isready"), answer: "readyok", timeout: outside.MarginsToStart * c.program.Margin,
	})
	return err
}
