package processtest

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// docs/reference/http-api.md describes this load, and gives its figures.
const (
	loadMemory = 512 << 20
	// personsPause is the longest that a person looks at the board before acting.
	personsPause = time.Second
	// impatience is the longest that an impatient page waits for a search.
	impatience = 300 * time.Millisecond
)

var (
	loadRules = []string{"awele", "awari", "kalah", "oware", "avalanche"}
	// The lengths have no common factor, so every level meets every game.
	loadLevels = []string{"easy", "expert", "4", "12", "easy", "human", "2", "8"}
)

func TestManyGamesAtOnce(t *testing.T) {
	l := runLoad(t, 40, 3*time.Second)
	if len(l.waits["move"]) == 0 || len(l.waits["easy"]) == 0 || l.abandoned == 0 {
		t.Errorf("too little happened: %d moves, %d replies by easy, %d searches abandoned", len(l.waits["move"]), len(l.waits["easy"]), l.abandoned)
	}
}

func BenchmarkTwoHundredGames(b *testing.B) {
	for b.Loop() {
		l := runLoad(b, 200, time.Minute)
		for _, kind := range []string{"move", "easy", "expert"} {
			waits := slices.Sorted(slices.Values(l.waits[kind]))
			b.ReportMetric(float64(len(waits)), kind+"-count")
			for name, share := range map[string]float64{"median": 0.5, "p99": 0.99, "slowest": 1} {
				if len(waits) > 0 {
					b.ReportMetric(waits[int(share*float64(len(waits)-1))].Seconds()*1000, kind+"-"+name+"-ms")
				}
			}
		}
		b.ReportMetric(float64(l.abandoned), "abandoned")
		b.ReportMetric(float64(l.peak>>20), "peak-MiB")
	}
}

// load is many pages at one server.
type load struct {
	*server
	peak int64 // bytes of memory

	mutex        sync.Mutex
	acknowledged map[string]game
	waits        map[string][]time.Duration // for a "move" to be saved, or for a level to choose
	abandoned    int
}

// runLoad plays games for a time, kills the server, and fails unless the server kept to
// its memory and a new one has every move that was acknowledged.
func runLoad(t testing.TB, pages int, duration time.Duration) *load {
	t.Helper()
	dir := t.TempDir()
	l := &load{
		server:       serve(t, dir, "--memory", fmt.Sprint(loadMemory)),
		acknowledged: map[string]game{}, waits: map[string][]time.Duration{},
	}
	ctx, stop := context.WithCancel(t.Context())
	var open sync.WaitGroup
	for number := range pages {
		p := page{l, number, rand.New(rand.NewPCG(uint64(number), 0))}
		open.Go(func() {
			if err := p.playGames(ctx); ctx.Err() == nil {
				t.Errorf("page %d: %v", number, err)
			}
		})
	}
	time.Sleep(duration)
	for patience := time.Now().Add(time.Minute); !l.underWay() && time.Now().Before(patience); {
		time.Sleep(100 * time.Millisecond) // the machine is slow or busy
	}
	stop() // which leaves moves on their way to the disk
	l.kill()
	open.Wait()

	if l.peak = peakMemory(l.command.ProcessState); l.peak > loadMemory {
		t.Errorf("the server took %d MiB", l.peak>>20)
	}
	if l.stderr.String() != "Press Ctrl-C to stop. Games are saved as you play.\n" {
		t.Errorf("the server said %q", &l.stderr)
	}
	restarted := serve(t, dir)
	for _, acknowledged := range l.acknowledged {
		restarted.checkKept(acknowledged)
	}
	return l
}

func (l *load) underWay() bool {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return len(l.waits["easy"]) > 0 && l.abandoned > 0
}

func (l *load) note(change func()) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	change()
}

// page is a person who plays South, game after game.
type page struct {
	*load
	number int
	random *rand.Rand
}

func (p page) playGames(ctx context.Context) error {
	level := loadLevels[p.number%len(loadLevels)]
	setup := fmt.Sprintf(`{"rules": %q, "north": {"player": %q}}`, loadRules[p.number%len(loadRules)], level)
	var g game
	for ctx.Err() == nil {
		var err error
		switch {
		case g.View.Legal == "":
			g, err = p.change("POST api/games", setup)
		case g.View.Turn == "north" && level != "human":
			g, err = p.computersTurn(ctx, g, level)
		default:
			g, err = p.personsTurn(ctx, g)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (p page) personsTurn(ctx context.Context, g game) (game, error) {
	time.Sleep(p.upTo(personsPause))
	if routes := []string{"analysis", "hint", "review"}; p.random.IntN(10) == 0 && g.Moves != "" {
		if _, err := p.search(ctx, routes[p.random.IntN(len(routes))], `{"game": "`+g.ID+`"}`, p.upTo(5*time.Second)); err != nil {
			return g, err
		}
	}
	began := time.Now()
	g, err := p.move(g, string(g.View.Legal[p.random.IntN(len(g.View.Legal))]))
	if wait := time.Since(began); err == nil {
		p.note(func() { p.waits["move"] = append(p.waits["move"], wait) })
	}
	return g, err
}

// computersTurn leaves the game as it is if the page was closed during the search.
func (p page) computersTurn(ctx context.Context, g game, level string) (game, error) {
	patience, began := time.Hour, time.Now()
	if p.random.IntN(4) == 0 {
		patience = p.upTo(impatience)
	}
	move, err := p.search(ctx, "games/"+g.ID+"/think", fmt.Sprintf(`{"revision": %d}`, g.Revision), patience)
	if move == "" {
		return g, err
	}
	wait := time.Since(began)
	p.note(func() { p.waits[level] = append(p.waits[level], wait) })
	return p.move(g, move)
}

func (p page) upTo(longest time.Duration) time.Duration {
	return time.Duration(p.random.Int64N(int64(longest)))
}

func (p page) move(g game, move string) (game, error) {
	return p.change("POST api/games/"+g.ID+"/move", fmt.Sprintf(`{"revision": %d, "move": %q}`, g.Revision, move))
}

func (p page) change(route, body string) (g game, err error) {
	status, err := p.call(route, body, &g)
	if err != nil || status >= http.StatusMultipleChoices {
		return g, fmt.Errorf("%s got the status %d: %w", route, status, err)
	}
	p.note(func() { p.acknowledged[g.ID] = g })
	return g, nil
}

// search returns the move that a search ends in, if any, unless the page is closed first.
func (p page) search(ctx context.Context, route, body string, patience time.Duration) (move string, err error) {
	ctx, leave := context.WithTimeout(ctx, patience)
	defer leave()
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, p.url+"api/"+route, strings.NewReader(body))
	if err != nil {
		return "", err
	}
	response, err := client.Do(request)
	if err == nil {
		defer response.Body.Close()
		move, err = lastMove(response.Body)
	}
	if ctx.Err() != nil {
		p.note(func() { p.abandoned++ })
		return "", nil
	}
	return move, err
}

func lastMove(lines io.Reader) (string, error) {
	var last struct{ Move, Code string }
	for decoder := json.NewDecoder(lines); decoder.More(); {
		if err := decoder.Decode(&last); err != nil {
			return "", err
		}
	}
	if last.Code != "" {
		return "", fmt.Errorf("a search was refused with %s", last.Code)
	}
	return last.Move, nil
}
