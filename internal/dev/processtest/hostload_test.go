package processtest

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"golang.org/x/sync/errgroup"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/internal/dev/testpostgres"
	"github.com/sower/sower/mancala"
)

// docs/reference/performance.md describes this load, and gives its figures.
const movePause = 2 * time.Second

var (
	gameCounts   = flag.String("games", "2000,2500,3000", "the numbers of games of BenchmarkHost")
	release      = flag.String("release", "", "a `program` built from b3f92f3, which BenchmarkHost runs too")
	releaseGames = flag.String("release-games", "1000,1500,2000", "the numbers of games for -release")
)

// hostLoad is many games at one host, each player doing what that host's page does.
type hostLoad struct {
	games, moves int
	start        func() *server
	// released hosts take moves by HTTP only, and have no inbox.
	released bool
}

// loadedGame is a pair whose moves are worked out here, so that the load need not read the answers.
type loadedGame struct {
	*pair
	board   *mancala.Game
	sockets [2]*websocket.Conn
	awaited atomic.Int64   // the revision that the side not to move is to hear of, times two, plus that side
	heard   chan time.Time // when it did
	answers chan error     // to the mover
}

const moveCall = 3

// errBusy is an answer after which the page sends its move again, after retryDelay.
var errBusy = errors.New("the host is busy")

const retryDelay = 700 * time.Millisecond

func (g *loadedGame) connect(ctx context.Context, s *server, side mancala.Side, streams []string) (err error) {
	options := &websocket.DialOptions{HTTPClient: &http.Client{Jar: g.friends[side.String()].Jar}}
	if g.sockets[side], _, err = websocket.Dial(ctx, s.url+"api/socket", options); err != nil { //nolint:bodyclose // Dial has
		return err
	}
	for call, url := range streams {
		err = errors.Join(err, wsjson.Write(ctx, g.sockets[side], map[string]any{"call": call + 1, "method": "GET", "url": url}))
	}
	go g.read(side)
	return err
}

// read looks only at the start of each message, and returns once the socket closes.
func (g *loadedGame) read(side mancala.Side) {
	start := make([]byte, 100)
	for {
		_, message, err := g.sockets[side].Reader(context.Background())
		if err != nil {
			return
		}
		length, _ := io.ReadFull(message, start) // it may be shorter
		if length == len(start) {
			_, _ = io.Copy(io.Discard, message) // the next read reports a fault
		}
		awaited := g.awaited.Load()
		switch answer, isAnswer := bytes.CutPrefix(start[:length], fmt.Appendf(nil, `{"call":%d,`, moveCall)); {
		case isAnswer && bytes.HasPrefix(answer, []byte(`"status":200`)):
			g.answers <- nil
		case isAnswer && bytes.HasPrefix(answer, []byte(`"status":503`)):
			g.answers <- errBusy
		case isAnswer:
			g.answers <- fmt.Errorf("a move was answered with %s", answer)
		case awaited%2 == int64(side) && bytes.Contains(answer, fmt.Appendf(nil, `\"event\":%d,`, awaited/2)) && g.awaited.CompareAndSwap(awaited, 0):
			g.heard <- time.Now()
		}
	}
}

func (g *loadedGame) send(s *server, overHTTP bool, move mancala.Move) error {
	path, body := "api/games/"+g.ID+"/move", fmt.Sprintf(`{"revision": %d, "move": "%s"}`, g.Revision, move)
	if !overHTTP {
		return wsjson.Write(context.Background(), g.sockets[move.Side()], map[string]any{"call": moveCall, "method": "POST", "url": "/" + path, "body": body})
	}
	response, err := g.friends[move.Side().String()].Post(s.url+path, "application/json", strings.NewReader(body))
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if _, err = io.Copy(io.Discard, response.Body); response.StatusCode == http.StatusServiceUnavailable {
		err = errBusy
	} else if response.StatusCode != http.StatusOK {
		err = errors.New(response.Status)
	}
	g.answers <- err
	return nil
}

