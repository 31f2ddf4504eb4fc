package server

import (
	"encoding/json"
	"errors"
	"maps"
	"net/http"
	"time"

	"github.com/sower/sower/internal/store/library"
	"github.com/sower/sower/internal/text/i18n"
)

// object is a JSON object too slight to need a type.
type object = map[string]any

var errNoRoute = i18n.NewError("no-such-route", nil)

// statuses has the codes that are neither bad input nor a fault of the library.
var statuses = map[string]int{
	"foreign-host":      http.StatusForbidden,
	"cross-origin":      http.StatusForbidden,
	"secret-needed":     http.StatusForbidden,
	"no-such-game":      http.StatusNotFound,
	"no-such-route":     http.StatusNotFound,
	"bad-method":        http.StatusMethodNotAllowed,
	"stale-game":        http.StatusConflict,
	"too-large":         http.StatusRequestEntityTooLarge,
	"server-failed":     http.StatusInternalServerError,
	"library-busy":      http.StatusServiceUnavailable,
	"too-many-searches": http.StatusServiceUnavailable,
	"server-stopping":   http.StatusServiceUnavailable,
}

type faultBody struct {
	Type    string            `json:"type,omitempty"` // only in a stream
	Code    string            `json:"code"`
	Values  map[string]string `json:"values"`
	Message string            `json:"message"`
	Game    *gameBody         `json:"game,omitempty"`
}

// staleError refuses a change, and carries the game as it is now.
type staleError struct{ current *library.Game }

func (staleError) Error() string { return library.ErrStale.Error() }
func (staleError) Unwrap() error { return library.ErrStale }

// fault words an error for the client, and warns of one that is not the client's doing.
func (s *server) fault(lang i18n.Language, err error) (int, faultBody) {
	coded, ok := errors.AsType[i18n.Coded](err)
	if !ok {
		return s.fault(lang, serverFailed(err))
	}
	status, listed := statuses[coded.Code()]
	switch {
	case listed:
	case library.IsFault(err):
		status = http.StatusInternalServerError
	default:
		status = http.StatusBadRequest
	}
	if status == http.StatusInternalServerError {
		s.Warn(err)
	}
	body := faultBody{Code: coded.Code(), Values: map[string]string{}, Message: lang.Explain(coded)}
	maps.Copy(body.Values, coded.Values())
	if stale, ok := errors.AsType[staleError](err); ok {
		body.Game = newGameBody(lang, stale.current)
	}
	return status, body
}

func (s *server) send(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = s.write(w, body) // the client has gone, so there is no one to tell
}

// write sends one line of JSON. The time for it starts now, however long the work took.
func (s *server) write(w http.ResponseWriter, body any) error {
	if err := http.NewResponseController(w).SetWriteDeadline(time.Now().Add(s.writeTimeout)); err != nil {
		return err
	}
	return json.NewEncoder(w).Encode(body)
}
