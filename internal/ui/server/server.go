// Package server serves the page, and carries package api over HTTP.
package server

import (
	"context"
	"errors"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/sower/sower/internal/app"
	"github.com/sower/sower/internal/store/sqlite"
	"github.com/sower/sower/internal/ui/api"
	"github.com/sower/sower/web"
)

// Config says where and what to serve.
type Config struct {
	// Addr is HOST:PORT. If it is empty the server takes its usual place on
	// loopback, unless one is running on the data folder already.
	Addr    string
	DataDir string
	Version string
	// Memory is how many bytes the searches and requests share; zero for the default.
	Memory int64
	// Ready, if set, is called once with the page's URL. If that belongs to a server
	// that was already running, Run then returns nil.
	Ready func(url string, alreadyRunning bool)
	// Warn, if set, is told of faults that do not stop the server.
	Warn func(error)
}

// tuning is what only tests change.
type tuning struct {
	usualAddr                                string
	headerTimeout, bodyTimeout, writeTimeout time.Duration
	moveThreads                              int
	adjustApp                                func(*app.Config)
}

func defaultTuning() tuning {
	return tuning{
		usualAddr:     "127.0.0.1:4812",
		headerTimeout: 10 * time.Second,
		bodyTimeout:   30 * time.Second,
		writeTimeout:  30 * time.Second,
		moveThreads:   usualMoveThreads(),
		adjustApp:     func(*app.Config) {},
	}
}

const (
	idleTimeout    = 2 * time.Minute
	shutdownGrace  = 5 * time.Second
	maxHeaderBytes = 64 << 10
)

// server is what the handlers share.
type server struct {
	Config
	tuning
	api      *api.API
	limits   *limits
	stopping context.Context // done once the server is told to stop
}

// Run serves until ctx is done. It then stops the searches, answers the other
// requests under way and returns nil.
func Run(ctx context.Context, config Config) error { return run(ctx, config, defaultTuning()) }

func run(ctx context.Context, config Config, tune tuning) (err error) {
	if config.Ready == nil {
		config.Ready = func(string, bool) {}
	}
	if config.Warn == nil {
		config.Warn = func(error) {}
	}
	if config.Addr != "" {
		if err := CheckAddr(config.Addr); err != nil {
			return err
		}
	}
	self, err := newInstance(ctx, config.DataDir)
	if err != nil {
		return err
	}
	defer self.leave()
	if !self.first && config.Addr == "" && self.lastURL != "" {
		self.leave()
		config.Ready(self.lastURL, true)
		return nil
	}

	store, err := sqlite.Open(config.DataDir)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, store.Close()) }()
	appConfig := app.Config{
		Store: store, Version: config.Version, Budget: app.SharedBudget(tune.moveThreads, config.Memory, config.DataDir, config.Warn),
	}
	tune.adjustApp(&appConfig)
	s := &server{Config: config, tuning: tune, stopping: ctx, limits: newLimits(appConfig.Budget.Requests), api: &api.API{App: app.New(appConfig), Warn: config.Warn}}
	defer s.api.App.Close()
	listener, err := listen(ctx, config.Addr, tune.usualAddr, self.lastURL)
	if err != nil {
		return err
	}
	defer func() { _ = listener.Close() }() // serving closes it too
	url, secret := pageURL(listener.Addr()), ""
	if !isLoopback(listener.Addr()) {
		if secret, err = self.secret(); err != nil {
			return err
		}
		url += "?" + secretParameter + "=" + secret
	}
	handler, err := s.handler(web.Files(), secret)
	if err != nil {
		return err
	}
	if err := self.announce(url); err != nil {
		return err
	}
	reserveProcessors(appConfig.Budget)
	return s.serve(listener, handler, url, self)
}

func (s *server) serve(listener net.Listener, handler http.Handler, url string, self *instance) error {
	var unused unusedConnections
	httpServer := &http.Server{
		Handler:           handler,
		ReadHeaderTimeout: s.headerTimeout,
		ReadTimeout:       s.bodyTimeout,
		WriteTimeout:      s.writeTimeout,
		IdleTimeout:       idleTimeout,
		MaxHeaderBytes:    maxHeaderBytes,
		ConnState: func(connection net.Conn, state http.ConnState) {
			unused.track(connection, state)
			s.limits.count(connection, state)
		},
	}
	httpServer.RegisterOnShutdown(unused.close)
	failure := make(chan error, 1)
	go func() { failure <- httpServer.Serve(listener) }()
	defer func() { _ = httpServer.Close() }() // cuts off whatever outlasts the grace
	s.Ready(url, false)

	select {
	case err := <-failure:
		return api.Failed(err)
	case <-s.stopping.Done():
	}
	self.leave() // nobody else should be sent to this server
	grace, cancel := context.WithTimeout(context.WithoutCancel(s.stopping), shutdownGrace)
	defer cancel()
	_ = httpServer.Shutdown(grace) // a request that is cut off was never acknowledged
	return nil
}

// unusedConnections are those that browsers open in advance. Shutdown would wait
// seconds for each to send a request.
type unusedConnections struct{ set sync.Map }

func (u *unusedConnections) track(connection net.Conn, state http.ConnState) {
	if state == http.StateNew {
		u.set.Store(connection, connection)
	} else {
		u.set.Delete(connection)
	}
}

func (u *unusedConnections) close() {
	for _, value := range u.set.Range {
		if connection, ok := value.(net.Conn); ok {
			_ = connection.Close() // it may have closed itself
		}
	}
}
