package server

import (
	"compress/gzip"
	"io"
	"io/fs"
	"net"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/sower/sower/web"
)

// The names in these tests are only ever the values of headers.

func TestLoopbackRefusesAForeignHost(t *testing.T) {
	s := start(t)
	for _, host := range []string{"localhost", "LOCALHOST:4812", "127.0.0.1:1", "[::1]:4812"} {
		s.do("GET /api/games", "", "Host", host).ok("")
	}
	for _, host := range []string{"other.test", "localhost.other.test:4812", "127.0.0.1.other.test", "192.0.2.1"} {
		for _, route := range []string{"GET /", "GET /api/games", "POST /api/games"} {
			s.do(route, "", "Host", host).refused(http.StatusForbidden, "foreign-host")
		}
	}
}

func TestCrossOriginWritesAreRefused(t *testing.T) {
	s := start(t)
	game := s.newGame(`{}`)
	for _, header := range [][]string{
		{"Sec-Fetch-Site", "cross-site"}, {"Sec-Fetch-Site", "same-site"},
		{"Origin", "http://other.test"}, {"Origin", "http://127.0.0.1:1"}, {"Origin", "null"},
	} {
		for _, route := range []string{"POST " + game + "/agree", "DELETE " + game, "PATCH /api/settings"} {
			s.do(route, `{"revision": 1}`, header...).refused(http.StatusForbidden, "cross-origin")
		}
	}
	s.do("GET /", "", "Sec-Fetch-Site", "cross-site").ok("")
	s.do("POST "+game+"/agree", `{"revision": 1}`, "Origin", s.base).ok("")
}

func TestAnotherAddressServesNothingWithoutTheSecret(t *testing.T) {
	dir := t.TempDir()
	expose := func() (*site, string) {
		s := start(t, inFolder(dir), func(c *Config, _ *tuning) { c.Addr = ":0" })
		announced, err := url.Parse(s.url)
		check(t, err)
		s.base = "http://127.0.0.1:" + announced.Port()
		return s, announced.Query().Get("secret")
	}
	s, secret := expose()
	for _, route := range []string{"GET /", "GET /app.js", "GET /api/catalogue?secret=", "GET /?secret=" + secret[1:], "POST /api/games", "GET /api/x"} {
		s.do(route, "").refused(http.StatusForbidden, "secret-needed")
	}
	s.client.Jar, _ = cookiejar.New(nil)
	cookie := s.do("GET /?secret="+secret, "").ok("").header.Get("Set-Cookie")
	if !strings.Contains(cookie, "HttpOnly; SameSite=Lax") {
		t.Errorf("the cookie is %q", cookie)
	}
	s.newGame(`{}`)
	s.do("POST /api/games", "", "Origin", "http://other.test").refused(http.StatusForbidden, "cross-origin")
	s.client.Jar = nil
	s.do("GET /api/games?secret="+secret, "", "Host", "laptop.test").ok("")
	s.do("GET /", "", "Cookie", strings.Replace(cookie, secret, "guess", 1)).refused(http.StatusForbidden, "secret-needed")

	s.stop()
	s, again := expose()
	s.stop()
	check(t, os.Remove(filepath.Join(dir, secretFile)))
	if _, renewed := expose(); again != secret || renewed == secret || len(renewed) < 26 {
		t.Errorf("the secret was %q, then %q after a restart and %q after its deletion", secret, again, renewed)
	}
}

func TestEveryAnswerCarriesThePolicy(t *testing.T) {
	s := start(t)
	for _, answer := range []reply{s.do("GET /", ""), s.do("GET /api/games", ""), s.do("GET /x.js", ""), s.do("GET /", "", "Host", "other.test")} {
		policy := answer.header.Get("Content-Security-Policy")
		if !strings.HasPrefix(policy, "default-src 'none';") || !strings.Contains(policy, "frame-ancestors 'none'") ||
			strings.Contains(policy, "unsafe") || answer.header.Get("X-Content-Type-Options") != "nosniff" {
			t.Errorf("%s has the headers %v", answer.route, answer.header)
		}
	}
}

func TestBodyLimit(t *testing.T) {
	s := start(t)
	largest := `{}` + strings.Repeat(" ", 1<<20-2)
	for _, route := range []string{"POST /api/view", "PATCH /api/settings"} {
		s.do(route, largest).ok("")
		s.do(route, largest+" ", "Expect", "100-continue").refused(http.StatusRequestEntityTooLarge, "too-large")
		unannounced := s.request(t.Context(), route, largest+" ")
		unannounced.ContentLength = -1
		s.send(unannounced).refused(http.StatusRequestEntityTooLarge, "too-large")
	}
}

func (s *site) dial() net.Conn {
	s.t.Helper()
	connection, err := new(net.Dialer).DialContext(s.t.Context(), "tcp", strings.TrimPrefix(s.base, "http://"))
	check(s.t, err)
	s.t.Cleanup(func() { connection.Close() })
	check(s.t, connection.SetDeadline(time.Now().Add(time.Minute)))
	return connection
}

func TestAStalledRequestIsDropped(t *testing.T) {
	const short, never = 50 * time.Millisecond, time.Hour
	for sent, timeouts := range map[string][2]time.Duration{
		"GET / HTTP/1.1\r\nHost: loc": {short, never},
		"POST /api/games HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{}": {never, short},
	} {
		connection := start(t, func(_ *Config, tune *tuning) { tune.headerTimeout, tune.bodyTimeout = timeouts[0], timeouts[1] }).dial()
		_, err := io.WriteString(connection, sent)
		check(t, err)
		if answer, err := io.ReadAll(connection); err != nil || strings.HasPrefix(string(answer), "HTTP/1.1 2") {
			t.Errorf("%q got %q, %v", sent, answer, err)
		}
	}
}

func TestThePageIsServedAtItsOwnRoutesAndRevalidated(t *testing.T) {
	s := start(t)
	tags := make(map[string]bool)
	for path, file := range map[string]string{"/": "index.html", "/game/abc": "index.html", "/app.js": "app.js", "/app.css": "app.css"} {
		want, err := fs.ReadFile(web.Files(), file)
		check(t, err)
		answer := s.do("GET "+path, "").ok("")
		if answer.body != string(want) || answer.header.Get("Cache-Control") != "no-cache" ||
			answer.header.Get("Content-Type") != contentTypes[filepath.Ext(file)] {
			t.Errorf("%s is not %s, to be revalidated: %v", path, file, answer.header)
		}
		tags[answer.header.Get("ETag")] = true
		s.do("GET "+path, "", "If-None-Match", answer.header.Get("ETag")).is(http.StatusNotModified, "")
		s.do("HEAD "+path, "", "If-None-Match", `W/"older"`).ok("")
	}
	if len(tags) != 3 {
		t.Errorf("three files have the tags %v", tags)
	}
}

func TestAnswersAreCompressedOnlyIfAccepted(t *testing.T) {
	s := start(t)
	plain := s.do("GET /api/messages", "", "Accept-Encoding", "gzip;q=0").ok(`{"side.south": "South"}`)
	packed := s.do("GET /api/messages", "", "Accept-Encoding", "gzip, br, zstd")
	reader, err := gzip.NewReader(strings.NewReader(packed.body))
	check(t, err)
	unpacked, err := io.ReadAll(reader)
	check(t, err)
	if string(unpacked) != plain.body || packed.header.Get("Content-Encoding") != "gzip" || packed.header.Get("Vary") != "Accept-Encoding" {
		t.Errorf("the compressed answer differs, or has the headers %v", packed.header)
	}
}
