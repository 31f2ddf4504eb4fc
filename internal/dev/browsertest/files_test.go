package browsertest

import (
	"encoding/xml"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const annotated = `[Variant "Oware Abapa"]
[Event "Club <b>night</b>"]
[South "<script>alert(1)</script> & Ama"]
[North "Kofi"]

1. F f { A <i>quiet</i> move. } ( 1... c 2. A ) 2. B e *
`

// downloading is held while the browser saves to one test's folder.
var downloading sync.Mutex

// download clicks a target, and returns the file that it saves.
func (p *tab) download(target string) string {
	p.t.Helper()
	downloading.Lock()
	defer downloading.Unlock()
	dir := p.t.TempDir()
	_, err := chromedp.CallBrowser(p.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{
		Behavior: browser.SetDownloadBehaviorBehaviorAllow, DownloadPath: dir,
	})
	check(p.t, err)
	p.click(target)
	var content []byte
	p.eventually(target+" saves a file", func() bool {
		if names, _ := filepath.Glob(filepath.Join(dir, "*.*")); len(names) > 0 && filepath.Ext(names[0]) != ".crdownload" && filepath.Base(names[0])[0] != '.' {
			content, _ = os.ReadFile(names[0])
		}
		return len(content) > 0
	})
	return string(content)
}

// paste sends the event alone, since parallel tests would share one clipboard. The text
// comes with a picture of itself, as it does from a spreadsheet.
func (p *tab) paste(text string) {
	p.t.Helper()
	evaluate[bool](p, `{
		const clipboardData = new DataTransfer();
		clipboardData.setData("text/plain", %s);
		clipboardData.items.add(new File(["x"], "image.png", {type: "image/png"}));
		document.activeElement.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true, cancelable: true})) }`, text)
}

func (p *tab) drop(paths ...string) {
	p.t.Helper()
	data := &input.DragData{Items: []*input.DragDataItem{}, Files: paths, DragOperationsMask: 1}
	for _, kind := range []input.DispatchDragEventType{
		input.DispatchDragEventTypeDragEnter, input.DispatchDragEventTypeDragOver, input.DispatchDragEventTypeDrop,
	} {
		command(p, input.DispatchDragEvent, input.DispatchDragEventParams{Type: kind, X: 200, Y: 200, Data: data})
	}
}

func fileWith(t *testing.T, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "games.ogn")
	check(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func contains(t *testing.T, what, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%s lacks %q:\n%.1500s", what, part, text)
		}
	}
}

func TestImportByFileDropAndPaste(t *testing.T) {
	t.Parallel()
	p := serve(t, instant).open("/games", desktop)
	p.click("Import")
	p.waitFor(".dropzone")
	chosen := fileWith(t, "[Event \"bad\"]\n\n1. A a 2. A *\n\n"+annotated)
	p.runActions(chromedp.SetUploadFiles(chromedp.CSS("input[type=file]"), []string{chosen}))
	p.waitForText(".outcomes", "1 game imported. 1 game waits")
	p.choose("Rules, for games that name none", "oware")
	p.click("Import")
	p.waitForText(".outcomes", "1 game imported. 1 could not be read.")
	p.waitForText(".outcomes li", "Game 1: line 3: move 3")
	p.waitForText("dialog .is-primary", "Analyse")
	p.press(kb.Escape)
	p.waitForCount(".games li", 1)

	p.drop(fileWith(t, annotated), fileWith(t, "\xff\xfeC\x00c\x00"))
	p.waitForText(".imported:first-child", "1 was here already.")
	p.waitForText(".imported:last-child", "waits")
	p.choose("Rules, for games that name none", "oware")
	p.click("Import")
	p.waitForText(".imported:last-child", "1 game imported.")
	p.click("My games")
	p.waitForCount(".games li", 2)

	p.paste("C F a")
	p.waitForText("textarea", "C F a")
	p.choose("Rules, for games that name none", "kalah")
	p.click("Import", "Analyse")
	p.waitForPosition("kalah", "", "CFa")
}

