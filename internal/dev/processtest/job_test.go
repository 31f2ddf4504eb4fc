package processtest

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	natsserver "github.com/nats-io/nats-server/v2/server"
)

// With so small a table the proof takes a few seconds, and dozens of units.
var longProof = []string{"solve", "kalah", "--at-least", "9", "--table-up-to", "14", "--json"}

var workURL = regexp.MustCompile(`nats://\S+`)

// coordinator is a running "sower solve --job".
type coordinator struct {
	*exec.Cmd
	url    string
	stdout bytes.Buffer
}

func coordinate(t *testing.T, dir string, flags ...string) *coordinator {
	t.Helper()
	c := &coordinator{Cmd: sower(t, dir, append(append([]string{}, longProof...), append(flags, "--threads", "0", "--job", filepath.Join(dir, "job"))...)...)}
	c.Stdout = &c.stdout
	stderr, err := c.StderrPipe()
	check(t, err)
	check(t, c.Start())
	line, _ := bufio.NewReader(stderr).ReadString('\n')
	if c.url = workURL.FindString(line); c.url == "" {
		t.Fatalf("it said %q", line)
	}
	go func() { _, _ = io.Copy(io.Discard, stderr) }()
	return c
}

func (c *coordinator) mustRefuteNine(t *testing.T) {
	t.Helper()
	check(t, c.Wait())
	var result struct {
		Upper int
		Holds *bool
	}
	check(t, json.Unmarshal(c.stdout.Bytes(), &result))
	if result.Holds == nil || *result.Holds || result.Upper != 8 {
		t.Errorf("got %s", &c.stdout)
	}
}

func join(t *testing.T, url string) *exec.Cmd {
	t.Helper()
	worker := sower(t, t.TempDir(), "work", url, "--threads", "1", "--table-up-to", "14")
	check(t, worker.Start())
	return worker
}

func kill(t *testing.T, command *exec.Cmd) {
	t.Helper()
	check(t, command.Process.Kill())
	_ = command.Wait()
}

// awaitResults waits until the journal has so many more.
func awaitResults(t *testing.T, dir string, more int) {
	t.Helper()
	count := func() int {
		text, _ := os.ReadFile(filepath.Join(dir, "job", "results.log"))
		return bytes.Count(text, []byte("\n"))
	}
	for want, deadline := count()+more, time.Now().Add(2*time.Minute); count() < want; time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("no result came")
		}
	}
}

func freePort(t *testing.T) int {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	defer listener.Close()
	return listener.Addr().(*net.TCPAddr).Port
}

func refused(t *testing.T, command *exec.Cmd, status int, words string) {
	t.Helper()
	if said, _ := command.CombinedOutput(); command.ProcessState.ExitCode() != status || !strings.Contains(string(said), words) {
		t.Errorf("%v ended with %d and %q", command.Args, command.ProcessState.ExitCode(), said)
	}
}

func TestAJobOutlivesItsWorkersAndItsCoordinator(t *testing.T) {
	if testing.Short() {
		t.Skip("the program is not built with the race detector")
	}
	t.Parallel()
	dir, address := t.TempDir(), "127.0.0.1:"+strconv.Itoa(freePort(t))
	first := coordinate(t, dir, "--listen", address)
	refused(t, sower(t, dir, "work", "nats://guess@"+address), 2, "secret")
	refused(t, sower(t, dir, "work", "nats://"+address), 2, "secret")
	refused(t, sower(t, dir, "solve", "kalah", "--job", t.TempDir(), "--listen", address), 1, "in use")

	doomed := join(t, first.url)
	awaitResults(t, dir, 3)
	kill(t, doomed)
	lasting := join(t, first.url)
	awaitResults(t, dir, 2)
	kill(t, first.Cmd)

	second := coordinate(t, dir, "--listen", address)
	if second.url != first.url {
		t.Errorf("the URL changed from %s to %s", first.url, second.url)
	}
	second.mustRefuteNine(t)
	check(t, lasting.Wait())
}

func TestAJobOutlivesARestartOfItsCluster(t *testing.T) {
	if testing.Short() {
		t.Skip("the program is not built with the race detector")
	}
	t.Parallel()
	options := natsserver.Options{Host: "127.0.0.1", Port: freePort(t), JetStream: true, StoreDir: t.TempDir(), NoSigs: true, Username: "ana", Password: "word"}
	serve := func() *natsserver.Server {
		server, err := natsserver.NewServer(options.Clone())
		check(t, err)
		t.Cleanup(server.Shutdown)
		if server.Start(); !server.ReadyForConnections(time.Minute) {
			t.Fatal("the cluster did not start")
		}
		return server
	}
	dir, server, url := t.TempDir(), serve(), "nats://ana:word@127.0.0.1:"+strconv.Itoa(options.Port)
	c := coordinate(t, dir, "--nats", url)
	refused(t, sower(t, dir, "work", url+"/guess", "--wait", "1ms"), 1, "no job with that secret")
	workers := []*exec.Cmd{join(t, c.url), join(t, c.url)}
	awaitResults(t, dir, 3)
	server.Shutdown()
	server.WaitForShutdown()
	server = serve()
	c.mustRefuteNine(t)
	for _, worker := range workers {
		check(t, worker.Wait())
	}
	if left, err := server.Jsz(nil); err != nil || left.Streams != 0 {
		t.Errorf("the cluster keeps %+v: %v", left, err)
	}
}
