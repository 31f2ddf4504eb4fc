package server

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/klauspost/compress/gzhttp"

	"github.com/sower/sower/internal/text/i18n"
)

// handlerFunc answers a request, or returns the error to answer with.
type handlerFunc func(http.ResponseWriter, *http.Request) error

// methods are the handlers of one path.
type methods map[string]handlerFunc

func (s *server) handler(files fs.FS, secret string) (http.Handler, error) {
	page, err := loadPage(files)
	if err != nil {
		return nil, serverFailed(err)
	}
	const get, post = http.MethodGet, http.MethodPost
	mux := http.NewServeMux()
	for pattern, handlers := range map[string]methods{
		"/":                       {get: page.serve},
		"/api/catalogue":          {get: s.answer(s.catalogue)},
		"/api/messages":           {get: s.answer(messages)},
		"/api/rules":              {get: s.answer(explainRules)},
		"/api/view":               {post: s.answer(view)},
		"/api/lessons/{game}":     {get: s.answer(lesson)},
		"/api/settings":           {get: s.answer(s.settings), http.MethodPatch: s.answer(s.mergeSettings)},
		"/api/results":            {get: s.answer(s.results)},
		"/api/games":              {get: s.answer(s.listGames), post: s.createGame},
		"/api/games/{id}":         {get: s.answer(s.readGame), http.MethodDelete: s.deleteGame},
		"/api/games/{id}/move":    {post: s.answer(s.move)},
		"/api/games/{id}/undo":    {post: s.answer(s.undo)},
		"/api/games/{id}/redo":    {post: s.answer(s.redo)},
		"/api/games/{id}/resign":  {post: s.answer(s.resign)},
		"/api/games/{id}/agree":   {post: s.answer(s.agree)},
		"/api/games/{id}/players": {post: s.answer(s.players)},
		"/api/games/{id}/think":   {post: s.think},
		"/api/games/{id}/notes":   {get: s.answer(s.notes)},
		"/api/games/{id}/export":  {get: s.exportGame},
		"/api/export":             {get: s.exportLibrary, post: s.exportTree},
		"/api/import":             {post: s.importFile},
		"/api/analysis":           {post: s.analyse},
		"/api/hint":               {post: s.answer(s.hint)},
		"/api/review":             {post: s.review},
	} {
		mux.Handle(pattern, s.handle(handlers.dispatch))
	}
	mux.Handle("/api/", s.handle(func(http.ResponseWriter, *http.Request) error { return errNoRoute }))

	compress, err := gzhttp.NewWrapper(gzhttp.EnableZstd(false), gzhttp.ExceptContentTypes([]string{streamType}))
	if err != nil {
		return nil, serverFailed(err)
	}
	return s.guard(secret, compress(mux)), nil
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

// handle answers a handler's error, or its panic: a page would take a dropped
// connection for a server that is away, and ask again for ever.
func (s *server) handle(handler handlerFunc) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch err := recovering(func() error { return handler(w, r) }); {
		case err == nil:
		case r.Context().Err() != nil, errors.Is(err, http.ErrAbortHandler):
			panic(http.ErrAbortHandler) // the client has left, or has half an answer; returning would pass for success
		default:
			status, body := s.fault(language(r), err)
			s.send(w, status, body)
		}
	})
}

func recovering(work func() error) (err error) {
	defer func() {
		cause := recover()
		if wrapped, ok := cause.(error); ok {
			err = fmt.Errorf("panic: %w", wrapped)
		} else if cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	return work()
}

// answer makes a handler of a function that returns the body of a 200.
func (s *server) answer(compute func(*http.Request) (any, error)) handlerFunc {
	return func(w http.ResponseWriter, r *http.Request) error {
		body, err := compute(r)
		if err == nil {
			s.send(w, http.StatusOK, body)
		}
		return err
	}
}