func TestAnImportedGameKeepsItsNotesAsText(t *testing.T) {
	t.Parallel()
	p := serve(t, instant).withArtwork().open("/play", desktop)
	p.waitForSavedGame()
	p.drop(fileWith(t, annotated))
	p.waitFor(".imported")
	p.click("Analyse")
	p.waitForPosition("oware", "", "FfBe")
	p.waitForText(".tree p", "A <i>quiet</i> move.")
	p.waitForText(".variation .chip", "c A")
	p.waitForText(".provenance", "Club <b>night</b>")
	p.waitForText(".plate.south", "<script>alert(1)</script> & Ama")

	p.click(pit('C'))
	p.waitForPosition("oware", "", "FfBeC")
	p.click("More actions", "Share or save")
	contains(t, "the game", p.download("Save a game file (OGN)"), `[North "Kofi"]`, "{ A <i>quiet</i> move. }", "2. A )", "3. C")
	contains(t, "Aualé’s file", p.download("Save for Aualé (OGN)"), `[North "Kofi"]`, "2. A )")

	picture := xml.NewDecoder(strings.NewReader(p.download("Save a picture (SVG)")))
	var words []string
	elements := map[string]int{}
	for {
		token, err := picture.Token()
		if errors.Is(err, io.EOF) {
			break
		}
		check(t, err)
		switch token := token.(type) {
		case xml.StartElement:
			elements[token.Name.Local]++
		case xml.CharData:
			words = append(words, strings.Fields(string(token))...)
		}
	}
	equal(t, "scripts in the picture", elements["script"], 0)
	equal(t, "seeds in the picture", elements["use"], 48)
	contains(t, "the picture", strings.Join(words, " "), "<script>alert(1)</script> & Ama", "1. F f 2. B e 3. C")
}

func TestALinkOpensWithoutTheLibrary(t *testing.T) {
	t.Parallel()
	s := serve(t, instant)
	g := s.newGame(`"rules": "kalah:seeds=1,capture=none", `+twoPeople, "FAb")
	p, elsewhere := s.open("/analysis/"+g.ID, desktop), serve(t, instant).newTab(desktop)
	p.click("More actions", "Share or save")
	for choice, moves := range map[string]int{"The whole game": 3, "This position": 0} {
		p.click(choice)
		p.waitUntil(`probe.text(".copyable input").includes("moves=") === %s`, moves > 0)
		elsewhere.visit(strings.TrimPrefix(evaluate[string](p, `probe.all(".copyable input")[0].value`), s.url))
		elsewhere.waitForPosition(g.Rules, "", g.Moves)
		elsewhere.waitForCount(".tree .chip", moves)
	}
	p.click("Copy")
	p.waitFor("Copied")
}

func TestExportingAGameAReviewAndTheLibrary(t *testing.T) {
	t.Parallel()
	s := serve(t, instant)
	g, _ := s.badlyPlayedGame("easy")
	s.newGame(`"rules": "awele"`, "C")
	p := s.open("/games", desktop)
	one := p.download(".games li button")
	contains(t, "one game", one, `[Variant "awele"]`, "1. C")
	equal(t, "games in the library's file", strings.Count(p.exportGames(), "[Variant "), 2)

	p.visit("/review/" + g.ID)
	p.waitFor(".report")
	p.click("More actions", "Share or save")
	contains(t, "the review", p.download("Save with the review’s notes (OGN)"), `[Variant "kalah"]`, "it loses")
}

// exportGames returns all the games of My games as OGN.
func (p *tab) exportGames() string {
	p.t.Helper()
	p.click(".selection .tick input")
	defer p.click(".selection .tick input")
	return p.download("Export")
}

func TestAFileInAnotherEncodingIsPreviewedBeforeItIsImported(t *testing.T) {
	t.Parallel()
	p := serve(t, instant).open("/games", desktop)
	p.click("Import")
	p.waitFor(".dropzone")
	chosen := fileWith(t, "[Variant \"oware\"]\n[South \"\xc0\xf1\xe5\xeb\xfc\"]\n\n1. F f *\n")
	p.runActions(chromedp.SetUploadFiles(chromedp.CSS("input[type=file]"), []string{chosen}))
	p.waitForText(".outcomes", "not in UTF-8")
	label := "Encoding of " + filepath.Base(chosen)
	p.choose(label, "windows-1252")
	p.waitForText(".encoding-preview", "Àñåëü")
	p.choose(label, "windows-1251")
	p.waitForText(".encoding-preview", "Асель")
	p.click("Import")
	p.waitForText(".outcomes", "1 game imported.")
	p.press(kb.Escape)
	p.waitForText(".games li", "Асель")
	p.waitForText(".games li", "no date")
}

func TestAnArchiveWithNoPuzzlesSaysNothingOfThem(t *testing.T) {
	t.Parallel()
	s := serve(t, instant)
	s.annotatedGame("A a")
	other := serve(t, instant).open("/games", desktop)
	other.drop(fileWith(t, s.open("/puzzles", desktop).download("Export everything")))
	other.waitForText(".imported", "1 game imported. Your lessons")
}
