package browsertest

import (
	"context"
	"fmt"
	"io"
	"net"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/chromedp/chromedp/kb"

	"github.com/sower/sower/internal/ui/server"
)

func startHost(t *testing.T, engine server.Engine) *site {
	t.Helper()
	browserFor(t)
	s := &site{t: t, dir: t.TempDir(), url: "http://127.0.0.1:0", run: func(ctx context.Context, config server.Config) error {
		return server.Host(ctx, server.HostConfig{Config: config, Engine: engine})
	}}
	s.start()
	return s
}

// visitor is a browser with cookies of its own, and no animation.
func (s *site) visitor(size screen) *tab {
	s.t.Helper()
	p := s.newTab(size, chromedp.WithNewBrowserContext())
	p.visit("/learn")
	evaluate[bool](p, `fetch("/api/settings", {method: "PATCH", body: %s}).then(({ok}) => ok)`, instant)
	return p
}

// flakyNetwork is a proxy between a browser and a site that can drop all connections.
type flakyNetwork struct {
	mutex sync.Mutex
	open  []net.Conn
	down  bool
}

func (m *flakyNetwork) proxyTo(s *site) *site {
	listener, err := new(net.ListenConfig).Listen(s.t.Context(), "tcp", "127.0.0.1:0")
	check(s.t, err)
	s.t.Cleanup(func() { _ = listener.Close() })
	target := strings.TrimPrefix(s.url, "http://")
	pipe := func(to, from net.Conn) {
		_, _ = io.Copy(to, from)
		_, _ = to.Close(), from.Close()
	}
	go func() {
		for near, err := listener.Accept(); err == nil; near, err = listener.Accept() {
			far, err := new(net.Dialer).DialContext(s.t.Context(), "tcp", target)
			m.mutex.Lock()
			if m.open = append(m.open, near); err != nil || m.down {
				_ = near.Close()
			}
			m.mutex.Unlock()
			if err == nil {
				go pipe(near, far)
				go pipe(far, near)
			}
		}
	}()
	return &site{t: s.t, url: "http://" + listener.Addr().String()}
}

func (m *flakyNetwork) setDown(down bool) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.down = down
	for _, connection := range m.open {
		_ = connection.Close()
	}
}

// link returns the link that a dialog offers, from its path on.
func (p *tab) link() string {
	p.t.Helper()
	p.waitFor(`.qr path[d^="M"]`)
	return evaluate[string](p, `document.querySelector(".copyable input").value.replace(/^.*?\/\/[^/]*/, "")`)
}

