package server

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sower/sower/internal/text/i18n"
)

func TestEveryFormOfAForwardedAddressIsLimited(t *testing.T) {
	for _, c := range []struct {
		proxies               proxies
		peer, forwarded, want string
	}{
		{loopbackProxy, "127.0.0.1:9", "", ""},
		{loopbackProxy, "127.0.0.1:9", "192.0.2.9, 192.0.2.7", "192.0.2.7/32"},
		{loopbackProxy, "127.0.0.1:9", "192.0.2.7:50312", "192.0.2.7/32"},
		{loopbackProxy, "[::1]:9", "[2001:db8::7]", "2001:db8::/64"},
		{loopbackProxy, "[::1]:9", "x, [2001:db8::7]:50312", "2001:db8::/64"},
		{loopbackProxy, "127.0.0.1:9", "2001:db8::7", "2001:db8::/64"},
		{loopbackProxy, "127.0.0.1:9", "[::ffff:192.0.2.7]:1", "192.0.2.7/32"},
		{loopbackProxy, "127.0.0.1:9", "fe80::1%eth0", "fe80::/64"},
		{loopbackProxy, "127.0.0.1:9", "unknown", "127.0.0.1/32"},
		{loopbackProxy, "127.0.0.1:9", "192.0.2.7,", "127.0.0.1/32"},
		{loopbackProxy, "10.0.0.5:9", "192.0.2.7", "10.0.0.5/32"},
		{noProxies, "10.0.0.5:9", "192.0.2.7", "10.0.0.5/32"},
		{privateProxies, "10.0.0.5:9", "192.0.2.7", "192.0.2.7/32"},
		{privateProxies, "198.51.100.1:9", "192.0.2.7", "198.51.100.1/32"},
	} {
		r := &http.Request{RemoteAddr: c.peer, Header: http.Header{"X-Forwarded-For": {c.forwarded}}}
		if got := c.proxies.addressOfRequest(r); got != c.want {
			t.Errorf("%+v gave %q", c, got)
		}
	}
}

func TestARefusalSaysHowLongToWaitAndCostsNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l, greedy, neighbour := newRates(), rateKeys{"school", "greedy"}, rateKeys{"school", "neighbour"}
		check(t, l.charge(rateKeys{"home", "greedy"}, bytesPerHour))
		var wait int
		for range 10 {
			wait, _ = strconv.Atoi(l.charge(greedy, bytesPerHour/4).(i18n.Coded).Values()[waitSeconds]) //nolint:errorlint // it is not wrapped
		}
		check(t, l.charge(neighbour, bytesPerHour/2))
		if <-time.After(time.Duration(wait-1) * time.Second); l.charge(greedy, bytesPerHour/4) == nil {
			t.Errorf("%d s was longer than the wait", wait)
		}
		<-time.After(time.Second)
		check(t, l.charge(greedy, bytesPerHour/4))
	})
}

// begin sends the headers of a request.
func (s *site) begin(path string, size int, headers ...string) net.Conn {
	connection, err := new(net.Dialer).DialContext(s.t.Context(), "tcp", strings.TrimPrefix(s.base, "http://"))
	check(s.t, err)
	s.t.Cleanup(func() { _ = connection.Close() })
	fmt.Fprintf(connection, "POST %s HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n%s\r\n", path, size, strings.Join(append(headers, ""), "\r\n"))
	return connection
}

