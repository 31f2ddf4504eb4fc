package browsertest

import (
	"bytes"
	"compress/gzip"
	"crypto/rand"
	"maps"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/storage"

	"github.com/sower/sower/internal/dev/browserkit"
	static "github.com/sower/sower/internal/ui/site"
)

func engineFor(t *testing.T) static.Files {
	t.Helper()
	browserFor(t)
	return browserkit.Engine(t)
}

// staticSite is a plain file server with the site in a subfolder.
type staticSite struct {
	*site
	*httptest.Server
}

func publish(t *testing.T, engine static.Files, first ...func(http.ResponseWriter, *http.Request) bool) staticSite {
	t.Helper()
	host := browserkit.Publish(t, static.Assemble(engine, "first"), first...)
	return staticSite{&site{t: t, dir: host.Dir, url: host.SiteURL}, host.Server}
}

// openApp opens the site, and waits until it would work with no network.
func (s staticSite) openApp() *tab {
	s.t.Helper()
	p := s.open("#/play", desktop)
	p.click("Settings", "Instant")
	p.waitFor("[data-offline=true]")
	p.click("Close")
	return p
}

// move plays the first legal pit, and waits for the next turn or the end.
func (p *tab) move() {
	p.t.Helper()
	p.waitForPhase("ready")
	before := evaluate[int](p, `probe.all(".moves button").length`)
	p.click(".pit[aria-disabled=false]")
	p.waitUntil(`probe.all(".moves button").length > %s && probe.all("[data-phase=ready], [data-phase=over]").length > 0`, before)
}

func (p *tab) goTo(address string) {
	p.t.Helper()
	evaluate[string](p, `location.hash = %s`, address)
}

func TestTheSiteFinishesAGameWithNoNetwork(t *testing.T) {
	t.Parallel()
	s := publish(t, engineFor(t))
	p := s.openApp()
	p.fill("Seeds a pit", "2")
	p.click("New")
	p.waitUntil(`probe.counts().startsWith("2-2")`)
	p.move()
	counts := evaluate[string](p, `probe.counts()`)

	s.Close()
	p.reload()
	p.waitUntil(`probe.counts() === %s`, counts)
	p.click("Hint")
	p.waitFor("[data-badge=hint]")
	for !evaluate[bool](p, `probe.all("[data-phase=over]").length > 0`) {
		p.move()
	}
	p.click("Review")
	p.waitFor(".report")
	p.click("Learn", "[data-game=oware] summary", `[href="#/learn/oware?lesson=first-moves"]`)
	p.waitForText(".task", "Choose any of your pits") // the lessons' texts are a file of their own
	p.waitForPhase("ready")
	p.goTo("/analysis?rules=toguz")
	p.waitForCount("[data-badge~=estimate]", 9)

	p.click("My games")
	p.waitForText(".record tbody", "Chick")
	p.drop(fileWith(t, annotated))
	p.waitForText(".imported", "1 game imported")
	p.click("Close")
	exported := p.exportGames()
	program := serve(t, instant)
	program.importGames(exported)
	equal(t, "the export from the program", program.open("/games", desktop).exportGames(), exported)
	equal(t, "games in it", strings.Count(exported, "[Variant"), 2)
}

func TestANewVersionOfTheSiteWaitsUntilItIsAccepted(t *testing.T) {
	t.Parallel()
	engine := engineFor(t)
	s := publish(t, engine)
	p := s.openApp()
	p.move()
	check(t, static.Assemble(engine, "second").Write(s.dir))
	other := s.open("#/play", desktop)
	evaluate[bool](p, `navigator.serviceWorker.ready.then((registration) => registration.update()).then(() => true)`)
	p.waitForText(".notice", "A new version is ready")
	p.move()
	counts := evaluate[string](p, `probe.counts()`)
	other.waitUntil(`probe.counts() === %s`, counts)
	const version = `document.documentElement.dataset.site`
	equal(t, "the version before it is wanted", evaluate[string](other, version), "first")

	p.click("Update")
	p.waitForText(".notice", "other tabs")
	other.leave()
	p.click("Update")
	p.eventually("the page is the new one", func() bool { return p.tryEvaluate(version) == "second" })
	s.Close()
	p.reload()
	p.waitUntil(`probe.counts() === %s`, counts)
	p.move()
	equal(t, "versions in the cache", evaluate[int](p, `(async () => {
		const cached = await (await caches.open((await caches.keys())[0])).keys();
		return new Set(cached.flatMap(({url}) => /v-\w{12}/.exec(url) ?? [])).size })()`), 1)
}

