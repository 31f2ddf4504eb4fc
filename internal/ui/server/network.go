package server

import (
	"net"
	"net/http"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/sower/sower/internal/app"
	"github.com/sower/sower/internal/text/i18n"
)

const (
	networkPath = "/api/network"
	// guestsFile says where guests are let in, so that their games outlast a restart.
	guestsFile = "server.guests"
)

// network is a second listener, for guests only, which the owner of a server on loopback can open.
type network struct {
	*server
	guests http.Handler

	mutex sync.Mutex // guards the rest
	url   string     // "" while it is closed
	stop  func()
}

func networkIP() (netip.Addr, bool) {
	addresses, _ := net.InterfaceAddrs() // without them there is no network
	ip := reachable(addresses)
	return ip, !ip.IsLoopback()
}

func (n *network) origin() string {
	if n == nil {
		return ""
	}
	n.mutex.Lock()
	defer n.mutex.Unlock()
	return strings.TrimSuffix(n.url, "/")
}

func (n *network) methods() methods {
	owners := func(act func() error) handlerFunc {
		return func(w http.ResponseWriter, r *http.Request) error {
			if callerOf(r).Role != app.Owner {
				return app.ErrForbidden
			}
			if err := act(); err != nil {
				return err
			}
			return answer(w, map[string]string{"url": n.origin()})
		}
	}
	return methods{
		http.MethodGet:  owners(func() error { return nil }),
		http.MethodPost: owners(func() error { return n.open(n.guestPort) }),
		http.MethodDelete: owners(func() error {
			n.close()
			_ = os.Remove(n.file()) // it may not be there
			return nil
		}),
	}
}

func (n *network) file() string { return filepath.Join(n.DataDir, guestsFile) }

func (n *network) open(port string) error {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	ip, ok := n.guestIP()
	switch {
	case n.url != "":
		return nil
	case !ok:
		return i18n.NewError("no-network", nil)
	}
	listener, err := listen(n.stopping, "", net.JoinHostPort(ip.String(), port), "")
	if err != nil {
		return err
	}
	n.url, n.stop = pageURL(listener.Addr()), n.serveBeside(listener, n.guests)
	_ = os.WriteFile(n.file(), []byte(listener.Addr().String()), 0o600) // without it, a restart only needs the owner to ask again
	return nil
}

func (n *network) close() {
	n.mutex.Lock()
	stop := n.stop
	n.url, n.stop = "", nil
	n.mutex.Unlock()
	if stop != nil {
		stop()
	}
}

// resume lets guests in again if they were let in before, and a game with one is unfinished.
func (n *network) resume(guests http.Handler, first bool) (end func()) {
	if n == nil {
		return func() {}
	}
	n.guests = guests
	last, _ := os.ReadFile(n.file()) // with none, there is no port
	if _, port, err := net.SplitHostPort(string(last)); err == nil && first {
		unfinished, err := n.store.WithFriends(n.stopping, "")
		if len(unfinished) > 0 {
			err = n.open(port)
		} else if err == nil {
			err = os.Remove(n.file())
		}
		if err != nil {
			n.Warn(err)
		}
	}
	return n.close
}
