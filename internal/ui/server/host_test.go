package server

import (
	"context"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/sower/sower/internal/app"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/store/sqlstore"
)

func TestVisitorsHaveLibrariesOfTheirOwnAndCanCarryThemOnce(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	released, err := os.ReadFile("../../store/sqlstore/testdata/version-2.db")
	check(t, err)
	check(t, os.WriteFile(filepath.Join(dir, sqlstore.FileName), released, 0o600))
	laptop := startHost(t, HostConfig{}, inFolder(dir))
	phone, other := laptop.browser(), laptop.browser()
	laptop.do("PATCH /api/settings", `{"theme": "dark"}`).ok("")
	if got := other.do("GET /api/settings", "").body; strings.TrimSpace(got) != "{}" {
		t.Errorf("another visitor has the settings %s", got)
	}
	for _, visitor := range []*site{laptop, other} {
		visitor.do("GET /api/games", "").ok(`{"total": 0}`)
		visitor.do("POST /api/import", "[Variant \"Oware\"]\n\n1. F f *").ok(`{"imported": 1, "duplicates": 0}`)
	}
	other.do("POST /api/trash", `{"games": ["`+laptop.firstGame()+`"]}`)
	claim := `{"code": "` + laptop.do("POST /api/devices", "").ok("").text("code") + `"}`
	phone.do("POST /api/devices/claim", claim).ok("")
	phone.do("GET /api/settings", "").ok(`{"theme": "dark"}`)
	phone.do("GET /api/games", "").ok(`{"total": 1}`)
	other.do("POST /api/devices/claim", claim).refused(http.StatusForbidden, "bad-code")

	laptop.stop()
	if start(t, inFolder(dir)).firstGame() == "" {
		t.Error("the owner's released games are gone")
	}
}

func (s *site) firstGame() string {
	s.t.Helper()
	var list struct{ Games []struct{ ID string } }
	check(s.t, json.Unmarshal([]byte(s.do("GET /api/games", "").body), &list))
	return append(list.Games, struct{ ID string }{})[0].ID
}

func TestAHostBehindAProxyKnowsItsNameAndItsOwnPages(t *testing.T) {
	t.Parallel()
	s := startHost(t, HostConfig{URL: "https://Mancala.example:443/"})
	made := s.do("POST /api/games", `{"north": {"player": "friend"}}`, "Host", "mancala.example", "Origin", "https://mancala.example").is(http.StatusCreated, "")
	cookie, err := http.ParseSetCookie(made.header.Get("Set-Cookie"))
	check(t, err)
	if !strings.HasPrefix(made.text("invitation"), "https://mancala.example/game/") || !cookie.Secure || !cookie.HttpOnly || cookie.SameSite != http.SameSiteLaxMode {
		t.Errorf("got %s and %s", made.text("invitation"), cookie)
	}
	s.do("POST /api/games", "{}", "Origin", "https://mancala.example").is(http.StatusCreated, "")
	s.do("POST /api/games", "{}", "Origin", "https://other.example").refused(http.StatusForbidden, "cross-origin")
	s.do("GET /", "", "Host", "other.example").refused(http.StatusForbidden, "other-host")
	s.do("GET /healthz", "", "Host", "other.example").ok("")
	for origin, want := range map[string]bool{"https://mancala.example": true, "http://mancala.example": false, "https://other.example": false} {
		connection, _, err := websocket.Dial(t.Context(), s.base+socketPath, &websocket.DialOptions{HTTPHeader: http.Header{"Origin": {origin}}}) //nolint:bodyclose // Dial has
		if (err == nil) != want {
			t.Errorf("a socket from %s: %v", origin, err)
		}
		if err == nil {
			check(t, connection.CloseNow())
		}
	}
	s.stop()
	files, _ := filepath.Glob(filepath.Join(s.dir, "*"))
	for _, file := range files {
		if content, _ := os.ReadFile(file); strings.Contains(string(content), cookie.Value) {
			t.Errorf("%s has a visitor's secret", file)
		}
	}
}

func TestAHostsURLIsWrittenAsBrowsersWriteIt(t *testing.T) {
	for text, want := range map[string]string{
		"https://Пример.испытание/": "https://xn--e1afmkfd.xn--80akhbyknj4f", "HTTP://faß.example:8080": "http://xn--fa-hia.example:8080",
		"http://my_club.example:80": "http://my_club.example", "http://[::1]:80": "http://[::1]", "https://192.0.2.1:80": "https://192.0.2.1:80",
		"mancala.example": "", "ftp://a.example": "", "https://a.example/sower": "", "https://me@a.example": "", "https://": "", "https://a.example?x": "",
	} {
		if got, err := ParseURL(text); (err != nil) != (want == "") || err == nil && got.String() != want {
			t.Errorf("%s gave %v, %v", text, got, err)
		}
	}
	const name = "xn--e1afmkfd.xn--80akhbyknj4f"
	startHost(t, HostConfig{URL: "https://пример.испытание"}).do("POST /api/games", "{}", "Host", name, "Origin", "https://"+name).is(http.StatusCreated, "")
}

