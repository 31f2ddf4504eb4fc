package kgp

import (
	"cmp"
	"context"
	"errors"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/coder/websocket"

	"github.com/sower/sower/internal/text/i18n"
)

const (
	defaultPort = "2671"
	// connectTimeout is how long a server has to accept a connection, and again to send its greeting.
	connectTimeout = 15 * time.Second
)

// Address is where a server listens.
type Address struct{ url url.URL }

// ParseAddress reads HOST, HOST:PORT, or a URL of tcp, ws or wss.
func ParseAddress(text string) (Address, error) {
	invalid := i18n.NewError("kgp-address", i18n.Values{"text": i18n.Quote(text)})
	if !strings.Contains(text, "://") {
		text = "tcp://" + text
	}
	parsed, err := url.Parse(text)
	if err != nil || parsed.Hostname() == "" {
		return Address{}, invalid
	}
	port := cmp.Or(parsed.Port(), defaultPort)
	switch number, err := strconv.ParseUint(port, 10, 16); {
	case err != nil || number == 0:
		return Address{}, invalid
	case parsed.Scheme == "tcp" && strings.Trim(parsed.Path, "/") == "":
		parsed.Host = net.JoinHostPort(parsed.Hostname(), port)
	case parsed.Scheme != "ws" && parsed.Scheme != "wss":
		return Address{}, invalid
	}
	return Address{*parsed}, nil
}

func (a Address) String() string { return strings.TrimPrefix(a.url.Redacted(), "tcp://") }

func (a Address) dial(ctx context.Context) (*connection, error) {
	ctx, cancel := context.WithTimeout(ctx, connectTimeout)
	defer cancel()
	if a.url.Scheme == "tcp" {
		conn, err := new(net.Dialer).DialContext(ctx, "tcp", a.url.Host)
		if err != nil {
			return nil, a.unreachable(err)
		}
		return newConnection(conn), nil
	}
	conn, _, err := websocket.Dial(ctx, a.url.String(), &websocket.DialOptions{HTTPClient: &http.Client{CheckRedirect: stayOnServer}}) //nolint:bodyclose // the library closes it
	if err != nil {
		return nil, a.unreachable(err)
	}
	return newConnection(newWebSocketStream(conn)), nil
}

// stayOnServer refuses a redirect to another server, or from wss to ws, which would be sent the
// player's token.
func stayOnServer(next *http.Request, earlier []*http.Request) error {
	const maxRedirects = 10
	if first := earlier[0].URL; next.URL.Scheme != first.Scheme || !strings.EqualFold(next.URL.Host, first.Host) || len(earlier) > maxRedirects {
		return i18n.NewError("kgp-redirect", i18n.Values{"text": i18n.Quote(strings.Replace(next.URL.Redacted(), "http", "ws", 1))})
	}
	return nil
}

func (a Address) unreachable(err error) error {
	if redirect, ok := errors.AsType[i18n.Coded](err); ok {
		return redirect
	}
	if failure, ok := errors.AsType[*net.OpError](err); ok {
		err = failure.Err
	}
	return i18n.NewError("kgp-unreachable", i18n.Values{"address": a, "cause": err})
}
