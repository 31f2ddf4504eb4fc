package webkittest

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/sower/sower/internal/dev/browserkit"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/internal/ui/site"
)

var (
	//go:embed testdata/lose-answers.js
	loseAnswers []byte
	//go:embed testdata/network-process.js
	networkProcessJourney string
)

// onlineSiteWith leaves out the service worker, whose installation would only take time.
func onlineSiteWith(engine site.Files, script string) site.Files {
	files := siteWith(engine, script)
	delete(files, "sw.js")
	return files
}

// One page has two faults, because each start of an engine takes seconds.
func TestTheSiteWithLostAnswersAndWithoutSIMD(t *testing.T) {
	files := maps.Clone(browserkit.Engine(t))
	files["worker.js"] = slices.Concat(loseAnswers, files["worker.js"])
	// A browser without SIMD finds the kernel invalid, as every browser finds this one.
	files["kernel.wasm"] = files["kernel.wasm"][:20]
	host := browserkit.Publish(t, onlineSiteWith(files, ""))
	p := open(t, newSession(t), host.SiteURL+"#")

	id := p.startGame("oware", "")
	p.playTurn(id)
	p.waitForTurn(p.savedGame(id).Position())
	if moves := p.savedGame(id).Moves(); len(moves) != 2 {
		t.Errorf("one turn saved %v", moves)
	}
	if !evaluate[bool](p.session, `Boolean(document.querySelector("iframe"))`) {
		t.Error("the engine was never restarted")
	}
	if notice := evaluate[string](p.session, `probe.text(".notice:not([data-offline])")`); notice != "" { // it has no offline copy, and says so
		t.Errorf("the page says %q", notice)
	}

	// The expert's search calls the learned evaluation, and no book has this position.
	choice := p.api("POST choice", object{"rules": "toguz", "position": "9-9-9-9-9-9-9-9-7-9-9-9-9-9-9-9-9-5-2-4-S", "level": "expert"})
	if move, _ := choice["move"].(string); move == "" {
		t.Errorf("the expert answered %v", choice)
	}
	p.checkErrors()
}

func TestTheSiteSaysThatItNeedsWebAssembly(t *testing.T) {
	const remove = "delete globalThis.WebAssembly;"
	files := maps.Clone(browserkit.Engine(t))
	files["worker.js"] = slices.Concat([]byte(remove), files["worker.js"])
	host := browserkit.Publish(t, onlineSiteWith(files, remove+`Object.defineProperty(navigator, "languages", {value: [location.search.slice(1)]})`))
	p := page{session: newSession(t)}
	for _, lang := range i18n.Languages() {
		p.post("/url", object{"url": fmt.Sprint(host.SiteURL, "?", lang)})
		p.waitUntil(`document.querySelector("[role=alert]")?.textContent.includes(%s)`, lang.Text("page.boot.noWebAssembly"))
	}
}

// networkProcessOf returns the ID of the network process that a browser has started, or 0.
func networkProcessOf(browser int) int {
	paths, _ := filepath.Glob("/proc/[0-9]*/stat") // the pattern is well formed
	for _, path := range paths {
		stat, _ := os.ReadFile(path) // the process may have ended
		// The fields are the ID, the name cut to 15 letters, the state and the parent's ID.
		if f := strings.Fields(string(stat)); len(f) > 3 && f[1] == "(WebKitNetworkPr)" && f[2] != "Z" && f[3] == strconv.Itoa(browser) {
			id, _ := strconv.Atoi(f[0])
			return id
		}
	}
	return 0
}

// The network process holds WebKit's connections to IndexedDB. Under WebDriver it would hold the
// data too, so here the browser runs as usual, and a script in the page plays.
func TestAGameGoesOnAfterTheNetworkProcessEnds(t *testing.T) {
	engine := browserkit.Engine(t)
	d := newDesktop(t)
	type report struct{ Page, Picked, Counts, Saved string }
	var (
		browserID, ended atomic.Int64
		latest           atomic.Value
		finished         = make(chan report, 1)
	)
	host := browserkit.Publish(t, onlineSiteWith(engine, networkProcessJourney), func(_ http.ResponseWriter, r *http.Request) bool {
		switch r.URL.Path {
		case "/test/end-network-process":
			if id := networkProcessOf(int(browserID.Load())); id != 0 && syscall.Kill(id, syscall.SIGKILL) == nil {
				ended.Add(1)
				<-r.Context().Done()
			}
		case "/test/report":
			var got report
			if _ = json.NewDecoder(r.Body).Decode(&got); got.Picked != "" { // one may be cut off
				finished <- got
			}
			latest.Store(got.Page)
		default:
			return false
		}
		return true
	})
	browser := d.command(d.browser, append(d.browserFlags, host.SiteURL+"#/games")...)
	d.start(browser, syscall.SIGKILL)
	browserID.Store(int64(browser.Process.Pid))

	select {
	case got := <-finished:
		game := replay(t, "oware", "", got.Saved)
		ownMoves := strings.Map(func(move rune) rune {
			if move >= 'a' {
				return -1
			}
			return move
		}, got.Saved)
		if ended.Load() != 2 || len(game.Moves()) != 6 || ownMoves != got.Picked || got.Counts != countsOf(game.Position()) {
			t.Errorf("%d processes were ended, and then %+v", ended.Load(), got)
		}
	case <-time.After(3 * waitTimeout):
		t.Fatalf("%d processes were ended, and the page stopped at: %v", ended.Load(), latest.Load())
	}
}
