// Package server serves the page, and carries package api over HTTP: to the owner of a
// computer and their guests with [Run], or to any number of visitors with [Host].
package server

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sower/sower/internal/app"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/app/study"
	"github.com/sower/sower/internal/store/sqlstore"
	"github.com/sower/sower/internal/ui/api"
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
	pingEvery                                time.Duration
	guestPort                                string
	guestIP                                  func() (netip.Addr, bool)
	moveThreads                              int
	adjustApp                                func(*app.Config)
}

func defaultTuning() tuning {
	return tuning{
		usualAddr:     "127.0.0.1:4812",
		headerTimeout: 10 * time.Second,
		bodyTimeout:   30 * time.Second,
		writeTimeout:  30 * time.Second,
		pingEvery:     10 * time.Second,
		guestIP:       networkIP,
		guestPort:     "4813",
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
	api        *api.API
	store      *sqlstore.Store
	limits     *limits
	rates      *rates
	attempts   *attempts
	proxies    proxies
	origins    *http.CrossOriginProtection
	background sync.WaitGroup  // work that outlasts its request
	guests     *guestListener  // nil unless the owner is on loopback
	metrics    *metrics        // nil unless they are served
	trusted    []string        // origins whose pages are this server's own
	secure     bool            // browsers reach it by TLS
	stopping   context.Context // done once the server is told to stop

	socketsOpened atomic.Int64
}

// Run serves until ctx is done. It then stops the searches, answers the other
// requests under way and returns nil.
func Run(ctx context.Context, config Config) error { return run(ctx, config, defaultTuning()) }

func run(ctx context.Context, config Config, tune tuning) (err error) {
	if err := config.prepare(); err != nil {
		return err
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

	s, closeAll, err := open(ctx, config, "", tune, model.AtHome, study.SharedBudget(tune.moveThreads, config.Memory, config.DataDir, config.Warn), 0)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, closeAll()) }()
	listener, err := listen(ctx, config.Addr, tune.usualAddr, self.lastURL)
	if err != nil {
		return err
	}
	defer func() { _ = listener.Close() }() // serving closes it too
	url, secret := pageURL(listener.Addr()), ""
	origin := strings.TrimSuffix(url, "/")
	if isLoopback(listener.Addr()) {
		s.guests = &guestListener{server: s}
		s.api.GuestPort = s.guests
	} else {
		if secret, err = self.secret(); err != nil {
			return err
		}
		url += "?" + secretParameter + "=" + secret
	}
	handler, err := s.handler(map[string]methods{})
	if err == nil {
		err = self.announce(url)
	}
	if err != nil {
		return err
	}
	defer s.guests.resume(s.guard(s.authenticateGuest, handler), self.first)()
	defer context.AfterFunc(ctx, self.leave)() // nobody else should be sent to this server
	return s.serve(ctx, listener, s.guard(s.authenticateOwner(secret, origin), handler), func() { s.Ready(url, false) })
}

func (c *Config) prepare() error {
	if c.Ready == nil {
		c.Ready = func(string, bool) {}
	}
	if c.Warn == nil {
		c.Warn = func(error) {}
	}
	if c.Addr == "" {
		return nil
	}
	return CheckAddr(c.Addr)
}

// open makes a server on the database at a URL or in its data folder, with its clocks running.
func open(ctx context.Context, config Config, url string, tune tuning, venue model.Venue, budget study.Budget, sockets int64) (s *server, closeAll func() error, err error) {
	opened, err := openDatabase(ctx, config.DataDir, url)
	if err != nil {
		return nil, nil, err
	}
	store := opened.Store
	appConfig := app.Config{Store: store, Version: config.Version, Budget: budget}
	tune.adjustApp(&appConfig)
	reserveProcessors(appConfig.Budget)
	ctx, stop := context.WithCancel(ctx)
	s = &server{
		Config: config, tuning: tune, stopping: ctx, store: store, api: opened.newAPI(app.New(appConfig), venue, config.Warn),
		limits: newLimits(appConfig.Budget.Requests, sockets), rates: newRates(), attempts: newAttempts(), origins: http.NewCrossOriginProtection(),
	}
	wait, leave := func() {}, func() {}
	closeAll = func() error {
		stop()
		s.background.Wait()
		wait()
		leave()
		s.api.App.Close()
		return store.Close()
	}
	startReferee := func(alone bool) error {
		waitForReferee, err := s.api.Referee.Start(ctx, alone)
		if err == nil {
			wait = waitForReferee
		}
		return err
	}
	unlock := leave
	if url == "" {
		unlock, err = joinReferees(config.DataDir, venue, startReferee)
	} else {
		// If another process is keeping the time after all, the running clocks gain at most a second.
		err = startReferee(true)
	}
	if err != nil {
		return nil, nil, errors.Join(err, closeAll())
	}
	leave = unlock
	return s, closeAll, nil
}

// serve answers a listener's requests until the context ends, and then those under way.
func (s *server) serve(ctx context.Context, listener net.Listener, handler http.Handler, ready func()) error {
	var unused unusedConnections
	httpServer := &http.Server{
		Handler:           handler,
		ReadHeaderTimeout: s.headerTimeout,
		ReadTimeout:       s.bodyTimeout,
		WriteTimeout:      s.writeTimeout,
		IdleTimeout:       idleTimeout,
		MaxHeaderBytes:    maxHeaderBytes,
		ConnState:         unused.track,
	}
	httpServer.RegisterOnShutdown(unused.close)
	failure := make(chan error, 1)
	go func() { failure <- httpServer.Serve(limitedListener{listener, s.limits.connections, s.proxies}) }()
	defer func() { _ = httpServer.Close() }() // cuts off whatever outlasts the grace
	ready()

	select {
	case err := <-failure:
		return api.Failed(err)
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
	defer cancel()
	_ = httpServer.Shutdown(grace) // a request that is cut off was never acknowledged
	return nil
}

// serveBeside serves a second listener, and returns what stops that.
func (s *server) serveBeside(listener net.Listener, handler http.Handler) (stop func()) {
	ctx, cancel := context.WithCancel(s.stopping)
	var serving sync.WaitGroup
	serving.Go(func() {
		if err := s.serve(ctx, listener, handler, func() {}); err != nil {
			s.Warn(err)
		}
	})
	return func() {
		cancel()
		serving.Wait()
	}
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
