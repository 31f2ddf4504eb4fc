package server

import (
	"net"
	"net/http"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/text/i18n"
)

// guestsFile says where guests are let in, so that their games outlast a restart.
const guestsFile = "server.guests"

// guestListener is a second listener, for guests only, which the owner of a server on loopback can open.
type guestListener struct {
	*server
	handler http.Handler

	mutex sync.Mutex // guards the rest
	url   string     // "" while it is closed
	stop  func()
}

func networkIP() (netip.Addr, bool) {
	addresses, _ := net.InterfaceAddrs() // without them there is no network
	ip := reachable(addresses)
	return ip, !ip.IsLoopback()
}

// URL implements [api.GuestPort].
func (g *guestListener) URL() string {
	if g == nil {
		return ""
	}
	g.mutex.Lock()
	defer g.mutex.Unlock()
	return strings.TrimSuffix(g.url, "/")
}

// Open implements [api.GuestPort].
func (g *guestListener) Open() error { return g.open(g.guestPort) }

// Close implements [api.GuestPort].
func (g *guestListener) Close() {
	g.close()
	_ = os.Remove(g.file()) // it may not be there
}

func (g *guestListener) file() string { return filepath.Join(g.DataDir, guestsFile) }

func (g *guestListener) open(port string) error {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	ip, ok := g.guestIP()
	switch {
	case g.url != "":
		return nil
	case !ok:
		return i18n.NewError("no-network", nil)
	}
	listener, err := listen(g.stopping, "", net.JoinHostPort(ip.String(), port), "")
	if err != nil {
		return err
	}
	g.url, g.stop = pageURL(listener.Addr()), g.serveBeside(listener, g.handler)
	_ = os.WriteFile(g.file(), []byte(listener.Addr().String()), 0o600) // without it, a restart only needs the owner to ask again
	return nil
}

func (g *guestListener) close() {
	g.mutex.Lock()
	stop := g.stop
	g.url, g.stop = "", nil
	g.mutex.Unlock()
	if stop != nil {
		stop()
	}
}

// resume lets guests in again if they were let in before, and a game with one is unfinished.
func (g *guestListener) resume(guests http.Handler, first bool) (end func()) {
	if g == nil {
		return func() {}
	}
	g.handler = guests
	last, _ := os.ReadFile(g.file()) // with none, there is no port
	if _, port, err := net.SplitHostPort(string(last)); err == nil && first {
		unfinished, err := g.store.OpenGames(g.stopping, model.OwnerID)
		if len(unfinished) > 0 {
			err = g.open(port)
		} else if err == nil {
			err = os.Remove(g.file())
		}
		if err != nil {
			g.Warn(err)
		}
	}
	return g.close
}
