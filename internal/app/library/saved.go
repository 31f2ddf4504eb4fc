package library

import (
	"context"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/model"
)

// smallGame is a size up to which a game may be played on even by a visitor who is at their quota.
const smallGame = 4 << 10

// Saved is a game with its moves replayed, and a person's entry for it. Someone who only
// watches a game between friends has the zero Entry.
type Saved struct {
	*game.State
	Entry model.Entry
}

// replay reports whether a stored game is undamaged.
func replay(item model.Item) (Saved, bool) {
	state, ok := game.Replay(item.Game)
	// A database may not notice damage to the end of a long text.
	notes := item.Entry.Notes
	return Saved{state, item.Entry}, ok && utf8.ValidString(notes) && !strings.ContainsRune(notes, 0)
}

// Snapshot returns the game without its live status.
func (s Saved) Snapshot(caller model.Caller) *game.Snapshot {
	if s.IsShared() {
		s.Entry.Origin = model.WithFriend
	}
	snapshot := s.State.Snapshot(s.View(caller.Lang), s.Entry.Origin)
	// An imported game that came with its ID can be played on, and is then the person's own.
	imported := s.Entry.Origin == model.FromFile && s.Seats[0].Person == "" && s.Seats[1].Person == ""
	snapshot.CopyOnChange = imported && s.Entry.AssignedID || s.IsRecordOnly() || s.Match.Continued && !s.IsShared()
	if s.IsRecordOnly() && snapshot.Match != nil {
		snapshot.Match.CanContinue = false
	}
	snapshot.CopyOnUndo = imported || snapshot.CopyOnChange
	return snapshot
}

// hasEntry reports whether the game is in the caller's library.
func (s Saved) hasEntry() bool { return s.Entry.Person != "" }

// find returns the caller's own game or else, with no entry, a game between friends that they may watch.
// Other people's private games are not found, so that an ID tells nothing.
func (l *Service) find(ctx context.Context, caller model.Caller, id string) (model.Item, error) {
	if caller.HasLibrary() {
		items, err := l.store.Items(ctx, caller.Person(), id)
		if item, found := items[id]; err != nil || found && item.Entry.Trashed == 0 {
			return item, err
		}
	}
	if l.shared == nil {
		return model.Item{}, model.ErrNotFound
	}
	shared, err := l.shared.SharedGame(ctx, id)
	if err == nil {
		err = CheckMayWatch(ctx, l.shared, caller, &shared.Header)
	}
	return model.Item{Game: shared}, err
}

// CheckMayWatch returns ErrNotFound for a club's game, unless the caller plays in it or is in the club.
func CheckMayWatch(ctx context.Context, store MemberStore, caller model.Caller, shared *model.Header) error {
	if _, plays := shared.SideOf(caller); plays || shared.Live.Club == "" {
		return nil
	}
	member, err := store.Membership(ctx, shared.Live.Club, caller.Person())
	if err == nil && member.ID == "" {
		return model.ErrNotFound
	}
	return err
}

// Load returns a game that the caller may see: their own, or one between friends.
func (l *Service) Load(ctx context.Context, caller model.Caller, id string) (Saved, error) {
	item, err := l.find(ctx, caller, id)
	if err != nil {
		return Saved{}, err
	}
	saved, ok := replay(item)
	if !ok {
		return Saved{}, l.damaged()
	}
	return saved, nil
}

// Add saves a new game in the caller's library. If an earlier request with the same idempotency
// key has, it returns that one's game.
func (l *Service) Add(ctx context.Context, caller model.Caller, saved Saved, key string) (Saved, error) {
	saved.Entry.Person, saved.Entry.Revision, saved.Entry.RequestKey = caller.Person(), 1, ""
	if key != "" {
		saved.Entry.RequestKey = model.Hash(key)
	}
	item, err := saved.Item()
	if err != nil {
		return Saved{}, err
	}
	change := model.Change{By: caller, Items: []model.Item{item}, CheckQuota: true}
	if saved.IsShared() {
		change.Items, change.Shared = nil, []model.SharedGame{{Game: item.Game, Entries: []model.Entry{item.Entry}}}
	}
	if err = l.store.Save(ctx, change); errors.Is(err, model.ErrStale) && key != "" {
		id, err := l.store.RequestedID(ctx, caller.Person(), item.Entry.RequestKey)
		if err != nil {
			return Saved{}, err
		}
		return l.Load(ctx, caller, id)
	}
	return saved, err
}

// AddAnalysis saves a changed game as a new analysis with the entry's notes, and leaves the game as it is stored.
func (l *Service) AddAnalysis(ctx context.Context, caller model.Caller, changed Saved, key string) (Saved, error) {
	entry := model.Entry{Origin: model.FromAnalysis, Notes: changed.Entry.Notes, Review: changed.Entry.Review}
	return l.Add(ctx, caller, Saved{changed.AsAnalysis(caller.Person(), model.Now()), entry}, key)
}

// With returns the entry with the game's next state. A review lasts only as long as the moves that it judged.
func (s Saved) With(next *game.State) Saved {
	if !slices.Equal(s.Board.Moves(), next.Board.Moves()) {
		s.Entry.Review = ""
	}
	return Saved{next, s.Entry}
}

// SavePlay saves the next revision of a private game that is being played.
func (l *Service) SavePlay(ctx context.Context, caller model.Caller, saved Saved) error {
	return l.save(ctx, caller, &saved, smallGame)
}

// save gives an entry its next revision. It may grow to freeSize whatever the quota.
func (l *Service) save(ctx context.Context, caller model.Caller, saved *Saved, freeSize int) error {
	saved.Entry.Revision++
	item, err := saved.Item()
	if err != nil {
		return err
	}
	grows := item.Entry.Size > max(saved.Entry.Size, freeSize)
	return l.store.Save(ctx, model.Change{By: caller, Items: []model.Item{item}, CheckQuota: grows})
}

// WithCurrent adds the game as it is now to an ErrStale.
func (l *Service) WithCurrent(ctx context.Context, caller model.Caller, id string, err error) error {
	if !errors.Is(err, model.ErrStale) {
		return err
	}
	current, err := l.Load(ctx, caller, id)
	if err != nil {
		return err
	}
	return &game.StaleError{Current: current.Snapshot(caller)}
}
