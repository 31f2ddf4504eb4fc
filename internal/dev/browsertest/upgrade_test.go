package browsertest

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/sower/sower/internal/text/i18n"
)

// Some of the games in testdata/library-v1.json, which has both object stores of the IndexedDB
// that a release's static site wrote at /club/mancala/. Never write it again.
const (
	reviewedInV1 = "vy6zormwbf2z"
	undoneInV1   = "on66nhaa746c" // after CcDa, with Ab undone
	unmovedInV1  = "auph4boybxsz"
	importedInV1 = "2e7r4nagyg2j"
	playedOnInV1 = "ig2gye4xdtjl" // after it was imported
	mainLineInV1 = "j3wn3cmbgnqc" // a copy that "Make main line" saved
	analysisInV1 = "hwgp52jcemhc"
	deletedInV1  = "3rzer7t6vokd"
	trashedInV1  = "ls3vuwed44zz"
)

// createV1 makes a database of version 1 from a dump.
const createV1 = `new Promise((resolve, reject) => {
	const dump = %s;
	const request = indexedDB.open(dump.name, dump.version);
	request.onupgradeneeded = () => {
		const heads = request.result.createObjectStore("heads", {keyPath: "key"});
		heads.createIndex("stamp", "stamp");
		for (const head of dump.heads) heads.put(head);
		const bodies = request.result.createObjectStore("bodies");
		for (const [key, body] of Object.entries(dump.bodies)) bodies.put(body, key);
	};
	request.onerror = () => reject(request.error);
	request.onsuccess = () => { request.result.close(); resolve(true) };
})`

// openWithLibraryOfV1 opens today's site in a browser that has the release's library.
func openWithLibraryOfV1(t *testing.T, address string) *tab {
	t.Helper()
	s := publish(t, engineFor(t))
	dump, err := os.ReadFile("testdata/library-v1.json")
	check(t, err)
	p := s.newTab(desktop)
	p.runActions(chromedp.Navigate(s.url + "manifest.json")) // which has the site's origin, and runs nothing
	evaluate[bool](p, createV1, json.RawMessage(dump))
	p.visit(address)
	return p
}

func linkToGame(id string) string { return `.games a[href$="/` + id + `"]` }

func TestABrowserLibraryOfVersion1KeepsItsGamesAndNotes(t *testing.T) {
	t.Parallel()
	p := openWithLibraryOfV1(t, "#/games")
	p.waitForCount(".games li", 14)
	for _, unlisted := range []string{unmovedInV1, deletedInV1, trashedInV1} {
		p.waitForCount(linkToGame(unlisted), 0)
	}
	p.waitForText(linkToGame(importedInV1), "The club final")
	p.waitForText(linkToGame(importedInV1), "Apr 6, 2019")
	p.waitForText(linkToGame(analysisInV1), "Opening study")
	for _, analysis := range []string{analysisInV1, mainLineInV1} {
		p.waitForText(linkToGame(analysis)+" .outcome", "Analysis")
	}
	// Wins, draws and losses against each level. The game that was set up does not count.
	p.waitUntil(`probe.text(".record tbody td") === "1 0 0 0 0 1 0 0 1 0 0 1"`)
	p.waitForText(".record tbody th", "Greedy Level 2 Level 3 Level 6")

	exported := strings.Join(strings.Fields(p.exportGames()), " ")
	contains(t, "the export", exported,
		`[Event "Club night"]`, `[North "Әлия"]`, `[Board "7"]`,
		"{ Before the first move. } 1. F { Added after the import. } f { A quiet move <b>& safe</b>. } ( 1... c { Sharper. } 2. A ( 2. B ) ) 2. B a *",
		"1. A a { Copied later. } ( 1... b ) 2. B *",
		"1. A b { Now the main line. } ( 1... a 2. B ) *",
		"{ An idea. } 1. C c ( { Or this. } 1... d ) *",
		"1. E e { Adjourned here. } 2. A a *",
		`[FEN "4-5-4-3-5-3-4-5-4-3-5-3-0-0-S"]`, `[FEN "0-0-0-0-2-1-3-3-3-3-3-3-10-17-S"]`,
		`[NorthLevel "2"] [NorthPlayer "8"]`, "1. I+10 i+10 2. I i 10-10", "1. A a 2. B+1 C+1 2-0",
		`[Losses "1:12B 2:8b 3:8B 5:4C"]`)
	equal(t, "the identical games in it", strings.Count(exported, `[South "Twin"]`), 2)

	p.goTo("/analysis/" + importedInV1)
	p.waitForText(".variation", "Sharper.")
	p.goTo("/review/" + reviewedInV1)
	p.waitForText(".report", "Every verdict is exact.")
	p.waitForText(".accuracy", "59%")
	p.waitForText(".accuracy", "92%")
	// Had the review been lost, it would have been worked out again and saved, and its game would now be first.
	p.click("My games")
	p.waitFor(`.games li:last-child a[href$="/` + reviewedInV1 + `"]`)
}

func TestABrowserLibraryOfVersion1KeepsSettingsLessonsAndPuzzles(t *testing.T) {
	t.Parallel()
	p := openWithLibraryOfV1(t, "#/learn")
	p.waitFor("html[data-theme=dark]")
	p.waitForText("[data-game=awari] summary", "Lessons done: 1 of 7")
	p.waitForText("[data-game=kalah] summary", "Lessons done: 1 of 7")
	p.waitForCount(".bars [data-done=true]", 2)
	p.goTo("/puzzles")
	p.waitForText(".standing", "Your rating: 881")
	p.waitForText(".standing", "Solved: 3 of")
	p.waitForText(`.button[href*="mode=own"]`, i18n.English.Text("page.puzzles.own.solve", i18n.Values{"solved": 0, "total": 3}))
}

func TestTheGamesOfABrowserLibraryOfVersion1CanBePlayedOn(t *testing.T) {
	t.Parallel()
	p := openWithLibraryOfV1(t, "#/play")
	p.waitForMoves("awele", "CcDa") // the last game is resumed
	p.waitForPhase("ready")
	p.click("Redo")
	p.waitForMoves("awele", "CcDaAb")
	p.move()
	counts := evaluate[string](p, `probe.counts()`)
	p.reload()
	p.waitUntil(`probe.counts() === %s`, counts)

	p.goTo("/game/" + playedOnInV1)
	p.waitForMoves("oware", "EeAa")
	p.waitForPhase("ready")
	p.click(pit('B'))
	p.waitForMoves("oware", "EeAaB")

	p.goTo("/game/" + unmovedInV1)
	p.waitForMoves("awele", "")
	p.move()
	p.click("My games")
	p.waitForText(linkToGame(undoneInV1), "8 moves")
	p.waitForText(linkToGame(unmovedInV1), "2 moves")
}
