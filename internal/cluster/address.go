package cluster

import (
	"encoding/hex"
	"net/url"
	"regexp"
	"strconv"
	"strings"

	"github.com/sower/sower/internal/text/i18n"
)

// Servers lists nodes of one NATS cluster. Each URL has a scheme, a host and any credentials.
type Servers []url.URL

// Address is where a job's queue is: NATS servers, and the job's secret. The secret names the
// job's subjects and signs its messages, so a job is safe on a cluster that others use too.
type Address struct {
	servers Servers
	secret  string
	// embedded is set for the coordinator's own server, whose login is derived from the secret.
	embedded bool
}

// nextURL matches a comma that starts another URL. Any other comma may be part of a password.
var nextURL = regexp.MustCompile(`,\s*([[:alpha:]]+://)`)

// ParseServers reads the URL of a NATS server, or several separated by commas.
func ParseServers(text string) (Servers, error) {
	servers, _, err := parseServersAndPath(text)
	return servers, err
}

// ParseAddress reads a worker's URL: SERVERS/SECRET, or nats://SECRET@HOST for an embedded server.
func ParseAddress(text string) (Address, error) {
	servers, secret, err := parseServersAndPath(text)
	if err != nil || secret != "" {
		return Address{servers: servers, secret: secret}, err
	}
	login := servers[0].User
	if _, hasPassword := login.Password(); hasPassword || login.Username() == "" {
		return Address{}, RefusalError{i18n.NewError("job-secret", i18n.Values{"host": servers.hosts()})}
	}
	return Address{servers, login.Username(), true}, nil
}

// parseServersAndPath takes everything before a URL's last "@" as its credentials. Left to
// url.Parse, a password with a "/", "?" or "#" would become part of the host, which errors show.
// A server with no scheme or credentials of its own gets those of the one before it.
func parseServersAndPath(text string) (servers Servers, path string, err error) {
	invalid := RefusalError{i18n.NewError("job-url", nil)} // never quotes the text, which may hold a password
	var login *url.Userinfo
	for entry := range strings.SplitSeq(nextURL.ReplaceAllString(text, "\x00$1"), "\x00") {
		scheme, hosts, _ := strings.Cut(strings.TrimSpace(entry), "://")
		if scheme = strings.ToLower(scheme); scheme != "nats" && scheme != "tls" {
			return nil, "", invalid
		}
		if at := strings.LastIndexByte(hosts, '@'); at >= 0 {
			if login, err = parseLogin(hosts[:at]); err != nil {
				return nil, "", invalid
			}
			hosts = hosts[at+1:]
		}
		for host := range strings.SplitSeq(strings.TrimSuffix(hosts, ","), ",") {
			server, err := url.Parse(scheme + "://" + strings.TrimSpace(host))
			if err != nil || server.Hostname() == "" || !isPort(server.Port()) || path != "" { // only the last may have a path
				return nil, "", invalid
			}
			servers, path = append(servers, url.URL{Scheme: scheme, User: login, Host: server.Host}), strings.Trim(server.Path, "/")
		}
	}
	return servers, path, nil
}

// isPort accepts the empty text, which stands for the default port.
func isPort(text string) bool {
	_, err := strconv.ParseUint(text, 10, 16)
	return text == "" || err == nil
}

// parseLogin reads TOKEN or USER:PASSWORD, with any percent escapes.
func parseLogin(text string) (*url.Userinfo, error) {
	user, password, hasPassword := strings.Cut(text, ":")
	user, err := url.PathUnescape(user)
	if err != nil || !hasPassword {
		return url.User(user), err
	}
	password, err = url.PathUnescape(password)
	return url.UserPassword(user, password), err
}

// escape leaves no character that NATS would take for a separator, or that a shell would interpret.
func escape(text string) string { return strings.ReplaceAll(url.QueryEscape(text), "+", "%20") }

// urls returns the list in the form that nats.Connect takes. It includes the credentials.
func (s Servers) urls() string {
	var urls []string
	for _, server := range s {
		login := escape(server.User.Username())
		if password, ok := server.User.Password(); ok {
			login += ":" + escape(password)
		}
		if login != "" {
			login += "@"
		}
		server.User = nil
		urls = append(urls, strings.Replace(server.String(), "://", "://"+login, 1))
	}
	return strings.Join(urls, ",")
}

// hosts names the servers for a message, without their credentials.
func (s Servers) hosts() string {
	var hosts []string
	for _, server := range s {
		hosts = append(hosts, server.Host)
	}
	return strings.Join(hosts, ", ")
}

// String returns the URL for workers.
func (a Address) String() string {
	if a.embedded {
		return a.serversWithToken(a.secret).urls()
	}
	return a.servers.urls() + "/" + escape(a.secret)
}

// loginToken is the token of an embedded server. NATS sends a token in plain text, so it is a hash
// of the secret: someone who reads it on the network still cannot sign a result.
func (a Address) loginToken() string { return hex.EncodeToString(a.sign([]byte("login"))) }

func (a Address) serversWithToken(token string) (servers Servers) {
	for _, server := range a.servers {
		server.User = url.User(token)
		servers = append(servers, server)
	}
	return servers
}
