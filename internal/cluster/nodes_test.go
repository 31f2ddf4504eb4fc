package cluster

import (
	"fmt"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
)

// natsNode is a real NATS server on loopback, which can be stopped and started again.
type natsNode struct {
	*server.Server
	t      *testing.T
	host   string
	config string // the path of its configuration file
}

var portsTried atomic.Int32

// freeAddress returns a loopback address that no other test of this process is given. Its port is
// below the range from which systems choose, so no connection takes it while its node is down.
func freeAddress() string {
	const first, count = 20_000, 12_000
	for {
		address := fmt.Sprint("127.0.0.1:", first+(os.Getpid()*500+int(portsTried.Add(1)))%count)
		if listener, err := net.Listen("tcp", address); err == nil {
			listener.Close()
			return address
		}
	}
}

// startNode starts a server with the given configuration, in which STORE stands for a folder.
func startNode(t *testing.T, config string) *natsNode {
	t.Helper()
	dir := t.TempDir()
	n := &natsNode{t: t, host: freeAddress(), config: filepath.Join(dir, "nats.conf")}
	config = "listen: " + n.host + "\n" + strings.ReplaceAll(config, "STORE", fmt.Sprintf("%q", dir))
	if err := os.WriteFile(n.config, []byte(config), 0o600); err != nil {
		t.Fatal(err)
	}
	n.start()
	t.Cleanup(n.stop)
	return n
}

func (n *natsNode) start() {
	options := must(server.ProcessConfigFile(n.config))
	options.NoSigs = true
	n.Server = must(server.NewServer(options))
	if n.Start(); !n.ReadyForConnections(time.Minute) {
		n.t.Fatal("the server did not start")
	}
}

func (n *natsNode) stop() {
	n.Shutdown()
	n.WaitForShutdown()
}

// account configures JetStream, and an account "A" with the given limits for the user "ana".
func account(limits string) string {
	return `jetstream { store_dir: STORE, max_mem: 256MB, max_file: 256MB }
		accounts { A { jetstream { ` + limits + ` }, users: [{user: ana, password: word}] } }
	`
}

// startCluster starts three nodes, and waits until they have elected a leader.
func startCluster(t *testing.T, limits string) []*natsNode {
	t.Helper()
	if testing.Short() {
		t.Skip("a cluster's elections take seconds")
	}
	routes := []string{freeAddress(), freeAddress(), freeAddress()}
	var nodes []*natsNode
	for i, route := range routes {
		nodes = append(nodes, startNode(t, account(limits)+fmt.Sprintf(
			"server_name: n%d\ncluster { name: test, listen: %s, routes: [\"nats://%s\"] }", i, route, strings.Join(routes, `", "nats://`))))
	}
	await(t, "a leader that knows all three nodes", func() bool {
		return slices.ContainsFunc(nodes, func(n *natsNode) bool { return len(n.JetStreamClusterPeers()) == len(nodes) })
	})
	return nodes
}

func serversOf(nodes ...*natsNode) Servers {
	var urls []string
	for _, n := range nodes {
		urls = append(urls, "nats://ana:word@"+n.host)
	}
	return must(ParseServers(strings.Join(urls, ",")))
}

// await waits for a condition. The deadline is only there to end a test that has failed.
func await(t *testing.T, what string, met func() bool) {
	t.Helper()
	for deadline := time.Now().Add(3 * time.Minute); !met(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting for " + what)
		}
	}
}
