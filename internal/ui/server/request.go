package server

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/sower/sower/internal/text/i18n"
)

const maxBodyMiB = 1

var errBadRequest = i18n.NewError("bad-request", nil)

func language(r *http.Request) i18n.Language {
	lang, ok := i18n.Match(r.URL.Query().Get("lang"))
	if !ok {
		lang, _ = i18n.Match(r.Header.Get("Accept-Language"))
	}
	return lang
}

// readBody reads to the end, after which net/http watches for the client leaving.
func readBody(r *http.Request) ([]byte, error) {
	const limit = maxBodyMiB << 20
	tooLarge := i18n.NewError("too-large", i18n.Values{"max": maxBodyMiB})
	if r.ContentLength > limit {
		return nil, tooLarge
	}
	body, err := io.ReadAll(io.LimitReader(r.Body, limit+1))
	switch {
	case len(body) > limit:
		return nil, tooLarge
	case err != nil, !utf8.Valid(body):
		return nil, errBadRequest
	}
	// Windows editors and shells put a byte-order mark before JSON.
	return bytes.TrimSpace(bytes.TrimPrefix(body, []byte("\ufeff"))), nil
}

// decode reads a body that is one JSON object with no unknown field, or is empty.
func decode(r *http.Request, into any) error {
	body, err := readBody(r)
	if err != nil || len(body) == 0 {
		return err
	}
	if body[0] != '{' || !json.Valid(body) {
		return errBadRequest
	}
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	if err = decoder.Decode(into); err == nil {
		return nil
	}
	if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return badField(mistyped.Field[strings.LastIndex(mistyped.Field, ".")+1:])
	}
	// encoding/json has no type for this error.
	if name, err := strconv.Unquote(strings.TrimPrefix(err.Error(), "json: unknown field ")); err == nil {
		return badField(i18n.Quote(name))
	}
	return errBadRequest
}

func badField(name string) error { return i18n.NewError("bad-field", i18n.Values{"field": name}) }

// queryNumber returns a parameter from 1 to most, or the fallback if it is absent.
func queryNumber(r *http.Request, name string, fallback, most int64) (int64, error) {
	query := r.URL.Query()
	if !query.Has(name) {
		return fallback, nil
	}
	number, err := strconv.ParseInt(query.Get(name), 10, 64)
	if err != nil || number < 1 || number > most {
		return 0, badField(name)
	}
	return number, nil
}
