package sqlstore

import (
	"context"
	"strings"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/sower/sower/internal/app/model"
)

const (
	// maxPayload is below the 8,000 bytes that a NOTIFY takes.
	maxPayload = 7900
	// maxUnsent lines wait while the server is slow. Any more are dropped, as a bus may.
	maxUnsent = 1 << 15
	// busSilence is how long a listener waits before it checks that its connection is alive.
	busSilence     = 5 * time.Second
	reconnectDelay = 250 * time.Millisecond
)

// Bus is a play.Bus over LISTEN and NOTIFY. Lines are sent apart from the transactions that they
// tell of, many at once, because PostgreSQL commits only one transaction with a NOTIFY at a time.
type Bus struct {
	postgres *Postgres
	sender   string // begins each payload, so that a process can ignore its own
	unsent   chan string
}

// NewBus returns the bus between the processes that use the database.
func (p *Postgres) NewBus() *Bus {
	return &Bus{postgres: p, sender: model.NewID(), unsent: make(chan string, maxUnsent)}
}

// Publish implements play.Bus. Nothing is sent unless Listen is running.
func (b *Bus) Publish(line string) {
	select {
	case b.unsent <- line:
	default:
	}
}

// Listen implements play.Bus.
func (b *Bus) Listen(ctx context.Context, receive func(line string), connected func(bool)) {
	var sending sync.WaitGroup
	defer sending.Wait()
	sending.Go(func() {
		for {
			select {
			case <-ctx.Done():
				return
			case line := <-b.unsent:
				b.send(ctx, line)
			}
		}
	})
	for {
		b.listenOnce(ctx, receive, connected)
		select {
		case <-ctx.Done():
			return
		case <-time.After(reconnectDelay):
		}
	}
}

// Flush sends the lines that are waiting, for a program that does not listen.
func (b *Bus) Flush(ctx context.Context) {
	for len(b.unsent) > 0 {
		b.send(ctx, <-b.unsent)
	}
}

// send publishes a line, and as many of those that are waiting as fit.
func (b *Bus) send(ctx context.Context, first string) {
	const longestLine = 100
	lines, size := []string{b.sender, first}, len(b.sender)+len(first)
	for len(b.unsent) > 0 && size+longestLine < maxPayload {
		line := <-b.unsent
		lines, size = append(lines, line), size+len(line)+1
	}
	_, _ = b.postgres.readers.ExecContext(ctx, "SELECT pg_notify('sower', $1)", strings.Join(lines, "\n")) // a bus may lose lines
}

// listenOnce returns when its connection fails.
func (b *Bus) listenOnce(ctx context.Context, receive func(line string), connected func(bool)) {
	config := b.postgres.config.Copy()
	config.RuntimeParams["application_name"] += "-bus"
	connection, err := pgx.ConnectConfig(ctx, config)
	if err != nil {
		return
	}
	defer func() { _ = connection.Close(ctx) }() // it may be dead
	if _, err := connection.Exec(ctx, "LISTEN sower"); err != nil {
		return
	}
	connected(true)
	for {
		payload, err := nextPayload(ctx, connection)
		if err != nil {
			if ctx.Err() == nil {
				connected(false)
			}
			return
		}
		if sender, lines, _ := strings.Cut(payload, "\n"); sender != b.sender && lines != "" {
			for line := range strings.SplitSeq(lines, "\n") {
				receive(line)
			}
		}
	}
}

// nextPayload returns "" after a silence on a connection that is alive.
func nextPayload(ctx context.Context, connection *pgx.Conn) (string, error) {
	waiting, stop := context.WithTimeout(ctx, busSilence)
	defer stop()
	notification, err := connection.WaitForNotification(waiting)
	if err == nil {
		return notification.Payload, nil
	}
	pinging, stop := context.WithTimeout(ctx, busSilence)
	defer stop()
	return "", connection.Ping(pinging)
}
