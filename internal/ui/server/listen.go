package server

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"net/url"
	"strconv"

	"github.com/sower/sower/internal/text/i18n"
)

// CheckAddr returns what is wrong with the form of a Config.Addr, if anything.
func CheckAddr(addr string) error {
	_, port, err := net.SplitHostPort(addr)
	if err == nil {
		_, err = strconv.ParseUint(port, 10, 16)
	}
	if err != nil {
		return i18n.NewError("bad-address", i18n.Values{"text": i18n.Quote(addr)})
	}
	return nil
}

// listen takes the address that was asked for. With none, it takes the usual one,
// or else the port of the last run, so that open pages find the server again, or
// else any free port.
func listen(ctx context.Context, asked, usual, lastURL string) (listener net.Listener, err error) {
	candidates := []string{asked}
	if asked == "" {
		host, _, _ := net.SplitHostPort(usual)
		candidates = []string{usual}
		if last, err := url.Parse(lastURL); err == nil && last.Port() != "" {
			candidates = append(candidates, net.JoinHostPort(host, last.Port()))
		}
		candidates = append(candidates, net.JoinHostPort(host, "0"))
	}
	for _, addr := range candidates {
		if listener, err = new(net.ListenConfig).Listen(context.WithoutCancel(ctx), "tcp", addr); err == nil {
			return listener, nil
		}
	}
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return nil, i18n.NewError("cannot-listen", i18n.Values{"address": i18n.Quote(candidates[0]), "cause": err.Error()})
}

func addrPort(addr net.Addr) netip.AddrPort {
	parsed, _ := netip.ParseAddrPort(addr.String()) // that of a TCP listener is well formed
	return parsed
}

func isLoopback(addr net.Addr) bool { return addrPort(addr).Addr().IsLoopback() }

// pageURL returns where a browser finds a listener.
func pageURL(addr net.Addr) string {
	place := addrPort(addr)
	if place.Addr().IsUnspecified() {
		addresses, _ := net.InterfaceAddrs() // without them, loopback will do
		place = netip.AddrPortFrom(reachable(addresses), place.Port())
	}
	return (&url.URL{Scheme: "http", Host: place.String(), Path: "/"}).String()
}

// reachable picks the address of this machine that a phone nearby is likeliest to reach.
func reachable(addresses []net.Addr) netip.Addr {
	best := netip.AddrFrom4([4]byte{127, 0, 0, 1})
	for _, address := range addresses {
		prefix, _ := netip.ParsePrefix(address.String()) // anything else matches no case
		switch ip := prefix.Addr(); {
		case ip.Is4() && ip.IsPrivate():
			return ip
		case ip.Is4() && ip.IsGlobalUnicast():
			best = ip
		}
	}
	return best
}
