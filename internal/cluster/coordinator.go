package cluster

import (
	"context"
	"errors"
	"net/url"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/sync/errgroup"

	"github.com/sower/sower/internal/search/proof"
	"github.com/sower/sower/internal/text/i18n"
)

// Sharing says how a job is shared with workers.
type Sharing struct {
	Version string  // of this program
	Server  *Server // if nil, Cluster is used
	Cluster url.URL
	// Own is for this process's worker. With no threads there is none.
	Own proof.Config
	// Ready is told the workers' URL, once they can join.
	Ready  func(url string)
	Report func(Progress)
	Warn   func(error)
}

// coordinator keeps as many units in the queue as there are workers, and no more, since every
// result changes which are the best.
type coordinator struct {
	*Folder
	Sharing
	Address
	build   build
	conn    *nats.Conn
	queue   jetstream.JetStream
	hellos  chan *nats.Msg
	workers map[string]presence
	status  Status
}

type presence struct {
	hello
	seen time.Time
}

// queueError is a fault after which the queue is set up again.
type queueError struct{ error }

// Share has workers do the job, until it is done or the context ends.
func (f *Folder) Share(ctx context.Context, sharing Sharing) (err error) {
	const mostHellos = 1 << 14
	c := &coordinator{
		Folder: f, Sharing: sharing, Address: Address{sharing.Cluster, f.Secret}, build: buildFor(sharing.Version, f.Question),
		hellos: make(chan *nats.Msg, mostHellos), workers: map[string]presence{}, status: f.Status(),
	}
	var route []nats.Option
	if sharing.Server != nil {
		c.Address, route = sharing.Server.Address, []nats.Option{nats.InProcessServer(sharing.Server.nats)}
	}
	if c.conn, c.queue, err = c.connect(route...); err != nil {
		return err
	}
	defer c.conn.Close()
	if _, err := c.conn.ChanSubscribe(c.subject(hellos), c.hellos); err != nil {
		return err
	}
	inbox, err := c.setUp(ctx)
	if err != nil {
		return i18n.NewError("job-queue", i18n.Values{"host": c.server.Host, "cause": err})
	}
	c.Ready(c.String())

	group, running := errgroup.WithContext(ctx)
	working, dismiss := context.WithCancel(running)
	defer dismiss()
	if c.Own.Threads > 0 {
		group.Go(func() error {
			return Work(working, c.Address, Working{Version: c.Version, Config: c.Own, Report: func(Contribution) {}, route: route})
		})
	}
	group.Go(func() error {
		defer dismiss()
		return c.run(running, inbox)
	})
	return group.Wait()
}

// setUp makes the job's stream anew, and returns the consumer of its results.
func (c *coordinator) setUp(ctx context.Context) (jetstream.Consumer, error) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), silence)
	defer cancel()
	c.Recall()
	stream, err := c.queue.CreateOrUpdateStream(ctx, jetstream.StreamConfig{
		Name: c.stream(), Subjects: []string{c.subject(units), c.subject(results)}, Retention: jetstream.WorkQueuePolicy, Storage: jetstream.MemoryStorage,
	})
	if err != nil {
		return nil, err
	}
	// Results from before are kept, but not units, which the job no longer knows to be out.
	if err := stream.Purge(ctx, jetstream.WithPurgeSubject(c.subject(units))); err != nil {
		return nil, err
	}
	consumer := func(kind string) (jetstream.Consumer, error) {
		return stream.CreateOrUpdateConsumer(ctx, jetstream.ConsumerConfig{
			Durable: kind, FilterSubject: c.subject(kind), AckWait: silence, MaxAckPending: -1, MaxWaiting: cap(c.hellos),
		})
	}
	if _, err := consumer(units); err != nil {
		return nil, err
	}
	return consumer(results)
}

func (c *coordinator) run(ctx context.Context, inbox jetstream.Consumer) error {
	for {
		err := c.serve(ctx, inbox)
		if _, broken := errors.AsType[queueError](err); !broken {
			return err
		}
		c.Warn(i18n.NewError("job-queue-lost", i18n.Values{"host": c.server.Host, "cause": err}))
		for err != nil {
			select {
			case <-ctx.Done():
				return nil
			case <-time.After(time.Second):
				inbox, err = c.setUp(ctx)
			}
		}
	}
}

