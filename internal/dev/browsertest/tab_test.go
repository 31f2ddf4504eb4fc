package browsertest

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/sower/sower/internal/dev/browserkit"
)

var (
	waitTimeout = browserkit.WaitTimeout
	script      = browserkit.Script
)

type screen struct {
	name          string
	width, height int64
	touch         bool
}

var (
	desktop  = screen{"desktop", 1280, 720, false}
	wide     = screen{"wide", 2200, 1100, false}
	upright  = screen{"upright", 360, 640, true}
	narrow   = screen{"narrow", 320, 568, true}
	sideways = screen{"sideways", 640, 360, true}
)

// tab is a page of a site. A target is a CSS selector or, with a capital, a control's name.
type tab struct {
	*site
	ctx    context.Context
	screen screen
}

// newTab opens an empty tab in English. Any error that its page logs fails the test.
func (s *site) newTab(size screen, options ...chromedp.ContextOption) *tab {
	s.t.Helper()
	ctx, cancel := chromedp.NewContext(browserFor(s.t), options...)
	p := &tab{site: s, ctx: ctx}
	p.runActions()
	messages, closed := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(closed)
		for message, err := range messages {
			if err != nil {
				return
			}
			// Chromium logs every refused request, and the page expects some.
			if message.IsException() || message.Type == chromedp.ConsoleError && message.Source != "network" {
				s.t.Errorf("the page logged %s", message)
			}
		}
	}()
	s.t.Cleanup(func() { cancel(); <-closed })
	p.onNewDocument(browserkit.Probe)
	if !s.showArtwork {
		p.onNewDocument(browserkit.HideArtwork)
	}
	command(p, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	p.preferLanguage("en")
	p.resize(size)
	return p
}

func (p *tab) onNewDocument(script string) {
	p.t.Helper()
	command(p, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script})
}

func (p *tab) leave() {
	p.t.Helper()
	p.runActions(chromedp.Navigate("about:blank"))
}

// tryEvaluate is evaluate for a page that may be loading, of which it then gives "".
func (p *tab) tryEvaluate(code string) string {
	answer, _ := chromedp.Run(p.ctx, chromedp.Evaluate[string](code))
	return answer
}

func (s *site) open(path string, size screen) *tab {
	s.t.Helper()
	p := s.newTab(size)
	p.visit(path)
	return p
}

func command[P, R any](p *tab, name cdp.Command[P, R], params P) R {
	p.t.Helper()
	result, err := chromedp.Call(p.ctx, name, params)
	check(p.t, err)
	return result
}

func (p *tab) runActions(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	check(p.t, chromedp.Do(p.ctx, steps...))
}

func (p *tab) visit(path string) {
	p.t.Helper()
	p.runActions(chromedp.Navigate(p.url + path))
	p.waitFor("main")
}

func (p *tab) reload() {
	p.t.Helper()
	p.runActions(chromedp.Reload())
	p.waitFor("main")
}

func (p *tab) resize(size screen) {
	p.t.Helper()
	p.screen = size
	var options []chromedp.EmulateViewportOption
	if size.touch {
		options = append(options, chromedp.EmulateTouch)
	}
	p.runActions(chromedp.EmulateViewport(size.width, size.height, options...))
	p.waitForLayout()
}

// waitForLayout waits until the page has been laid out for its window.
func (p *tab) waitForLayout() {
	p.t.Helper()
	evaluate[bool](p, `(async () => { for (let i = 0; i < 3; i++) await new Promise(requestAnimationFrame); return true })()`)
}

func (p *tab) preferLanguage(language string) {
	p.t.Helper()
	command(p, emulation.SetUserAgentOverride, emulation.SetUserAgentOverrideParams{UserAgent: "test", AcceptLanguage: language})
}

// setMediaFeature sets one of the system's preferences, and clears the others.
func (p *tab) setMediaFeature(feature, value string) {
	p.t.Helper()
	features := []*emulation.MediaFeature{{Name: feature, Value: value}}
	command(p, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features})
}

