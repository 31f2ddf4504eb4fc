package sqlstore

import (
	"errors"
	"fmt"
	"reflect"
	"sync"
	"testing"
	"time"

	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/store/storetest"
)

// TestWhatAHostNeeds is the contract of the methods that only a server's store has.
func TestWhatAHostNeeds(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, open opener) {
		for name, test := range map[string]func(t *testing.T, one, other *Store){
			"every field of a shared game is kept":     keepsSharedGames,
			"a game goes with the second of two":       deletesWithBothPlayers,
			"rivals cannot pass the limit of games":    limitsOpenGames,
			"a result and its ratings are saved once":  savesRatingsOnce,
			"a seek is taken once":                     takesASeekOnce,
			"a name is taken once":                     takesANameOnce,
			"accounts outlast a prune, and go in full": prunesAndDeletes,
			"heartbeats take turns":                    changesHeartbeats,
		} {
			t.Run(name, func(t *testing.T) {
				one, other := open(t)
				test(t, one, other)
			})
		}
	})
}

// race runs some rivals at once on two stores in turn, and fails unless so many succeed and the rest are refused.
func race(t *testing.T, one, other *Store, rivals, winners int, refusal error, attempt func(s *Store, rival int) error) {
	t.Helper()
	errs := make([]error, rivals)
	var racing sync.WaitGroup
	for i := range errs {
		racing.Go(func() { errs[i] = attempt([]*Store{one, other}[i%2], i) })
	}
	racing.Wait()
	for _, err := range errs {
		if err == nil {
			winners--
		} else if !errors.Is(err, refusal) {
			t.Fatal(err)
		}
	}
	if winners != 0 {
		t.Fatalf("the rivals got %v", errs)
	}
}

// sharedGame returns an open game between two people, with every field set.
func sharedGame(number int, south, north string) model.SharedGame {
	item := storetest.Item(number)
	g := &item.Game
	g.Owner, g.Ending, g.Winner = "", "", ""
	g.Live = model.Live{
		Invitation: "secret", Inviter: south, BoardRevision: 1, Paired: true, Rated: true, Rematch: "next", Score: [2]int{3, 5}, Chat: "south:hello",
		Offer: model.Offer{Kind: model.DrawProposal, By: "south"}, Declined: model.Offer{Kind: model.StopProposal, By: "north"},
		Clock: model.Clock{TimeControl: model.TimeControl{Seconds: 60, Increment: 2, Days: 4}, Left: [2]int64{6, 7}, Since: 1.8e12, Times: []int64{8, 9}, AbortAt: 1.9e12},
	}
	shared := model.SharedGame{Game: *g}
	for side, person := range []string{south, north} {
		seat := &shared.Game.Seats[side]
		seat.Person, seat.Account, seat.Rating, seat.RatingChange = person, true, 1500+side, -10-side
		item.Entry.Person = person
		shared.Entries = append(shared.Entries, item.Entry)
	}
	return shared
}

func saveShared(t *testing.T, s *Store, shared model.SharedGame, with model.Change) error {
	with.Shared = []model.SharedGame{shared}
	return s.Save(t.Context(), with)
}

func keepsSharedGames(t *testing.T, one, other *Store) {
	want := sharedGame(1, "ama", "kofi")
	timed := want
	timed.Game.Deadline = model.Deadline{Kind: model.OnHost.Timeout(), Due: 1.8e12}
	check(t, saveShared(t, one, timed, model.Change{}))
	if open, err := other.OpenGames(t.Context(), "kofi"); err != nil || !reflect.DeepEqual(open, []model.Game{want.Game}) {
		t.Errorf("got  %+v (%v)\nwant %+v", open, err, want.Game)
	}
	if revisions, err := other.SharedRevisions(t.Context(), []string{"game1", "absent"}); err != nil || !reflect.DeepEqual(revisions, map[string]int64{"game1": 1}) {
		t.Errorf("the revisions are %v (%v)", revisions, err)
	}
	for by, count := range map[int64]int{1.8e12 - 1: 0, 1.8e12: 1} {
		if due, err := other.DueTimeouts(t.Context(), model.OnHost, by); err != nil || len(due) != count {
			t.Errorf("%v are due by %d (%v)", due, by, err)
		}
	}
	want.Game.Revision, want.MovesOnly, want.Entries, want.Game.Deadline = 2, true, nil, model.Deadline{Kind: model.Abandoned, Due: 5}
	race(t, one, other, 6, 1, model.ErrStale, func(s *Store, _ int) error { return saveShared(t, s, want, model.Change{}) })
	check(t, one.RemoveAbandoned(t.Context(), 5))
	_, err := other.SharedGame(t.Context(), "game1")
	wantCode(t, err, "no-such-game")
}

func count(t *testing.T, s *Store, table string) int {
	t.Helper()
	rows, err := scanOne(s.search(t.Context(), "SELECT count(*) FROM "+table), itself[int])
	check(t, err)
	return rows
}

func deletesWithBothPlayers(t *testing.T, one, other *Store) {
	for number := range 10 {
		shared := sharedGame(number, "ama", "kofi")
		check(t, saveShared(t, one, shared, model.Change{}))
		race(t, one, other, 2, 2, nil, func(s *Store, side int) error {
			return s.Delete(t.Context(), model.Item{Game: shared.Game, Entry: shared.Entries[side]})
		})
	}
	if left := count(t, one, "games"); left != 0 {
		t.Errorf("%d games are left", left)
	}
}

