package cluster

import (
	"context"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

// sharedJob is a coordinator that runs in the background, with no worker of its own.
type sharedJob struct {
	t        *testing.T
	ctx      context.Context
	folder   *Folder
	address  Address
	js       jetstream.JetStream // the test's own connection
	running  sync.WaitGroup
	replaced atomic.Bool // the coordinator has warned of a broken queue
}

func newSharedJob(t *testing.T, servers Servers) *sharedJob {
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	j := &sharedJob{t: t, ctx: ctx, folder: must(Open(t.TempDir(), smallKalah(t), nil))}
	j.folder.MinUnitNodes = 5000
	j.address = must(ParseAddress(Address{servers: servers, secret: j.folder.Secret}.String()))
	t.Cleanup(func() {
		cancel()
		j.running.Wait()
		j.folder.Close()
	})
	return j
}

// start runs the coordinator, and returns once workers can join.
func (j *sharedJob) start(stallTimeout time.Duration) {
	ready := make(chan bool, 2)
	j.running.Go(func() {
		err := j.folder.Share(j.ctx, ShareOptions{
			Cluster: j.address.servers, stallTimeout: stallTimeout, Ready: func(string) { ready <- true }, Report: func(Progress) {},
			Warn: func(err error) {
				j.t.Log(err)
				j.replaced.Store(true)
			},
		})
		if ready <- false; err != nil {
			j.t.Error(err)
		}
	})
	if !<-ready {
		j.t.FailNow()
	}
	conn := must(j.address.connect())
	j.t.Cleanup(conn.Close)
	j.js = must(jetstream.New(conn))
}

func (j *sharedJob) addWorker(warn func(error)) {
	j.running.Go(func() {
		if err := Work(j.ctx, j.address, WorkOptions{Config: config(12), Wait: DefaultWait, Report: func(Contribution) {}, Warn: warn}); err != nil {
			j.t.Error(err)
		}
	})
}

func (j *sharedJob) streamInfo() (info *jetstream.StreamInfo) {
	await(j.t, "the stream", func() bool {
		stream, err := j.js.Stream(j.t.Context(), j.address.stream())
		if err == nil {
			info = stream.CachedInfo()
		}
		return err == nil
	})
	return info
}

// queueFirstUnit sends the heartbeats of a worker that takes no unit, until one is in the queue.
func (j *sharedJob) queueFirstUnit() {
	await(j.t, "a unit", func() bool {
		_ = j.js.Conn().Publish(j.address.subject(heartbeatSubject), j.address.encode(heartbeat{Worker: "idle", Joined: true}))
		return j.streamInfo().State.Msgs == 1
	})
	// With Joined false the coordinator forgets the worker, and the unit stays queued.
	must(j.js.Conn().Request(j.address.subject(heartbeatSubject), j.address.encode(heartbeat{Worker: "idle"}), time.Minute))
}

// finish adds two workers, and checks that the job ends with the right value.
func (j *sharedJob) finish() {
	j.addWorker(func(error) {})
	j.addWorker(func(error) {})
	j.running.Wait()
	if status := j.folder.Status(); !status.Done || status.Lower != 2 || status.Upper != 2 {
		j.t.Errorf("the job ended at %+v", status)
	}
}

func (j *sharedJob) streamLeader(nodes []*natsNode) (leader *natsNode) {
	await(j.t, "the stream's leader", func() bool {
		i := slices.IndexFunc(nodes, func(n *natsNode) bool { return n.JetStreamIsStreamLeader("A", j.address.stream()) })
		leader = nodes[max(i, 0)]
		return i >= 0
	})
	return leader
}

func TestAJobOutlivesOneDeadNodeOfThree(t *testing.T) {
	t.Parallel()
	nodes := startCluster(t, "")
	job := newSharedJob(t, serversOf(nodes...))
	job.start(0)
	if config := job.streamInfo().Config; config.Replicas != 3 || config.Storage != jetstream.FileStorage {
		t.Errorf("the stream is %+v", config)
	}
	job.queueFirstUnit()
	job.streamLeader(nodes).stop()
	job.finish()
}

func TestAJobStartsWhileOneNodeOfThreeIsDead(t *testing.T) {
	t.Parallel()
	nodes := startCluster(t, "")
	nodes[slices.IndexFunc(nodes, func(n *natsNode) bool { return !n.JetStreamIsLeader() })].stop()
	job := newSharedJob(t, serversOf(nodes...))
	job.start(0)
	job.finish()
}

// The account has room for one replica, in memory, so the queue is gone with its node.
func TestAJobOutlivesTheOnlyNodeWithItsQueue(t *testing.T) {
	t.Parallel()
	for name, restart := range map[string]bool{"restarted": true, "dead": false} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			nodes := startCluster(t, "max_file: 0, max_mem: 2MB, max_bytes_required: true")
			job := newSharedJob(t, serversOf(nodes...))
			job.start(2 * time.Second)
			if config := job.streamInfo().Config; config.Replicas != 1 || config.Storage != jetstream.MemoryStorage {
				t.Errorf("the stream is %+v", config)
			}
			job.queueFirstUnit()
			leader := job.streamLeader(nodes)
			if leader.stop(); restart {
				leader.start()
			}
			if job.finish(); !job.replaced.Load() {
				t.Error("there was no warning")
			}
		})
	}
}

