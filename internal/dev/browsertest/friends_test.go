package browsertest

import (
	"context"
	"io"
	"net"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/sower/sower/internal/ui/server"
)

func hosted(t *testing.T, engine server.Engine) *site {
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
	ask[bool](p, `fetch("/api/settings", {method: "PATCH", body: %s}).then(({ok}) => ok)`, instant)
	return p
}

// mobile stands between a browser and a site, as a network that can fail.
type mobile struct {
	mutex sync.Mutex
	open  []net.Conn
	down  bool
}

func (m *mobile) carry(s *site) *site {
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

func (m *mobile) fail(down bool) {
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
	p.see(".qr")
	return ask[string](p, `document.querySelector(".copyable input").value.replace(/^.*?\/\/[^/]*/, "")`)
}

func TestTwoFriendsPlayAWholeGameThroughALostConnectionAndARestart(t *testing.T) {
	t.Parallel()
	const rules = "kalah:seeds=1"
	s, network := hosted(t, nil), new(mobile)
	ama, kofi := s.visitor(desktop), network.carry(s).visitor(upright)
	ask[bool](ama, `fetch("/api/settings", {method: "PATCH", body: '{"name": "Ama <i>", "setup": {"rules": "kalah:seeds=1"}}'}).then(({ok}) => ok)`)
	ama.visit("/friend")
	ama.click(`label:has([value="10+5"])`)
	ama.audit("the choice of a friend")
	ama.doubleClick("dialog .is-primary")
	invitation := ama.link()
	ama.audit("the invitation")
	kofi.visit(invitation)
	kofi.reads("dialog", "Kalah against Ama <i>. You play North. Each has 10:00")
	kofi.fill("dialog input", "Kofi")
	kofi.doubleClick("Join the game")
	ama.reads(".friends", "Kofi is here.")
	ama.count("Hint", 0)

	moves := ""
	for game := replay(t, rules, "", ""); !game.Over(); game = replay(t, rules, "", moves) {
		move := game.Legal()[0].String()
		mover := map[bool]*tab{true: ama, false: kofi}[move == strings.ToUpper(move)]
		mover.shows(rules, moves)
		mover.phase("ready")
		switch len(moves) {
		case 2:
			network.fail(true)
			ama.reads(".friends", "Kofi is away.")
			mover.click(pit(rune(move[0])))
			kofi.see(".notice.lasting")
			network.fail(false)
		case 5:
			s.stop()
			mover.click(pit(rune(move[0])))
			mover.reads(".notice.lasting", "Your move is not saved yet")
			s.start()
		default:
			mover.click(pit(rune(move[0])))
		}
		moves += move
		ama.shows(rules, moves)
		kofi.shows(rules, moves)
		if len(moves) == 1 {
			ama.see(`.far .clock[data-running=true]`)
			ama.click("Offer a draw")
			kofi.reads(".friends", "Ama <i> offers a draw.")
			kofi.audit("an offer")
			kofi.until(`probe.misfits().length === 0`)
			kofi.click("Decline")
			ama.reads(".friends", "Kofi is here.")
		}
	}
	kofi.phase("over")
	kofi.count(".clock[data-running=true]", 0)
	equal(t, "the clock times of the export", ask[int](kofi, `fetch("/api/export").then((file) => file.text()).then((text) => text.split("%%clk").length - 1)`), len(moves))

	finished := ask[string](kofi, `location.pathname`)
	kofi.click(".result .is-primary")
	ama.click("Accept")
	kofi.phase("ready")
	kofi.see(".plate.near.south")
	ama.phase("waiting")
	ama.visit(strings.Replace(finished, "game", "review", 1))
	ama.see(".graph")
}

func TestAnOwnerIsAskedBeforeGuestsAreLetIn(t *testing.T) {
	t.Parallel()
	s := serve(t, instant)
	owner := s.open(s.newGame(`"north": {"player": "friend"}`, "").path(), desktop)
	owner.reads("dialog", "Only this computer can reach Sower now.")
	owner.click("Withdraw the invitation")
	owner.phase("ready")
}

func TestAVisitorCarriesTheirGamesToAPhone(t *testing.T) {
	t.Parallel()
	s := hosted(t, nil)
	laptop, phone := s.visitor(desktop), s.visitor(upright)
	laptop.visit("/")
	laptop.phase("ready")
	laptop.click(pit('D'))
	laptop.count(".moves button", 2)
	laptop.click("Settings", "Use on another device")
	phone.visit(laptop.link())
	phone.audit("the claim of an identity")
	phone.click("Continue")
	phone.eventually("the phone lists the game", func() bool { return strings.Contains(phone.tryAsk(`document.body.innerText`), "2 moves") })
}

func TestAVisitorsSearchesRunInTheirBrowser(t *testing.T) {
	t.Parallel()
	files := engineFor(t)
	p := hosted(t, func(context.Context) (map[string][]byte, string, error) { return files, "v", nil }).visitor(desktop)
	p.onNewDocument(`WebSocket = class { constructor() { console.error("a search went to the host") } }`)
	ask[bool](p, `(async () => { while (!(await (await fetch("/api/engine")).json()).worker); return true })()`)
	ask[bool](p, `fetch("/api/settings", {method: "PATCH", body: '{"setup": {"rules": "awele:seeds=2,pits=3"}}'}).then(({ok}) => ok)`)
	p.visit("/")
	p.phase("ready")
	p.click(pit('C'))
	p.count(".moves button", 2)
	p.phase("ready")
	p.click("Hint")
	p.see("[data-badge~=hint]")
	path := ask[string](p, `location.pathname`)
	p.visit(strings.Replace(path, "game", "review", 1))
	p.see(".graph")
	equal(t, "the moves of the kept review", ask[int](p, `fetch(%s).then((answer) => answer.json()).then(({moves}) => moves.length)`, strings.Replace(path, "/game", "/api/games", 1)+"/review"), 2)
}
