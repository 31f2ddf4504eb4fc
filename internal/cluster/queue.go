package cluster

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// protocol is the version of the messages, and of what a unit means.
const protocol = 1

const (
	helloEvery = 250 * time.Millisecond
	// A worker that has been silent so long is taken for dead, and its unit goes to another.
	silence = 5 * time.Second
)

// The last parts of a job's subjects. Units and results are queued in its stream, each for the
// consumer of that name; a hello is a plain request.
const (
	units   = "units"
	results = "results"
	hellos  = "hellos"
)

// hello is what a worker tells the coordinator, four times a second.
type hello struct {
	Worker string `json:"worker"`
	// Joined is false until the worker has accepted the job.
	Joined bool     `json:"joined"`
	Unit   *UnitKey `json:"unit,omitzero"`
	Nodes  uint64   `json:"nodes"` // of that unit so far
}

// welcome is the answer to a hello.
type welcome struct {
	Build    build    `json:"build"`
	Question Question `json:"question"`
	Done     bool     `json:"done,omitzero"`
	Drop     bool     `json:"drop,omitzero"` // the worker's unit no longer matters
}

// build is what a worker must have in common with the coordinator.
type build struct {
	Protocol int    `json:"protocol"`
	Version  string `json:"version"`
	// Rules is a digest of some games from the job's position, as this program plays them.
	Rules string `json:"rules"`
}

func buildFor(version string, question Question) build {
	const games, moves = 16, 200
	sum := sha256.New()
	for i := 1; i <= games; i++ {
		game, err := question.game()
		for ply := 0; err == nil && !game.Over() && ply < moves; ply++ {
			legal := game.Legal()
			err = game.Play(legal[(i*ply*ply+i+ply)%len(legal)])
			fmt.Fprintln(sum, mancala.FormatMoves(legal), game.Position())
		}
	}
	return build{protocol, version, hex.EncodeToString(sum.Sum(nil)[:8])}
}

// Address is where a job's queue is: a NATS server, and the job's secret. The secret names the
// job's subjects and signs its messages, so it also serves on a cluster that others use.
type Address struct {
	server url.URL
	secret string
}

// ParseServer reads the URL of a NATS server.
func ParseServer(text string) (url.URL, error) {
	server, err := url.Parse(strings.TrimSpace(text))
	if err != nil || server.Hostname() == "" || !slices.Contains([]string{"nats", "tls"}, server.Scheme) {
		return url.URL{}, RefusalError{i18n.NewError("job-url", nil)} // the text may hold a secret
	}
	return *server, nil
}

// ParseAddress reads a worker's URL. The secret is its path or, with none, its token.
func ParseAddress(text string) (Address, error) {
	server, err := ParseServer(text)
	a := Address{server, strings.Trim(server.Path, "/")}
	if a.server.Path = ""; a.secret == "" {
		a.secret = server.User.Username()
	}
	if err == nil && a.secret == "" {
		err = RefusalError{i18n.NewError("job-secret", i18n.Values{"host": server.Host})}
	}
	return a, err
}

// String returns the URL for workers.
func (a Address) String() string {
	if a.server.User.Username() != a.secret {
		a.server.Path = "/" + a.secret
	}
	return a.server.String()
}

func (a Address) sign(text []byte) []byte {
	mac := hmac.New(sha256.New, []byte(a.secret))
	mac.Write(text)
	return mac.Sum(nil)
}

func (a Address) stream() string { return "sower-" + hex.EncodeToString(a.sign(nil)[:8]) }

func (a Address) subject(kind string) string { return a.stream() + "." + kind }

func (a Address) seal(message any) []byte {
	text, _ := json.Marshal(message) // the messages' fields cannot fail
	return append(a.sign(text), text...)
}

// unseal reports whether a message is from a holder of the secret.
func (a Address) unseal(data []byte, message any) bool {
	return len(data) > sha256.Size && hmac.Equal(data[:sha256.Size], a.sign(data[sha256.Size:])) && json.Unmarshal(data[sha256.Size:], message) == nil
}

// connect fails if the server is not there now, but afterwards outlasts any break.
func (a Address) connect(options ...nats.Option) (*nats.Conn, jetstream.JetStream, error) {
	const retryEvery = 500 * time.Millisecond
	conn, err := nats.Connect(a.server.String(), append(options,
		nats.Name("sower"), nats.MaxReconnects(-1), nats.ReconnectWait(retryEvery), nats.ReconnectBufSize(-1), nats.PingInterval(silence),
		nats.IgnoreAuthErrorAbort(), nats.ErrorHandler(func(*nats.Conn, *nats.Subscription, error) {}),
	)...)
	if errors.Is(err, nats.ErrAuthorization) {
		return nil, nil, RefusalError{i18n.NewError("job-secret", i18n.Values{"host": a.server.Host})}
	} else if err != nil {
		return nil, nil, i18n.NewError("job-unreachable", i18n.Values{"host": a.server.Host, "cause": err})
	}
	queue, err := jetstream.New(conn)
	if err != nil {
		conn.Close()
	}
	return conn, queue, err
}
