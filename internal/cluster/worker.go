package cluster

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/sync/errgroup"

	"github.com/sower/sower/internal/search/proof"
	"github.com/sower/sower/internal/text/i18n"
)

// DefaultWait is how long a worker usually waits for its coordinator.
const DefaultWait = 15 * time.Minute

// WorkOptions say how to work on another process's job.
type WorkOptions struct {
	Version string // of this program
	Config  proof.Config
	// Wait is how long to wait for a coordinator that has not started yet, or has gone.
	Wait time.Duration
	// Report is called with the work so far, from any goroutine.
	Report func(Contribution)
	// Warn is called when the coordinator is not there at the start, with the reason.
	Warn func(error)

	natsOptions []nats.Option
}

// Contribution is what a worker has done.
type Contribution struct {
	Units   int
	Nodes   uint64
	Waiting bool // for a coordinator that does not answer
}

// remoteWorker takes units from a job's queue, and sends back their results.
type remoteWorker struct {
	WorkOptions
	Address
	*Worker
	name string
	conn *nats.Conn
	js   jetstream.JetStream
	job  heartbeatReply // the coordinator's first reply

	mutex   sync.Mutex
	current *runningUnit // nil unless a unit is being searched
	units   int
}

type runningUnit struct {
	UnitKey
	message     jetstream.Msg
	nodesBefore uint64
	cancel      context.CancelFunc
}

var errDone = errors.New("the job is done")

// Work does a job's units until it is done or the context ends.
func Work(ctx context.Context, address Address, options WorkOptions) error {
	r := &remoteWorker{WorkOptions: options, Address: address, name: rand.Text()}
	err := r.waitForCoordinator(ctx)
	if r.conn != nil {
		defer r.conn.Close()
	}
	if ctx.Err() != nil {
		return nil // it was told to stop
	} else if err != nil {
		return err
	}
	if err := r.checkBuild(r.job); err != nil || r.job.Done {
		return err
	}
	if r.js, err = jetstream.New(r.conn); err != nil {
		return err
	}
	if r.Worker, err = NewWorker(r.job.Question, r.Config); err != nil {
		return err
	}
	defer r.Close()
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return r.heartbeatLoop(ctx) })
	group.Go(func() error { return r.unitLoop(ctx) })
	if err := group.Wait(); !errors.Is(err, errDone) {
		return err
	}
	r.Report(Contribution{Units: r.units, Nodes: r.prover.Nodes()})
	return nil
}

// waitForCoordinator connects and asks for the job, until a coordinator answers. A broken connection
// is replaced instead of left to reconnect, since only a first connection reports a wrong login.
func (r *remoteWorker) waitForCoordinator(ctx context.Context) error {
	warned := false
	return retry(ctx, time.Now().Add(r.Wait), func() (err error) {
		if r.conn != nil && !r.conn.IsConnected() {
			r.conn.Close()
			r.conn = nil
		}
		if r.conn == nil {
			r.conn, err = r.connect(r.natsOptions...)
		}
		if err == nil {
			if r.job, err = r.sendHeartbeat(ctx, heartbeat{Worker: r.name}, workerTimeout); err != nil {
				err = cmp.Or(r.checkPermissions(r.conn), r.absentError())
			}
		}
		if _, refused := errors.AsType[RefusalError](err); err != nil && !refused && !warned && ctx.Err() == nil {
			warned = true
			r.Warn(err)
		}
		return err
	})
}

func (r *remoteWorker) absentError() error {
	return i18n.NewError("job-absent", i18n.Values{"host": r.servers.hosts()})
}

func (r *remoteWorker) checkBuild(reply heartbeatReply) error {
	switch own := buildFor(r.Version, reply.Question); {
	case own.Protocol != reply.Build.Protocol || own.Version != reply.Build.Version:
		return RefusalError{i18n.NewError("job-version", i18n.Values{"theirs": i18n.Quote(reply.Build.Version), "own": i18n.Quote(own.Version)})}
	case own.Rules != reply.Build.Rules:
		return RefusalError{i18n.NewError("job-rules", i18n.Values{"rules": i18n.Quote(reply.Question.Rules)})}
	}
	return nil
}