func TestAUnitThatVanishesFromAHealthyQueueIsSentAgain(t *testing.T) {
	t.Parallel()
	job := newSharedJob(t, serversOf(startNode(t, account(""))))
	job.start(time.Second)
	job.queueFirstUnit()
	if err := must(job.js.Stream(t.Context(), job.address.stream())).Purge(t.Context()); err != nil {
		t.Fatal(err)
	}
	if job.finish(); !job.replaced.Load() {
		t.Error("there was no warning")
	}
}

func TestAJobFitsItsAccountsLimits(t *testing.T) {
	t.Parallel()
	for limits, want := range map[string]jetstream.StreamConfig{
		"max_mem: 0":                      {Storage: jetstream.FileStorage, MaxBytes: -1},
		"max_file: 0, max_ack_pending: 9": {Storage: jetstream.MemoryStorage, MaxBytes: -1},
		"max_bytes_required: true":        {Storage: jetstream.FileStorage, MaxBytes: 16 << 20},
		"max_bytes_required: true, max_mem: 0, disk_max_stream_bytes: 2MB, max_streams: 1": {Storage: jetstream.FileStorage, MaxBytes: 1 << 20},
	} {
		t.Run(limits, func(t *testing.T) {
			t.Parallel()
			node := startNode(t, account(limits))
			job := newSharedJob(t, serversOf(node))
			job.start(0)
			if got := job.streamInfo().Config; got.Storage != want.Storage || got.MaxBytes != want.MaxBytes {
				t.Errorf("the stream is %+v", got)
			}
			if job.finish(); must(node.Jsz(nil)).Streams != 0 {
				t.Error("the stream was left behind")
			}
		})
	}
}

func TestAClusterThatCannotHoldTheQueueIsToldWhy(t *testing.T) {
	t.Parallel()
	const users = "users: [{user: ana, password: word}]"
	for _, c := range []struct{ config, code, words string }{
		{"authorization { " + users + " }", "job-no-jetstream", ""},
		{"jetstream { store_dir: STORE }\naccounts { A { " + users + " } }", "job-no-jetstream", ""},
		{account("max_mem: 0, max_file: 1KB, max_bytes_required: true"), "job-queue-limits", "insufficient storage"},
		{account("max_consumers: 1"), "job-queue-limits", "consumers limit"},
		{strings.Replace(account(""), "password: word", `password: word, permissions: { subscribe: "_INBOX.>" }`, 1), "job-forbidden", "Subscription"},
	} {
		job := newSharedJob(t, serversOf(startNode(t, c.config)))
		err := job.folder.Share(job.ctx, ShareOptions{Cluster: job.address.servers, Ready: func(string) { t.Fatalf("it started with %s", c.config) }})
		if codeOf(err) != c.code || !strings.Contains(err.Error(), c.words) {
			t.Errorf("%s: got %v, want %s", c.config, err, c.code)
		}
	}
}

func TestWorkersWaitForTheServerAndThenForTheCoordinator(t *testing.T) {
	t.Parallel()
	node := startNode(t, account(""))
	node.stop()
	job, warnings := newSharedJob(t, serversOf(node)), make(chan string, 2)
	warn := func(err error) { warnings <- codeOf(err) }
	job.addWorker(warn)
	first := <-warnings
	node.start()
	job.addWorker(warn)
	if second := <-warnings; first != "job-unreachable" || second != "job-absent" {
		t.Errorf("the warnings were %s and %s", first, second)
	}
	job.start(0)
	if job.running.Wait(); !job.folder.Status().Done {
		t.Errorf("the job ended at %+v", job.folder.Status())
	}
	if err := Work(t.Context(), job.address, WorkOptions{Wait: time.Millisecond, Warn: warn}); codeOf(err) != "job-absent" {
		t.Errorf("a worker whose wait was over returned %v", err)
	}
}

func TestTheEmbeddedServersTokenCannotSignResults(t *testing.T) {
	folder := must(Open(t.TempDir(), smallKalah(t), nil))
	defer folder.Close()
	server := must(folder.Listen("127.0.0.1:0"))
	defer server.Close()
	conn := must(must(ParseAddress(server.String())).connect())
	defer conn.Close()
	if sent := conn.Opts.Servers[0]; strings.Contains(sent, folder.Secret) || server.decode(Address{secret: server.loginToken()}.encode(Result{}), new(Result)) {
		t.Errorf("the worker logs in with %s", sent)
	}
}
