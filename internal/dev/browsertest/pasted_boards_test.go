package browsertest

import (
	"path/filepath"
	"testing"
)

const (
	drawnBoard   = "  0 3 1 2 0 7\n5             9\n  1 2 3 4 5 6"
	toguzBoard   = "1-1-3-1-2-X-1-1-4-1-6-X-0-0-1-2-2-1-70-65-S"
	rulesChooser = "Rules, for games that name none"
)

func TestAPastedBoardIsOfferedUnderTheGameThatItNamesOrFits(t *testing.T) {
	t.Parallel()
	p := serve(t, instant).open("/games", desktop)
	p.click("Import")
	p.fill("textarea", toguzBoard)
	p.waitForText("dialog", "Read as Toguz kumalak")
	p.waitForCount("dialog .is-primary", 0)

	p.fill("textarea", drawnBoard+"\nyour go")
	p.click("Import")
	p.waitForText(".outcomes", `If this is a board: "your" in the position`)
	p.choose(rulesChooser, "kalah")
	p.waitForCount(".imported", 0)

	p.fill("textarea", "Oware\n"+drawnBoard+"\nMove 12...")
	p.waitForText("dialog", "Read as Oware")
	p.click(".reading")
	p.waitForPosition("oware", "1-2-3-4-5-6-7-0-2-1-3-0-9-5-N", "")

	p.click("Set up a board")
	p.waitFor(".editor")
	p.paste("Toguz kumalak\n" + toguzBoard)
	p.waitUntil(`new URLSearchParams(location.search).get("edit") === %s`, "toguz "+toguzBoard)
}

func TestADroppedBoardIsNotTakenForAGame(t *testing.T) {
	t.Parallel()
	p := serve(t, instant).open("/games", desktop)
	p.click("Import")
	p.waitFor(".dropzone")
	p.drop(fileWith(t, drawnBoard), fileWith(t, annotated))
	p.waitForText(".imported:first-child", "This is a board")
	p.waitForText(".imported:last-child", "1 game imported.")

	inWindows1251 := fileWith(t, "Kalah\n"+drawnBoard+"\n\xd5\xee\xe4 \xf7\xb8\xf0\xed\xfb\xf5")
	p.drop(inWindows1251)
	p.waitForText(".outcomes", "not in UTF-8")
	p.choose("Encoding of "+filepath.Base(inWindows1251), "windows-1251")
	p.click("Import", ".reading")
	p.waitForPosition("kalah", "1-2-3-4-5-6-7-0-2-1-3-0-9-5-N", "")
}

func TestAnImportShowsTheMovesOfEachNumbering(t *testing.T) {
	t.Parallel()
	p := serve(t, instant).open("/games", desktop)
	p.click("Import")
	p.fill("textarea", `[Variant "kalah"] 1. 3 6 8 *`)
	p.click("Import")
	p.waitForCount(".reading", 2)
	p.waitForText(".reading:first-of-type", "CFb")
	p.waitForText(".reading:last-of-type", "CFa")
	p.click(".reading:last-of-type", "Analyse")
	p.waitForPosition("kalah", "", "CFa")
}