func evaluate[T any](p *tab, code string, values ...any) T {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, waitTimeout)
	defer cancel()
	answer, err := chromedp.Run(ctx, chromedp.Evaluate[T](script(p.t, code, values...), chromedp.EvalAwaitPromise))
	if err != nil {
		p.t.Fatalf("%s: %v", script(p.t, code, values...), err)
	}
	return answer
}

func (p *tab) eventually(what string, holds func() bool) {
	p.t.Helper()
	for deadline := time.Now().Add(waitTimeout); !holds(); time.Sleep(15 * time.Millisecond) {
		if time.Now().After(deadline) {
			p.t.Fatalf("never came true: %s\nThe board has %s, and the page says: %s", what,
				evaluate[string](p, `probe.counts()`), evaluate[string](p, `document.body.innerText.replace(/\s+/g, " ").slice(0, 2500)`))
		}
	}
}

func (p *tab) waitUntil(condition string, values ...any) {
	p.t.Helper()
	p.eventually(script(p.t, condition, values...), func() bool { return evaluate[bool](p, "Boolean("+condition+")", values...) })
}

func (p *tab) waitFor(target string) {
	p.t.Helper()
	p.waitUntil(`probe.all(%s).length > 0`, target)
}

func (p *tab) waitForCount(target string, want int) {
	p.t.Helper()
	p.waitUntil(`probe.all(%s).length === %s`, target, want)
}

// waitForText waits until the target's text contains some words.
func (p *tab) waitForText(target, words string) {
	p.t.Helper()
	p.waitUntil(`probe.text(%s).includes(%s)`, target, words)
}

// waitForAnnouncement waits until a screen reader has been told some words.
func (p *tab) waitForAnnouncement(words string) {
	p.t.Helper()
	p.waitForText("[role=log]", words)
}

func (p *tab) waitForPhase(name string) {
	p.t.Helper()
	p.waitFor("main[data-phase=" + name + "]")
}

// waitForMoves waits until the board has the position after some moves from the usual start.
func (p *tab) waitForMoves(rules, moves string) {
	p.t.Helper()
	p.waitUntil(`probe.counts() === %s`, countsOf(replay(p.t, rules, "", moves)))
}

// game is the saved game that the tab's address names.
func (p *tab) game() (g savedGame) {
	p.t.Helper()
	p.waitUntil(`location.pathname.startsWith("/game/")`)
	p.call("GET games/"+strings.TrimPrefix(evaluate[string](p, `location.pathname`), "/game/"), "", &g)
	return g
}

// waitForNextGame waits until the tab has left one game and shows another.
func (p *tab) waitForNextGame(old savedGame) savedGame {
	p.t.Helper()
	p.waitUntil(`location.pathname !== %s`, old.path())
	g := p.game()
	p.waitForSetting("lastGame", g.ID)
	return g
}

func (p *tab) waitForSetting(name string, want any) {
	p.t.Helper()
	p.eventually(fmt.Sprint("the saved ", name, " is ", want), func() bool {
		var settings map[string]any
		p.call("GET settings", "", &settings)
		return settings[name] == want
	})
}

// waitForSavedGame waits for a person's turn or the end, with the board showing the saved moves.
func (p *tab) waitForSavedGame() (g savedGame) {
	p.t.Helper()
	p.eventually("the board has stopped on the saved game", func() bool {
		g = p.game()
		return evaluate[bool](p, `probe.all("[data-phase=ready], [data-phase=over]").length > 0 && probe.counts() === %s`,
			countsOf(replay(p.t, g.Rules, g.Start, g.Moves)))
	})
	return g
}

// play picks each pit in turn, and waits until it is saved and shown.
func (p *tab) play(moves string) (g savedGame) {
	p.t.Helper()
	g = p.waitForSavedGame()
	for _, move := range moves {
		before := g.Moves
		p.click(pit(move))
		p.eventually(fmt.Sprintf("%c is saved after %q", move, before), func() bool {
			return strings.HasPrefix(p.game().Moves, before+string(move))
		})
		g = p.waitForSavedGame()
	}
	return g
}

func pit(letter rune) string { return fmt.Sprintf(`[data-pit="%c"]`, letter) }

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}