func limitsOpenGames(t *testing.T, one, other *Store) {
	race(t, one, other, model.MaxOpenGames+10, model.MaxOpenGames, model.ErrTooManyOpenGames, func(s *Store, rival int) error {
		return saveShared(t, s, sharedGame(rival, fmt.Sprint("rival", rival), "kofi"), model.Change{CheckOpenGames: true})
	})
}

func savesRatingsOnce(t *testing.T, one, other *Store) {
	rated := model.Rating{Person: "ama", Game: "oware", Value: 1662.31, Deviation: 290.3, Volatility: 0.059999, Updated: time.UnixMicro(1.8e15)}
	for rated.Wins = 1; rated.Wins <= 2; rated.Wins++ {
		race(t, one, other, 4, 1, model.ErrStale, func(s *Store, rival int) error {
			return saveShared(t, s, sharedGame(10*rated.Wins+rival, "ama", "kofi"), model.Change{Ratings: []model.Rating{rated}})
		})
		got, err := other.Rating(t.Context(), "ama", "oware")
		if check(t, err); got != rated || count(t, one, "games") != rated.Wins || count(t, one, "rating_history") != rated.Wins {
			t.Fatalf("the rating is %+v, with %d games", got, count(t, one, "games"))
		}
	}
}

func visitor(name string) model.Caller {
	return model.Caller{Role: model.Visitor, Visitor: name, Session: name, Newcomer: true}
}

func takesASeekOnce(t *testing.T, one, other *Store) {
	seek := func(number int) model.Seek {
		now := model.Now()
		return model.Seek{ID: fmt.Sprint("seek", number), Person: "ama", Rules: "oware", Clock: model.TimeControl{Seconds: 60 + number}, Rated: true, Created: now, Expires: now.Add(time.Hour)}
	}
	race(t, one, other, model.MaxSeeks+4, model.MaxSeeks, model.ErrTooManySeeks, func(s *Store, rival int) error {
		_, err := s.AddSeek(t.Context(), visitor("ama"), seek(rival))
		return err
	})
	open, err := other.OpenSeeks(t.Context(), "kofi", 100)
	check(t, err)
	race(t, one, other, 6, 1, model.ErrStale, func(s *Store, rival int) error {
		return saveShared(t, s, sharedGame(rival, "ama", fmt.Sprint("rival", rival)), model.Change{Seeks: open[rival%3 : rival%3+1]})
	})
	if left, err := other.SeeksOf(t.Context(), "ama"); err != nil || len(left) != 1 || left[0].Game == "" || count(t, one, "games") != 1 {
		t.Errorf("Ama is left with %+v (%v)", left, err)
	}
}

func takesANameOnce(t *testing.T, one, other *Store) {
	race(t, one, other, 6, 1, model.ErrNameTaken, func(s *Store, rival int) error {
		own := fmt.Sprint("ama", rival)
		return s.CreateAccount(t.Context(), visitor(own), model.AccountName{Name: own, Lookup: own, Skeletons: []string{own, "arna"}}, own)
	})
	if accounts, skeletons := count(t, one, "accounts"), count(t, one, "name_skeletons"); accounts != 1 || skeletons != 2 {
		t.Errorf("there are %d accounts and %d skeletons", accounts, skeletons)
	}
}

func prunesAndDeletes(t *testing.T, one, other *Store) {
	ctx := t.Context()
	check(t, one.CreateAccount(ctx, visitor("ama"), model.AccountName{Name: "Ama", Lookup: "ama", Skeletons: []string{"arna"}}, "hash"))
	for number, person := range []string{"ama", "kofi"} {
		item := storetest.Item(number)
		item.Game.Owner, item.Entry.Person = person, person
		check(t, one.Save(ctx, model.Change{By: visitor(person), Items: []model.Item{item}, Ratings: []model.Rating{{Person: person, Game: "oware", Wins: 1}}}))
	}
	check(t, one.SavePasskey(ctx, model.Passkey{ID: "key", Person: "ama"}))
	check(t, one.Block(ctx, visitor("ama"), "kofi"))
	check(t, one.MarkSeen(ctx, []string{"ama", "kofi"}, time.Now().Add(-time.Hour)))
	check(t, other.Prune(ctx, time.Now(), time.Now()))
	if session, err := one.Session(ctx, "ama"); err != nil || session.Account != "Ama" || count(t, one, "games") != 1 {
		t.Fatalf("the account has the session %+v (%v), and there are %d games", session, err, count(t, one, "games"))
	}
	check(t, other.DeletePerson(ctx, "ama"))
	for _, table := range append(copiedTables, "changes") {
		if rows := count(t, one, table); rows != map[string]int{"people": 1, "heartbeats": 2}[table] {
			t.Errorf("%s has %d rows", table, rows)
		}
	}
}

func changesHeartbeats(t *testing.T, one, other *Store) {
	race(t, one, other, 8, 8, nil, func(s *Store, _ int) error {
		_, err := s.ChangeHeartbeat(t.Context(), model.OnHost, func(h model.Heartbeat) model.Heartbeat { return model.Heartbeat{At: 1.8e12, Paused: h.Paused + 1} })
		return err
	})
	if latest, err := other.Heartbeat(t.Context(), model.OnHost); err != nil || latest.Paused != 8 {
		t.Errorf("the heartbeat is %+v (%v)", latest, err)
	}
}
