package browsertest

import (
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"
)

// asIPhone gives a page what Safari has there, in the browser or in the installed app.
func (p *tab) asIPhone(installed bool) *tab {
	p.t.Helper()
	p.onNewDocument(script(p.t, `navigator.standalone = %s; navigator.storage.persisted = navigator.storage.persist = async () => false`, installed))
	return p
}

const threeGames = "[Variant \"oware\"]\n\nA a *\n\n[Variant \"oware\"]\n\nB b *\n\n[Variant \"oware\"]\n\nC c *\n"

func (p *tab) importText(games string) {
	p.t.Helper()
	p.drop(fileWith(p.t, games))
	p.waitForText(".imported", "imported")
	p.click("Close")
}

// checkNoReminder reloads My games. The reminder is decided before the list of games is complete,
// since one engine answers both.
func (p *tab) checkNoReminder(safety string) {
	p.t.Helper()
	p.reload()
	p.waitFor("[data-offline=true]")
	p.waitForText(".games", "Oware")
	p.waitForLayout()
	p.waitFor("[data-safety=" + safety + "]")
}

func TestALibraryMovesFromSafariToTheInstalledApp(t *testing.T) {
	t.Parallel()
	engine := engineFor(t)
	safari := publish(t, engine).newTab(narrow).asIPhone(false)
	safari.visit("#/games")
	safari.importText(threeGames)
	safari.waitFor("[data-reminder=save]")
	safari.click("Move to the app, which keeps them")
	safari.waitForText(".move-to-app", "Add to Home Screen")
	equal(t, "problems of layout", len(evaluate[[]string](safari, `probe.layoutProblems()`)), 0)
	archive := safari.download(".move-to-app button")
	safari.checkNoReminder("week")

	// Another port has a storage of its own, as the app does.
	app := publish(t, engine).newTab(narrow).asIPhone(true)
	app.visit("#/games")
	app.waitFor("[data-reminder=open]")
	app.runActions(chromedp.SetUploadFiles(".keep-safe input", []string{fileWith(t, archive)}))
	app.waitForText(".imported", "3 games imported")
	app.click("Close")
	app.waitFor("[data-safety=app]")
}

func TestOnlyThoseAtRiskAreRemindedAndSeldom(t *testing.T) {
	t.Parallel()
	p := publish(t, engineFor(t)).newTab(upright)
	p.onNewDocument(`navigator.storage.persisted = navigator.storage.persist = async () => false`)
	p.visit("#/games")
	p.importText(threeGames)
	p.checkNoReminder("frail")

	p.asIPhone(false).reload()
	p.waitFor("[data-reminder=save]")
	p.click("Not now")
	p.importText(strings.ReplaceAll(threeGames, "*", "F *"))
	p.checkNoReminder("week")

	p.onNewDocument(`{ const { now } = Date; Date.now = () => now() + 15 * 24 * 3600e3 }`)
	p.reload()
	p.waitFor("[data-reminder=save]")
}

func TestTheOfflineCopyIsTriedAgainAfterAFileFails(t *testing.T) {
	t.Parallel()
	var mended atomic.Bool
	var failures atomic.Int64
	s := publish(t, engineFor(t), func(w http.ResponseWriter, r *http.Request) bool {
		fails := strings.HasSuffix(r.URL.Path, "/licences.txt") && !mended.Load()
		if fails {
			failures.Add(1)
			w.WriteHeader(http.StatusServiceUnavailable)
		}
		return fails
	})
	p := s.open("#/games", desktop)
	p.waitForText("[data-offline=failed]", "It will keep trying")
	p.eventually("it has tried again by itself", func() bool { return failures.Load() > 1 })

	// With its timers stopped, only the connection's return can make it try again.
	p.onNewDocument(`{ const usual = setTimeout; setTimeout = (work, delay, ...rest) => (delay >= 2000 ? 0 : usual(work, delay, ...rest)) }`)
	p.reload()
	p.waitFor("[data-offline=failed]")
	mended.Store(true)
	p.waitUntil(`(dispatchEvent(new Event("online")), probe.all("[data-offline=true]").length > 0)`)
	s.Close()
	p.reload()
	p.waitFor("[data-offline=true]")
}

func TestSoundResumesAfterAnInterruption(t *testing.T) {
	t.Parallel()
	s := serve(t, `{"speed": "instant", "sound": true}`)
	p := s.newTab(desktop)
	// As on iOS, it cannot be resumed during a call, and afterwards only in a tap.
	p.onNewDocument(`AudioContext = class extends AudioContext {
		get state() { return window.interrupted ? "interrupted" : "running" }
		async resume() {
			if (window.inCall || window.event?.type !== "click") throw new DOMException("", "InvalidStateError");
			window.interrupted = false;
		}
	}`)
	p.visit(s.newGame(`"rules": "oware", `+twoPeople, "").path())
	p.play("A")
	p.waitUntil(`probe.sounds > 0`)
	before := evaluate[int](p, `interrupted = inCall = true, probe.sounds`)
	p.play("a")
	equal(t, "sounds during the call", evaluate[int](p, `inCall = false, probe.sounds`), before)
	p.play("B")
	p.waitUntil(`probe.sounds > %s`, before)
}
