package kgp

import (
	"cmp"
	"context"
	"maps"
	"math"
	"math/rand/v2"
	"strconv"
	"time"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/internal/match/clock"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

const (
	// maxSearches is how many boards a server may have open at once.
	maxSearches = 64
	// untimedServerDelay comes before a search if the server has not said how it keeps time. The
	// protocol's own server, which does not, drops a move that comes right after its board.
	untimedServerDelay = 20 * time.Millisecond
)

// search is the client's work on one board.
type search struct {
	ctx  context.Context
	stop context.CancelFunc
}

// startSearch searches a state's board in the background.
func (c *client) startSearch(ctx context.Context, state command) error {
	game, err := parseBoard(c.Rules, state.arg(0))
	if err != nil {
		return err
	} else if game.Over() {
		return i18n.NewError("nothing-to-choose", nil)
	}
	if earlier, ok := c.searches[state.id]; ok { // with no ID, its moves would be taken for this board's
		earlier.stop()
	}
	maps.DeleteFunc(c.searches, func(_ string, s search) bool { return s.ctx.Err() != nil })
	if len(c.searches) == maxSearches {
		return i18n.NewError("kgp-busy", i18n.Values{"max": maxSearches})
	}
	ctx, stop := context.WithCancel(ctx)
	c.searches[state.id] = search{ctx, stop}
	options, untimed := c.options(game.Position()), c.timeMode == ""
	c.searching.Go(func() {
		defer stop()
		if untimed {
			time.Sleep(untimedServerDelay)
		}
		c.answer(ctx, state, game, options)
	})
	return nil
}

func (c *client) options(position mancala.Position) engine.Options {
	options := engine.Options{Time: c.Time, Nodes: c.Nodes, Random: rand.New(rand.NewPCG(c.Random.Uint64(), 0)), Workspace: c.workspace}
	switch {
	case c.timeMode == "absolute" && c.timeLeft >= 0:
		clocks := clock.Clocks{}
		clocks.Left[position.Turn()] = c.timeLeft
		clocks.Plan(position, 0).ApplyTo(&options, c.Level)
	case c.timeMode == "relative" && c.timeLeft > 0:
		options.Time = min(cmp.Or(c.Time, c.timeLeft), c.timeLeft-clock.Lag)
	case c.Nodes > 0:
		options.Time = cmp.Or(c.Time, math.MaxInt64)
	}
	return options
}

// answer sends each better move as it is found, since the server may stop listening at any time.
func (c *client) answer(ctx context.Context, state command, game *mancala.Game, options engine.Options) {
	var sent mancala.Move
	options.Report = func(choice engine.Choice) {
		if choice.Move != sent && ctx.Err() == nil {
			sent = choice.Move
			c.connection.send(state.reply("move", formatMove(choice.Move)))
		}
	}
	switch choice, err := engine.Choose(ctx, game, c.Level, options); {
	case ctx.Err() != nil:
	case err != nil:
		c.Resources.Warn(err)
		c.connection.send(state.reply("yield"))
	default:
		comment := "depth " + strconv.Itoa(choice.Depth) + ", score " + strconv.Itoa(choice.Score)
		c.connection.send(setText("info:comment", comment), state.reply("move", formatMove(choice.Move)), state.reply("yield"))
	}
}
