package events

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"time"

	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/library"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/app/play"
	"github.com/sower/sower/internal/pairing"
	"github.com/sower/sower/mancala"
)

// This file keeps an online event's games and its timer in step with it. Each change to the event
// is saved in one transaction with the games that it begins, or with the game that has ended.

func (h *Host) save(ctx context.Context, old, next *Event, change model.Change) error {
	change.Event = &model.EventIndex{ID: old.ID, Owner: old.owner, Removed: next == nil}
	var fixtures []game.Fixture
	var dropped []string
	if next != nil {
		var err error
		if dropped, err = next.dropStrayGames(); err != nil {
			return err
		}
		if fixtures, err = h.seatPlayers(ctx, next); err != nil {
			return err
		}
		next.setTimer(old, time.Now())
		change.Event.Due, change.Event.Followers = next.Due, newFollowers(old, next)
	}
	checkQuota := change.CheckQuota && len(fixtures) == 0
	if err := errors.Join(addDocument(&change, old, next), h.referee.Arrange(ctx, &change, fixtures...)); err != nil {
		return err
	}
	change.CheckQuota, change.CheckOpenGames = checkQuota, false // one player's full library must not hold up a round
	if err := h.store.Save(ctx, change); err != nil {
		return err
	}
	for _, fixture := range fixtures {
		h.referee.Notify(fixture.Seats[0].Person, fixture.Seats[1].Person)
	}
	for _, id := range dropped {
		_ = h.referee.CallOff(ctx, id) // at worst it is played out, and counts for nothing
	}
	return nil
}

func newFollowers(old, next *Event) (followers []string) {
	if old.revision == 0 && next.Club != "" {
		followers = append(followers, next.Club)
	}
	for i, p := range next.players {
		if p.Person != "" && (i >= len(old.players) || old.players[i].Person != p.Person) {
			followers = append(followers, p.Person)
		}
	}
	return followers
}

// playing returns the round whose games are to be played now, or nil.
func (s *state) playing() *round {
	if last := len(s.rounds) - 1; last >= 0 && s.rounds[last].start != "" && s.setup.Online != nil && !s.deleted {
		return &s.rounds[last]
	}
	return nil
}

// dropStrayGames forgets the unfinished games whose board has been undone or changed, or whose round
// is over, and returns their IDs. One that the arbiter has merely given a result goes on, in case that is undone.
func (e *Event) dropStrayGames() (ids []string, err error) {
	current := map[string]bool{}
	if r := e.playing(); r != nil {
		for _, b := range r.boards {
			for _, g := range b.online {
				current[g.ID] = true
			}
		}
	}
	e.Games = slices.DeleteFunc(e.Games, func(g Game) bool {
		isStray := g.Result == "" && !current[g.ID]
		if isStray {
			ids = append(ids, g.ID)
		}
		return isStray
	})
	return ids, e.addGames(e.Games)
}

// seatPlayers gives each undecided board that has no game going its next, and returns the terms of
// those games. A player who can no longer be seated forfeits.
func (h *Host) seatPlayers(ctx context.Context, e *Event) (fixtures []game.Fixture, err error) {
	r := e.playing()
	if r == nil {
		return nil, nil
	}
	for _, b := range r.boards {
		played := len(b.online)
		if b.result() != "" || played >= e.setup.Games || played > 0 && b.online[played-1].Result == "" {
			continue
		}
		var seats [2]model.Seat
		var there [2]bool
		for side, id := range []int{b.south, b.north} {
			if seats[side], err = h.mayPlay(ctx, e, e.players[id-1].Person); model.IsStoreFault(err) {
				return nil, err
			}
			there[side] = err == nil
		}
		next := Game{Start: r.startOf(&b), South: b.south, North: b.north}
		if there == [2]bool{true, true} {
			fixtures = append(fixtures, e.fixture(played, seats))
			next.ID = fixtures[len(fixtures)-1].ID
		} else {
			next.Result = forfeit(there)
		}
		e.Games = append(e.Games, next)
	}
	return fixtures, e.addGames(e.Games)
}

// fixture returns the terms of a board's game, after some have been played.
func (e *Event) fixture(played int, seats [2]model.Seat) game.Fixture {
	online, round := e.setup.Online, fmt.Sprint(len(e.rounds))
	if played%2 == 1 {
		seats[0], seats[1] = seats[1], seats[0]
	}
	if e.setup.Games > 1 {
		round += fmt.Sprint(".", played+1)
	}
	return game.Fixture{
		ID: model.NewID(), Rules: e.setup.Rules, Clock: online.Clock, Rated: online.Rated, Seats: seats,
		Event: e.ID, Club: e.Club, Title: e.setup.Name, Round: round, Wait: time.Duration(online.Wait) * time.Minute,
	}
}

