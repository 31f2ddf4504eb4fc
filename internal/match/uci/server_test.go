package uci

import (
	"bufio"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/internal/match/outside/mock"
	"github.com/sower/sower/mancala"
)

func TestMain(m *testing.M) {
	mock.Intercept()
	os.Exit(m.Run())
}

func settings(t testing.TB) Settings {
	return Settings{
		Random: rand.New(rand.NewPCG(1, 2)), Rules: testkit.Rules(t, "oware"), Level: deepest,
		Resources: engine.Resources{Threads: 1, Memory: 16 << 20},
	}
}

// deepest is the level of the tests that do not name the expert, as its answers are easy to foresee.
var deepest, _ = engine.ParseLevel("12")

const asExpert = "setoption name Level value expert\n"

// script returns all that the engine says to some lines.
func script(t *testing.T, lines string) string {
	t.Helper()
	var out strings.Builder
	if err := Serve(t.Context(), settings(t), strings.NewReader(lines), &out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestAnswers(t *testing.T) {
	const capture = "1-1-0-0-0-1-1-3-1-0-0-0-23-17-S"
	for lines, want := range map[string]string{
		"uci": `^id name Sower\nid author .*\noption name Rules type string default oware\noption name Level .*\n` +
			`option name Threads .*\noption name Hash .*\noption name Ponder .*\nuciok\n$`,
		"\ufeffsetoption name OwnBook value true\r\n\r\n \t isready\r\n":             `^readyok\n$`,
		"position startpos moves Ff B e\ngo depth 2 movetime 60000":                  `\ninfo depth 2 .* pv [A-F][a-f]\nbestmove [A-F] ponder [a-f]\n$`,
		"position fen " + capture + "\ngo depth 1":                                   `^info depth 1 score cp 800 nodes 3 time \d+ pv F\nbestmove F\n$`,
		"position fen " + capture + " moves F\ngo":                                   `^bestmove 0000\n$`,
		"position fen 0-0-0-0-1-1-0-0-0-0-1-0-20-19-N\ngo depth 1":                   `score cp -100 `,
		"setoption name level value 2\ngo":                                           `info depth 2 .*\nbestmove .*\n$`,
		"setoption name Level value 0\ngo":                                           `^info depth 0 .*\nbestmove [A-F]\n$`,
		"setoption name Rules value kalah\nposition startpos moves C\ngo nodes 1000": `bestmove [A-F]`,
		"setoption name Rules value kalah\ngo depth 1":                               `pv C[A-F]\nbestmove C\n$`,
		"position startpos moves F\nucinewgame\ngo depth 1":                          `bestmove [A-F]\n$`,
		"go depth 9\nposition startpos moves F\ngo depth 1":                          `(?s)depth 9 .*\nbestmove [A-F].*\nbestmove [a-f]\n$`,
		"go infinite\ngo depth 1":                                                    `(?s)bestmove [A-F].*\nbestmove [A-F]\n$`,
		"go infinite\nquit\nisready":                                                 `bestmove [A-F].*\n$`,
		"stop\nponderhit\ndebug on":                                                  `^$`,
		"go depth x nodes 5":                                                         `(?s)^info string depth cannot be "x".*bestmove [A-F]`,
		"go mate depth 1":                                                            `(?s)^info string go ignores "mate".*bestmove [A-F]`,
		"fly\x1b":                                                                    `^info string unknown command "fly\\x1b".*\n$`,
		"setoption name Colour value red":                                            `^info string unknown option "Colour"; the options are Rules, `,
		"setoption name Hash value 0\nsetoption name Threads value 4":                `^info string Hash cannot be "0".*\n$`,
		"setoption name Level value 99":                                              `^info string .*"99"`,
	} {
		if got := script(t, lines); !regexp.MustCompile(want).MatchString(got) {
			t.Errorf("%q: got\n%swant %s", lines, got, want)
		}
	}
}

func TestABadPositionIsNeverReplacedByAStaleOne(t *testing.T) {
	want := regexp.MustCompile(`^(info string .+\n){2,}bestmove 0000\ninfo depth 1 .*\n(.*\n)?bestmove [A-F]\n$`)
	for _, bad := range []string{
		"position", "position startpos Ff", "position fen", "position fen 1-2-3", "position startpos moves FF",
		"position startpos moves Ff6", "position startpos moves Fé", "position startpos moves " + strings.Repeat("F", MaxLine),
		"setoption name Rules value chess", "setoption name Rules value chess\nposition startpos",
	} {
		got := script(t, "position startpos moves F\n"+bad+"\ngo depth 1\n") +
			script(t, bad+"\nsetoption name Rules value oware\ngo depth 1\n")
		got = regexp.MustCompile(`0000\n(info string .*\n)+`).ReplaceAllString(got, "0000\n")
		if !want.MatchString(got) {
			t.Errorf("%.50s: got\n%s", bad, got)
		}
	}
}

// board talks to an engine as a graphical board would.
type board struct {
	t   *testing.T
	in  io.Writer
	out *bufio.Scanner
}

func newBoard(t *testing.T) board {
	inRead, inWrite, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	outRead, outWrite, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	done := make(chan struct{})
	go func() {
		defer close(done)
		_ = Serve(t.Context(), settings(t), inRead, outWrite) // ends with the test's context
	}()
	watchdog := time.AfterFunc(time.Minute, func() { outRead.Close() })
	t.Cleanup(func() {
		watchdog.Stop()
		<-done
		for _, file := range []*os.File{inRead, inWrite, outRead, outWrite} {
			file.Close()
		}
	})
	return board{t, inWrite, bufio.NewScanner(outRead)}
}

// ask sends lines and expects an answer, with nothing but reports of the search before it.
func (b board) ask(lines, answer string) {
	b.t.Helper()
	fmt.Fprintln(b.in, lines)
	for b.out.Scan() {
		if text := b.out.Text(); regexp.MustCompile("^" + answer).MatchString(text) {
			return
		} else if !strings.HasPrefix(text, "info depth") {
			b.t.Fatalf("%q: got %q before %s", lines, text, answer)
		}
	}
	b.t.Fatalf("%q: %s never came", lines, answer)
}

// endless makes a search that would not finish in any test.
const endless = "setoption name Rules value avalanche:seeds=40,pits=12\n"

func TestASearchInHandAnswersIsreadyAndStop(t *testing.T) {
	b := newBoard(t)
	for _, command := range []string{"go infinite", "go ponder", "go depth 12", "go wtime 99999999999999999999 winc 99999999999999999999"} {
		b.ask(endless+command+"\nisready", "readyok")
		b.ask("stop", "bestmove [A-L]")
	}
}

func TestAFinishedSearchWaitsIfItWasToldTo(t *testing.T) {
	b := newBoard(t)
	for command, release := range map[string]string{"go infinite depth 2": "stop", "go ponder depth 2": "ponderhit"} {
		b.ask(command, "info depth 2")
		b.ask("isready", "readyok")
		b.ask("isready", "readyok")
		b.ask(release, "bestmove [A-F]")
	}
}

func TestTheClockEndsASearch(t *testing.T) {
	b := newBoard(t)
	for _, command := range []string{"go movetime 20", "go wtime 100 btime 99999999", "go wtime -5", "go ponder movetime 20\nponderhit"} {
		b.ask(endless+command, "bestmove [A-L]")
	}
}

func TestTimeOfAMove(t *testing.T) {
	const ms = time.Millisecond
	for command, want := range map[string][2]time.Duration{
		"movetime 1000":                            {975 * ms, 975 * ms},
		"movetime 10 wtime 60050":                  {8 * ms, 8 * ms},
		"wtime 48290 btime 5090 winc 400":          {1300 * ms, 100 * ms},
		"wtime 1055 btime 1055 movestogo 1":        {500 * ms, 500 * ms},
		"wtime 390 btime 0 winc 9000 binc 9000":    {50 * ms, time.Microsecond},
		"wtime 10100 movestogo 10 movetime 100000": {time.Second, 99975 * ms},
		"depth 3": {0, 0},
		"":        {engine.DefaultTime, engine.DefaultTime},
	} {
		for side := range want {
			if got, err := parseGo(strings.Fields(command), testkit.Rules(t, "oware").Start().WithTurn(mancala.Side(side)), deepest); err != nil || got.Time != want[side] {
				t.Errorf("go %s for %s: got %v, %v, want %v", command, mancala.Side(side), got.Time, err, want[side])
			}
		}
	}
}

// In a large game of Avalanche one side makes hundreds of moves, and each costs more than its search.
func TestAClockOutlastsHundredsOfMoves(t *testing.T) {
	for _, level := range []engine.Level{deepest, engine.Expert()} {
		const overhead = 2 * time.Millisecond
		position, left := testkit.Rules(t, "avalanche:pits=12,seeds=40").Start(), 2*time.Second
		for range 900 {
			r, err := parseGo([]string{"wtime", fmt.Sprint(left.Milliseconds())}, position, level)
			if left -= r.Time + overhead; err != nil || left <= 0 {
				t.Fatalf("%v is left after %+v, %v", left, r, err)
			}
		}
	}
}

func TestTheExpertMayTakeLongerOverAHardMove(t *testing.T) {
	const ms = time.Millisecond
	for command, want := range map[string][2]time.Duration{
		"wtime 48290 winc 400":               {1300 * ms, 5200 * ms},
		"wtime 48290 winc 400 movetime 1025": {1000 * ms, 1000 * ms},
		"wtime 1055 movestogo 1":             {500 * ms, 500 * ms},
		"wtime 50":                           {0, time.Microsecond},
		"movetime 1000":                      {0, 975 * ms},
		"":                                   {0, engine.ExpertTime},
	} {
		got, err := parseGo(strings.Fields(command), testkit.Rules(t, "oware").Start(), engine.Expert())
		if err != nil || [2]time.Duration{got.usualTime, got.Time} != want {
			t.Errorf("go %s: got %+v, %v, want %v", command, got, err, want)
		}
	}
}

func TestTheExpertsWorkspaceCanChangeDuringASearch(t *testing.T) {
	b := newBoard(t)
	b.ask(asExpert+"go infinite\nsetoption name Hash value 8\nucinewgame\nsetoption name Threads value 2\nisready", "readyok")
	b.ask("stop", "bestmove [A-F]")
	b.ask("go wtime 500", "bestmove [A-F]")
}

func TestANewGameMakesTheExpertRepeatItself(t *testing.T) {
	const search = "ucinewgame\nposition startpos moves Ff\ngo depth 6\n"
	said := regexp.MustCompile(`depth 6 score cp -?\d+ nodes \d+`).FindAllString(script(t, asExpert+search+search+"go depth 6"), -1)
	if len(said) != 3 || said[0] != said[1] || said[1] == said[2] {
		t.Errorf("got %q, want the same twice and then a search that remembers", said)
	}
}
