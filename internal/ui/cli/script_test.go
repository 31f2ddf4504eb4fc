package cli_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/match/outside/mock"
	"github.com/sower/sower/internal/store/sqlstore"
	"github.com/sower/sower/internal/ui/cli"
	"github.com/sower/sower/mancala"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"sower": func() { os.Exit(cli.Main()) },
		"agent": func() { mock.RunAgent(os.Args[1:]) },
		"mock":  func() { mock.Run(os.Args[1:]) },
	})
}

// TestScripts runs the real program through each file of testdata/scripts.
func TestScripts(t *testing.T) {
	if signal.Ignored(syscall.SIGHUP) { // under nohup, the program would inherit that and outlast its hang-up
		signal.Notify(make(chan os.Signal, 1), syscall.SIGHUP)
	}
	sample, err := filepath.Abs("../../../docs/agent.py")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: filepath.Join("testdata", "scripts"),
		Setup: func(env *testscript.Env) error {
			env.Setenv("SOWER_DATA", filepath.Join(env.WorkDir, "data"))
			env.Setenv("SAMPLE_AGENT", sample)
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"status": status, "refuses": refuses, "saved": saved, "await": await,
		},
		RequireExplicitExec: true,
	})
}

// status N ARGS… runs sower and expects that exit status.
func status(ts *testscript.TestScript, _ bool, args []string) {
	got := 0
	if err := ts.Exec("sower", args[1:]...); err != nil {
		exit, ok := errors.AsType[*exec.ExitError](err)
		if !ok {
			ts.Fatalf("%v", err)
		}
		got = exit.ExitCode()
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}

// refuses TEXT ARGS… expects status 2, no result, and one line of error that holds the text.
func refuses(ts *testscript.TestScript, _ bool, args []string) {
	status(ts, false, append([]string{"2"}, args[1:]...))
	stdout, stderr := ts.ReadFile("stdout"), ts.ReadFile("stderr")
	if stdout != "" || strings.Count(stderr, "\n") != 1 || !strings.HasPrefix(stderr, "sower: ") || !strings.Contains(stderr, args[0]) {
		ts.Fatalf("want only one line of error, with %q", args[0])
	}
}

// saved DIR prints a line for each game in a data folder, the last changed first.
func saved(ts *testscript.TestScript, _ bool, args []string) {
	games, err := sqlstore.Open(ts.MkAbs(args[0]))
	ts.Check(err)
	defer games.Close()
	listed, _, err := games.List(context.Background(), model.Filter{Person: model.OwnerID}, model.Cursor{}, 100)
	ts.Check(err)
	for _, item := range listed {
		game := item.Game
		fmt.Fprintln(ts.Stdout(), game.Rules, game.Seats[mancala.South].Player, game.Seats[mancala.North].Player,
			game.MoveCount, game.Position, cmp.Or(game.Ending, "unfinished"))
	}
}

// await FILE [TEXT] waits for a background command to create a file, and to write the text in it.
func await(ts *testscript.TestScript, _ bool, args []string) {
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		if data, err := os.ReadFile(ts.MkAbs(args[0])); err == nil && strings.Contains(string(data), strings.Join(args[1:], " ")) {
			return
		}
	}
	ts.Fatalf("%s never appeared", args)
}
