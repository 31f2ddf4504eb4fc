package player

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"time"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/internal/match/uci"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// outsideTime is a move's time for an outside engine that is given no limit. Unlike
// a level, it would use all of a longer one.
const outsideTime = time.Second

// Player chooses moves, one at a time.
type Player struct {
	Spec
	client    *uci.Client       // of an outside engine
	workspace *engine.Workspace // of an expert
}

// Start makes a player ready. An expert gets the resources, but for those that its own
// settings replace. The caller must close the player.
func Start(ctx context.Context, spec Spec, resources engine.Resources) (*Player, error) {
	p := &Player{Spec: spec}
	if spec.IsExpert() {
		resources.Threads, resources.Data = cmp.Or(spec.Threads, resources.Threads), cmp.Or(spec.Data, resources.Data)
		p.workspace = engine.NewWorkspace(resources)
	}
	if spec.Kind() != Outside {
		return p, nil
	}
	var err error
	if p.client, err = uci.Start(ctx, spec.Program); err != nil {
		return nil, fmt.Errorf("%s: %w", i18n.Quote(strings.Join(spec.Program.Command, " ")), err)
	}
	return p, nil
}

// Close ends the player's program, or releases its memory.
func (p *Player) Close() {
	if p.client != nil {
		p.client.Close()
	}
	if p.workspace != nil {
		p.workspace.Close()
	}
}

// Forget drops what an expert found out in earlier games, so that the next can repeat.
func (p *Player) Forget() {
	if p.workspace != nil {
		p.workspace.Forget()
	}
}

// Name is the one that the player was given, or else says what it is and how it is set.
func (p *Player) Name() string {
	if p.name != "" {
		return p.name
	}
	name := "Sower " + p.level.String()
	if p.client != nil {
		name = cmp.Or(p.client.Name(), filepath.Base(p.Program.Command[0]))
	}
	if len(p.settings) > 0 {
		name += " (" + strings.Join(p.settings, ", ") + ")"
	}
	return name
}

// Choose picks a legal move in a game that is not over. Unless the context has
// ended, an outside engine's error is its own fault. Progress may be nil.
func (p *Player) Choose(ctx context.Context, game *mancala.Game, random *rand.Rand, progress func(engine.Progress)) (choice engine.Choice, err error) {
	if p.client != nil {
		return p.client.Choose(ctx, game, cmp.Or(p.Limits, uci.Limits{Time: outsideTime}), progress)
	}
	options := engine.Options{
		Time: p.Limits.Time, Nodes: p.Limits.Nodes, Depth: p.Limits.Depth,
		Random: random, Progress: progress, Workspace: p.workspace,
	}
	if p.Limits != (uci.Limits{}) && options.Time == 0 { // the clock must not keep a game from repeating
		options.Time = math.MaxInt64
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
