package server

import (
	"compress/gzip"
	"context"
	"errors"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/klauspost/compress/gzhttp"

	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/internal/ui/api"
	"github.com/sower/sower/web"
)

var errStopping = i18n.NewError("server-stopping", nil)

// handlerFunc answers a request, or returns the error to answer with.
type handlerFunc func(http.ResponseWriter, *http.Request) error

// methods are the handlers of one path.
type methods map[string]handlerFunc

// handler serves the page, the API and some more paths to callers that a guard has let in.
func (s *server) handler(paths map[string]methods) (http.Handler, error) {
	page, err := loadPage(web.Files())
	if err != nil {
		return nil, api.Failed(err)
	}
	paths["/"] = methods{http.MethodGet: page.serve}
	all, mux := http.NewServeMux(), http.NewServeMux()
	for _, route := range api.Routes() {
		if !s.api.Serves(route) {
			continue
		}
		if route.Limits.Uncompressed {
			all.Handle(route.Method+" "+route.Path, mux)
		}
		if paths[route.Path] == nil {
			paths[route.Path] = methods{}
		}
		paths[route.Path][route.Method] = s.limits.admit(route, s.serveRoute(route))
	}
	for path, handlers := range paths {
		mux.Handle(path, s.handle(handlers.dispatch))
	}
	mux.Handle("/api/", s.handle(func(http.ResponseWriter, *http.Request) error { return api.ErrNoRoute }))

	compress, err := gzhttp.NewWrapper(gzhttp.EnableZstd(false), gzhttp.ExceptContentTypes([]string{api.StreamType}))
	if err != nil {
		return nil, api.Failed(err)
	}
	// A browser fetches the page's files once, and cannot draw a board until they have come.
	compressHard, err := gzhttp.NewWrapper(gzhttp.EnableZstd(false), gzhttp.CompressionLevel(gzip.BestCompression))
	if err != nil {
		return nil, api.Failed(err)
	}
	all.Handle("/", compressHard(mux))
	all.Handle("/api/", compress(mux))
	all.Handle(socketPath, s.handle(methods{http.MethodGet: s.socket}.dispatch))
	return all, nil
}

func (m methods) dispatch(w http.ResponseWriter, r *http.Request) error {
	method := r.Method
	if method == http.MethodHead {
		method = http.MethodGet
	}
	if handler, ok := m[method]; ok {
		return handler(w, r)
	}
	allowed := strings.Join(slices.Sorted(maps.Keys(m)), ", ")
	w.Header().Set("Allow", allowed)
	return i18n.NewError("bad-method", i18n.Values{"methods": allowed})
}

// handle answers a handler's error.
func (s *server) handle(handler handlerFunc) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if err := handler(w, r); err != nil {
			if coded, ok := errors.AsType[i18n.Coded](err); ok && coded.Values()[waitSeconds] != "" {
				w.Header().Set("Retry-After", coded.Values()[waitSeconds])
			}
			s.api.Refuse(callerOf(r), err, s.respond(w, "other", func(int) {}))
		}
	})
}

// serveRoute hands the requests of a route to the API.
func (s *server) serveRoute(route api.Route) handlerFunc {
	return func(w http.ResponseWriter, r *http.Request) error {
		answered, err := s.attempts.admit(route.Limits, s.keysOf(r, callerOf(r)))
		if err != nil {
			return err
		}
		ctx, cancel := context.WithCancelCause(r.Context())
		defer cancel(nil)
		body := &meteredBody{body: r.Body, header: w.Header(), memory: s.limits.bodies}
		defer body.release()
		request := api.Request{
			Caller: callerOf(r), Key: r.Header.Get("Idempotency-Key"),
			ID: r.PathValue("id"), Query: r.URL.Query(), Body: body, Size: r.ContentLength,
			SetCookie: func(secret string) { s.newSession(w, secret) },
		}
		switch route.Kind {
		case api.Search, api.Watch:
			end, err := s.rates.open(s.keysOf(r, request.Caller), streams)
			if err != nil {
				return err
			}
			defer end()
			defer context.AfterFunc(s.stopping, func() { cancel(errStopping) })()
		case api.Upload:
			// A read that times out ends the request's context too, and its sender should still be told why.
			ctx, cancel = context.WithCancelCause(context.WithoutCancel(ctx))
			defer cancel(nil)
			arrived := sync.OnceFunc(func() { context.AfterFunc(r.Context(), func() { cancel(nil) }) })
			arriving := &upload{server: s, connection: http.NewResponseController(w), body: r.Body, arrived: arrived}
			if request.Body = arriving; request.Caller.Role != model.Owner {
				arriving.due = time.Now().Add(s.bodyTimeout)
			}
		}
		if s.api.Serve(ctx, route, request, s.respond(w, route.Method+" "+route.Path, answered)) != nil {
			panic(http.ErrAbortHandler) // returning would pass for success
		}
		return nil
	}
}

func (s *server) respond(w http.ResponseWriter, route string, answered func(status int)) response {
	start := time.Now()
	return response{w, s.writeTimeout, func(status int) {
		answered(status)
		s.metrics.observe(route, status, time.Since(start))
	}}
}

func language(r *http.Request) i18n.Language {
	lang, ok := i18n.Match(r.URL.Query().Get("lang"))
	if !ok {
		lang, _ = i18n.Match(r.Header.Get("Accept-Language"))
	}
	return lang
}
