package processtest

import (
	"bufio"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/sower/sower/internal/dev/testpostgres"
)

// ratedGame is played by two accounts, each at a process of their own, on one PostgreSQL database.
type ratedGame struct {
	pair
	t     *testing.T
	url   string
	hosts map[string]*server // by the side that uses it
}

func (g *ratedGame) startHost(side string) {
	g.hosts[side] = host(g.t, g.t.TempDir(), "--database", g.url, "--nats", "nats://127.0.0.1:1")
}

// persist sends a request until the host takes it, as the page does.
func (g *ratedGame) persist(side, route, body string) liveGame {
	g.t.Helper()
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(50 * time.Millisecond) {
		answer, err := g.friends[side].call(g.hosts[side], route, body)
		if err == nil {
			return answer
		} else if time.Now().After(deadline) {
			g.t.Fatal(err)
		}
	}
}

func (g *ratedGame) look(side string) liveGame { return g.persist(side, "GET api/games/"+g.ID, "") }

func startRatedGame(t *testing.T, url string) *ratedGame {
	g := &ratedGame{t: t, url: url, hosts: map[string]*server{}, pair: pair{friends: map[string]friend{"south": newFriend(), "north": newFriend()}}}
	for _, side := range []string{"south", "north"} {
		g.startHost(side)
		g.persist(side, "POST api/account", `{"name": "`+side+`erner"}`)
		if found := g.persist(side, "POST api/seeks", `{"rules": "oware", "rated": true, "clock": {"seconds": 600}}`).Game; found != nil {
			g.liveGame = *found
		}
	}
	if g.Live.You != "north" {
		g.friends["south"], g.friends["north"] = g.friends["north"], g.friends["south"]
	}
	return g
}

// playOn makes a move, and fails unless the opponent's stream, at the other process, has it.
func (g *ratedGame) playOn() {
	g.t.Helper()
	mover, opponent := g.View.Turn, map[string]string{"south": "north", "north": "south"}[g.View.Turn]
	g.look(mover) // which waits for that process to have the database again
	g.look(opponent)
	request, err := http.NewRequestWithContext(g.t.Context(), http.MethodGet, g.hosts[opponent].url+"api/games/"+g.ID+"/events", nil)
	check(g.t, err)
	events, err := g.friends[opponent].Do(request)
	check(g.t, err)
	defer events.Body.Close()
	g.liveGame = g.persist(mover, "POST api/games/"+g.ID+"/move", fmt.Sprintf(`{"revision": %d, "move": "%c"}`, g.Revision, g.View.Legal[0]))
	lines := bufio.NewScanner(events.Body)
	for lines.Buffer(nil, 1<<20); lines.Scan(); {
		var event liveGame
		if check(g.t, json.Unmarshal(lines.Bytes(), &event)); event.Game != nil && event.Game.Moves == g.Moves {
			return
		}
	}
	g.t.Fatalf("%s never heard of %s", opponent, g.Moves)
}

func (g *ratedGame) timeLeft() time.Duration {
	return time.Duration(g.Live.Clock.South+g.Live.Clock.North) * time.Millisecond
}

