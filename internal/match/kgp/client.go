package kgp

import (
	"cmp"
	"context"
	cryptorand "crypto/rand"
	"math/rand/v2"
	"strconv"
	"sync"
	"time"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/internal/match/outside"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// Settings say how Sower plays as a client.
type Settings struct {
	Name string
	// Token identifies the player to the server. If it is empty, each connection has a random one.
	Token     string
	Rules     mancala.Rules // the board sets the number of pits; a Sower server may send other rules
	Level     engine.Level
	Time      time.Duration // for a move; 0 leaves it to the server's clock, or else to the level
	Nodes     uint64
	Random    *rand.Rand
	Resources engine.Resources // its Warn also receives the server's error messages, and invalid boards
	// OnConnect is called once the server has shown that it speaks the protocol.
	OnConnect func()
	// OnBoard is given the number of boards so far, at each new one.
	OnBoard func(boards int)
}

// client is one connection to a server.
type client struct {
	Settings
	connection      *connection
	workspace       *engine.Workspace
	boards          int
	serverSentError bool

	timeMode string
	timeLeft time.Duration // negative until the server sets it

	searching sync.WaitGroup
	searches  map[string]search // by the ID of their state
}

// Play answers a server's boards until it says goodbye or the context ends, and returns
// how many there were.
func Play(ctx context.Context, address Address, settings Settings) (boards int, err error) {
	connection, err := address.dial(ctx)
	if err != nil {
		return 0, cmp.Or(ctx.Err(), err)
	}
	c := &client{Settings: settings, connection: connection, workspace: engine.NewWorkspace(settings.Resources), timeLeft: -1, searches: map[string]search{}}
	playing, stop := context.WithCancel(ctx)
	context.AfterFunc(playing, func() { time.AfterFunc(outside.GracePeriod, connection.close) }) // the server may have stopped reading
	if err = c.awaitGreeting(playing); err == nil {
		err = c.handleCommands(playing)
	}
	stop()
	c.searching.Wait()
	connection.send(command{name: "goodbye"})
	connection.close()
	c.workspace.Close()
	return c.boards, cmp.Or(ctx.Err(), err)
}

func (c *client) awaitGreeting(ctx context.Context) error {
	var line outside.Line
	select {
	case line = <-c.connection.lines:
	case <-time.After(connectTimeout):
	case <-ctx.Done():
	}
	greeting := parseCommand(line.Text)
	if greeting.name != "kgp" || greeting.arg(0) != "1" {
		return i18n.NewError("kgp-greeting", i18n.Values{"text": i18n.Quote(line.Text)})
	}
	// The protocol's own server uses the name as the token of a client that sends none. It would merge
	// the results of all clients with one name, and never pair them with each other.
	c.connection.send(
		setText("info:name", c.Name), setText("info:description", "Sower, level "+c.Level.String()),
		setText("auth:token", cmp.Or(c.Token, cryptorand.Text())), command{name: "mode", args: []string{"freeplay"}},
	)
	c.OnConnect()
	return nil
}

func (c *client) handleCommands(ctx context.Context) error {
	for {
		var line outside.Line
		var open bool
		select {
		case line, open = <-c.connection.lines:
		case <-ctx.Done():
		}
		if !open {
			return i18n.NewError("kgp-lost", nil)
		}
		switch next := parseCommand(line.Text); next.name {
		case "state":
			c.boards++
			c.OnBoard(c.boards)
			if err := c.startSearch(ctx, next); err != nil {
				c.Resources.Warn(err)
				c.connection.send(next.reply("error", quote(err.Error())), next.reply("yield"))
			}
		case "stop":
			for id, search := range c.searches {
				if next.ref == id || next.ref == "" {
					search.stop()
				}
			}
		case "ping":
			c.connection.send(next.reply("pong"))
		case "set":
			c.set(next.arg(0), next.arg(1))
		case "error":
			c.serverSentError = true
			c.Resources.Warn(i18n.NewError("kgp-complaint", i18n.Values{"text": outside.Printable(next.arg(0), 200)}))
		case "goodbye":
			if c.serverSentError && c.boards == 0 {
				return i18n.NewError("kgp-refused", nil)
			}
			return nil
		}
	}
}

// set ignores what it cannot use, as the protocol requires.
func (c *client) set(option, value string) {
	switch option {
	case "time:mode":
		c.timeMode = value
	case "time:clock":
		if seconds, err := strconv.ParseInt(value, 10, 32); err == nil {
			c.timeLeft = time.Duration(max(seconds, 0)) * time.Second
		}
	case rulesOption:
		if rules, err := mancala.ParseRules(value); err == nil {
			c.Rules = rules
		}
	}
}
