package server

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/netip"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/sower/sower/internal/app"
	"github.com/sower/sower/internal/dev/testpostgres"
)

type object = map[string]any

const (
	anyPort     = "127.0.0.1:0"
	networkPath = "/api/network"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// site is a server that a test has started.
type site struct {
	t        testing.TB
	url      string // as announced
	base     string // where requests go
	dir      string
	database string // the URL of PostgreSQL, or ""
	already  bool
	client   *http.Client
	warnings chan error
	stop     func() // waits until Run has returned
}

type adjustment func(*Config, *tuning)

func inFolder(dir string) adjustment { return func(c *Config, _ *tuning) { c.DataDir = dir } }

func inApp(adjust func(*app.Config)) adjustment {
	return func(_ *Config, tune *tuning) { tune.adjustApp = adjust }
}

func start(t testing.TB, adjustments ...adjustment) *site {
	t.Helper()
	s, err := tryStart(t, adjustments...)
	check(t, err)
	return s
}

func tryStart(t testing.TB, adjustments ...adjustment) (*site, error) {
	t.Helper()
	return launch(t, run, adjustments...)
}

func startHost(t testing.TB, hosting HostConfig, adjustments ...adjustment) *site {
	t.Helper()
	s, err := launch(t, func(ctx context.Context, config Config, tune tuning) error {
		hosting.Config, hosting.Addr = config, anyPort
		return host(ctx, hosting, tune)
	}, adjustments...)
	check(t, err)
	return s.browser()
}

func TestMain(m *testing.M) {
	defer testpostgres.RemoveShared()
	m.Run()
}

// onBothDatabases runs a test on a host with SQLite, where the two sites are one, and on two hosts that share PostgreSQL.
func onBothDatabases(t *testing.T, test func(t *testing.T, one, other *site)) {
	t.Parallel()
	t.Run("SQLite", func(t *testing.T) {
		t.Parallel()
		s := startHost(t, HostConfig{})
		test(t, s, s.browser())
	})
	t.Run("PostgreSQL", func(t *testing.T) {
		t.Parallel()
		config := HostConfig{Database: testpostgres.Database(t)}
		one, other := startHost(t, config), startHost(t, config)
		one.database, other.database = config.Database, config.Database
		test(t, one, other)
	})
}

// browser returns the site as another browser sees it, with cookies of its own.
func (s *site) browser() *site {
	other := *s
	jar, _ := cookiejar.New(nil) // which cannot fail
	other.client = &http.Client{Transport: s.client.Transport, Jar: jar}
	return &other
}

// at returns the same browser at another server of this machine, which has the same cookies.
func (s *site) at(base string) *site {
	other := *s
	other.base = base
	return &other
}

func launch(t testing.TB, run func(context.Context, Config, tuning) error, adjustments ...adjustment) (*site, error) {
	t.Helper()
	// With no timeout, a client sends a body that the server has already refused.
	transport := &http.Transport{ExpectContinueTimeout: time.Minute}
	s := &site{t: t, client: &http.Client{Transport: transport}, warnings: make(chan error, 100)}
	ready, ended := make(chan struct{}), make(chan error, 1)
	config, tune := Config{DataDir: t.TempDir(), Version: "v-test"}, defaultTuning()
	tune.usualAddr, tune.guestPort = anyPort, "0"
	tune.guestIP = func() (netip.Addr, bool) { return netip.AddrFrom4([4]byte{127, 0, 0, 1}), true }
	config.Warn = func(err error) { s.warnings <- err }
	config.Ready = func(url string, already bool) {
		s.url, s.base, s.already = url, strings.TrimSuffix(url, "/"), already
		ready <- struct{}{}
	}
	for _, adjust := range adjustments {
		adjust(&config, &tune)
	}
	s.dir = config.DataDir
	ctx, cancel := context.WithCancel(context.WithoutCancel(t.Context()))
	go func() { ended <- run(ctx, config, tune) }()
	select {
	case err := <-ended:
		cancel()
		return nil, err
	case <-ready:
	}
	s.stop = sync.OnceFunc(func() {
		cancel()
		if err := <-ended; err != nil {
			t.Error(err)
		}
		s.client.CloseIdleConnections()
	})
	t.Cleanup(s.stop)
	return s, nil
}

// request makes a request from a route such as "GET /", and headers in pairs.
func (s *site) request(ctx context.Context, route, body string, headers ...string) *http.Request {
	s.t.Helper()
	method, path, _ := strings.Cut(route, " ")
	request, err := http.NewRequestWithContext(ctx, method, s.base+path, strings.NewReader(body))
	check(s.t, err)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host = request.Header.Get("Host")
	return request
}

type reply struct {
	t      testing.TB
	route  string
	status int
	header http.Header
	body   string
}

func (s *site) do(route, body string, headers ...string) reply {
	s.t.Helper()
	return s.send(s.request(s.t.Context(), route, body, headers...))
}

func (s *site) send(request *http.Request) reply {
	s.t.Helper()
	response, err := s.client.Do(request)
	check(s.t, err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	check(s.t, err)
	return reply{s.t, request.Method + " " + request.URL.Path, response.StatusCode, response.Header, string(text)}
}

// newGame creates a game and returns its path.
func (s *site) newGame(body string) string {
	s.t.Helper()
	return s.do("POST /api/games", body).is(http.StatusCreated, "").header.Get("Location")
}

// is fails unless the reply has the status, and the fields of some JSON, if given.
func (r reply) is(status int, fields string) reply {
	r.t.Helper()
	if r.status != status || fields != "" && !includes(parse(r.t, r.body), parse(r.t, fields)) {
		r.t.Fatalf("%s\n got %d %.1500s\nwant %d %s", r.route, r.status, r.body, status, fields)
	}
	return r
}

func (r reply) ok(fields string) reply {
	r.t.Helper()
	return r.is(http.StatusOK, fields)
}

func (r reply) refused(status int, code string) reply {
	r.t.Helper()
	r.is(status, `{"values": {}, "code": "`+code+`"}`)
	if message := r.text("message"); strings.HasPrefix(message, "error.") || strings.Contains(message, "{") {
		r.t.Errorf("%s has the unfinished message %q", code, message)
	}
	return r
}

func (r reply) text(field string) string {
	r.t.Helper()
	fields, _ := parse(r.t, r.body).(object)
	text, ok := fields[field].(string)
	if !ok {
		r.t.Fatalf("%s has no %s", r.body, field)
	}
	return text
}

func parse(t testing.TB, text string) (value any) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	return value
}

// includes reports whether two JSON values are equal, but for fields that only got has.
func includes(got, want any) bool {
	switch want := want.(type) {
	case object:
		fields, ok := got.(object)
		for name, value := range want {
			field, present := fields[name]
			ok = ok && present && includes(field, value)
		}
		return ok
	case []any:
		items, ok := got.([]any)
		ok = ok && len(items) == len(want)
		for i, value := range want {
			ok = ok && includes(items[i], value)
		}
		return ok
	}
	return got == want
}
