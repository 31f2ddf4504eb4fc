package server

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"

	"github.com/mileusna/useragent"
	"golang.org/x/net/idna"

	"github.com/sower/sower/internal/app/account"
	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/app/study"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/internal/ui/api"
)

const (
	// HostAddr is where a host listens unless it is told otherwise.
	HostAddr = "127.0.0.1:4814"
	// HostMemory is a host's usual memory.
	HostMemory = 512 << 20
	// HostSearchShare says which part of that is for searches, and lies outside Go's heap.
	HostSearchShare = 8

	// socketBytes is what a player takes: a socket, its streams and half a game, with room for garbage.
	socketBytes = 56 << 10
)

// HostConfig says where and how to serve many visitors. Its Memory is that of the whole process.
type HostConfig struct {
	Config
	// URL is where visitors find the host, if that is not its own address.
	URL string
	// Metrics is the HOST:PORT of the metrics, or "" for none.
	Metrics string
	// Database is the URL of a PostgreSQL database to use in place of the data folder's, or "".
	Database string
	Engine   Engine
}

// browserNames maps a host's name to ASCII as browsers do.
var browserNames = idna.New(idna.MapForLookup(), idna.BidiRule(), idna.StrictDomainName(false), idna.CheckHyphens(false))

// ParseURL returns the origin of a HostConfig.URL as a browser writes it.
func ParseURL(text string) (*url.URL, error) {
	bad := i18n.NewError("bad-url", i18n.Values{"text": i18n.Quote(text)})
	parsed, err := url.Parse(strings.TrimSpace(text))
	if err != nil || parsed.Scheme != "http" && parsed.Scheme != "https" || parsed.Hostname() == "" ||
		strings.TrimSuffix(parsed.String(), "/") != (&url.URL{Scheme: parsed.Scheme, Host: parsed.Host}).String() {
		return nil, bad
	}
	name, err := browserNames.ToASCII(parsed.Hostname())
	if err != nil {
		return nil, bad
	}
	usualPort := map[string]string{"http": "80", "https": "443"}[parsed.Scheme]
	host := net.JoinHostPort(name, cmp.Or(parsed.Port(), usualPort))
	return &url.URL{Scheme: parsed.Scheme, Host: strings.TrimSuffix(host, ":"+usualPort)}, nil
}

// Host serves visitors until ctx is done, and stops as [Run] does.
func Host(ctx context.Context, config HostConfig) error { return host(ctx, config, defaultTuning()) }

func host(ctx context.Context, config HostConfig, tune tuning) (err error) {
	if err := config.prepare(); err != nil {
		return err
	}
	if config.Database == "" {
		unlock, err := LockHost(config.DataDir)
		if err != nil {
			return err
		}
		defer unlock()
	}
	listener, err := listen(ctx, cmp.Or(config.Addr, HostAddr), "", "")
	if err != nil {
		return err
	}
	defer func() { _ = listener.Close() }() // serving closes it too
	public, err := ParseURL(cmp.Or(config.URL, pageURL(listener.Addr())))
	if err != nil {
		return err
	}
	memory := cmp.Or(config.Memory, HostMemory)
	budget := study.SharedBudget(1, memory/HostSearchShare, config.DataDir, config.Warn)
	budget.OneSearchAtATime, budget.Requests = true, memory/HostSearchShare
	s, closeAll, err := open(ctx, config.Config, config.Database, tune, model.OnHost, budget, memory/socketBytes)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, closeAll()) }()
	if s.proxies = loopbackProxy; config.URL != "" {
		s.proxies = privateProxies
	}
	s.secure, s.trusted = public.Scheme == "https", []string{public.String()}
	if err := s.origins.AddTrustedOrigin(public.String()); err != nil {
		return err
	}
	if config.Metrics != "" {
		private, err := listen(ctx, config.Metrics, "", "")
		if err != nil {
			return err
		}
		s.metrics = newMetrics(s.api.Referee, s.store)
		defer s.serveBeside(private, s.metrics)()
	}
	handler, err := s.hostHandler(config.Engine, s.authenticateVisitor(public, config.URL == "", isLoopback(listener.Addr())))
	if err != nil {
		return err
	}
	return s.serve(ctx, listener, handler, func() { s.Ready(pageURL(listener.Addr()), false) })
}

func (s *server) hostHandler(find Engine, authenticate authenticator) (http.Handler, error) {
	engine := &browserEngine{server: s, find: find}
	s.api.EngineAddress, s.api.Sessions = engine.address, account.NewSessions(s.store)
	s.background.Go(func() { s.api.Sessions.Run(s.stopping, s.Warn) })
	s.background.Go(func() { s.api.EventHost.Run(s.stopping) })
	visitors, err := s.handler(map[string]methods{
		enginePath: {http.MethodGet: engine.serveFile},
		"/metrics": {http.MethodGet: func(http.ResponseWriter, *http.Request) error { return api.ErrNoRoute }},
	})
	all := http.NewServeMux()
	all.Handle("/", s.guard(authenticate, visitors))
	all.HandleFunc("GET /healthz", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		if s.store.Ping(r.Context()) != nil {
			http.Error(w, "the database cannot be read", http.StatusServiceUnavailable)
			return
		}
		_, _ = io.WriteString(w, "ok\n") // the client may have gone
	})
	return all, err
}

// authenticateVisitor admits everyone who comes by the host's name. A proxy may have put a loopback
// name in its place, and a host on a network that was given no name answers to any.
func (s *server) authenticateVisitor(public *url.URL, unnamed, onLoopback bool) authenticator {
	return func(w http.ResponseWriter, r *http.Request, _ api.Limits) (model.Caller, error) {
		caller := model.Caller{Role: model.Visitor, Origin: public.String()}
		name := (&url.URL{Host: r.Host}).Hostname()
		if !namesLoopback(r.Host) && !strings.EqualFold(name, public.Hostname()) && (onLoopback || !unnamed) {
			return caller, i18n.NewError("other-host", i18n.Values{"url": caller.Origin})
		}
		if unnamed {
			caller.Origin = "http://" + r.Host
		}
		if caller.Session = s.sessionOf(w, r, isPage(r) || strings.HasPrefix(r.URL.Path, "/api/")); caller.Session == "" {
			return caller, nil
		}
		caller.Device = deviceOf(r)
		known, err := s.api.Sessions.Identify(r.Context(), caller)
		if errors.Is(err, account.ErrRevoked) {
			caller.Session = s.newSession(w, model.NewSecret())
			return s.api.Sessions.Identify(r.Context(), caller)
		}
		return known, err
	}
}

// deviceOf names a request's browser and system, by which a person can tell their sessions apart.
func deviceOf(r *http.Request) string {
	agent := useragent.Parse(r.UserAgent())
	return game.FitName(strings.Trim(agent.Name+", "+agent.OS, ", "))
}
