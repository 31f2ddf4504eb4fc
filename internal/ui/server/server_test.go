package server

import (
	"bufio"
	"errors"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/sower/sower/internal/store/sqlstore"
	"github.com/sower/sower/internal/text/i18n"
)

// takenAddr returns an address that stays in use until the test ends.
func takenAddr(t *testing.T) string {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", anyPort)
	check(t, err)
	t.Cleanup(func() { listener.Close() })
	return listener.Addr().String()
}

func TestTheUsualAddressIsLoopback(t *testing.T) {
	if addr := defaultTuning().usualAddr; !namesLoopback(addr) || !strings.Contains(manual(t), "`"+addr+"`") {
		t.Errorf("%s is not loopback, or not in the manual", addr)
	}
}

func TestATakenPortGivesWayToAFreeOneThatARestartKeeps(t *testing.T) {
	taken := takenAddr(t)
	crowded := func(_ *Config, tune *tuning) { tune.usualAddr = taken }
	first := start(t, crowded)
	if !strings.HasPrefix(first.url, "http://127.0.0.1:") || strings.Contains(first.url, taken+"/") {
		t.Fatalf("the URL is %s", first.url)
	}
	game := first.newGame(`{}`)
	first.stop()
	again := start(t, crowded, inFolder(first.dir))
	if again.already || again.url != first.url {
		t.Errorf("the server moved from %s to %s", first.url, again.url)
	}
	again.do("GET "+game, "").ok("")
}

func TestOfServersStartedTogetherOneServes(t *testing.T) {
	dir, sites := t.TempDir(), make([]*site, 6)
	check(t, os.WriteFile(filepath.Join(dir, urlFile), []byte("left by a crash"), 0o600))
	var started sync.WaitGroup
	faults := make([]error, len(sites))
	for i := range sites {
		started.Go(func() { sites[i], faults[i] = tryStart(t, inFolder(dir)) })
	}
	started.Wait()
	check(t, errors.Join(faults...))
	serving := 0
	for _, s := range sites {
		if !s.already {
			serving++
		}
		if s.url != sites[0].url {
			t.Errorf("the URLs %s and %s differ", s.url, sites[0].url)
		}
	}
	if serving != 1 {
		t.Errorf("%d are serving", serving)
	}
	sites[0].do("GET /api/games", "").ok("")
}

func TestFaultsAtTheStart(t *testing.T) {
	at := func(addr string) adjustment { return func(c *Config, _ *tuning) { c.Addr = addr } }
	damaged := t.TempDir()
	check(t, os.WriteFile(filepath.Join(damaged, sqlstore.FileName), []byte("not a database"), 0o600))
	for _, c := range []struct {
		adjust adjustment
		code   string
	}{
		{at("8080"), "bad-address"},
		{at("127.0.0.1:65536"), "bad-address"},
		{at(takenAddr(t)), "cannot-listen"},
		{inFolder(damaged), "library-damaged"},
		{inFolder(damaged), "library-damaged"}, // the failed start holds no lock
	} {
		_, err := tryStart(t, c.adjust)
		if coded, ok := errors.AsType[i18n.Coded](err); !ok || coded.Code() != c.code {
			t.Errorf("got %v, want %s", err, c.code)
		}
	}
}

func TestShutdownAnswersARequestUnderWay(t *testing.T) {
	s := start(t)
	game := s.newGame(`{}`)
	unused, connection := s.dial(), s.dial()
	const body = `{"revision":1,"move":"A"}`
	_, err := io.WriteString(connection, "POST "+game+"/move HTTP/1.1\r\nHost: localhost\r\nContent-Length: 25\r\nExpect: 100-continue\r\n\r\n")
	check(t, err)
	answers := bufio.NewReader(connection)
	expect := func(status int) {
		response, err := http.ReadResponse(answers, nil)
		check(t, err)
		defer response.Body.Close()
		if response.StatusCode != status {
			t.Fatalf("got %s, want %d", response.Status, status)
		}
	}
	expect(http.StatusContinue)
	go s.stop()
	_, _ = io.ReadAll(unused) // it is closed when the shutdown begins
	_, err = io.WriteString(connection, body)
	check(t, err)
	expect(http.StatusOK)
	s.stop()
	start(t, inFolder(s.dir)).do("GET "+game, "").ok(`{"moves": "A"}`)
}

func TestTheURLOfEveryAddressIsOneThatOthersCanReach(t *testing.T) {
	for want, networks := range map[string][]string{
		"192.168.1.5": {"127.0.0.1/8", "192.0.2.9/24", "fe80::1/64", "192.168.1.5/24"},
		"192.0.2.9":   {"127.0.0.1/8", "192.0.2.9/24"},
		"127.0.0.1":   {"::1/128"},
	} {
		var addresses []net.Addr
		for _, text := range networks {
			ip, network, err := net.ParseCIDR(text)
			check(t, err)
			addresses = append(addresses, &net.IPNet{IP: ip, Mask: network.Mask})
		}
		if got := reachable(addresses).String(); got != want {
			t.Errorf("%v gives %s, want %s", networks, got, want)
		}
	}
}
