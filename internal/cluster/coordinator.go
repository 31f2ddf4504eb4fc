package cluster

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/sync/errgroup"

	"github.com/sower/sower/internal/search/proof"
	"github.com/sower/sower/internal/text/i18n"
)

const (
	// connectTimeout and setUpTimeout are how long a coordinator that is starting tries to reach a
	// server, and then to create the queue. The second outlasts the election of a cluster's leader.
	connectTimeout = 3 * time.Second
	setUpTimeout   = 30 * time.Second
	// defaultStallTimeout is how long a unit may go unclaimed while a worker is idle before the queue
	// counts as broken. It is longer than the queue takes to redeliver a dead worker's unit.
	defaultStallTimeout = 2 * workerTimeout
)

// ShareOptions say how a job is shared with workers.
type ShareOptions struct {
	Version string  // of this program
	Server  *Server // the embedded server; if nil, Cluster is used
	Cluster Servers
	// LocalWorker configures the worker inside this process. With no threads there is none.
	LocalWorker proof.Config
	// Ready is called with the workers' URL, once they can join.
	Ready  func(url string)
	Report func(Progress)
	Warn   func(error)

	stallTimeout time.Duration // 0 for the default
}

// coordinator keeps one unit pending for each worker, and no more, since every result changes
// which units are best.
//
// It does not rely on the queue to keep anything. Heartbeats tell it which units are being searched,
// so it notices a unit or a result that was lost for any reason, and sends the unit again.
type coordinator struct {
	*Folder
	ShareOptions
	Address
	build      build
	queue      *queue
	heartbeats chan *nats.Msg
	workers    map[string]workerState
	sent       map[UnitKey]*sentUnit // the job's pending units
	status     Status

	checked    time.Time // when stalled was last called
	pauseUntil time.Time // no unit is published before this, after a failure
}

// workerState is a worker's last heartbeat, and when it came.
type workerState struct {
	heartbeat
	seen time.Time
}

// sentUnit is a unit that has no result yet.
type sentUnit struct {
	Unit
	published bool
	unclaimed time.Duration // for which no worker has been searching it, although one was idle
}

// Share has workers do the job, until it is done or the context ends.
func (f *Folder) Share(ctx context.Context, options ShareOptions) (err error) {
	c := &coordinator{
		Folder: f, ShareOptions: options, Address: Address{servers: options.Cluster, secret: f.Secret}, build: buildFor(options.Version, f.Question),
		heartbeats: make(chan *nats.Msg, maxWorkers), workers: map[string]workerState{}, sent: map[UnitKey]*sentUnit{}, status: f.Status(),
	}
	var natsOptions []nats.Option
	if options.Server != nil {
		c.Address, natsOptions = options.Server.Address, []nats.Option{nats.InProcessServer(options.Server.nats)}
	}
	var conn *nats.Conn
	err = retry(ctx, time.Now().Add(connectTimeout), func() (err error) {
		conn, err = c.connect(natsOptions...)
		return err
	})
	if err != nil {
		return err
	}
	defer conn.Close()
	if c.queue, err = newQueue(c.Address, conn); err != nil {
		return err
	}
	defer c.removeQueue(ctx)
	if _, err := conn.ChanSubscribe(c.subject(heartbeatSubject), c.heartbeats); err != nil {
		return err
	}
	err = retry(ctx, time.Now().Add(setUpTimeout), func() error { return c.queue.recreate(withoutDeadline{ctx}) })
	if ctx.Err() != nil {
		return nil // it was told to stop
	} else if err = cmp.Or(err, c.checkPermissions(conn)); err != nil {
		return err
	}
	c.Ready(c.String())

	group, running := errgroup.WithContext(ctx)
	working, stopWorker := context.WithCancel(running)
	defer stopWorker()
	if c.LocalWorker.Threads > 0 {
		group.Go(func() error {
			return Work(working, c.Address, WorkOptions{
				Version: c.Version, Config: c.LocalWorker, Wait: forever, Report: func(Contribution) {}, Warn: func(error) {}, natsOptions: natsOptions,
			})
		})
	}
	group.Go(func() error {
		defer stopWorker()
		return c.run(running)
	})
	return group.Wait()
}

// forever is a wait that no job reaches.
const forever = 100 * 365 * 24 * time.Hour

// withoutDeadline hides a context's deadline, but still ends with it. JetStream applies apiTimeout
// only to a context that has no deadline, and the job's own may be days away.
type withoutDeadline struct{ context.Context }

func (withoutDeadline) Deadline() (time.Time, bool) { return time.Time{}, false }