func (r *remoteWorker) sendHeartbeat(ctx context.Context, h heartbeat, timeout time.Duration) (reply heartbeatReply, err error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	answer, err := r.conn.RequestWithContext(ctx, r.subject(heartbeatSubject), r.encode(h))
	if err == nil && !r.decode(answer.Data, &reply) {
		err = nats.ErrInvalidMsg
	}
	return reply, err
}

// heartbeatLoop tells the coordinator and the queue that the worker is alive, and acts on the replies.
func (r *remoteWorker) heartbeatLoop(ctx context.Context) error {
	for answered := time.Now(); ctx.Err() == nil; sleep(ctx, heartbeatEvery) {
		h := heartbeat{Worker: r.name, Joined: true}
		r.mutex.Lock()
		current, done := r.current, Contribution{r.units, r.prover.Nodes(), time.Since(answered) > workerTimeout}
		r.mutex.Unlock()
		if current != nil {
			h.Unit, h.Nodes = &current.UnitKey, done.Nodes-current.nodesBefore
			_ = current.message.InProgress() // if this is lost, the unit is done twice
		}
		r.Report(done)
		if err := r.checkPermissions(r.conn); err != nil {
			return err
		}
		reply, err := r.sendHeartbeat(ctx, h, time.Second)
		switch {
		case err != nil && time.Since(answered) > r.Wait:
			return r.absentError()
		case err != nil:
			continue
		case reply.Done:
			return errDone
		case reply.Build != r.job.Build: // the coordinator came back as another version
			return r.checkBuild(reply)
		case reply.Cancel && current != nil:
			current.cancel()
		}
		answered = time.Now()
	}
	return nil
}

func (r *remoteWorker) unitLoop(ctx context.Context) error {
	var consumer jetstream.Consumer
	for ctx.Err() == nil {
		message, err := r.nextMessage(ctx, &consumer)
		var unit Unit
		switch {
		case err != nil:
		case !r.decode(message.Data(), &unit):
			_ = message.Term() // it was not signed with the job's secret
		default:
			if err := r.doUnit(ctx, message, unit); err != nil {
				return err
			}
		}
	}
	return nil
}

// nextMessage waits a moment for a unit. The consumer is looked up again after any error, since the
// coordinator may have replaced the queue.
func (r *remoteWorker) nextMessage(ctx context.Context, consumer *jetstream.Consumer) (message jetstream.Msg, err error) {
	wait, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	if *consumer == nil {
		*consumer, err = r.js.Consumer(wait, r.stream(), unitsSubject)
	}
	if err == nil {
		message, err = (*consumer).Next(jetstream.FetchContext(wait))
	}
	if err != nil && !errors.Is(err, nats.ErrTimeout) {
		*consumer = nil
		sleep(ctx, heartbeatEvery)
	}
	return message, err
}

func (r *remoteWorker) doUnit(ctx context.Context, message jetstream.Msg, unit Unit) error {
	searching, cancel := context.WithCancel(ctx)
	defer cancel()
	r.mutex.Lock()
	r.current = &runningUnit{unit.UnitKey, message, r.prover.Nodes(), cancel}
	r.mutex.Unlock()
	result, err := r.Do(searching, unit)
	// From here the worker counts as idle, so that the coordinator notices a queue that takes no results.
	r.mutex.Lock()
	r.current, r.units = nil, r.units+1
	r.mutex.Unlock()
	if err == nil && r.publishResult(ctx, result) {
		_ = message.Ack() // if this is lost, the unit is done twice
	} else {
		_ = message.Nak() // if this is lost, the unit goes to another worker later
	}
	return err
}

// publishResult tries until the queue accepts a result. A worker that is stopping tries once.
func (r *remoteWorker) publishResult(ctx context.Context, result Result) (accepted bool) {
	return retry(ctx, time.Now().Add(forever), func() error { return publish(ctx, r.js, r.subject(resultsSubject), r.encode(result)) }) == nil
}
