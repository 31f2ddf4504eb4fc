package server

import (
	"context"
	"io/fs"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/klauspost/compress/gzhttp"

	"github.com/sower/sower/internal/app"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/internal/ui/api"
)

var errStopping = i18n.NewError("server-stopping", nil)

// handlerFunc answers a request, or returns the error to answer with.
type handlerFunc func(http.ResponseWriter, *http.Request) error

// methods are the handlers of one path.
type methods map[string]handlerFunc

func (s *server) handler(files fs.FS, secret string) (http.Handler, error) {
	page, err := loadPage(files)
	if err != nil {
		return nil, api.Failed(err)
	}
	paths := map[string]methods{"/": {http.MethodGet: page.serve}}
	for _, route := range api.Routes() {
		if paths[route.Path] == nil {
			paths[route.Path] = methods{}
		}
		paths[route.Path][route.Method] = s.limits.admit(s.carry(route))
	}
	mux := http.NewServeMux()
	for path, handlers := range paths {
		mux.Handle(path, s.handle(handlers.dispatch))
	}
	mux.Handle("/api/", s.handle(func(http.ResponseWriter, *http.Request) error { return api.ErrNoRoute }))

	compress, err := gzhttp.NewWrapper(gzhttp.EnableZstd(false), gzhttp.ExceptContentTypes([]string{api.StreamType}))
	if err != nil {
		return nil, api.Failed(err)
	}
	all := http.NewServeMux()
	all.Handle("/", compress(mux))
	all.Handle(socketPath, s.handle(methods{http.MethodGet: s.limits.admit(s.socket)}.dispatch))
	return s.guard(secret, all), nil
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
			s.api.Refuse(language(r), err, response{w, s.writeTimeout})
		}
	})
}

// carry hands the requests of a route to the API.
func (s *server) carry(route api.Route) handlerFunc {
	return func(w http.ResponseWriter, r *http.Request) error {
		ctx, cancel := context.WithCancelCause(r.Context())
		defer cancel(nil)
		body := &meteredBody{body: r.Body, header: w.Header(), room: s.limits.bodies}
		defer body.release()
		request := api.Request{
			Caller: app.Caller{Role: app.Owner, Lang: language(r)}, // the guard lets in nobody else
			ID:     r.PathValue("id"), Query: r.URL.Query(), Body: body, Size: r.ContentLength,
		}
		switch route.Kind {
		case api.Search:
			defer context.AfterFunc(s.stopping, func() { cancel(errStopping) })()
		case api.Upload:
			request.Body = upload{s, http.NewResponseController(w), r.Body}
		}
		if s.api.Serve(ctx, route, request, response{w, s.writeTimeout}) != nil {
			panic(http.ErrAbortHandler) // returning would pass for success
		}
		return nil
	}
}

func language(r *http.Request) i18n.Language {
	lang, ok := i18n.Match(r.URL.Query().Get("lang"))
	if !ok {
		lang, _ = i18n.Match(r.Header.Get("Accept-Language"))
	}
	return lang
}
