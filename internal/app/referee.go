package app

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/sower/sower/internal/text/i18n"
)

// Referee keeps the games between friends: it takes each one's changes in order, tells its
// followers and ends it when a flag falls. An App has none unless it is started, and the
// methods of a nil one find no game.
type Referee struct {
	app   *App
	store SharedStore
	warn  func(error)

	mutex   sync.Mutex // guards the rest
	rooms   map[string]*room
	clocks  int
	stopped bool
}

// Rooms returns how many games are in use, and how many of them have a running clock.
func (r *Referee) Rooms() (rooms, clocks int) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return len(r.rooms), r.clocks
}

// IsLive reports whether an ID is that of a game between friends.
func (r *Referee) IsLive(ctx context.Context, id string) bool {
	return r.withRoom(ctx, id, func(*room) error { return nil }) == nil
}

// has reports whether a game is in its room, which spares its moves a look in the store.
func (r *Referee) has(id string) bool {
	if r == nil {
		return false
	}
	r.mutex.Lock()
	found := r.rooms[id]
	r.mutex.Unlock()
	if found == nil {
		return false
	}
	found.mutex.Lock()
	defer found.mutex.Unlock()
	return found.game != nil
}

func (r *Referee) enter(id string) *room {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.rooms[id] == nil {
		r.rooms[id] = &room{}
	}
	r.rooms[id].users++
	return r.rooms[id]
}

func (r *Referee) exit(id string, left *room) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if left.users--; left.users == 0 {
		delete(r.rooms, id)
	}
}

// withRoom does some work with a game loaded, and nobody else in its room.
func (r *Referee) withRoom(ctx context.Context, id string, work func(*room) error) error {
	if r == nil {
		return i18n.NewError("no-friends-here", nil)
	}
	room := r.enter(id)
	defer r.exit(id, room)
	room.mutex.Lock()
	defer room.mutex.Unlock()
	if room.game == nil {
		stored, err := r.store.Get(ctx, id)
		if err == nil && stored.Live == "" {
			err = ErrNotFound
		}
		if err == nil {
			room.game, err = r.app.replayed(stored)
		}
		if err != nil {
			return err
		}
	}
	return work(room)
}

// inRoom has decide change a copy of a game, saves that if it says so, and answers with the
// game. A fallen flag comes first.
func (r *Referee) inRoom(ctx context.Context, caller Caller, id string, decide func(*room, *savedGame, time.Time) (changed bool, err error)) (answer *Game, err error) {
	at := time.Now() // before any wait for the room, which is not the mover's doing
	err = r.withRoom(ctx, id, func(room *room) error {
		at = time.UnixMilli(max(at.UnixMilli(), room.game.live.Since))
		if err := r.dropFlag(ctx, room, at); err != nil {
			return err
		}
		g := room.game.cloneLive()
		g.charge(at)
		changed, err := decide(room, g, at)
		if err == nil && changed {
			err = r.save(ctx, room, g)
		}
		if err == nil {
			answer = room.answer(caller)
		}
		return err
	})
	return answer, err
}

func (r *Referee) look(ctx context.Context, caller Caller, id string) (*Game, error) {
	return r.inRoom(ctx, caller, id, func(*room, *savedGame, time.Time) (bool, error) { return false, nil })
}

func (r *Referee) change(ctx context.Context, caller Caller, ref Ref, change liveChange) (*Game, error) {
	return r.inRoom(ctx, caller, ref.ID, func(room *room, g *savedGame, at time.Time) (bool, error) {
		side, plays := g.live.sideOf(caller)
		switch {
		case !plays || ref.Copy != "":
			return false, ErrForbidden
		case ref.Revision < 1:
			return false, BadField("revision")
		case ref.Revision > g.Revision, ref.Revision < g.live.BoardRevision, ref.Revision < g.Revision && !change.ofBoard:
			return false, &StaleError{room.answer(caller)}
		}
		return true, change.apply(g, side, at)
	})
}

func (r *Referee) dropFlag(ctx context.Context, room *room, at time.Time) error {
	if !room.game.flagHasFallen(at) {
		return nil
	}
	g := room.game.cloneLive()
	g.charge(at)
	if err := g.play.LoseOnTime(g.play.Position().Turn()); err != nil {
		return err
	}
	return r.save(ctx, room, g)
}

// save makes a game its room's next revision. What follows from the change is saved first, since
// that is put right by the next change if the process dies in between.
func (r *Referee) save(ctx context.Context, room *room, g *savedGame) error {
	ctx, old := context.WithoutCancel(ctx), room.game
	g.Revision, g.Updated = g.Revision+1, now()
	ends := g.play.Over() && !old.play.Over()
	if ends {
		g.live.Since, g.live.Offer, g.live.Declined = 0, Offer{}, Offer{}
	}
	if ends || !slices.Equal(old.play.Moves(), g.play.Moves()) {
		g.live.BoardRevision = g.Revision
	}
	stored, err := g.stored()
	switch {
	case err != nil:
	case old.live.waiting() && !g.live.waiting():
		err = r.addCopies(ctx, g)
	case ends:
		err = cmp.Or(r.updateCopy(ctx, g, libraryOf(g.live.Holders[0])), r.updateCopy(ctx, g, libraryOf(g.live.Holders[1])))
	case g.live.Rematch != old.live.Rematch:
		err = r.addRematch(ctx, g)
	}
	if err == nil {
		err = r.store.Replace(ctx, stored)
	}
	if errors.Is(err, ErrStale) { // another process has changed it
		room.set(nil)
		return ErrBusy
	} else if err != nil {
		return err
	}
	room.set(g)
	r.watchFlag(room)
	return nil
}

func (r *Referee) addRematch(ctx context.Context, old *savedGame) error {
	g, err := rematchOf(old)
	if err != nil {
		return err
	}
	stored, err := g.stored()
	if err != nil {
		return err
	}
	return r.addCopies(ctx, g, stored)
}