func TestEachProcessTheBusAndTheDatabaseAreKilledInTurn(t *testing.T) {
	t.Parallel()
	const outage = 4 * time.Second
	database := testpostgres.New(t)
	g := startRatedGame(t, database.NewDatabase(t))
	g.playOn()
	g.playOn()
	down := func() time.Duration { time.Sleep(outage); return outage }
	for _, fault := range []struct {
		name string
		// cause returns for how long nobody could move.
		cause func() time.Duration
	}{
		{"the mover's process", func() time.Duration { g.hosts[g.View.Turn].kill(); g.startHost(g.View.Turn); return 0 }},
		{"the other process", func() time.Duration { g.hosts["south"].kill(); g.startHost("south"); return 0 }},
		{"the bus", func() time.Duration {
			check(t, database.Exec("DO $$ BEGIN ASSERT (SELECT count(pg_terminate_backend(pid)) FROM pg_stat_activity WHERE application_name = 'sower-bus') > 0; END $$"))
			return 0
		}},
		{"the database", func() time.Duration {
			database.Crash()
			if _, err := g.friends["south"].call(g.hosts["south"], "GET api/games/"+g.ID, ""); err == nil || strings.Contains(err.Error(), "127.0.0.1") {
				t.Errorf("without a database a visitor is told %v", err)
			}
			defer func() {
				if g.hosts["south"].kill(); !strings.Contains(g.hosts["south"].stderr.String(), "cannot be reached") {
					t.Errorf("the operator is told %q", &g.hosts["south"].stderr)
				}
				check(t, database.Start())
				g.startHost("south")
			}()
			return down()
		}},
		{"both processes", func() time.Duration {
			g.hosts["south"].kill()
			g.hosts["north"].kill()
			defer g.startHost("south")
			defer g.startHost("north")
			return down()
		}},
	} {
		began := time.Now()
		g.liveGame = g.look("south")
		acknowledged, before := g.Moves, g.timeLeft()
		free := fault.cause()
		g.playOn()
		if used, most := before-g.timeLeft(), time.Since(began)-free; !strings.HasPrefix(g.Moves, acknowledged) || len(g.Moves) != len(acknowledged)+1 || used > most {
			t.Fatalf("after killing %s, %s became %s, and %v was charged for %v", fault.name, acknowledged, g.Moves, used, most)
		}
	}

	// The resignation is sent to both processes at once, and one is killed meanwhile.
	resign := func(at *server) {
		_, _ = g.friends["south"].call(at, "POST api/games/"+g.ID+"/resign", fmt.Sprintf(`{"revision": %d}`, g.Revision)) // all but one are refused
	}
	sent := make(chan struct{})
	go func(at *server) { resign(at); close(sent) }(g.hosts["north"])
	resign(g.hosts["south"])
	g.hosts["north"].kill()
	<-sent
	database.Crash()
	check(t, database.Start())
	g.startHost("north")
	resign(g.hosts["north"])
	one, other := g.persist("south", "GET api/users/southerner", "").Ratings["oware"], g.persist("north", "GET api/users/northerner", "").Ratings["oware"]
	if ending := g.look("north").View.Ending; ending != "resignation" || one.Games != 1 || other.Games != 1 || max(one.Rating, other.Rating) != 1662 || min(one.Rating, other.Rating) != 1338 {
		t.Errorf("the game ended by %q, and the ratings are %+v and %+v", ending, one, other)
	}
}

func TestAHostMovesToPostgreSQLWhole(t *testing.T) {
	t.Parallel()
	dir, url := t.TempDir(), testpostgres.New(t).NewDatabase(t)
	released, err := os.ReadFile("../../ui/server/testdata/v4/sower.db")
	check(t, err)
	check(t, os.WriteFile(filepath.Join(dir, "sower.db"), released, 0o600))
	s := host(t, dir)
	p, err := meet(s, `{"seconds": 600}`)
	check(t, err)
	for range 3 {
		check(t, p.move(s))
	}
	account, err := p.friends["south"].call(s, "POST api/account", `{"name": "Әсел"}`)
	check(t, err)
	refused := func(want string) {
		t.Helper()
		if text, err := sower(t, dir, "migrate", "--to", url).CombinedOutput(); err == nil || !strings.Contains(string(text), want) {
			t.Fatalf("migrate ended with %v and %q", err, text)
		}
	}
	refused("another sower host is running")
	s.kill()
	var copied struct{ Rows map[string]int }
	check(t, json.Unmarshal([]byte(output(t, sower(t, dir, "migrate", "--to", url, "--json"))), &copied))
	if copied.Rows["games"] < 3 || copied.Rows["accounts"] != 1 {
		t.Errorf("it copied %v", copied.Rows)
	}
	refused("already in use")

	moved := host(t, t.TempDir(), "--database", url)
	check(t, p.move(moved))
	phone := newFriend()
	_, err = phone.call(moved, "POST api/login", `{"recoveryCode": "`+account.RecoveryCode+`"}`)
	check(t, err)
	if seen, err := phone.call(moved, "GET api/games/"+p.ID, ""); err != nil || seen.Live.You != "south" || len(seen.Moves) != 4 {
		t.Errorf("the account sees %+v (%v)", seen, err)
	}
	_, err = meet(moved, `{"days": 2}`)
	check(t, err)

	admin := func(args ...string) string {
		return output(t, sower(t, t.TempDir(), append([]string{"admin", "--database", url}, args...)...))
	}
	admin("rename", "әсел", "Asel")
	admin("close", "asel")
	if list := admin("list"); !strings.HasSuffix(list, "  Asel  (closed)\n") {
		t.Errorf("the accounts are %q", list)
	}
}