func TestPastALimitOneVisitorIsRefusedAndOthersAreNot(t *testing.T) {
	t.Parallel()
	s := startHost(t, HostConfig{})
	for range model.MaxOpenGames {
		meet(s, s.browser(), "")
	}
	s.do("POST /api/games", `{"north": {"player": "friend"}}`).refused(http.StatusTooManyRequests, "too-many-friends")
	s.do("POST /api/import", strings.Repeat(" ", 32<<20+1), "Expect", "100-continue").refused(http.StatusRequestEntityTooLarge, "too-large")

	greedy := s.browser()
	path, _ := greedy.invite("")
	for range visitorAllowance.open[streams] {
		greedy.follow(path).until(`{"event": 1}`)
	}
	greedy.do("GET "+socketPath, "").refused(http.StatusTooManyRequests, "too-fast")

	flood := func(from func() *site, headers ...string) {
		t.Helper()
		for deadline := time.Now().Add(time.Minute); from().do("GET /icon.svg", "", headers...).status != http.StatusTooManyRequests; {
			if time.Now().After(deadline) {
				t.Fatal("nothing was refused")
			}
		}
	}
	flood(func() *site { return greedy })
	flood(s.browser, "X-Forwarded-For", "192.0.2.1, 192.0.2.7")
	s.browser().do("GET /api/games", "", "X-Forwarded-For", "192.0.2.7, 192.0.2.1").ok("")
}

func TestStalledClientsKeepNoMoveOut(t *testing.T) {
	t.Parallel()
	ama := startHost(t, HostConfig{}, inApp(func(c *app.Config) { c.Budget.Requests = 1 }))
	path := meet(ama, ama.browser(), "")
	stall := func(path string) {
		connection, err := new(net.Dialer).DialContext(t.Context(), "tcp", strings.TrimPrefix(ama.base, "http://"))
		check(t, err)
		t.Cleanup(func() { _ = connection.Close() })
		fmt.Fprintf(connection, "POST %s HTTP/1.1\r\nHost: localhost\r\nContent-Length: 100\r\n\r\n{", path)
	}
	for stalled := 0; stalled < leastRequests || ama.browser().do("GET /api/games", "").status != http.StatusServiceUnavailable; stalled++ {
		if stalled > 10*leastRequests {
			t.Fatal("the host never filled up")
		}
		stall(path + "/move")
		stall("/api/view")
	}
	ama.move(path, "A").ok(`{"moves": "A"}`)
}

func TestAVisitorsImportStopsAtTheQuota(t *testing.T) {
	t.Parallel()
	s := startHost(t, HostConfig{})
	var file strings.Builder
	for round := range model.MaxVisitorGames + 500 {
		fmt.Fprintf(&file, "[Variant \"Oware\"]\n[Round \"%d\"]\n\n1. F *\n\n", round)
	}
	if got := s.do("POST /api/import", file.String()); !strings.Contains(got.body, "at most 5000 games") {
		t.Errorf("got %d %.500s", got.status, got.body)
	}
	var list struct{ Total int }
	if check(t, json.Unmarshal([]byte(s.do("GET /api/games", "").body), &list)); list.Total > model.MaxVisitorGames {
		t.Errorf("the visitor has %d games", list.Total)
	}
	s.browser().newGame("{}")
}

func TestMetricsAndFaultsAreForTheOperatorAlone(t *testing.T) {
	t.Parallel()
	free, err := new(net.ListenConfig).Listen(t.Context(), "tcp", anyPort)
	check(t, err)
	check(t, free.Close())
	s := startHost(t, HostConfig{Metrics: free.Addr().String()})
	north := s.browser()
	running := pairing{meet(s, north, `, "clock": {"seconds": 60}`), s, north}
	running.begin()
	s.follow(running.path).until(`{"event": 4}`)
	s.do("GET /metrics", "").refused(http.StatusNotFound, "no-such-route")
	metrics := s.at("http://"+free.Addr().String()).do("GET /metrics", "").body
	for _, want := range []string{"sower_running_clocks 1", "sower_sockets 1", `sower_requests_total{route="POST /api/games/{id}/join",status="200"} 1`} {
		if !strings.Contains(metrics, want) {
			t.Errorf("the metrics lack %s", want)
		}
	}
	if err := host(t.Context(), HostConfig{Config: Config{DataDir: s.dir, Addr: anyPort}}, defaultTuning()); err == nil {
		t.Error("two hosts keep one set of clocks")
	}
	if os.Remove(filepath.Join(s.dir, sqlstore.FileName)) != nil {
		t.Skip("this system does not remove an open file")
	}
	s.do("GET /healthz", "").is(http.StatusServiceUnavailable, "")
	if refusal := s.do("POST /api/games", "{}").refused(http.StatusInternalServerError, "host-failed"); strings.Contains(refusal.body, s.dir) || len(s.warnings) == 0 {
		t.Errorf("the visitor got %s, and the operator %d warnings", refusal.body, len(s.warnings))
	}
}

func TestAHostWithoutAnEngineSaysSoAndSearchesItself(t *testing.T) {
	t.Parallel()
	s := startHost(t, HostConfig{Engine: func(context.Context) (map[string][]byte, string, error) { return nil, "", os.ErrNotExist }})
	s.do("GET /api/engine", "").ok(`{"worker": ""}`)
	if warning := <-s.warnings; !strings.Contains(warning.Error(), "--site") {
		t.Errorf("the operator was told %v", warning)
	}
	s.do("POST /api/hint", `{"rules": "kalah:seeds=1,pits=3"}`).ok(`{"move": "C"}`)
}
