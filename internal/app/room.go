package app

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/text/i18n"
)

// room is a game between friends while it is in use or its clock runs. Its changes are made
// one at a time.
type room struct {
	users int // guarded by the Referee's mutex; a running clock counts as one

	mutex     sync.Mutex // guards the rest
	game      *savedGame // never changed, only replaced; nil until it is loaded
	views     map[i18n.Language]analysis.View
	flag      *time.Timer // while the clock runs
	followers []chan struct{}
	present   [2]int  // the followers of each side's player
	came      [2]bool // each side's player has followed it
}

// set replaces the game, and wakes its followers.
func (r *room) set(g *savedGame) {
	r.game, r.views = g, nil
	r.wake()
}

// wake never waits, so a slow follower holds up nobody. It gets the latest state when it is ready.
func (r *room) wake() {
	for _, follower := range r.followers {
		select {
		case follower <- struct{}{}:
		default:
		}
	}
}

func (r *room) answer(caller Caller) *Game {
	view, ok := r.views[caller.Lang]
	if !ok {
		if r.views == nil {
			r.views = map[i18n.Language]analysis.View{}
		}
		view = r.game.view(caller.Lang)
		r.views[caller.Lang] = view
	}
	return r.game.addLive(r.game.answerWith(view), caller, r.present)
}

// followerPulse is the longest that a follower hears nothing, so that it can tell a dead connection.
const followerPulse = 10 * time.Second

// Follow tells of a game between friends at once, and then whenever it changes, until the
// context ends or tell fails. A player is present while they follow. A nil game is only a pulse.
func (a *App) Follow(ctx context.Context, caller Caller, id string, tell func(*Game) error) error {
	r := a.referee
	if r == nil {
		return ErrNotFound
	}
	here, changed := r.enter(id), make(chan struct{}, 1)
	defer r.exit(id, here)
	var counted *int // the presence that this follower has added to
	defer func() {
		here.mutex.Lock()
		defer here.mutex.Unlock()
		if here.followers = slices.DeleteFunc(here.followers, func(c chan struct{}) bool { return c == changed }); counted != nil {
			*counted--
			here.wake()
		}
	}()
	pulse := time.NewTicker(followerPulse)
	defer pulse.Stop()
	for {
		game, err := r.inRoom(ctx, caller, id, func(_ *room, g *savedGame, at time.Time) (bool, error) {
			if side, plays := g.live.sideOf(caller); plays && counted == nil { // which they may come to do by joining
				counted, here.came[side] = &here.present[side], true
				*counted++
				here.wake()
			}
			if !slices.Contains(here.followers, changed) {
				here.followers = append(here.followers, changed)
			}
			select {
			case <-changed: // this answer covers it
			default:
			}
			starts := g.clockCanStart() && here.present[0] > 0 && here.present[1] > 0
			g.startClock(at)
			return starts, nil
		})
		for ; err == nil; game = nil {
			if err = tell(game); err == nil {
				var news bool
				if news, err = awaitNews(ctx, changed, pulse.C); news {
					break
				}
			}
		}
		if err != nil {
			return err
		}
	}
}

func awaitNews(ctx context.Context, changed <-chan struct{}, pulse <-chan time.Time) (bool, error) {
	select {
	case <-ctx.Done():
		return false, ctx.Err()
	case <-changed:
		return true, nil
	case <-pulse:
		return false, nil
	}
}
