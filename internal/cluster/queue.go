package cluster

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/sower/sower/internal/text/i18n"
)

const (
	// maxWorkers bounds the heartbeats, results and requests for units that may be waiting.
	maxWorkers = 1 << 14
	// apiTimeout bounds one request to create or delete a stream or a consumer.
	apiTimeout = 5 * time.Second
)

// queue is the coordinator's end of a job's JetStream stream. The stream holds nothing that cannot
// be sent or computed again, so the remedy for any fault is to replace it with an empty one.
type queue struct {
	Address
	js      jetstream.JetStream
	results chan jetstream.Msg
	stop    func() // stops the delivery of results
}

func newQueue(address Address, conn *nats.Conn) (*queue, error) {
	js, err := jetstream.New(conn, jetstream.WithDefaultTimeout(apiTimeout))
	return &queue{address, js, make(chan jetstream.Msg, maxWorkers), func() {}}, err
}

// streamConfigs lists the streams that would do, best first. Three replicas outlast the loss of a
// node, and files outlast a restart. A size limit is reserved from the account's quota, so there is
// one only if the account demands it. Which of them is allowed depends on the account's limits and
// tiers and on each node's free space, so only the cluster can tell.
func (q *queue) streamConfigs() (configs []jetstream.StreamConfig) {
	replicas, storages := []int{3, 1}, []jetstream.StorageType{jetstream.FileStorage, jetstream.MemoryStorage}
	if q.embedded {
		replicas, storages = []int{1}, []jetstream.StorageType{jetstream.MemoryStorage}
	}
	for _, count := range replicas {
		for _, storage := range storages {
			for _, maxBytes := range []int64{-1, 16 << 20, 1 << 20} {
				configs = append(configs, jetstream.StreamConfig{
					Name: q.stream(), Subjects: []string{q.subject(unitsSubject), q.subject(resultsSubject)},
					Retention: jetstream.WorkQueuePolicy, Discard: jetstream.DiscardNew, Replicas: count, Storage: storage, MaxBytes: maxBytes,
				})
			}
		}
	}
	return configs
}

// The errors with which a server rejects a configuration, from nats-server's errors.json.
const (
	errAccountResources  jetstream.ErrorCode = 10002
	errNoSuitablePeers   jetstream.ErrorCode = 10005
	errServerResources   jetstream.ErrorCode = 10023
	errMaxConsumers      jetstream.ErrorCode = 10026
	errMaxStreams        jetstream.ErrorCode = 10027
	errMemoryLimit       jetstream.ErrorCode = 10028
	errStorageLimit      jetstream.ErrorCode = 10047
	errNotClustered      jetstream.ErrorCode = 10074
	errMaxBytesRequired  jetstream.ErrorCode = 10113
	errNoTierForReplicas jetstream.ErrorCode = 10120
	errMaxBytesTooLarge  jetstream.ErrorCode = 10122
)

// rejection returns the server's error if it was a limit that rejected a request, and otherwise nil.
func rejection(err error) *jetstream.APIError {
	if answer, ok := errors.AsType[*jetstream.APIError](err); ok {
		switch answer.ErrorCode {
		case errAccountResources, errNoSuitablePeers, errServerResources, errMaxConsumers, errMaxStreams, errMemoryLimit,
			errStorageLimit, errNotClustered, errMaxBytesRequired, errNoTierForReplicas, errMaxBytesTooLarge:
			return answer
		}
	}
	return nil
}

// recreate replaces the stream with an empty one, and starts to deliver its results.
// An error that is due to the cluster's configuration is a [RefusalError].
func (q *queue) recreate(ctx context.Context) error {
	err := q.remove(ctx)
	if err == nil {
		err = q.createStream(ctx)
	}
	if err == nil {
		err = q.createConsumers(ctx)
	}
	values := i18n.Values{"host": q.servers.hosts(), "cause": err}
	switch _, refused := errors.AsType[RefusalError](err); {
	case err == nil, refused:
		return err
	case errors.Is(err, nats.ErrNoResponders), errors.Is(err, jetstream.ErrJetStreamNotEnabled), errors.Is(err, jetstream.ErrJetStreamNotEnabledForAccount):
		return RefusalError{i18n.NewError("job-no-jetstream", values)}
	case rejection(err) != nil:
		return q.limitsError(rejection(err).Description)
	}
	if forbidden := q.checkPermissions(q.js.Conn()); forbidden != nil {
		return forbidden
	}
	return i18n.NewError("job-queue", values)
}

func (q *queue) limitsError(causes ...string) error {
	return RefusalError{i18n.NewError("job-queue-limits", i18n.Values{"host": q.servers.hosts(), "cause": strings.Join(causes, "; ")})}
}

func (q *queue) createStream(ctx context.Context) error {
	var causes []string
	for _, config := range q.streamConfigs() {
		_, err := q.js.CreateStream(ctx, config)
		rejected := rejection(err)
		if rejected == nil {
			return err
		}
		// A later configuration avoids these two, so they are never why all failed.
		if rejected.ErrorCode != errNotClustered && rejected.ErrorCode != errMaxBytesRequired && !slices.Contains(causes, rejected.Description) {
			causes = append(causes, rejected.Description)
		}
	}
	return q.limitsError(causes...)
}

func (q *queue) createConsumers(ctx context.Context) error {
	create := func(kind string) (jetstream.Consumer, error) {
		return q.js.CreateOrUpdateConsumer(ctx, q.stream(), jetstream.ConsumerConfig{
			Durable: kind, FilterSubject: q.subject(kind), AckWait: workerTimeout, MaxAckPending: -1, MaxWaiting: maxWorkers,
		})
	}
	if _, err := create(unitsSubject); err != nil {
		return err
	}
	consumer, err := create(resultsSubject)
	if err != nil {
		return err
	}
	stopped := make(chan struct{})
	// A short expiry renews the request for results soon after the node that held it has died.
	consuming, err := consumer.Consume(func(m jetstream.Msg) {
		select {
		case q.results <- m:
		case <-stopped:
		}
	}, jetstream.PullExpiry(2*time.Second), jetstream.PullHeartbeat(time.Second))
	if err != nil {
		return err
	}
	q.stop = func() {
		close(stopped)
		consuming.Stop()
	}
	return nil
}

// remove deletes the stream, if there is one.
func (q *queue) remove(ctx context.Context) error {
	q.stop()
	q.stop = func() {}
	if err := q.js.DeleteStream(ctx, q.stream()); !errors.Is(err, jetstream.ErrStreamNotFound) {
		return err
	}
	return nil
}

// publish adds a message to a job's stream, and waits up to a second for the stream to confirm it.
// It tries even if the context has ended, so that a worker that is stopping can hand in its result.
func publish(ctx context.Context, js jetstream.JetStream, subject string, message []byte) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
	defer cancel()
	_, err := js.Publish(ctx, subject, message)
	return err
}
