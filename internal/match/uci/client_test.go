package uci

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/internal/match/clock"
	"github.com/sower/sower/internal/match/outside"
	"github.com/sower/sower/internal/match/outside/mock"
	"github.com/sower/sower/mancala"
)

func TestWhatAnEngineIsTold(t *testing.T) {
	log := filepath.Join(t.TempDir(), "log")
	client := NewClient(Program{
		Command:  mock.Command("sound", "0", log),
		Options:  []Option{{"hash size", "64"}, {"PONDER", "true"}},
		Defaults: []Option{{"OwnBook", "false"}, {"Ponder", "false"}, {"Threads", "1"}},
		Margin:   time.Minute,
	})
	for _, moves := range []string{"", "Ff", "F"} {
		game := mancala.NewGame(testkit.Rules(t, "oware"))
		if err := game.PlayMoves(moves); err != nil {
			t.Fatal(err)
		}
		var depth int
		choice, err := client.Choose(t.Context(), game, Limits{Time: time.Second, Nodes: 5, Depth: 3}, nil, func(p engine.Progress) { depth = p.Depth })
		if err != nil || choice.Move != game.Legal()[0] || choice.Nodes != 99 || depth != 7 {
			t.Errorf("after %q: %+v at depth %d, %v", moves, choice, depth, err)
		}
	}
	clocks := &clock.Clocks{Left: [2]time.Duration{time.Hour, time.Minute}, Increment: time.Second / 10}
	game := testkit.Game(t, "oware", "start")
	if err := errors.Join(game.PlayMoves("FfB"), client.Prepare(t.Context(), game)); err != nil {
		t.Fatal(err)
	} else if _, err := client.Choose(t.Context(), game, Limits{}, clocks, nil); err != nil {
		t.Fatal(err)
	}
	client.Close()
	const want = `uci
setoption name OwnBook value false
setoption name Hash Size value 64
setoption name Ponder value true
isready
setoption name EngineTurn value South
ucinewgame
isready
position startpos
go depth 3 nodes 5 movetime 1000
position startpos moves Ff
go depth 3 nodes 5 movetime 1000
setoption name EngineTurn value North
ucinewgame
isready
position startpos moves F
go depth 3 nodes 5 movetime 1000
position startpos moves FfB
go wtime 3600000 btime 60000 winc 100 binc 100
quit
`
	gameOptions, _ := os.ReadFile(log)
	if _, got, _ := strings.Cut(string(gameOptions), "\n"); got != want || client.Name() != "Mock [31m1.0" {
		t.Errorf("%q was told:\n%s", client.Name(), got)
	}
}

func TestAnEngineThatCannotStart(t *testing.T) {
	for want, c := range map[string]struct {
		program Program
		setup   bool
	}{
		"cannot be run":                         {Program{Command: []string{filepath.Join(t.TempDir(), "absent")}}, true},
		`"Book"; it offers: EngineTurn, Hash S`: {Program{Command: mock.Command(), Options: []Option{{"Book", "x"}}}, true},
		"no uciok within 50ms":                  {Program{Command: mock.Command("silent"), Margin: 10 * time.Millisecond}, false},
	} {
		if err := NewClient(c.program).Start(t.Context()); err == nil || !strings.Contains(err.Error(), want) || outside.IsSetupError(err) != c.setup {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestACancelledSearchLeavesTheClientFit(t *testing.T) {
	client := NewClient(Program{Command: mock.Command("stall", "2"), Margin: time.Minute})
	defer client.Close()
	game := mancala.NewGame(testkit.Rules(t, "oware"))
	for i, want := range []error{nil, context.DeadlineExceeded, nil} {
		ctx := t.Context()
		if want != nil {
			var cancel context.CancelFunc
			ctx, cancel = context.WithTimeout(ctx, 200*time.Millisecond)
			defer cancel()
		}
		if _, err := client.Choose(ctx, game, Limits{Time: time.Hour}, nil, nil); !errors.Is(err, want) {
			t.Fatalf("search %d: got %v, want %v", i+1, err, want)
		}
	}
}

func TestPositionsRoundTrip(t *testing.T) {
	random := testkit.NewRandom(t, 1)
	var last *mancala.Game
	for range 300 {
		rules := random.Rules(mancala.MaxPits)
		game := mancala.NewGame(rules)
		if random.IntN(2) == 0 {
			game = random.Game(rules, 40)
		}
		for range 4 { // forwards, and back into another line
			for range random.IntN(3) {
				game.Undo()
			}
			random.PlayOn(game, random.IntN(5))
			command := positionCommand(game)
			var err error
			if last, err = parsePosition(rules, strings.Fields(command)[1:], last); err != nil || last.Position() != game.Position() {
				t.Fatalf("%s under %s: %v", command, rules, err)
			}
		}
	}
}
