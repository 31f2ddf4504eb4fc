package arena_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/internal/match/arena"
	"github.com/sower/sower/internal/match/clock"
	"github.com/sower/sower/internal/match/outside/mock"
	"github.com/sower/sower/internal/match/player"
	"github.com/sower/sower/mancala"
)

func TestMain(m *testing.M) {
	mock.Intercept()
	os.Exit(m.Run())
}

// trial is a match of Oware that keeps its games, in the order of their numbers.
type trial struct {
	arena.Match
	games []arena.Game
}

func newTrial(t *testing.T, first, second string, games int) *trial {
	t.Helper()
	m := &trial{Match: arena.Match{Games: games, Threads: 1}}
	m.Openings = arena.RandomOpenings(mancala.NewGame(testkit.Rules(t, "oware")), 4, rand.New(rand.NewPCG(1, 2)))
	m.Finished = func(game arena.Game) error {
		m.games = append(m.games, game)
		slices.SortFunc(m.games, func(a, b arena.Game) int { return a.Number - b.Number })
		return nil
	}
	for i, text := range []string{first, second} {
		var err error
		if m.Players[i], err = player.Parse(text); err != nil {
			t.Fatal(err)
		}
	}
	return m
}

func (m *trial) play(t *testing.T) arena.Result {
	t.Helper()
	result, err := arena.Play(t.Context(), m.Match)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// mockPlayer returns a player's text, and a check that it ran so many processes and none is left.
func mockPlayer(t *testing.T, settings, conduct, due string) (text string, checkGone func(processes int)) {
	log := filepath.Join(t.TempDir(), "log")
	return "uci," + settings + `:"` + strings.Join(mock.Command(conduct, due, log), `" "`) + `"`, func(processes int) {
		t.Helper()
		told, _ := os.ReadFile(log)
		ids := regexp.MustCompile(`(?m)^pid (\d+)$`).FindAllStringSubmatch(string(told), -1)
		if len(ids) != processes {
			t.Errorf("%d processes ran, want %d", len(ids), processes)
		}
		for _, id := range ids {
			awaitEnd(t, id[1])
		}
	}
}

func TestOpeningsArePairedAndTheScoreIsTheFirstPlayers(t *testing.T) {
	m := newTrial(t, "3", "easy", 41)
	m.Threads = 4
	result := m.play(t)

	var want arena.Standing
	var unpaired []int
	openings := map[string]int{}
	for i, game := range m.games {
		own := [...]string{"South", "North"}[i%2]
		if game.Record.Tag(own) != "Sower 3" || game.Record.Tag("Opening") != m.games[i-i%2].Record.Tag("Opening") {
			t.Errorf("game %d has %s as %s after %s", i+1, game.Record.Tag(own), own, game.Record.Tag("Opening"))
		}
		openings[mancala.FormatMoves(game.Record.Game().Moves()[:4])]++
		switch string(game.Record.Game().Winner()) {
		case strings.ToLower(own):
			want.Wins, unpaired = want.Wins+1, append(unpaired, 2)
		case "draw":
			want.Draws, unpaired = want.Draws+1, append(unpaired, 1)
		default:
			want.Losses, unpaired = want.Losses+1, append(unpaired, 0)
		}
		if i%2 == 1 {
			want.Pairs[unpaired[i-1]+unpaired[i]]++
		}
	}
	want.Captured = result.Captured
	if result.Standing != want || want.Games() != 41 || want.Wins <= 2*want.Losses || len(openings) != 21 {
		t.Errorf("got %+v from %d openings, want %+v", result, len(openings), want)
	}
}

func TestAMatchRepeatsHoweverManyGamesRunAtOnce(t *testing.T) {
	var moves [2]string
	for i := range moves {
		m := newTrial(t, "12,nodes=300", "easy", 8)
		m.Threads = 1 + 3*i
		m.play(t)
		for _, game := range m.games {
			moves[i] += mancala.FormatMoves(game.Record.Game().Moves()) + "\n"
		}
	}
	if moves[0] != moves[1] {
		t.Errorf("first:\n%sthen:\n%s", moves[0], moves[1])
	}
}

func TestSeedsSownOrSweptAreNotCaptured(t *testing.T) {
	for rules, want := range map[string][2]int{
		// South's only move captures the 3 seeds in d, and the last seed too in Kalah.
		"awari": {3, 0}, "kalah": {4, 0}, "kalah:capture=none": {0, 0},
	} {
		m := newTrial(t, "1", "1", 1)
		m.Openings = slices.Values([]*mancala.Game{testkit.Game(t, rules, "0-1-0-0-0-0-0-0-0-3-0-0-5-5-S")})
		if result := m.play(t); result.Captured != want {
			t.Errorf("%s: got %v, want %v", rules, result.Captured, want)
		}
		m.Games = 2
		if result := m.play(t); result.Captured != [2]int{want[0], want[0]} {
			t.Errorf("%s: got %v with the sides swapped too", rules, result.Captured)
		}
	}
}

func TestNamingTheUsualEvaluationChangesNothing(t *testing.T) {
	moves := func(first string) (all string) {
		m := newTrial(t, first, "easy", 4)
		m.play(t)
		for _, game := range m.games {
			all += mancala.FormatMoves(game.Record.Game().Moves()) + "\n"
		}
		return all
	}
	if usual := moves("3"); moves("3,eval=stores") != usual || moves("3,eval=Mobility") == usual {
		t.Errorf("level 3 played\n%s", usual)
	}
}

func TestASequentialTestStopsTheMatch(t *testing.T) {
	for want, players := range map[arena.Verdict][2]string{arena.H1: {"3", "0"}, arena.H0: {"0", "3"}} {
		m := newTrial(t, players[0], players[1], 1000)
		m.Test, m.Threads = &arena.SPRT{Elo0: 0, Elo1: 50}, 2
		if result := m.play(t); m.Test.Verdict(result.Standing) != want || result.Games() > 60 || result.Games() != len(m.games) {
			t.Errorf("got %+v with %d games saved, want %s", result, len(m.games), want)
		}
	}
}

func TestAnEngineAtFaultForfeitsAndIsRestarted(t *testing.T) {
	t.Parallel() // it mostly waits
	for conduct, want := range map[string]string{
		"crash":        "crashed (exit status 3, out of seeds)",
		"stall":        "stalled: no bestmove within 2.001s",
		"flood":        "flooded its output",
		"endless-line": "flooded its output",
		"illegal":      `played the illegal move "L\x1b"`,
	} {
		t.Run(conduct, func(t *testing.T) {
			t.Parallel()
			settings := "time=1m"
			if conduct == "stall" {
				settings = "time=1ms"
			}
			engine, checkGone := mockPlayer(t, settings, conduct, "3")
			m := newTrial(t, "1", engine, 2)
			if result := m.play(t); result.Wins != 2 || result.Forfeits != [2]int{0, 2} {
				t.Errorf("got %+v", result)
			}
			for i, game := range m.games {
				r := game.Record
				// Each process makes two sound moves first.
				if r.Tag("Termination") != [...]string{"North", "South"}[i]+" forfeited" || len(r.Game().Moves()) != 9-i ||
					!strings.Contains(r.Tag("Reason"), want) || !strings.HasPrefix(game.Offender, "Mock") {
					t.Errorf("game %d: %s after %v, since %s %s", i+1, r.Tag("Termination"), r.Game().Moves(), game.Offender, r.Tag("Reason"))
				}
			}
			checkGone(2)
		})
	}
}

func TestAnEngineThatIgnoresQuitIsEndedWithItsChildren(t *testing.T) {
	t.Parallel() // it mostly waits
	engine, checkGone := mockPlayer(t, "time=1m", "stubborn", "1")
	m := newTrial(t, engine, "4", 1)
	if result := m.play(t); result.Forfeits != [2]int{} {
		t.Errorf("got %+v", result)
	}
	checkGone(2)
}

func TestAMatchCutShortKeepsItsGamesAndEndsItsEngines(t *testing.T) {
	for _, cause := range []error{context.Canceled, errors.New("the disk is full")} {
		engine, checkGone := mockPlayer(t, "time=1m", "sound", "0")
		m := newTrial(t, engine, "1", 1000)
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		keep := m.Finished
		m.Threads, m.Finished = 3, func(game arena.Game) error {
			if len(m.games) >= 5 && !errors.Is(cause, context.Canceled) {
				return cause
			} else if len(m.games) >= 5 {
				cancel()
			}
			return keep(game)
		}
		if result, err := arena.Play(ctx, m.Match); !errors.Is(err, cause) || result.Games() != len(m.games) || result.Forfeits != [2]int{} {
			t.Errorf("got %+v, %v with %d games saved, want %v", result, err, len(m.games), cause)
		}
		checkGone(3)
	}
}

func TestAPlayerThatCannotStartStopsTheOther(t *testing.T) {
	engine, checkGone := mockPlayer(t, "time=1m", "sound", "0")
	m := newTrial(t, engine, `uci:"`+filepath.Join(t.TempDir(), "absent")+`"`, 2)
	if _, err := arena.Play(t.Context(), m.Match); err == nil || len(m.games) > 0 {
		t.Errorf("got %v after %d games", err, len(m.games))
	}
	checkGone(1)
}

func TestClocksAreKeptAndWrittenDown(t *testing.T) {
	m := newTrial(t, "expert,nodes=200", "2", 2)
	m.Clock = clock.Control{Base: time.Hour, Increment: time.Hour}
	m.play(t)
	for _, game := range m.games {
		line, made := game.Record.MainLine(), [2]int{}
		for i, move := range line.Moves() {
			left, timed := line.Clock(i + 1)
			if timed {
				made[move.Side()]++
			}
			if most := time.Duration(1+made[move.Side()]) * time.Hour; timed != (i >= 4) || timed && (left >= most || left < most-time.Minute) {
				t.Fatalf("move %d leaves %v", i+1, left)
			}
		}
		if control := game.Record.Tag("TimeControl"); control != "3600+3600" || game.Fault != nil {
			t.Errorf("got %s, %v", control, game.Fault)
		}
	}
}

func TestAnEngineThatStallsOnAClockLosesOnTime(t *testing.T) {
	engine, checkGone := mockPlayer(t, "margin=1m", "stall", "1")
	m := newTrial(t, engine, "1", 1)
	m.Clock = clock.Control{Base: 50 * time.Millisecond, Increment: time.Hour}
	if result := m.play(t); result.Forfeits != [2]int{1, 0} || m.games[0].Record.Tag("Termination") != "South ran out of time" {
		t.Errorf("got %+v, %v", result, m.games[0].Fault)
	}
	checkGone(1)
}