// run serves the workers until the job is done or the context ends. It then goes on for a moment,
// so that the workers learn of it and hand in what they have.
func (c *coordinator) run(ctx context.Context) (err error) {
	ticker := time.NewTicker(reportEvery)
	defer ticker.Stop()
	var stopBy time.Time
	rejoinedBy := time.Now().Add(4 * heartbeatEvery) // the workers of an earlier run
	for c.checked = time.Now(); err == nil; {
		changed := true
		select {
		case m := <-c.queue.results:
			// Choosing units costs a pass over the tree, so record every waiting result first.
			for err = c.recordResult(m); err == nil && len(c.queue.results) > 0; {
				err = c.recordResult(<-c.queue.results)
			}
		case m := <-c.heartbeats:
			changed = c.answerHeartbeat(m, ctx.Err() != nil)
		case <-ticker.C:
			if c.report(); stopBy.IsZero() && c.stalled() {
				c.replaceQueue(ctx)
			}
		}
		if changed && err == nil && ctx.Err() == nil {
			c.publishUnits(ctx)
		}
		switch now := time.Now(); {
		case stopBy.IsZero() && c.status.Done:
			stopBy = now.Add(workerTimeout) // a worker that is reconnecting must hear of it too
		case stopBy.IsZero() && ctx.Err() != nil:
			stopBy = now.Add(4 * heartbeatEvery)
		case !stopBy.IsZero() && (now.After(stopBy) || len(c.workers) == 0 && now.After(rejoinedBy)):
			return err
		}
	}
	return err
}

// stalled reports whether some unit has gone unclaimed for too long while a worker was idle.
func (c *coordinator) stalled() (stalled bool) {
	// The cap keeps a pause of this process, such as a laptop's sleep, from counting in full.
	elapsed := min(time.Since(c.checked), 4*reportEvery)
	c.checked = time.Now()
	claimed, anyIdle := c.claimedUnits()
	for key, unit := range c.sent {
		if claimed[key] {
			unit.unclaimed = 0
		} else if anyIdle {
			unit.unclaimed += elapsed
		}
		stalled = stalled || unit.unclaimed > cmp.Or(c.stallTimeout, defaultStallTimeout)
	}
	return stalled
}

// claimedUnits returns the units that workers are searching, and whether any worker has none.
func (c *coordinator) claimedUnits() (claimed map[UnitKey]bool, anyIdle bool) {
	claimed = map[UnitKey]bool{}
	for _, worker := range c.workers {
		if worker.Unit == nil {
			anyIdle = true
		} else {
			claimed[*worker.Unit] = true
		}
	}
	return claimed, anyIdle
}

// replaceQueue tries until it has a new queue or the context ends. The units that no worker is
// searching are then published again.
func (c *coordinator) replaceQueue(ctx context.Context) {
	c.Warn(i18n.NewError("job-queue-lost", i18n.Values{"host": c.servers.hosts()}))
	warned := map[string]bool{}
	for ; ctx.Err() == nil; sleep(ctx, time.Second) {
		err := c.queue.recreate(withoutDeadline{ctx})
		if err == nil {
			break
		}
		if coded, ok := errors.AsType[i18n.Coded](err); ok && !warned[coded.Code()] && ctx.Err() == nil {
			warned[coded.Code()] = true
			c.Warn(err)
		}
	}
	claimed, _ := c.claimedUnits()
	for key, unit := range c.sent {
		unit.published, unit.unclaimed = claimed[key], 0
	}
}

func (c *coordinator) removeQueue(ctx context.Context) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
	defer cancel()
	_ = c.queue.remove(ctx) // at worst the stream stays until the job's next run replaces it
}

func (c *coordinator) recordResult(m jetstream.Msg) error {
	var result Result
	if c.decode(m.Data(), &result) {
		if err := c.Record(result); err != nil {
			return err
		}
		delete(c.sent, result.UnitKey)
	}
	_ = m.Ack() // a result that comes twice does no harm
	return nil
}

// answerHeartbeat answers a worker, and reports whether it is new.
func (c *coordinator) answerHeartbeat(m *nats.Msg, stopping bool) (joined bool) {
	var h heartbeat
	if !c.decode(m.Data, &h) {
		return false
	}
	_, known := c.workers[h.Worker]
	if delete(c.workers, h.Worker); h.Joined && !c.status.Done {
		c.workers[h.Worker] = workerState{h, time.Now()}
	}
	cancel := h.Unit != nil && (stopping || !c.Wanted(*h.Unit))
	_ = m.Respond(c.encode(heartbeatReply{c.build, c.Question, c.status.Done, cancel})) // the worker will ask again
	return h.Joined && !known
}

// publishUnits tops up the pending units to one for each worker, and publishes those that are not
// in the queue. A failure is normal while a cluster elects a leader; a lasting one shows as a stall.
func (c *coordinator) publishUnits(ctx context.Context) {
	c.status = c.Status()
	for _, unit := range c.Next(len(c.workers)-c.Pending(), max(1, len(c.workers))) {
		c.sent[unit.UnitKey] = &sentUnit{Unit: unit}
	}
	for _, unit := range c.sent {
		if unit.published || c.status.Done || time.Now().Before(c.pauseUntil) {
			continue
		}
		if unit.published = publish(ctx, c.queue.js, c.subject(unitsSubject), c.encode(unit.Unit)) == nil; !unit.published {
			c.pauseUntil = time.Now().Add(time.Second) // leaves time to answer heartbeats
		}
	}
}

// report forgets the workers that have gone silent, and reports the progress.
func (c *coordinator) report() {
	now := Progress{Status: c.status}
	for name, w := range c.workers {
		if time.Since(w.seen) > workerTimeout {
			delete(c.workers, name)
		} else if now.Workers++; w.Unit != nil {
			now.Nodes += w.Nodes
		}
	}
	c.Report(now)
}
