package server

import (
	"net"
	"net/http"
	"net/netip"
	"strings"
)

// proxies says which peers are believed about whom they speak for.
type proxies int

const (
	noProxies      proxies = iota // a server at home
	loopbackProxy                 // a host with no name of its own, whose visitors may be on its own network
	privateProxies                // a host with a name, whose proxy may be on another machine or in a container
)

func (p proxies) include(ip netip.Addr) bool {
	return p >= loopbackProxy && ip.IsLoopback() || p == privateProxies && ip.IsPrivate()
}

// addressOfConnection returns the address whose limit a connection counts against, or "" for a
// proxy or a program on this machine.
func (p proxies) addressOfConnection(connection net.Conn) string {
	ip := addrPort(connection.RemoteAddr()).Addr().Unmap()
	if ip.IsLoopback() || p.include(ip) {
		return ""
	}
	return household(ip)
}

// addressOfRequest returns the address whose limits a request counts against, or "" for a program
// on this machine. Requests whose header cannot be read share the limits of their proxy.
func (p proxies) addressOfRequest(r *http.Request) string {
	ip := parseForwarded(r.RemoteAddr)
	forwarded := strings.Join(r.Header.Values("X-Forwarded-For"), ",")
	if forwarded == "" || !p.include(ip) {
		if ip.IsLoopback() {
			return ""
		}
	} else if client := parseForwarded(forwarded[strings.LastIndex(forwarded, ",")+1:]); client.IsValid() {
		ip = client
	}
	return household(ip)
}

// parseForwarded reads an address with or without a port or brackets, as proxies write them. It
// returns the zero Addr for anything else.
func parseForwarded(text string) netip.Addr {
	text = strings.TrimSpace(text)
	if host, _, err := net.SplitHostPort(text); err == nil {
		text = host
	}
	ip, _ := netip.ParseAddr(strings.Trim(text, "[]"))
	return ip.Unmap()
}

// household returns an IPv4 address, or the /64 of an IPv6 one, which one home has to itself.
func household(ip netip.Addr) string {
	prefix, _ := ip.Prefix(min(ip.BitLen(), 64)) // which fits any address
	return prefix.String()
}
