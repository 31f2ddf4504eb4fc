package processtest

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/cookiejar"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

// docs/guide/hosting.md describes this load, and gives its figures.
const movePause = 2 * time.Second

func host(t testing.TB, dir string) *server {
	t.Helper()
	return start(t, sower(t, dir, "host", "--addr", "127.0.0.1:0"))
}

type liveGame struct {
	game
	Games      []struct{ Ending string } // of a list
	Invitation string
	Live       struct{ Clock struct{ South, North int } }
}

// friend is a browser, with its own cookie and its own connections.
type friend struct{ *http.Client }

func newFriend() friend {
	jar, _ := cookiejar.New(nil) // which cannot fail
	return friend{&http.Client{Jar: jar, Transport: &http.Transport{}}}
}

func (f friend) call(s *server, route, body string) (g liveGame, err error) {
	method, path, _ := strings.Cut(route, " ")
	request, err := http.NewRequestWithContext(s.t.Context(), method, s.url+path, strings.NewReader(body))
	if err != nil {
		return g, err
	}
	response, err := f.Do(request)
	if err != nil {
		return g, err
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode >= http.StatusMultipleChoices {
		return g, errors.Join(err, fmt.Errorf("%s: %s", route, text))
	}
	err = json.Unmarshal(text, &g)
	return g, err
}

// pair is two friends and the last state of their game that was acknowledged.
type pair struct {
	friends map[string]friend
	liveGame
	heard chan time.Time // when the opponent's socket had the move that is awaited

	mutex   sync.Mutex
	awaited string // the side and the number of that event
}

func meet(s *server, clock string) (p *pair, err error) {
	p = &pair{friends: map[string]friend{"south": newFriend(), "north": newFriend()}, heard: make(chan time.Time, 1)}
	p.liveGame, err = p.friends["south"].call(s, "POST api/games", `{"rules": "oware", "north": {"player": "friend"}, "clock": `+clock+`}`)
	if err == nil {
		p.liveGame, err = p.friends["north"].call(s, "POST api/games/"+p.ID+"/join", `{"invitation": "`+p.Invitation+`"}`)
	}
	return p, err
}

func (p *pair) move(s *server, choice int) error {
	body := fmt.Sprintf(`{"revision": %d, "move": "%c"}`, p.Revision, p.View.Legal[choice%len(p.View.Legal)])
	after, err := p.friends[p.View.Turn].call(s, "POST api/games/"+p.ID+"/move", body)
	if err == nil {
		p.liveGame = after
	}
	return err
}

func (p *pair) follow(ctx context.Context, s *server, side string) error {
	connection, _, err := websocket.Dial(ctx, s.url+"api/socket", &websocket.DialOptions{HTTPClient: &http.Client{Jar: p.friends[side].Jar}}) //nolint:bodyclose // Dial has
	if err != nil {
		return err
	}
	go func() {
		defer func() { _ = connection.CloseNow() }()
		for _, text, err := connection.Read(ctx); err == nil; _, text, err = connection.Read(ctx) {
			p.mutex.Lock()
			if event, ok := strings.CutPrefix(p.awaited, side); ok && bytes.Contains(text[:min(len(text), 100)], []byte(`\"event\":`+event+",")) {
				p.awaited = ""
				p.heard <- time.Now()
			}
			p.mutex.Unlock()
		}
	}()
	return wsjson.Write(ctx, connection, map[string]any{"call": 1, "method": "GET", "url": "/api/games/" + p.ID + "/events"})
}

// play moves on a fixed schedule, and counts each wait from when its move was due.
func (p *pair) play(s *server, random *rand.Rand, from time.Time, moves int) (waits []time.Duration, err error) {
	for due := from.Add(time.Duration(random.Int64N(int64(movePause)))); len(waits) < moves && p.View.Legal != ""; due = due.Add(movePause) {
		time.Sleep(time.Until(due))
		p.mutex.Lock()
		p.awaited = map[string]string{"south": "north", "north": "south"}[p.View.Turn] + fmt.Sprint(p.Revision+1)
		p.mutex.Unlock()
		if err := p.move(s, random.Int()); err != nil {
			return waits, err
		}
		select {
		case at := <-p.heard:
			waits = append(waits, at.Sub(due))
		case <-time.After(time.Minute):
			return waits, fmt.Errorf("the opponent never heard of %s", p.Moves)
		}
	}
	return waits, nil
}

// runHostLoad kills the host at the end, and fails unless a new one has every move.
func runHostLoad(t testing.TB, games, moves int) (waits []time.Duration, peak int64) {
	t.Helper()
	dir := t.TempDir()
	s, pairs, each := host(t, dir), make([]*pair, games), make([][]time.Duration, games)
	ctx, leave := context.WithCancel(t.Context())
	defer leave()
	for i := range pairs {
		p, err := meet(s, `{"seconds": 600, "increment": 3}`)
		check(t, err)
		check(t, errors.Join(p.follow(ctx, s, "south"), p.follow(ctx, s, "north")))
		pairs[i] = p
	}
	var playing sync.WaitGroup
	from := time.Now().Add(100 * time.Millisecond)
	for i, p := range pairs {
		playing.Go(func() {
			var err error
			if each[i], err = p.play(s, rand.New(rand.NewPCG(uint64(i), 0)), from, moves); err != nil {
				t.Error(err)
			}
		})
	}
	playing.Wait()
	s.kill()
	restarted := host(t, dir)
	for _, p := range pairs {
		restarted.checkKept(p.game)
	}
	return slices.Sorted(slices.Values(slices.Concat(each...))), peakMemory(s.command.ProcessState)
}

func TestEveryMoveOfManyFriendsArrivesAndOutlastsAKill(t *testing.T) {
	t.Parallel()
	if waits, _ := runHostLoad(t, 40, 2); len(waits) != 80 {
		t.Errorf("%d moves arrived", len(waits))
	}
}

func BenchmarkHost(b *testing.B) {
	for _, games := range []int{1000, 1500, 2000} {
		b.Run(fmt.Sprint(games), func(b *testing.B) {
			for b.Loop() {
				waits, peak := runHostLoad(b, games, 15)
				for name, share := range map[string]float64{"median": 0.5, "p99": 0.99, "slowest": 1} {
					b.ReportMetric(waits[int(share*float64(len(waits)-1))].Seconds()*1000, name+"-ms")
				}
				b.ReportMetric(float64(len(waits)), "moves")
				b.ReportMetric(float64(peak>>20), "peak-MiB")
			}
		})
	}
}

func TestDowntimeIsChargedToNobodyAndABackupNeedsNone(t *testing.T) {
	t.Parallel()
	dir, restored := t.TempDir(), t.TempDir()
	s := host(t, dir)
	p, err := meet(s, `{"seconds": 600}`)
	check(t, err)
	check(t, p.move(s, 0))
	began := time.Now()
	backup := filepath.Join(restored, "sower.db")
	output(t, sower(t, dir, "backup", backup))
	time.Sleep(2500 * time.Millisecond)
	s.kill()
	up := time.Since(began)
	time.Sleep(3 * time.Second)

	began = time.Now()
	g, err := p.friends["north"].call(host(t, dir), "GET api/games/"+p.ID, "")
	check(t, err)
	if used := time.Duration(p.Live.Clock.North-g.Live.Clock.North) * time.Millisecond; used < time.Second || used > up+time.Since(began)+time.Second {
		t.Errorf("North was charged %v for %v", used, up)
	}
	if err := sower(t, dir, "backup", backup).Run(); err == nil {
		t.Error("a backup replaced a file")
	}
	check(t, p.move(host(t, restored), 0))
}