// saveEndedGame is the Referee's SaveEventGame. Whoever has missed a game is left out of later rounds until they come back.
func (h *Host) saveEndedGame(ctx context.Context, ended *game.State, change model.Change) error {
	turn := &h.endings[int(crc32.ChecksumIEEE([]byte(ended.Live.Event)))%len(h.endings)]
	turn.Lock()
	defer turn.Unlock()
	old, err := h.find(ctx, ended.Live.Event)
	if model.IsStoreFault(err) {
		return err
	}
	at := -1
	if err == nil {
		at = slices.IndexFunc(old.Games, func(g Game) bool { return g.ID == ended.ID && g.Result == "" })
	}
	if at < 0 { // the event has gone, or the game has been dropped
		return h.store.Save(ctx, change)
	}
	e := old.clone()
	g := &e.Games[at]
	if g.Result = [...]Result{NorthWins, Draw, SouthWins}[ended.HalfPoints(mancala.South)]; ended.IsAborted() {
		g.Result = forfeit(ended.Live.Came)
	}
	isSameBoard := func(other Game) bool {
		return other.Start == g.Start && other.South == g.South && other.North == g.North
	}
	if earlier := slices.DeleteFunc(slices.Clone(e.Games[:at]), func(other Game) bool { return !isSameBoard(other) }); len(earlier)%2 == 1 {
		g.Result = g.Result.reversed()
	}
	for side, id := range []int{g.South, g.North} {
		if g.Result.outcomes()[side] == pairing.ForfeitLoss && e.isActive(id) {
			e.Steps, e.Undone = append(e.Steps, Step{Key: model.NewShortID(), Kind: Leave, Target: Target{Round: len(e.rounds), Player: id}}), nil
		}
	}
	if err := e.replay(); err != nil {
		return err
	}
	return h.save(ctx, old, e, change)
}

// nextToStart returns the round that an online event is waiting to start, or 0.
func (s *state) nextToStart() int {
	paired := len(s.rounds)
	switch {
	case s.setup.Online == nil || s.deleted:
		return 0
	case paired > 0 && !s.rounds[paired-1].isFinished() && s.rounds[paired-1].start == "":
		return paired
	case paired > 0 && (paired >= s.plannedRounds() || !s.rounds[paired-1].isFinished()):
		return 0
	}
	return paired + 1
}

// setTimer sets the timer when the event comes to wait for a round, or its times are changed. An
// undo stops it, or it would at once do again what was undone.
func (e *Event) setTimer(old *Event, now time.Time) {
	round, online := e.nextToStart(), e.setup.Online
	switch {
	case round == 0, round != old.nextToStart() && len(e.Steps) < len(old.Steps):
		e.Due = 0
	case round == old.nextToStart() && online.Start == old.setup.Online.Start && online.Break == old.setup.Online.Break:
	case round == 1:
		e.Due = online.Start
	case online.Break > 0:
		e.Due = now.Add(time.Duration(online.Break) * time.Second).UnixMilli()
	default:
		e.Due = 0
	}
}

// Run starts the rounds whose time has come, until the context ends.
func (h *Host) Run(ctx context.Context) {
	play.Repeat(ctx, time.Second, func() {
		ids, _ := h.store.DueEvents(ctx, time.Now().UnixMilli()) // after any fault, the next look tries again
		for _, id := range ids {
			_ = h.startDue(ctx, id)
		}
	})
}

// startDue stops the timer if the round cannot be paired, as with one player, and leaves it to the arbiter.
func (h *Host) startDue(ctx context.Context, id string) error {
	old, err := h.find(ctx, id)
	if err != nil || old.Due == 0 || old.Due > time.Now().UnixMilli() {
		return err
	}
	e := old.clone()
	step := Step{Key: model.NewShortID(), Kind: Start, Target: Target{Round: e.nextToStart()}}
	if e.fill(&step, StepRequest{}) != nil || e.take(step) != nil {
		e = old.clone()
	}
	e.Due = 0
	return h.save(ctx, old, e, model.Change{})
}

// LiveBoards are the games of an online event's latest round.
type LiveBoards struct {
	Boards []LiveBoard `json:"boards"`
}

// LiveBoard is the latest game of a board.
type LiveBoard struct {
	Board int             `json:"board"` // from 1
	Game  library.Summary `json:"game"`
}

// Boards returns the games as they stand.
func (h *Host) Boards(ctx context.Context, caller model.Caller, id string) (LiveBoards, error) {
	live := LiveBoards{[]LiveBoard{}}
	e, _, err := h.events.load(ctx, caller, id)
	if err != nil || e.playing() == nil {
		return live, err
	}
	for i, b := range e.playing().boards {
		ids := b.view().Online
		if len(ids) == 0 {
			continue
		}
		stored, err := h.store.SharedGame(ctx, ids[len(ids)-1])
		if err == nil {
			err = library.CheckMayWatch(ctx, h.store, caller, &stored.Header)
		}
		if errors.Is(err, model.ErrNotFound) {
			continue
		} else if err != nil {
			return live, err
		}
		summary, err := library.SummaryOf(&model.Item{Game: stored, Entry: model.Entry{Origin: model.WithFriend}})
		if err != nil {
			return live, err
		}
		live.Boards = append(live.Boards, LiveBoard{i + 1, summary})
	}
	return live, nil
}
