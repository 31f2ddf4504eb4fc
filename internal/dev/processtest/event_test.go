package processtest

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/sower/sower/internal/app/events"
	"github.com/sower/sower/internal/app/lobby"
	"github.com/sower/sower/internal/dev/testpostgres"
)

// entrant is a scripted player. They play whatever game they are given, at random, and try again when the host is away.
type entrant struct {
	friend
	random *rand.Rand
	moves  map[string]string // the latest that were acknowledged, by game
}

func (e *entrant) play(ctx context.Context, t *testing.T, at func() *server, moved *atomic.Int64) {
	for ; ctx.Err() == nil; time.Sleep(150 * time.Millisecond) {
		var inbox lobby.Inbox
		if e.ask(at(), "GET api/inbox", "", &inbox) != nil || len(inbox.Games) == 0 || !inbox.Games[0].YourTurn {
			continue
		}
		path := "api/games/" + inbox.Games[0].ID
		g, err := e.call(at(), "GET "+path, "")
		if err == nil && !strings.HasPrefix(g.Moves, e.moves[g.ID]) {
			t.Errorf("%s was acknowledged, and became %s", e.moves[g.ID], g.Moves)
		}
		for err == nil && g.View.Legal != "" && g.View.Turn == g.Live.You {
			move := g.View.Legal[e.random.IntN(len(g.View.Legal))]
			if g, err = e.call(at(), "POST "+path+"/move", fmt.Sprintf(`{"revision": %d, "move": "%c"}`, g.Revision, move)); err == nil {
				e.moves[g.ID] = g.Moves
				moved.Add(1)
			}
		}
	}
}

func TestAnOnlineSwissOf64OutlastsAKillInTheMiddleOfARound(t *testing.T) {
	t.Parallel()
	t.Run("SQLite", func(t *testing.T) {
		dir := t.TempDir()
		runSwiss(t, 1, func() *server { return host(t, dir) })
	})
	t.Run("two hosts on PostgreSQL", func(t *testing.T) {
		if testing.Short() {
			t.Skip("it takes as long again")
		}
		url := testpostgres.New(t).NewDatabase(t)
		runSwiss(t, 2, func() *server { return host(t, t.TempDir(), "--database", url) })
	})
}

func runSwiss(t *testing.T, processes int, startHost func() *server) {
	const players, rounds = 64, 3
	hosts := make([]atomic.Pointer[server], processes)
	for i := range hosts {
		hosts[i].Store(startHost())
	}
	organiser := newFriend()
	var event events.View
	ask := func(route, body string) {
		t.Helper()
		event = events.View{}
		check(t, organiser.ask(hosts[0].Load(), route, body, &event))
	}
	ask("POST api/events", fmt.Sprintf(`{"setup": {"name": "Open", "rules": "kalah:pits=4,seeds=2", "rounds": %d, "online": {"open": true, "break": 1}}}`, rounds))
	path := "api/events/" + event.ID

	ctx, stop := context.WithTimeout(t.Context(), 5*time.Minute)
	var playing sync.WaitGroup
	defer playing.Wait()
	defer stop()
	var moved atomic.Int64
	for i := range players {
		e, at := &entrant{newFriend(), rand.New(rand.NewPCG(uint64(i), 0)), map[string]string{}}, hosts[i%processes].Load
		check(t, e.ask(at(), "POST api/account", fmt.Sprintf(`{"name": "Player %d"}`, i+100), new(any)))
		check(t, e.ask(at(), "POST "+path+"/join", "", new(any)))
		playing.Go(func() { e.play(ctx, t, at, &moved) })
	}
	ask("POST "+path+"/steps", `{"kind": "start", "round": 1}`)
	waitFor := func(what string, holds func() bool) {
		for ask("GET "+path, ""); !holds(); ask("GET "+path, "") {
			if time.Sleep(50 * time.Millisecond); ctx.Err() != nil {
				t.Fatalf("%s never came: %+v", what, event.Rounds)
			}
		}
	}
	waitFor("round 2", func() bool { return event.Paired >= 2 })
	for before := moved.Load(); moved.Load() < before+players && ctx.Err() == nil; {
		time.Sleep(time.Millisecond)
	}
	hosts[0].Load().kill()
	hosts[0].Store(startHost())
	waitFor("the end", func() bool { return event.Finished })

	met, points := map[[2]int]bool{}, 0.0
	for _, round := range event.Rounds {
		for _, b := range round.Boards {
			var played struct{ View struct{ Winner string } }
			if len(b.Online) != 1 {
				t.Fatalf("a board has the games %v", b.Online)
			}
			if check(t, newFriend().ask(hosts[0].Load(), "GET api/games/"+b.Online[0], "", &played)); played.View.Winner != string(b.Result) {
				t.Errorf("the game %s ended as %q, and counts as %q", b.Online[0], played.View.Winner, b.Result)
			}
			met[[2]int{min(b.South, b.North), max(b.South, b.North)}] = true
		}
	}
	for _, row := range event.Standings {
		points += row.Points
	}
	if want := rounds * players / 2; len(met) != want || points != float64(want) {
		t.Errorf("%d pairs met, for %v points, and not %d", len(met), points, want)
	}
}
