package server

import (
	"net/http"
	"time"
)

// response is an [api.Response] over HTTP.
type response struct {
	w       http.ResponseWriter
	timeout time.Duration // of each write, however long the work took
	began   func(status int)
}

func (r response) Begin(status int, headers map[string]string) {
	for name, value := range headers {
		r.w.Header().Set(name, value)
	}
	r.w.WriteHeader(status)
	r.began(status)
}

func (r response) Write(part []byte) (int, error) {
	if err := http.NewResponseController(r.w).SetWriteDeadline(time.Now().Add(r.timeout)); err != nil {
		return 0, err
	}
	return r.w.Write(part)
}

func (r response) Flush() error { return http.NewResponseController(r.w).Flush() }
