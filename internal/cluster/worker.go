package cluster

import (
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

// patience is how long a worker waits for a coordinator that has gone.
const patience = 15 * time.Minute

// Working says how to work on another process's job.
type Working struct {
	Version string // of this program
	Config  proof.Config
	// Report is told of the work so far, from any goroutine.
	Report func(Contribution)
	route  []nats.Option
}

// Contribution is what a worker has done.
type Contribution struct {
	Units   int
	Nodes   uint64
	Waiting bool // for a coordinator that does not answer
}

// remote is a worker at the far end of the queue.
type remote struct {
	Working
	Address
	*Worker
	name  string
	conn  *nats.Conn
	queue jetstream.JetStream
	first welcome

	mutex   sync.Mutex
	current *task // nil between units
	units   int
}

type task struct {
	UnitKey
	message     jetstream.Msg
	nodesBefore uint64
	drop        context.CancelFunc
}

var errDone = errors.New("the job is done")

// Work does a job's units until it is done or the context ends.
func Work(ctx context.Context, address Address, working Working) (err error) {
	r := &remote{Working: working, Address: address, name: rand.Text()}
	if r.conn, r.queue, err = address.connect(working.route...); err != nil {
		return err
	}
	defer r.conn.Close()
	if r.first, err = r.ask(ctx, hello{Worker: r.name}, silence); err != nil {
		if ctx.Err() != nil {
			return nil // it was told to stop
		}
		return i18n.NewError("job-absent", i18n.Values{"host": r.server.Host})
	}
	if err := r.checkBuild(r.first); err != nil || r.first.Done {
		return err
	}
	if r.Worker, err = NewWorker(r.first.Question, r.Config); err != nil {
		return err
	}
	defer r.Close()
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return r.keepInTouch(ctx) })
	group.Go(func() error { return r.doUnits(ctx) })
	if err := group.Wait(); !errors.Is(err, errDone) {
		return err
	}
	r.Report(Contribution{Units: r.units, Nodes: r.prover.Nodes()})
	return nil
}

func (r *remote) checkBuild(w welcome) error {
	switch own := buildFor(r.Version, w.Question); {
	case own.Protocol != w.Build.Protocol || own.Version != w.Build.Version:
		return RefusalError{i18n.NewError("job-version", i18n.Values{"theirs": i18n.Quote(w.Build.Version), "own": i18n.Quote(own.Version)})}
	case own.Rules != w.Build.Rules:
		return RefusalError{i18n.NewError("job-rules", i18n.Values{"rules": i18n.Quote(w.Question.Rules)})}
	}
	return nil
}

func (r *remote) ask(ctx context.Context, h hello, wait time.Duration) (w welcome, err error) {
	ctx, cancel := context.WithTimeout(ctx, wait)
	defer cancel()
	answer, err := r.conn.RequestWithContext(ctx, r.subject(hellos), r.seal(h))
	if err == nil && !r.unseal(answer.Data, &w) {
		err = nats.ErrInvalidMsg
	}
	return w, err
}

// keepInTouch tells the coordinator and the queue that the worker lives.
func (r *remote) keepInTouch(ctx context.Context) error {
	for answered := time.Now(); ctx.Err() == nil; pause(ctx, helloEvery) {
		h := hello{Worker: r.name, Joined: true}
		r.mutex.Lock()
		current, done := r.current, Contribution{r.units, r.prover.Nodes(), time.Since(answered) > silence}
		r.mutex.Unlock()
		if current != nil {
			h.Unit, h.Nodes = &current.UnitKey, done.Nodes-current.nodesBefore
			_ = current.message.InProgress() // if this is lost, the unit is done twice
		}
		r.Report(done)
		w, err := r.ask(ctx, h, time.Second)
		switch {
		case err != nil && time.Since(answered) > patience:
			return i18n.NewError("job-absent", i18n.Values{"host": r.server.Host})
		case err != nil:
			continue
		case w.Done:
			return errDone
		case w.Build != r.first.Build: // the coordinator came back as another version
			return r.checkBuild(w)
		case w.Drop:
			current.drop()
		}
		answered = time.Now()
	}
	return nil
}

func pause(ctx context.Context, length time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(length):
	}
}

func (r *remote) doUnits(ctx context.Context) error {
	var consumer jetstream.Consumer
	for ctx.Err() == nil {
		message, err := r.nextMessage(ctx, &consumer)
		var unit Unit
		switch {
		case err != nil:
		case !r.unseal(message.Data(), &unit):
			_ = message.Term() // it is not the job's
		default:
			if err := r.doUnit(ctx, message, unit); err != nil {
				return err
			}
		}
	}
	return nil
}

// nextMessage waits a moment for a unit. The consumer is looked up again after any fault, since a
// coordinator that restarts makes a new one.
func (r *remote) nextMessage(ctx context.Context, consumer *jetstream.Consumer) (message jetstream.Msg, err error) {
	wait, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	if *consumer == nil {
		*consumer, err = r.queue.Consumer(wait, r.stream(), units)
	}
	if err == nil {
		message, err = (*consumer).Next(jetstream.FetchContext(wait))
	}
	if err != nil && !errors.Is(err, nats.ErrTimeout) {
		*consumer = nil
		pause(ctx, helloEvery)
	}
	return message, err
}

func (r *remote) doUnit(ctx context.Context, message jetstream.Msg, unit Unit) error {
	searching, drop := context.WithCancel(ctx)
	defer drop()
	r.mutex.Lock()
	r.current = &task{unit.UnitKey, message, r.prover.Nodes(), drop}
	r.mutex.Unlock()
	result, err := r.Do(searching, unit)
	if err == nil && r.handIn(ctx, result) {
		_ = message.Ack() // if this is lost, the unit is done twice
	} else {
		_ = message.Nak() // likewise, it then goes to another only later
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.current, r.units = nil, r.units+1
	return err
}

// handIn tries until the queue takes a result. A worker that is stopping tries once.
func (r *remote) handIn(ctx context.Context, result Result) (taken bool) {
	for {
		wait, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
		_, err := r.queue.Publish(wait, r.subject(results), r.seal(result))
		if cancel(); err == nil || ctx.Err() != nil {
			return err == nil
		}
		pause(ctx, helloEvery)
	}
}
