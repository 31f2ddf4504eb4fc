package kgp

import (
	"math/rand/v2"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/internal/match/clock"
	"github.com/sower/sower/internal/match/outside/mock"
	"github.com/sower/sower/mancala"
)

func TestMain(m *testing.M) {
	mock.Intercept()
	os.Exit(m.Run())
}

// started returns an agent that has had all the time it needs to start, and then has the margin.
func started(t *testing.T, webSocket bool, margin time.Duration, args ...string) *Agent {
	t.Helper()
	agent := NewAgent(Program{Command: mock.AgentCommand(args...), Margin: time.Minute, WebSocket: webSocket})
	t.Cleanup(agent.Close)
	if err := agent.Start(t.Context()); err != nil {
		t.Fatal(err)
	}
	agent.program.Margin = margin
	return agent
}

func choose(t *testing.T, agent *Agent, allowed time.Duration, clocks *clock.Clocks) (mancala.Move, error) {
	return agent.Choose(t.Context(), testkit.Game(t, "kalah:pits=3", "1-2-3-0-5-6-7-8-N"), allowed, clocks, rand.New(rand.NewPCG(1, 1)))
}

func TestWhatAnAgentIsTold(t *testing.T) {
	for _, webSocket := range []bool{false, true} {
		agent := started(t, webSocket, time.Minute)
		agent.NewGame(`Ama "A"`)
		first, err := choose(t, agent, 90*time.Second, nil)
		if err != nil || first.String() != "b" || agent.Name() != `Mock "agent"` {
			t.Fatalf("%q played %s: %v", agent.Name(), first, err)
		}
		agent.NewGame("")
		if _, err := choose(t, agent, 0, &clock.Clocks{Left: [2]time.Duration{time.Minute, time.Hour}}); err != nil {
			t.Fatal(err)
		}
		agent.Close()
		const want = `kgp 1 1 0
set info:name "Sower"
set game:id "1"
set game:opponent "Ama \"A\""
set sower:rules "kalah:pits=3"
set time:mode "relative"
set time:clock 90
2 state <3,8,7,0,5,6,1,2,3>
6@2 stop
set game:id "2"
set game:opponent ""
set sower:rules "kalah:pits=3"
set time:mode "absolute"
set time:clock 3600
set time:opclock 60
N state <3,8,7,0,5,6,1,2,3>
N stop
goodbye
`
		dialogue := agent.Log().Dialogue()
		sent := regexp.MustCompile(`(?m)^ *[\d.]+ (> \d+ ping\n|<.*\n|> )`).ReplaceAllString(dialogue, "")
		if sent = regexp.MustCompile(`(?m)^(8|\d+@8) `).ReplaceAllString(sent, "N "); sent != want || strings.Contains(dialogue, "hush") {
			t.Errorf("the dialogue was:\n%s", dialogue)
		}
	}
}

func TestAnAgentAtFaultIsEndedAndStartedAgain(t *testing.T) {
	for conduct, want := range map[string]string{
		"crash":        "crashed (exit status 3, thinking / ValueError: [2Jout of seeds)",
		"stall":        "stalled: no move within 2ms",
		"flood":        "flooded",
		"endless-line": "flooded",
		"illegal":      `illegal move "99" in <3,8,7,0,5,6,1,2,3>; the legal moves were 2 3`,
	} {
		for _, webSocket := range []bool{false, true} {
			limit := time.Minute
			if conduct == "stall" {
				limit = time.Millisecond
			}
			agent := started(t, webSocket, limit, conduct, "1")
			process := agent.session.process
			if _, err := choose(t, agent, limit, nil); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%s: got %v, want %s", conduct, err, want)
			}
			<-process.Exited()
			log := agent.Log().Dialogue() + agent.Log().Errors()
			if !strings.Contains(log, "state <") || strings.Contains(log, "\x1b") || len(log) > 10_000 {
				t.Errorf("%s: the log is %q", conduct, log)
			}
			if agent.program.Margin = time.Minute; agent.Start(t.Context()) != nil || agent.session.process == process {
				t.Errorf("%s: it was not started again", conduct)
			}
		}
	}
}

func TestWhatIsNoFault(t *testing.T) {
	for conduct, allowed := range map[string]time.Duration{"wavering": time.Minute, "undecided": time.Minute, "thorough": time.Nanosecond} {
		agent := started(t, false, time.Minute, conduct, "1")
		for range 2 {
			if move, err := choose(t, agent, allowed, nil); err != nil || move.String() != "b" && (conduct != "undecided" || move.String() != "c") {
				t.Errorf("%s: got %s, %v", conduct, move, err)
			}
		}
	}
}

func TestAnAgentThatHangsOnAStopIsReplaced(t *testing.T) {
	agent := started(t, false, time.Minute, "deaf", "2")
	first := agent.session
	for _, allowed := range []time.Duration{time.Minute, time.Nanosecond} {
		if _, err := choose(t, agent, allowed, nil); err != nil {
			t.Fatal(err)
		}
	}
	agent.program.Margin = 2 * time.Second
	if _, err := choose(t, agent, time.Minute, nil); err != nil || agent.session == first {
		t.Errorf("got %v from the same process", err)
	}
}

func TestAnAgentThatStallsOnAClockLosesOnTime(t *testing.T) {
	_, err := choose(t, started(t, false, time.Hour, "stall", "1"), 0, &clock.Clocks{Left: [2]time.Duration{time.Hour, 20 * time.Millisecond}})
	if err == nil || !strings.Contains(err.Error(), "ran out of time, having begun the move with 20ms") {
		t.Errorf("got %v", err)
	}
}

func TestAnAgentThatCannotStart(t *testing.T) {
	for want, program := range map[string]Program{
		"cannot be run":               {Command: []string{"./absent"}},
		"did not connect within 50ms": {Command: mock.AgentCommand("absent"), Margin: 10 * time.Millisecond},
		`asked for the mode "verify"`: {Command: mock.AgentCommand("verify"), Margin: time.Minute},
	} {
		if err := NewAgent(program).Start(t.Context()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
