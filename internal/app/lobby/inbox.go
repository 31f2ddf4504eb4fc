package lobby

import (
	"context"
	"reflect"
	"slices"
	"time"

	"github.com/sower/sower/internal/app/library"
	"github.com/sower/sower/internal/app/model"
)

// refreshInterval is how soon a follower hears of a change that nobody announced.
const refreshInterval = 5 * time.Minute

// Inbox is all that involves a person and is not over.
type Inbox struct {
	// Games are the unfinished ones between friends, and the invitations that nobody has accepted.
	Games []InboxGame `json:"games"`
	// Seeks are their own, which stay for a while once they are taken or declined, and the challenges to them.
	Seeks []Seek `json:"seeks"`

	expires time.Time // when its first seek does
}

// InboxGame is one of them.
type InboxGame struct {
	library.Summary
	Clock    *model.TimeControl `json:"clock"`
	YourTurn bool               `json:"yourTurn"`
	Waiting  bool               `json:"waiting"`
	// Arranged says that a club or an event has just seated the players, or awaits the caller's first move.
	Arranged bool `json:"arranged,omitzero"`
	// Event is the ID of the one that the game is part of.
	Event string `json:"event,omitzero"`
}

// Inbox returns the caller's.
func (s *Service) Inbox(ctx context.Context, caller model.Caller) (Inbox, error) {
	inbox := Inbox{Games: []InboxGame{}, Seeks: []Seek{}, expires: time.Now().Add(refreshInterval)}
	// The seeks are read first, so that the game of a taken one is not missed.
	seeks, err := s.Store.SeeksOf(ctx, caller.Person())
	if err != nil {
		return inbox, err
	}
	for _, seek := range seeks {
		if inbox.Seeks = append(inbox.Seeks, seekFor(caller, seek)); seek.Expires.Before(inbox.expires) {
			inbox.expires = seek.Expires
		}
	}
	invitations, err := s.Store.Invitations(ctx, caller.Person(), model.MaxOpenGames)
	if err != nil {
		return inbox, err
	}
	games, err := s.Store.OpenGames(ctx, caller.Person())
	for _, stored := range append(games, invitations...) {
		summary, damage := library.SummaryOf(&model.Item{Game: stored, Entry: model.Entry{Origin: model.WithFriend}})
		if damage != nil || slices.ContainsFunc(inbox.Games, func(g InboxGame) bool { return g.ID == stored.ID }) { // it was joined between the two reads
			continue
		}
		side, _ := stored.SideOf(caller)
		summary.You = side.String()
		entry := InboxGame{Summary: summary, Waiting: stored.IsWaiting(), YourTurn: !stored.IsWaiting() && summary.Turn == summary.You}
		entry.Arranged = stored.Live.Club+stored.Live.Event != "" && stored.MoveCount < 2 &&
			(entry.YourTurn || stored.MoveCount == 0 && time.Since(stored.Updated) < refreshInterval)
		entry.Event = stored.Live.Event
		if control := stored.Live.Clock.TimeControl; control != (model.TimeControl{}) {
			entry.Clock = &control
		}
		inbox.Games = append(inbox.Games, entry)
	}
	return inbox, err
}

// Follower follows a person's inbox. Moves in a game that they are following are left out until
// they stop. It has no goroutine of its own, and its methods must be called one at a time.
type Follower struct {
	service *Service
	caller  model.Caller
	last    Inbox
	stop    func()
}

// Follow returns a Follower, which must be closed. It calls wake, which must not wait, whenever News may have some.
func (s *Service) Follow(caller model.Caller, wake func()) *Follower {
	return &Follower{service: s, caller: caller, stop: s.Referee.Watch(caller.Person(), wake)}
}

// News returns the inbox if it has changed since the last call, and otherwise nil.
func (f *Follower) News(ctx context.Context) (*Inbox, error) {
	latest, err := f.service.Inbox(ctx, f.caller)
	if f.last.expires = latest.expires; err != nil || reflect.DeepEqual(latest, f.last) {
		return nil, err
	}
	f.last = latest
	return &latest, nil
}

// Tick reports whether News may have some, because time has passed.
func (f *Follower) Tick() bool { return time.Now().After(f.last.expires) }

// Close ends the following.
func (f *Follower) Close() { f.stop() }