// play moves on a fixed schedule, and counts each wait from when its move was due.
func (l hostLoad) play(s *server, g *loadedGame, random *rand.Rand, from time.Time) (waits []time.Duration, err error) {
	for due := from.Add(time.Duration(random.Int64N(int64(movePause)))); len(waits) < l.moves && !g.board.Over(); due = due.Add(movePause) {
		time.Sleep(time.Until(due))
		legal := g.board.Legal()
		move := legal[random.IntN(len(legal))]
		g.awaited.Store(int64(2*(g.Revision+1) + int(move.Side().Other())))
		if err := errors.Join(g.send(s, l.released, move), g.board.Play(move)); err != nil {
			return waits, err
		}
		patience := time.After(time.Minute)
		for outstanding := 2; outstanding > 0; outstanding-- { // the answer, and the opponent's event
			select {
			case at := <-g.heard:
				waits = append(waits, at.Sub(due))
			case err = <-g.answers:
				if errors.Is(err, errBusy) {
					time.Sleep(retryDelay)
					outstanding, err = outstanding+1, g.send(s, l.released, move)
				}
			case <-patience:
				err = fmt.Errorf("the move after %q was not answered, or not heard of", g.Moves)
			}
			if err != nil {
				return waits, err
			}
		}
		g.Revision, g.Moves = g.Revision+1, g.Moves+move.String()
	}
	return waits, nil
}

func (l hostLoad) seat(t testing.TB, s *server) (*loadedGame, error) {
	p, err := meet(s, `{"seconds": 600, "increment": 3}`)
	if err != nil {
		return nil, err
	}
	g := &loadedGame{pair: p, board: testkit.Game(t, "oware", "start"), heard: make(chan time.Time, 1), answers: make(chan error, 1)}
	streams := []string{"/api/games/" + p.ID + "/events"}
	if !l.released {
		streams = append(streams, "/api/inbox/events")
		for _, f := range p.friends {
			f.CloseIdleConnections() // as the host would soon do
		}
	}
	return g, errors.Join(g.connect(t.Context(), s, mancala.South, streams), g.connect(t.Context(), s, mancala.North, streams))
}

// run kills the host at the end, and fails unless a new one has every move.
func (l hostLoad) run(t testing.TB) (waits []time.Duration, peak int64) {
	t.Helper()
	s, games, each := l.start(), make([]*loadedGame, l.games), make([][]time.Duration, l.games)
	var seating errgroup.Group
	seating.SetLimit(8)
	for i := range games {
		seating.Go(func() (err error) {
			games[i], err = l.seat(t, s)
			return err
		})
	}
	check(t, seating.Wait())
	var playing sync.WaitGroup
	from := time.Now().Add(time.Duration(l.games) * time.Millisecond) // by when the last streams have begun
	for i, g := range games {
		playing.Go(func() {
			var err error
			if each[i], err = l.play(s, g, rand.New(rand.NewPCG(uint64(i), 0)), from); err != nil {
				t.Error(err)
			}
		})
	}
	playing.Wait()
	s.kill()
	restarted := l.start()
	defer restarted.kill()
	for _, g := range games {
		_, _ = g.sockets[0].CloseNow(), g.sockets[1].CloseNow() // the host has closed them
		restarted.checkKept(g.game)
	}
	return slices.Sorted(slices.Values(slices.Concat(each...))), peakMemory(s.command.ProcessState)
}

func TestEveryMoveOfManyFriendsArrivesAndOutlastsAKill(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	if waits, _ := (hostLoad{games: 40, moves: 2, start: func() *server { return host(t, dir) }}).run(t); len(waits) != 80 {
		t.Errorf("%d moves arrived", len(waits))
	}
}

func benchmarkLoads(b *testing.B, name, counts string, released bool, starter func(b *testing.B) func() *server) {
	for count := range strings.SplitSeq(counts, ",") {
		games, err := strconv.Atoi(count)
		check(b, err)
		b.Run(name+"/"+count, func(b *testing.B) {
			for b.Loop() {
				waits, peak := hostLoad{games, 15, starter(b), released}.run(b)
				for name, share := range map[string]float64{"median": 0.5, "p99": 0.99, "slowest": 1} {
					b.ReportMetric(waits[int(share*float64(len(waits)-1))].Seconds()*1000, name+"-ms")
				}
				b.ReportMetric(float64(len(waits)), "moves")
				b.ReportMetric(float64(peak>>20), "peak-MiB")
			}
		})
	}
}

func BenchmarkHost(b *testing.B) {
	if *release != "" {
		benchmarkLoads(b, "release", *releaseGames, true, func(b *testing.B) func() *server {
			dir := b.TempDir()
			return func() *server {
				command := sower(b, dir, "host", "--addr", "127.0.0.1:0")
				command.Path = *release
				return start(b, command)
			}
		})
	}
	benchmarkLoads(b, "SQLite", *gameCounts, false, func(b *testing.B) func() *server {
		dir := b.TempDir()
		return func() *server { return host(b, dir) }
	})
}

func BenchmarkPostgreSQLHost(b *testing.B) {
	benchmarkLoads(b, "PostgreSQL", *gameCounts, false, func(b *testing.B) func() *server {
		url := testpostgres.New(b).NewDatabase(b)
		return func() *server { return host(b, b.TempDir(), "--database", url) }
	})
}