func answerOn(t *testing.T, connection net.Conn) reply {
	response, err := http.ReadResponse(bufio.NewReader(connection), nil)
	check(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	check(t, err)
	return reply{t, "the request", response.StatusCode, response.Header, string(body)}
}

func TestRetryAfterIsTheRealWait(t *testing.T) {
	t.Parallel()
	s, from := startHost(t, HostConfig{}), "X-Forwarded-For: [2001:db8::1]:443"
	for range 2 {
		connection := s.begin("/api/import", 32<<20, from, "Expect: 100-continue")
		answerOn(t, connection).is(http.StatusContinue, "")
	}
	refusal := answerOn(t, s.begin("/api/import", 32<<20, from)).refused(http.StatusTooManyRequests, "too-fast")
	if wait, _ := strconv.Atoi(refusal.header.Get("Retry-After")); wait < 1700 || wait > 1801 || !strings.Contains(refusal.body, fmt.Sprint("try again in ", (wait+59)/60, " min")) {
		t.Errorf("the wait is %d s, and the answer %s", wait, refusal.body)
	}
}

func TestSlowUploadsKeepNoImportWaiting(t *testing.T) {
	t.Parallel()
	s := startHost(t, HostConfig{})
	start, end := strings.Repeat("[Event \"Slow\"]\n\n1. F f *\n\n", 50), "[Event \"Last\"]\n\n1. E *\n"
	var slow []net.Conn
	for range 5 {
		slow = append(slow, s.begin("/api/import", len(start)+len(end), "Expect: 100-continue"))
		answerOn(t, slow[len(slow)-1]).is(http.StatusContinue, "")
		fmt.Fprint(slow[len(slow)-1], start)
	}
	s.do("POST /api/import", end).ok(`{"imported": 1}`)
	for _, connection := range slow {
		fmt.Fprint(connection, end)
	}
	for _, connection := range slow {
		answerOn(t, connection).ok(`{"failed": 0}`)
	}
}

func TestAnUploadThatDripsIsCutOff(t *testing.T) {
	t.Parallel()
	s := startHost(t, HostConfig{}, func(_ *Config, tune *tuning) { tune.bodyTimeout = 200 * time.Millisecond })
	connection := s.begin("/api/import", 1<<20)
	go func() {
		for range time.Tick(20 * time.Millisecond) {
			if _, err := connection.Write([]byte(" ")); err != nil {
				return
			}
		}
	}()
	answerOn(t, connection).refused(http.StatusBadRequest, "upload-cut-off")
}

func TestOneAddressCannotTakeAllRequestsThroughAProxy(t *testing.T) {
	t.Parallel()
	s := startHost(t, HostConfig{})
	for range addressAllowance.open[anyRequests] {
		answerOn(t, s.begin("/api/view", 100, "X-Forwarded-For: 192.0.2.7:1", "Expect: 100-continue")).is(http.StatusContinue, "")
	}
	s.browser().do("GET /api/games", "", "X-Forwarded-For", "192.0.2.7").refused(http.StatusTooManyRequests, "too-fast")
	s.browser().do("GET /api/games", "", "X-Forwarded-For", "192.0.2.8").ok("")
}

// queue is a listener whose connections claim to come from anywhere.
type queue struct {
	net.Listener
	waiting []*fakeConnection
}

type fakeConnection struct {
	net.Conn
	from   string
	closed bool
}

func (c *fakeConnection) Close() error {
	c.closed = true
	return nil
}

func (c *fakeConnection) RemoteAddr() net.Addr {
	return net.TCPAddrFromAddrPort(netip.AddrPortFrom(netip.MustParseAddr(c.from), 1))
}

func (q *queue) Accept() (net.Conn, error) {
	if len(q.waiting) == 0 {
		return nil, net.ErrClosed
	}
	next := q.waiting[0]
	q.waiting = q.waiting[1:]
	return next, nil
}

func TestConnectionsAreLimitedByAddressAndInAll(t *testing.T) {
	waiting := &queue{}
	listener := limitedListener{waiting, newConnectionLimit(8), privateProxies}
	connect := func(from string, want bool) net.Conn {
		t.Helper()
		client := &fakeConnection{from: from}
		waiting.waiting = append(waiting.waiting, client)
		accepted, err := listener.Accept()
		if (err == nil) != want || client.closed == want {
			t.Fatalf("a connection from %s gave %v", from, err)
		}
		return accepted
	}
	first := connect("2001:db8::1", true)
	connect("2001:db8::2", true)
	connect("2001:db8::3", false)
	connect("192.0.2.1", true)
	check(t, first.Close())
	check(t, first.Close())
	connect("2001:db8::3", true)
	connect("2001:db8::3", false)
	for range 5 {
		connect("10.0.0.1", true) // the proxy
	}
	connect("192.0.2.2", false)
}
