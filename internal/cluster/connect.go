package cluster

import (
	"context"
	"crypto/tls"
	"errors"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/sower/sower/internal/text/i18n"
)

// connect returns a connection that reconnects after any break, to any node of the cluster.
// An error that trying again cannot cure is a [RefusalError].
func (a Address) connect(options ...nats.Option) (*nats.Conn, error) {
	const reconnectEvery = 500 * time.Millisecond
	servers, wrongLogin := a.servers, "job-login"
	if a.embedded {
		servers, wrongLogin = a.serversWithToken(a.loginToken()), "job-secret"
	}
	conn, err := nats.Connect(servers.urls(), append(options,
		nats.Name("sower"), nats.MaxReconnects(-1), nats.ReconnectWait(reconnectEvery), nats.ReconnectBufSize(-1), nats.PingInterval(workerTimeout),
		nats.IgnoreAuthErrorAbort(), nats.ErrorHandler(func(*nats.Conn, *nats.Subscription, error) {}),
	)...)
	values := i18n.Values{"host": a.servers.hosts(), "cause": err}
	switch _, badCertificate := errors.AsType[*tls.CertificateVerificationError](err); {
	case errors.Is(err, nats.ErrAuthorization):
		return nil, RefusalError{i18n.NewError(wrongLogin, values)}
	case badCertificate, errors.Is(err, nats.ErrSecureConnWanted):
		return nil, RefusalError{i18n.NewError("job-tls", values)}
	case err != nil:
		return nil, i18n.NewError("job-unreachable", values)
	}
	return conn, nil
}

// checkPermissions returns an error if the server has refused the use of a subject. The server
// reports that apart from the request, which only times out.
func (a Address) checkPermissions(conn *nats.Conn) error {
	if err := conn.LastError(); errors.Is(err, nats.ErrPermissionViolation) {
		return RefusalError{i18n.NewError("job-forbidden", i18n.Values{"host": a.servers.hosts(), "cause": err})}
	}
	return nil
}

// retry calls attempt until it succeeds or returns a [RefusalError], the deadline passes, or the
// context ends. It returns the last error.
func retry(ctx context.Context, deadline time.Time, attempt func() error) error {
	for {
		err := attempt()
		if _, refused := errors.AsType[RefusalError](err); err == nil || refused || time.Now().After(deadline) {
			return err
		}
		if sleep(ctx, heartbeatEvery); ctx.Err() != nil {
			return err
		}
	}
}

func sleep(ctx context.Context, length time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(length):
	}
}