func TestTheSitesComputerRefusesToStopInAWonGame(t *testing.T) {
	t.Parallel()
	p := publish(t, engineFor(t)).openApp()
	p.goTo("/analysis?rules=mangala&position=4-4-4-4-4-4-0-0-0-0-0-1-0-23-S")
	p.click("More actions", "Play from here", "Agree to stop")
	p.waitForText(".notice", "The computer refuses")
}

func TestTheSiteSaysWhenItCannotSave(t *testing.T) {
	t.Parallel()
	engine := engineFor(t)
	s := publish(t, engine)
	p := s.newTab(desktop)
	command(p, storage.OverrideQuotaForOrigin, storage.OverrideQuotaForOriginParams{Origin: s.URL, QuotaSize: new(400e3)})
	p.visit("#/play")
	p.move()
	counts := evaluate[string](p, `probe.counts()`)
	var noise strings.Builder
	for range 30_000 {
		noise.WriteString(rand.Text() + " ")
	}
	p.drop(fileWith(t, `[Variant "oware"] F {`+noise.String()+"}"))
	p.waitForText(".imported", "storage is full")
	p.click("Close")
	equal(t, "the board", evaluate[string](p, `probe.counts()`), counts)
	p.click("My games")
	equal(t, "games in the export", strings.Count(p.exportGames(), "[Variant"), 1)

	denied := maps.Clone(engine)
	denied["worker.js"] = append([]byte(`Object.defineProperty(self, "indexedDB", {configurable: true, get() { throw new DOMException("", "SecurityError") }});`), engine["worker.js"]...)
	p = publish(t, denied).openApp()
	p.waitForText(".notice", "not letting Sower save")
	p.move()
	p.click("My games")
	equal(t, "games in the export", strings.Count(p.exportGames(), "[Variant"), 1)
}

func gzipped(t *testing.T, content []byte) int {
	var compressed bytes.Buffer
	writer, _ := gzip.NewWriterLevel(&compressed, gzip.BestCompression)
	_, err := writer.Write(content)
	check(t, err)
	check(t, writer.Close())
	return compressed.Len()
}

func TestTheSiteIsWithinItsBudgets(t *testing.T) {
	t.Parallel()
	engine := engineFor(t)
	s := publish(t, engine)
	files := static.Assemble(engine, "first")
	p := s.newTab(upright)
	p.onNewDocument(`new MutationObserver(() => {
		if (document.querySelector(".count")) window.beforeBoard ??= performance.getEntriesByType("resource").map(({name}) => name);
	}).observe(document, {subtree: true, childList: true})`)
	p.visit("#/play")
	first := gzipped(t, files["index.html"])
	for _, name := range evaluate[[]string](p, `beforeBoard`) {
		first += gzipped(t, files[strings.TrimPrefix(name, s.url)])
	}
	size := gzipped(t, engine["engine.wasm"])
	t.Logf("with gzip the engine takes %d bytes, and %d are fetched before the first board", size, first)
	if size > 2.4e6 || first > budget || first < 30e3 {
		t.Error("that is over the budget")
	}
}

// workerScript starts an engine of its own, and defines call, which resolves with the last line of an answer.
const workerScript = `(async () => {
	const worker = new Worker(new URL("worker.js", document.querySelector("script[src]").src));
	worker.postMessage({version: "", database: "", languages: "en"});
	await new Promise((resolve) => (worker.onmessage = resolve));
	let calls = 0;
	window.call = (url, body, onData) => new Promise((resolve) => {
		let text = "";
		worker.onmessage = ({data}) => {
			text += data.data;
			onData?.(() => worker.postMessage({call: calls, cancel: true}));
			if (data.end) resolve(text.trim().split("\n").pop());
		};
		worker.postMessage({call: ++calls, method: "POST", url, body: JSON.stringify(body)});
	});
	return true })()`

func TestASearchInTheSiteStopsOnTimeAndOnRequest(t *testing.T) {
	t.Parallel()
	p := publish(t, engineFor(t)).open("#/learn", desktop)
	evaluate[bool](p, workerScript)
	// Either would outlast the test's timeout if it did not stop.
	contains(t, "a timed analysis", evaluate[string](p, `call("/api/analysis", {rules: "awele:seeds=9", milliseconds: 200})`), `"done":true`)
	contains(t, "a cancelled one", evaluate[string](p, `call("/api/analysis", {rules: "awele:seeds=9", milliseconds: 600000}, (cancel) => cancel())`), `"done":false`)
}