func TestTwoFriendsPlayAWholeGameThroughALostConnectionAndARestart(t *testing.T) {
	t.Parallel()
	const rules = "kalah:seeds=1"
	s, network := startHost(t, nil), new(flakyNetwork)
	ama, kofi := s.visitor(desktop), network.proxyTo(s).visitor(upright)
	evaluate[bool](ama, `fetch("/api/settings", {method: "PATCH", body: '{"name": "Ama <i>", "setup": {"rules": "kalah:seeds=1"}}'}).then(({ok}) => ok)`)
	ama.visit("/friend")
	ama.click(`label:has([value="10+5"])`)
	ama.checkAccessibility("the choice of a friend")
	ama.doubleClick("dialog .is-primary")
	invitation := ama.link()
	ama.checkAccessibility("the invitation")
	kofi.visit(invitation)
	kofi.waitForText("dialog", "Kalah against Ama <i>. You play North. Each has 10")
	kofi.fill("dialog input", "Kofi")
	kofi.doubleClick("Join the game")
	ama.waitForText(".friends", "Kofi is here.")
	ama.waitForCount("Hint", 0)

	moves := ""
	for game := replay(t, rules, "", ""); !game.Over(); game = replay(t, rules, "", moves) {
		move := game.Legal()[0].String()
		mover := map[bool]*tab{true: ama, false: kofi}[move == strings.ToUpper(move)]
		mover.waitForMoves(rules, moves)
		mover.waitForPhase("ready")
		switch len(moves) {
		case 2:
			network.setDown(true)
			ama.waitForText(".friends", "Kofi is away.")
			mover.click(pit(rune(move[0])))
			kofi.waitFor(".notice.lasting")
			network.setDown(false)
		case 5:
			s.stop()
			mover.waitForText(".notice.lasting", "the clock is still running")
			mover.waitForLayout() // the notice moves the board
			mover.click(pit(rune(move[0])))
			mover.waitForText(".notice.lasting", "Your move is not saved yet")
			mover.waitUntil(`probe.all(".clock").filter((clock) => clock.innerText.startsWith("≈")).length === 2`)
			mover.waitUntil(`probe.layoutProblems().length === 0`)
			if !evaluate[bool](mover, `(async () => {
				const shown = () => probe.all(".clock").map((clock) => clock.innerText).join(), before = shown(), now = Date.now;
				Date.now = () => now() + 3600_000;
				await new Promise((tick) => setTimeout(tick, 300));
				const ranOn = shown() !== before && shown().includes("0:00.1");
				Date.now = now;
				return ranOn;
			})()`) {
				t.Error("after an hour without the server, no clock was nearly out")
			}
			s.start()
			mover.waitUntil(`probe.all(".clock").every((clock) => !clock.innerText.includes("≈"))`)
		default:
			mover.click(pit(rune(move[0])))
		}
		moves += move
		ama.waitForMoves(rules, moves)
		kofi.waitForMoves(rules, moves)
		if len(moves) == 1 {
			kofi.waitForText(".friends", "Your first move is off the clock.")
			ama.click("Offer a draw")
			kofi.waitForText(".friends", "Ama <i> offers a draw.")
			kofi.checkAccessibility("an offer")
			kofi.waitUntil(`probe.layoutProblems().length === 0`)
			kofi.click("Decline")
			ama.waitForText(".friends", "Kofi declined your offer.")
		}
	}
	kofi.waitForPhase("over")
	kofi.waitForCount(".clock[data-running=true]", 0)
	equal(t, "the clock times of the export", evaluate[int](kofi, `fetch("/api/export").then((file) => file.text()).then((text) => text.split("%%clk").length - 1)`), len(moves))
	ama.waitForPhase("over")
	ama.press(kb.Home)
	ama.waitForPhase("rewound")
	ama.waitUntil(`probe.all(".clock").map((clock) => clock.innerText).join() === "10:00,10:00"`)
	ama.press(kb.ArrowRight)
	firstTime := evaluate[int](ama, `fetch("/api/games/" + location.pathname.split("/").pop()).then((file) => file.json()).then((game) => game.live.clock.times[0])`) / 1000
	ama.waitForText(".south .clock", fmt.Sprintf("%d:%02d", firstTime/60, firstTime%60))
	ama.waitForText(".north .clock", "10:00")
	ama.press(kb.End)
	ama.waitForPhase("over")

	finished := evaluate[string](kofi, `location.pathname`)
	kofi.click(".result .is-primary")
	ama.click("Accept")
	kofi.waitForPhase("ready")
	kofi.waitFor(".plate.near.south")
	ama.waitForPhase("waiting")
	ama.visit(strings.Replace(finished, "game", "review", 1))
	ama.waitFor(".graph")
}

func TestAnOwnerIsAskedBeforeGuestsAreLetIn(t *testing.T) {
	t.Parallel()
	s := serve(t, instant)
	owner := s.open(s.newGame(`"north": {"player": "friend"}`, "").path(), desktop)
	owner.waitForText("dialog", "Only this computer can reach Sower now.")
	owner.click("Withdraw the invitation")
	owner.waitFor(".home")
	owner.waitForCount(".open-games", 0)
}

func TestAVisitorCarriesTheirGamesToAPhone(t *testing.T) {
	t.Parallel()
	s := startHost(t, nil)
	laptop, phone := s.visitor(desktop), s.visitor(upright)
	laptop.visit("/play")
	laptop.waitForPhase("ready")
	laptop.click(pit('D'))
	laptop.waitForCount(".moves button", 2)
	laptop.click("Settings", "Use on another device")
	phone.visit(laptop.link())
	phone.checkAccessibility("the claim of an identity")
	phone.click("Continue")
	phone.eventually("the phone lists the game", func() bool { return strings.Contains(phone.tryEvaluate(`document.body.innerText`), "2 moves") })
}

func TestAVisitorsSearchesRunInTheirBrowser(t *testing.T) {
	t.Parallel()
	files := engineFor(t)
	p := startHost(t, func(context.Context) (map[string][]byte, string, error) { return files, "v", nil }).visitor(desktop)
	p.onNewDocument(`WebSocket = class { constructor() { console.error("a search went to the host") } }`)
	evaluate[bool](p, `(async () => { while (!(await (await fetch("/api/engine")).json()).worker); return true })()`)
	evaluate[bool](p, `fetch("/api/settings", {method: "PATCH", body: '{"setup": {"rules": "awele:seeds=2,pits=3"}}'}).then(({ok}) => ok)`)
	p.visit("/play")
	p.waitForPhase("ready")
	p.click(pit('C'))
	p.waitForCount(".moves button", 2)
	p.waitForPhase("ready")
	p.click("Hint")
	p.waitFor("[data-badge~=hint]")
	path := evaluate[string](p, `location.pathname`)
	p.visit(strings.Replace(path, "game", "review", 1))
	p.waitFor(".graph")
	equal(t, "the moves of the kept review", evaluate[int](p, `fetch(%s).then((answer) => answer.json()).then(({moves}) => moves.length)`, strings.Replace(path, "/game", "/api/games", 1)+"/review"), 2)
}
