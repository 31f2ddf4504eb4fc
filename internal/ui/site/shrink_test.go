package site

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sower/sower/internal/dev/testkit"
)

func TestOnlyForwardJumpsAndUnwindingAreRewritten(t *testing.T) {
	jump := func(target, depth byte) code { return code{i32Constant, target, localSet, 0, branch, depth} }
	function := func(first, second code) code {
		return slices.Concat(
			code{0, block, noResult, loop, noResult, block, noResult, block, noResult, block, noResult},
			code{localGet, 0, branchTable, 3, 0, 0, 1, 2, end}, first, code{end}, second, code{end, end, unreachable, end, i32Constant, 1, end})
	}
	when := func(body code) code { return code{i32Constant, 1, ifThen, noResult}.op(body...).op(end) }
	returnIf := code{ifThen, noResult, i32Constant, 1, returnNow, end}
	for name, c := range map[string]struct{ before, after code }{
		"forward":     {function(jump(3, 2), nil), function(code{branch, 1}, nil)},
		"conditional": {function(when(jump(2, 3)), nil), function(code{i32Constant, 1, branchIf, 0}, nil)},
		"backward":    {function(nil, jump(2, 1)), nil},
		"unwinding":   {function(code{call, 9, branchIf, 3, branch, 1}, nil), function(code{call, 9}.op(returnIf...).op(branch, 1), nil)},
		"target read": {function(jump(3, 2), code{localGet, 0, drop}), nil},
		"vector":      {function(jump(3, 2), code{i32Constant, 0, vectorPrefix, i16Splat, drop}), nil},
	} {
		if c.after == nil {
			c.after = c.before
		}
		if got := simplifyBranches(c.before); !bytes.Equal(got, c.after) {
			t.Errorf("%s:\n got % x\nwant % x", name, got, c.after)
		}
	}
}

func TestAShrunkProgramGivesTheSameResults(t *testing.T) {
	if !testkit.Deep() || testing.Short() {
		t.Skip("set SOWER_DEEP=1 for the tests of WebAssembly")
	}
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	program := filepath.Join(t.TempDir(), "workout.wasm")
	_, err := goCommand(t.Context(), ".", "build", "-o", program, "./testdata/workout")
	must(err)
	goRoot, err := goCommand(t.Context(), ".", "env", "GOROOT")
	must(err)
	run := func() string {
		node := exec.CommandContext(t.Context(), "node", "--stack-size=8192", filepath.Join(goRoot, "lib", "wasm", "wasm_exec_node.js"), program)
		node.Env = []string{} // Go allows a program only a few kilobytes of it
		output, err := node.CombinedOutput()
		if err != nil {
			t.Fatalf("%v: %s", err, output)
		}
		return string(output)
	}
	want := run()
	compiled, err := os.ReadFile(program)
	must(err)
	must(os.WriteFile(program, shrink(compiled), 0o600))
	if got := run(); got != want || !strings.HasPrefix(got, "2001000 runtime error: index out of range") || strings.Count(got, `"Nodes"`) != 2 {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
