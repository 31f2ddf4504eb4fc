package browsertest

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/internal/app"
	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/app/study"
	"github.com/sower/sower/internal/store/memory"
)

// These packages' tests need what only a browser and the site's worker have.
func TestGoTestsInAWorker(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ tags, run, proof string }{
		"store/indexeddb": {"site", ".", "--- PASS: TestStore"},
		"app/analysis":    {"", "OnEveryMachine", "--- PASS: TestAReviewByNodesIsTheSameOnEveryMachine"}, // with the weights built in
		"search/eval":     {"site", "PassAgrees|KernelGives", "--- PASS: TestEveryBoardAndKernelGivesTheSameEstimate"},
	} {
		t.Run(name, func(t *testing.T) {
			files, binary := engineFor(t), filepath.Join(t.TempDir(), "test.wasm")
			build := exec.CommandContext(t.Context(), "go", "test", "-c", "-tags="+c.tags, "-o", binary, "../../"+name)
			build.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
			if output, err := build.CombinedOutput(); err != nil {
				t.Fatalf("%v: %s", err, output)
			}
			server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				switch name := r.URL.Path[1:]; name {
				case "":
					fmt.Fprint(w, "<!doctype html><main>Tests</main>")
				case "engine.wasm":
					http.ServeFile(w, r, binary)
				case "worker.js":
					w.Header().Set("Content-Type", "text/javascript")
					// Unlike the engine, a test exits. A timer that is still set then, such as a search's, would throw.
					fmt.Fprintf(w, `%s; console.log = postMessage.bind(self); Go = class extends Go {
						argv = ["test", "-test.v", "-test.run=%s"];
						_resume() { this.exited ? this._scheduledTimeouts.clear() : super._resume() } }`, files[name], c.run)
				default:
					_, _ = w.Write(files[name])
				}
			}))
			defer server.Close()
			output := evaluate[string]((&site{t: t, url: server.URL}).open("/", desktop), `new Promise((resolve) => {
				const [worker, lines] = [new Worker("worker.js"), []];
				worker.onmessage = ({data}) => (data.failed ? resolve(lines.join("\n")) : lines.push(data));
				worker.postMessage({}) })`)
			if !strings.HasSuffix(output, "\nPASS") || !strings.Contains(output, c.proof) || strings.Contains(output, "SKIP") {
				t.Error(output)
			}
		})
	}
}

// TestSiteFigures measures what the manual reports, and checks only that it ran.
func TestSiteFigures(t *testing.T) {
	if os.Getenv("SOWER_FIGURES") == "" {
		t.Skip("set SOWER_FIGURES=1 to measure")
	}
	files := maps.Clone(engineFor(t))
	files["worker.js"] = append([]byte(`setInterval(() => self.memory && new BroadcastChannel("memory").postMessage(memory.buffer.byteLength), 500);`), files["worker.js"]...)
	p := publish(t, files).open("#/learn", desktop)
	evaluate[bool](p, workerScript)
	evaluate[bool](p, `new BroadcastChannel("memory").onmessage = ({data}) => (window.most = Math.max(window.most ?? 0, data)), true`)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	native := app.New(app.Config{Store: memory.New(), Budget: study.Budget{Expert: engine.Resources{Threads: 1, Memory: 32 << 20}}})
	defer native.Close()
	for _, rules := range []string{"oware", "kalah:seeds=6", "toguz"} {
		var here, there []uint64
		for _, moves := range []string{"", "B", "C", "D"} {
			var choice study.Choice
			check(t, json.Unmarshal([]byte(evaluate[string](p, `call("/api/choice", {rules: %s, moves: %s, level: "expert"})`, rules, moves)), &choice))
			there = append(there, choice.Nodes)
			time.Sleep(time.Second) // as a person would, while a table is built
			choice, err := native.Study.Choose(t.Context(), model.Caller{}, study.ChooseRequest{Spec: game.Spec{Rules: rules, Moves: moves}, Level: "expert"}, study.Observer{})
			check(t, err)
			here = append(here, choice.Nodes)
		}
		t.Logf("%s: %v nodes in the browser, %v natively", rules, there, here)
	}
	for _, rules := range []string{"kalah:seeds=6", "awele"} {
		evaluate[string](p, `call("/api/analysis", {rules: %s, milliseconds: 20000})`, rules)
		t.Logf("after an analysis of %s: %d MB", rules, evaluate[int](p, `Math.round(most / 1e6)`))
	}
}
