package server

import "net/http"

func (s *server) settings(r *http.Request) (any, error) { return s.library.Settings(r.Context()) }

func (s *server) mergeSettings(r *http.Request) (any, error) {
	patch, err := readBody(r)
	if err != nil {
		return nil, err
	}
	return s.library.MergeSettings(r.Context(), patch)
}
