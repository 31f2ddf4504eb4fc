package browsertest

import (
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

type point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

func (p *tab) locate(target string) point {
	p.t.Helper()
	p.waitUntil(`(probe.found = probe.point(%s))`, target)
	return evaluate[point](p, `probe.found`)
}

// click uses a finger on a phone, and otherwise the mouse.
func (p *tab) click(targets ...string) {
	p.t.Helper()
	for _, target := range targets {
		p.eventually("a click reaches "+target, func() bool { return p.tryClick(target) })
	}
}

// tapTimeout is how long a tap may take to become a click. On a busy machine the browser can take
// one for a long press, which gives none.
const tapTimeout = 5 * time.Second

// tryClick reports whether a click was made, and found the target where it had been.
func (p *tab) tryClick(target string) bool {
	p.t.Helper()
	if !evaluate[bool](p, `Boolean(probe.found = probe.aim(%s))`, target) {
		return false
	}
	at := evaluate[point](p, `probe.found`)
	const shot = `probe.shot ?? "hit"` // a click that loads another page has hit
	if p.screen.touch {
		p.runActions(chromedp.TapXY(at.X, at.Y))
		for deadline := time.Now().Add(tapTimeout); p.tryEvaluate(shot) == "" && time.Now().Before(deadline); {
			time.Sleep(15 * time.Millisecond)
		}
	} else {
		p.runActions(chromedp.MouseClickXY(at.X, at.Y))
	}
	result := p.tryEvaluate(`probe.aimed = null, ` + shot)
	return result == "hit" || result == "" && !p.screen.touch // a disabled button has no click
}

func (p *tab) clickWith(target string, option chromedp.MouseOption) {
	p.t.Helper()
	at := p.locate(target)
	p.runActions(chromedp.MouseClickXY(at.X, at.Y, option))
}

func (p *tab) doubleClick(target string) {
	p.t.Helper()
	at := p.locate(target)
	p.runActions(chromedp.MouseClickXY(at.X, at.Y), chromedp.MouseClickXY(at.X, at.Y, chromedp.ClickCount(2)))
}

func (p *tab) hover(target string) {
	p.t.Helper()
	at := p.locate(target)
	p.runActions(chromedp.MouseEvent(chromedp.MouseMoved, at.X, at.Y))
}

// hold keeps a finger on a target while something is checked.
func (p *tab) hold(target string, meanwhile func()) {
	p.t.Helper()
	at := p.locate(target)
	touch := func(kind input.DispatchTouchEventType, points ...*input.TouchPoint) {
		command(p, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: points})
	}
	touch(input.DispatchTouchEventTypeTouchStart, &input.TouchPoint{X: at.X, Y: at.Y})
	meanwhile()
	touch(input.DispatchTouchEventTypeTouchEnd, []*input.TouchPoint{}...)
}

func (p *tab) press(keys ...string) {
	p.t.Helper()
	for _, key := range keys {
		p.runActions(chromedp.KeyEvent(key))
	}
}

// tabTo presses Tab until the target has the focus.
func (p *tab) tabTo(target string) {
	p.t.Helper()
	p.waitFor(target)
	for range 80 {
		if evaluate[bool](p, `probe.all(%s).some((element) => element.contains(document.activeElement))`, target) {
			return
		}
		p.press(kb.Tab)
	}
	p.t.Fatalf("Tab never reaches %s", target)
}

// fill replaces the text of a field.
func (p *tab) fill(target, text string) {
	p.t.Helper()
	p.click(target)
	evaluate[bool](p, `document.activeElement.select(), true`)
	command(p, input.InsertText, input.InsertTextParams{Text: text})
}

// choose picks from a drop-down list, whose pop-up is the system's and takes no input from here.
func (p *tab) choose(label, value string) {
	p.t.Helper()
	p.waitUntil(`probe.all(%s).some(({control}) => [...(control?.options ?? [])].some(({value}) => value === %s))`, label, value)
	chosen := evaluate[string](p, `{
		const list = probe.all(%s).find(({control}) => control?.options).control;
		list.value = %s;
		list.dispatchEvent(new Event("change", {bubbles: true}));
		list.value }`, label, value)
	equal(p.t, label, chosen, value)
	p.waitForLayout()
}
