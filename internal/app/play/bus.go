package play

import (
	"context"
	"strconv"
	"strings"

	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/mancala"
)

// Bus carries short lines of text between the processes of one site. It may lose some: they only
// wake followers and tell of presence, and the store decides everything else.
type Bus interface {
	// Publish sends a line to the other processes, without waiting.
	Publish(line string)
	// Listen passes on their lines until the context ends, and reports each time that it connects or is cut off.
	Listen(ctx context.Context, receive func(line string), connected func(bool))
}

// The first words of the lines. A game's ID follows each but the last.
const (
	changedLine = "changed" // and the new revision
	hereLine    = "here"    // and a side, whose player follows the game at the sender
	goneLine    = "gone"    // and a side, whose player no longer does
	askLine     = "ask"     // the sender wants to know who is here
	personLine  = "person"  // and a person, whose games or seeks have changed
)

func (r *Referee) publish(words ...string) {
	if r.bus != nil {
		r.bus.Publish(strings.Join(words, " "))
	}
}

func (r *Referee) receive(line string) {
	kind, rest, _ := strings.Cut(line, " ")
	id, detail, _ := strings.Cut(rest, " ")
	if kind == personLine {
		r.people.wake(id)
		return
	}
	room := r.find(id)
	if room == nil {
		return
	}
	side, _ := game.ParseSide("", detail) // only the lines that have one use it
	switch kind {
	case changedLine:
		revision, _ := strconv.ParseInt(detail, 10, 64) // at worst nobody is woken
		room.announce(revision)
	case hereLine:
		room.audience.hear(side, true)
	case goneLine:
		room.audience.hear(side, false)
		r.sayHere(id, room, side) // they may have come here from there
	case askLine:
		r.sayHere(id, room, game.Sides[:]...)
	}
}

// sayHere tells the other processes which of some sides' players follow a game in this one.
func (r *Referee) sayHere(id string, room *room, sides ...mancala.Side) {
	for _, side := range sides {
		if room.audience.isLocal(side) {
			r.publish(hereLine, id, side.String())
		}
	}
}

// busConnected makes up for the lines that were missed. While the bus is down, nobody counts as having left.
func (r *Referee) busConnected(ctx context.Context, connected bool) {
	r.cutOff.Store(!connected)
	if !connected {
		r.clock.interrupted.Store(true)
		return
	}
	rooms := r.openRooms()
	for id, room := range rooms {
		room.audience.restartAbsence()
		r.sayHere(id, room, game.Sides[:]...)
		r.publish(askLine, id)
	}
	r.catchUp(ctx, rooms)
	r.people.wakeAll()
}
