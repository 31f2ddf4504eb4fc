package player

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/internal/match/clock"
	"github.com/sower/sower/internal/match/kgp"
	"github.com/sower/sower/internal/match/outside"
	"github.com/sower/sower/internal/match/uci"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// defaultOutsideTime is the time for a move of an outside engine that is given no limit. It is shorter
// than a level's default, because an engine uses all the time that it is given.
const defaultOutsideTime = time.Second

// program is the client of an outside engine, in either protocol.
type program interface {
	Start(context.Context) error
	Prepare(context.Context, *mancala.Game) error
	Name() string
	Log() *outside.Log
	Close()
}

// Player chooses moves, one at a time.
type Player struct {
	Spec
	program   program           // of an outside engine
	workspace *engine.Workspace // of an expert
	warmedUp  bool              // the expert has allocated its memory
}

// New returns a player, which starts its program when it first needs it. An expert gets the
// resources, but for those that its own settings replace. The caller must close the player.
func New(spec Spec, resources engine.Resources) *Player {
	p := &Player{Spec: spec}
	switch {
	case spec.SpeaksKGP():
		p.program = kgp.NewAgent(kgp.Program{Command: spec.Program.Command, Margin: spec.Program.Margin, WebSocket: spec.webSocket})
	case spec.Kind() == Outside:
		p.program = uci.NewClient(spec.Program)
	case spec.IsExpert():
		resources.Threads, resources.Data = cmp.Or(spec.Threads, resources.Threads), cmp.Or(spec.Data, resources.Data)
		p.workspace = engine.NewWorkspace(resources)
	}
	return p
}

// Start is [New] for a player whose program must start now.
func Start(ctx context.Context, spec Spec, resources engine.Resources) (*Player, error) {
	p := New(spec, resources)
	if err := p.Start(ctx); err != nil {
		return nil, err
	}
	return p, nil
}

// Start runs the player's program, if it has one, and waits until that is ready.
func (p *Player) Start(ctx context.Context) error {
	if p.program == nil {
		return nil
	}
	if err := p.program.Start(ctx); err != nil {
		return fmt.Errorf("%s: %w", i18n.Quote(strings.Join(p.Program.Command, " ")), err)
	}
	return nil
}

// Close ends the player's program, or releases its memory.
func (p *Player) Close() {
	if p.program != nil {
		p.program.Close()
	}
	if p.workspace != nil {
		p.workspace.Close()
	}
}

// Forget begins a game against an opponent with no name.
func (p *Player) Forget() { p.NewGame("") }

// NewGame begins a game. An expert clears what it learned in earlier games, so that the game is
// reproducible.
func (p *Player) NewGame(opponent string) {
	if agent, ok := p.program.(*kgp.Agent); ok {
		agent.NewGame(opponent)
	}
	if p.workspace != nil {
		p.workspace.Forget()
	}
}

// Log returns the log of an outside engine's most recent process, and nil for a level.
func (p *Player) Log() *outside.Log {
	if p.program == nil {
		return nil
	}
	return p.program.Log()
}

// Prepare does what should come before a move's clock is started.
func (p *Player) Prepare(ctx context.Context, game *mancala.Game) error {
	if p.program != nil {
		return p.program.Prepare(ctx, game)
	}
	if p.workspace != nil && !p.warmedUp {
		clock.WarmUp(ctx, game, p.workspace)
		p.workspace.Forget()
		p.warmedUp = true
	}
	return nil
}

// Choose picks a legal move in a game that is not over. Unless the context has
// ended, an outside engine's error is its own fault. Progress may be nil.
func (p *Player) Choose(ctx context.Context, game *mancala.Game, random *rand.Rand, progress func(engine.Progress)) (engine.Choice, error) {
	return p.choose(ctx, game, nil, random, progress)
}

// ChooseOnClock is Choose within the mover's time, as well as the player's own limits.
func (p *Player) ChooseOnClock(ctx context.Context, game *mancala.Game, clocks *clock.Clocks, random *rand.Rand) (engine.Choice, error) {
	return p.choose(ctx, game, clocks, random, nil)
}

func (p *Player) choose(ctx context.Context, game *mancala.Game, clocks *clock.Clocks, random *rand.Rand, progress func(engine.Progress)) (choice engine.Choice, err error) {
	limits := p.Limits
	switch program := p.program.(type) {
	case *uci.Client:
		if clocks == nil {
			limits = cmp.Or(limits, uci.Limits{Time: defaultOutsideTime})
		}
		return program.Choose(ctx, game, limits, clocks, progress)
	case *kgp.Agent:
		if game.Position().HasClosedPits() {
			return choice, kgp.ErrClosedPits
		}
		if clocks == nil {
			limits.Time = cmp.Or(limits.Time, defaultOutsideTime)
		}
		move, err := program.Choose(ctx, game, limits.Time, clocks, random)
		return engine.Choice{Move: move, Line: []mancala.Move{move}}, err
	}
	options := engine.Options{
		Time: limits.Time, Nodes: limits.Nodes, Depth: limits.Depth,
		Random: random, Progress: progress, Workspace: p.workspace,
	}
	if limits != (uci.Limits{}) && options.Time == 0 { // a default time limit would make the game unrepeatable
		options.Time = math.MaxInt64
	}
	if clocks != nil {
		clocks.Plan(game.Position(), 0).ApplyTo(&options, p.level)
	}
	if p.evaluation != "" {
		choice, err = p.chooseByEvaluation(ctx, game, options)
	} else {
		choice, err = engine.Choose(ctx, game, p.level, options)
	}
	if options.Nodes > 0 && choice.Nodes >= options.Nodes { // it did as it was asked, so there is nothing to warn of
		choice.TimedOut = false
	}
	return choice, err
}