// serve runs until the job is done or the context ends, and then for a moment in which the workers
// learn of it, and hand in their units.
func (c *coordinator) serve(ctx context.Context, inbox jetstream.Consumer) error {
	arrivals, left := make(chan jetstream.Msg, cap(c.hellos)), make(chan struct{})
	consuming, err := inbox.Consume(func(m jetstream.Msg) {
		select {
		case arrivals <- m:
		case <-left:
		}
	})
	if err != nil {
		return queueError{err}
	}
	defer consuming.Stop()
	defer close(left)
	ticker, checked := time.NewTicker(reportEvery), time.Now()
	defer ticker.Stop()
	var leaveBy time.Time
	allBack := time.Now().Add(4 * helloEvery) // the workers of an earlier run
	for err == nil {
		changed := true
		select {
		case m := <-arrivals:
			// Choosing units costs a pass over the tree, which serves all the results that have come.
			for err = c.take(m); err == nil && len(arrivals) > 0; {
				err = c.take(<-arrivals)
			}
		case m := <-c.hellos:
			changed = c.greet(m, ctx.Err() != nil)
		case <-ticker.C:
			if c.report(); time.Since(checked) > silence {
				checked, err = time.Now(), c.checkQueue(ctx, inbox)
			}
		}
		if changed && err == nil && ctx.Err() == nil {
			err = c.handOut(ctx)
		}
		if stopping := c.status.Done || ctx.Err() != nil; stopping && leaveBy.IsZero() {
			leaveBy = time.Now().Add(4 * helloEvery)
		} else if now := time.Now(); stopping && (now.After(leaveBy) || len(c.workers) == 0 && now.After(allBack)) {
			return c.leave(ctx)
		}
	}
	return err
}

// checkQueue notices that a cluster has lost the stream, which is only in its memory.
func (c *coordinator) checkQueue(ctx context.Context, inbox jetstream.Consumer) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), silence)
	defer cancel()
	if _, err := inbox.Info(ctx); err != nil {
		return queueError{err}
	}
	return nil
}

func (c *coordinator) leave(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
	defer cancel()
	_ = c.queue.DeleteStream(ctx, c.stream()) // at worst an empty stream stays, for the next run
	return nil
}

func (c *coordinator) take(m jetstream.Msg) error {
	var result Result
	if c.unseal(m.Data(), &result) {
		if err := c.Record(result); err != nil {
			return err
		}
	}
	_ = m.Ack() // a result that comes twice does no harm
	return nil
}

// greet answers a worker, and reports whether it is new.
func (c *coordinator) greet(m *nats.Msg, stopping bool) (joined bool) {
	var h hello
	if !c.unseal(m.Data, &h) {
		return false
	}
	_, known := c.workers[h.Worker]
	if delete(c.workers, h.Worker); h.Joined && !c.status.Done {
		c.workers[h.Worker] = presence{h, time.Now()}
	}
	drop := h.Unit != nil && (stopping || !c.Wanted(*h.Unit))
	_ = m.Respond(c.seal(welcome{c.build, c.Question, c.status.Done, drop})) // the worker will ask again
	return h.Joined && !known
}

func (c *coordinator) handOut(ctx context.Context) error {
	c.status = c.Status()
	for _, unit := range c.Next(len(c.workers)-c.Pending(), max(1, len(c.workers))) {
		if _, err := c.queue.Publish(context.WithoutCancel(ctx), c.subject(units), c.seal(unit)); err != nil {
			return queueError{err}
		}
	}
	return nil
}

func (c *coordinator) report() {
	now := Progress{Status: c.status}
	for name, w := range c.workers {
		if time.Since(w.seen) > silence {
			delete(c.workers, name)
		} else if now.Workers++; w.Unit != nil {
			now.Nodes += w.Nodes
		}
	}
	c.Report(now)
}
