package lobby_test

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/sower/sower/internal/app"
	"github.com/sower/sower/internal/app/lobby"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/app/play"
	"github.com/sower/sower/internal/store/sqlstore"
)

// These tests run on a real database, in the fake time of package synctest.

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

type room struct {
	*lobby.Service
	t     *testing.T
	store *sqlstore.SQLite
}

func open(t *testing.T) room {
	store, err := sqlstore.Open(t.TempDir())
	check(t, err)
	a := app.New(app.Config{Store: store})
	t.Cleanup(func() {
		a.Close()
		check(t, store.Close())
	})
	return room{&lobby.Service{Store: store, Play: a.Play, Referee: a.Play.AddReferee(play.RefereeConfig{Store: store, Venue: model.OnHost})}, t, store}
}

// player returns someone with an established rating in Oware.
func (r room) player(name string, rating float64) model.Caller {
	rated := model.Rating{Person: name, Game: "oware", Value: rating, Deviation: 50, Volatility: 0.06, Wins: 1, Updated: time.Now()}
	check(r.t, r.store.Save(r.t.Context(), model.Change{Ratings: []model.Rating{rated}}))
	return model.Caller{Role: model.Visitor, Visitor: name}
}

func (r room) seek(by model.Caller, clock model.TimeControl) lobby.Outcome {
	r.t.Helper()
	outcome, err := r.Seek(r.t.Context(), by, lobby.SeekRequest{Rules: "oware", Clock: &clock})
	check(r.t, err)
	return outcome
}

func (r room) renew(by model.Caller, waiting lobby.Outcome) lobby.Outcome {
	r.t.Helper()
	outcome, err := r.Renew(r.t.Context(), by, waiting.Seek.ID)
	check(r.t, err)
	return outcome
}

func (r room) wantOpen(want int) {
	r.t.Helper()
	if list, err := r.List(r.t.Context(), model.Caller{}); err != nil || len(list.Seeks) != want {
		r.t.Fatalf("the lobby has %+v (%v), want %d seeks", list, err, want)
	}
}

var blitz = model.TimeControl{Seconds: 300}

func TestPairingTakesTheNearestRatingAndWidensWithTheWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := open(t)
		weak, strong, between, master := r.player("weak", 1200), r.player("strong", 1600), r.player("between", 1420), r.player("master", 2000)
		weakWaits, strongWaits := r.seek(weak, blitz), r.seek(strong, blitz)
		r.wantOpen(2)
		if found := r.seek(between, blitz).Game; found == nil || r.renew(strong, strongWaits).Game == nil {
			t.Fatalf("1420 was not paired with 1600: %+v", found)
		}
		r.seek(master, blitz)
		if time.Sleep(54 * time.Second); r.renew(weak, weakWaits).Game != nil {
			t.Fatal("ratings 800 apart were paired too soon")
		}
		if time.Sleep(time.Second); r.renew(weak, weakWaits).Game == nil {
			t.Fatal("they were never paired")
		}
	})
}

func TestARealTimeSeekLapsesUnlessItIsRenewed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := open(t)
		ama := r.player("ama", 1500)
		waiting := r.seek(ama, blitz)
		r.seek(ama, model.TimeControl{Days: 3})
		time.Sleep(119 * time.Second)
		r.renew(ama, waiting)
		time.Sleep(119 * time.Second)
		r.wantOpen(2)
		time.Sleep(time.Second)
		r.wantOpen(1)
		if found := r.seek(r.player("kofi", 1500), blitz).Game; found != nil {
			t.Errorf("Kofi was paired with a seek that had lapsed: %+v", found)
		}
		time.Sleep(14 * 24 * time.Hour)
		r.wantOpen(0)
	})
}
